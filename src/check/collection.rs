//! Finds the repeated and the missing boards of an answer that claims to be whole.

use super::{Fault, Missing, Problem, Report};
use crate::solve::{self, Listing};
use crate::{Board, Control, Notation, Puzzle, Result, Square, Symmetry};

/// With up to so many rows to fill, all solutions are listed in a moment, and so are counted.
const MAX_N_COUNTED: usize = 14;
/// Up to here, the first solutions in order come at once. Beyond, no memory could hold them all.
const MAX_N_LISTED: usize = 20;
/// Up to here, a column fits in a byte.
const MAX_N_IN_BYTES: usize = 256;

/// Solutions of one size, packed so that their bytes sort as the boards do.
#[derive(Clone, Default)]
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

fn columns_of(key: &[u8], n: usize) -> Vec<u32> {
    let column = |bytes: &[u8]| bytes.iter().fold(0, |col, &byte| col << 8 | u32::from(byte));
    key.chunks(key.len() / n).map(column).collect()
}

/// The rotations and reflections of a solution, starting with itself.
fn images(columns: &[u32]) -> impl Iterator<Item = Vec<u32>> {
    Symmetry::all().map(move |symmetry| {
        let mut image = vec![0; columns.len()];
        for (row, &col) in (0..).zip(columns) {
            let queen = symmetry.apply(Square::new(row, col), columns.len());
            image[queen.row as usize] = queen.col;
        }
        image
    })
}

impl Collection {
    /// Adds a solution or, if `unique`, the first board of its class.
    pub fn push(&mut self, board: u64, line: Option<usize>, columns: &[u32], unique: bool) {
        let first = unique.then(|| images(columns).min()).flatten();
        push_key(&mut self.keys, first.as_deref().unwrap_or(columns));
        self.places.push((board, line.unwrap_or(0)));
    }

    fn key(&self, index: usize) -> &[u8] {
        let size = self.keys.len() / self.places.len();
        &self.keys[index * size..][..size]
    }

    /// Adds the boards that repeat an earlier one to `report`, and gives the rest.
    pub fn sorted(self, report: &mut Report) -> Sorted {
        let mut order: Vec<_> = (0..self.places.len()).collect();
        order.sort_by_key(|&index| self.key(index));
        order.dedup_by(|&mut later, &mut earlier| {
            let is_repeat = self.key(later) == self.key(earlier);
            if is_repeat {
                let ((board, line), (of, _)) = (self.places[later], self.places[earlier]);
                let fault =
                    if report.unique { Fault::SameClass { of } } else { Fault::Repeat { of } };
                let (line, n) = ((line > 0).then_some(line), report.n.unwrap_or(0));
                report.add_repeat(Problem { board, line, fault, n, notation: Notation::default() });
            }
            is_repeat
        });
        Sorted { collection: self, order }
    }
}

impl Sorted {
    /// The solutions of `puzzle` that are not among these or, if `unique`, their classes.
    pub fn missing(&self, puzzle: &Puzzle, unique: bool, control: &Control) -> Result<Missing> {
        let n = puzzle.n();
        if n > MAX_N_LISTED && puzzle.is_empty() {
            let image = if unique { None } else { self.missing_image(n) };
            return Ok(Missing { boards: Vec::from_iter(image), count: None });
        }
        let is_counted = n.saturating_sub(puzzle.placed().len()) <= MAX_N_COUNTED;
        let mut keys = self.keys().peekable();
        let (mut missing, mut key) = (Missing::default(), Vec::new());
        let mut count = 0;
        for board in Listing::new(puzzle, &solve::Options { unique, limit: None }, control)? {
            let board = board?;
            key.clear();
            push_key(&mut key, board.columns());
            if keys.next_if_eq(&&key[..]).is_some() {
                continue;
            }
            count += 1;
            if missing.boards.len() < Missing::MAX_BOARDS {
                missing.boards.push(board);
            } else if !is_counted {
                return Ok(missing);
            }
        }
        Ok(Missing { count: Some(count), ..missing })
    }

    /// A rotation or reflection of one of these boards that is not among them.
    fn missing_image(&self, n: usize) -> Option<Board> {
        let is_missing = |image: &Vec<u32>| {
            let mut key = Vec::new();
            push_key(&mut key, image);
            self.order.binary_search_by_key(&&key[..], |&index| self.collection.key(index)).is_err()
        };
        let image = self.keys().find_map(|key| images(&columns_of(key, n)).find(is_missing));
        image.map(Board::from_search)
    }

    fn keys(&self) -> impl Iterator<Item = &[u8]> {
        self.order.iter().map(|&index| self.collection.key(index))
    }
}
