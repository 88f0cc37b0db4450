//! Finds the repeated and the missing boards of an answer that claims to be whole.

use super::{Fault, Missing, Problem};
use crate::solve::{self, Listing};
use crate::{Board, Control, Result, Square, Symmetry};

/// Up to here, all solutions are listed in a moment, so the missing ones are counted too.
const MAX_N_COUNTED: usize = 14;
/// Up to here, the first solutions in order come at once. Beyond, no memory could hold them all.
const MAX_N_LISTED: usize = 20;
/// Up to here, a column fits in a byte.
const MAX_N_IN_BYTES: usize = 256;

/// Solutions of one size, packed so that their bytes sort as the boards do.
#[derive(Default)]
pub struct Collection {
    keys: Vec<u8>,
    /// The number of each board, and its line or 0.
    places: Vec<(u64, usize)>,
}

/// The distinct boards of a collection.
pub struct Sorted {
    collection: Collection,
    /// Their indices, in the order of the boards.
    order: Vec<usize>,
}

fn push_key(keys: &mut Vec<u8>, columns: &[u32]) {
    if columns.len() <= MAX_N_IN_BYTES {
        keys.extend(columns.iter().map(|&col| col as u8));
    } else {
        keys.extend(columns.iter().flat_map(|col| col.to_be_bytes()));
    }
}

/// The board of size `n` that `symmetry` makes of the one packed in `key`.
fn image(key: &[u8], n: usize, symmetry: Symmetry) -> Board {
    let mut columns = vec![0; n];
    for (row, bytes) in (0..).zip(key.chunks(key.len() / n)) {
        let col = bytes.iter().fold(0, |col, &byte| col << 8 | u32::from(byte));
        let queen = symmetry.apply(Square::new(row, col), n);
        columns[queen.row as usize] = queen.col;
    }
    Board::from_search(columns)
}

impl Collection {
    pub fn push(&mut self, board: u64, line: Option<usize>, columns: &[u32]) {
        push_key(&mut self.keys, columns);
        self.places.push((board, line.unwrap_or(0)));
    }

    fn key(&self, index: usize) -> &[u8] {
        let size = self.keys.len() / self.places.len();
        &self.keys[index * size..][..size]
    }

    /// The boards that repeat an earlier one, and the rest.
    pub fn sorted(self) -> (Vec<Problem>, Sorted) {
        let mut order: Vec<_> = (0..self.places.len()).collect();
        order.sort_by_key(|&index| self.key(index));
        let mut repeats = Vec::new();
        order.dedup_by(|&mut later, &mut earlier| {
            let is_repeat = self.key(later) == self.key(earlier);
            if is_repeat {
                let ((board, line), (of, _)) = (self.places[later], self.places[earlier]);
                let line = (line > 0).then_some(line);
                repeats.push(Problem { board, line, fault: Fault::Repeat { of } });
            }
            is_repeat
        });
        (repeats, Sorted { collection: self, order })
    }
}

impl Sorted {
    /// The solutions for `n` that are not among these.
    pub fn missing(&self, n: usize, control: &Control) -> Result<Missing> {
        if n > MAX_N_LISTED {
            return Ok(Missing {
                boards: self.missing_image(n).into_iter().collect(),
                count: None,
            });
        }
        let mut keys = self.keys().peekable();
        let (mut missing, mut key) = (Missing::default(), Vec::new());
        let mut count = 0;
        for board in Listing::new(&n.into(), &solve::Options::default(), control)? {
            let board = board?;
            key.clear();
            push_key(&mut key, board.columns());
            if keys.next_if_eq(&&key[..]).is_some() {
                continue;
            }
            count += 1;
            if missing.boards.len() < Missing::MAX_BOARDS {
                missing.boards.push(board);
            } else if n > MAX_N_COUNTED {
                return Ok(missing);
            }
        }
        Ok(Missing { count: Some(count), ..missing })
    }

    /// A rotation or reflection of one of these boards that is not among them.
    fn missing_image(&self, n: usize) -> Option<Board> {
        let images = |key| Symmetry::all().skip(1).map(move |symmetry| image(key, n, symmetry));
        self.keys().flat_map(images).find(|board| {
            let mut key = Vec::new();
            push_key(&mut key, board.columns());
            self.order.binary_search_by_key(&&key[..], |&index| self.collection.key(index)).is_err()
        })
    }

    fn keys(&self) -> impl Iterator<Item = &[u8]> {
        self.order.iter().map(|&index| self.collection.key(index))
    }
}
