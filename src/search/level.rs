//! One level of the tree's bottom: many boards with the same rows filled, a vector lane each.
//!
//! ```text
//!                board 0  board 1  board 2
//!   open[0]       0110     1000     0011     the next row's open columns
//!   open[1]       1001     0011     1100     those of the row after it …
//!   moves         0:1 0:2  1:3      2:0 2:1  board:column, for each bit of open[0]
//! ```
//!
//! Every board has a move, so a vector's worth of moves starts from at most a vector's worth of
//! neighbouring boards, and one shuffle lines each board up with its moves. Children thus come out
//! in ascending order, with every lane busy and no branch to mispredict.

use fearless_simd::prelude::*;

use super::shuffle::{load, look_up, store_chosen};

/// The most rows, and columns, that fit the 16-bit lanes.
pub(super) const LINES: usize = 16;
/// The lanes of the widest vector. Arrays end with this much room for a whole load or store.
const MAX_LANES: usize = 32;
/// A level stops filling at this many boards, so that two levels fit the first cache.
const BOARDS: usize = 768;

/// A number for each board of a level.
type Plane = [u16; BOARDS + 2 * MAX_LANES];
/// For each column of one row, the columns of a later row that a queen there leaves open.
pub(super) type Spared = [u16; MAX_LANES];

/// The board and the column of a move.
pub(super) fn unpack(packed: u16) -> (usize, usize) {
    (usize::from(packed) / LINES, usize::from(packed) % LINES)
}

pub(super) struct Level {
    open: Vec<Plane>,
    /// The move, in the level above, that made each board.
    pub origin: Box<Plane>,
    moves: Vec<u16>,
    /// The moves not yet made are `moves[next..end]`.
    next: usize,
    end: usize,
}

impl Level {
    /// An empty level for boards with `rows` rows to fill.
    pub fn new(rows: usize) -> Level {
        let plane: Plane = [0; _];
        let moves = vec![0; plane.len() * rows.max(1)];
        Level { open: vec![plane; rows], origin: Box::new(plane), moves, next: 0, end: 0 }
    }

    /// Makes this the level of one board. With no row to fill it has one move, which does nothing.
    pub fn start(&mut self, open: &[u16]) {
        self.open.iter_mut().zip(open).for_each(|(plane, &columns)| plane[0] = columns);
        (self.next, self.end) = (0, 0);
        for col in super::bits(open.first().map_or(1, |&columns| columns.into())) {
            self.moves[self.end] = col as u16;
            self.end += 1;
        }
    }

    pub fn has_moves(&self) -> bool {
        self.next < self.end
    }

    /// Gives away the next moves, `most` at most.
    pub fn take_moves(&mut self, most: usize) -> &[u16] {
        let first = self.next;
        self.next += most.min(self.end - first);
        &self.moves[first..self.next]
    }

    /// Makes moves until `below` is full of the boards that may still be completed.
    /// `spared` has an entry for each row of `below`.
    #[inline(always)]
    pub fn descend<S: Simd>(&mut self, simd: S, spared: &[Spared], below: &mut Level) {
        let (lanes, rows) = (S::u16s::LEN, spared.len());
        let (from, to) = (&self.open[1..=rows], &mut below.open[..rows]);
        let lane_numbers = S::u16s::from_fn(simd, |lane| lane as u16);
        let mut open = [S::u16s::splat(simd, 0); LINES];
        let open = &mut open[..rows];
        let (mut next, mut boards) = (self.next, 0);
        while next < self.end && boards < BOARDS {
            let moves = load(simd, &self.moves[next..]);
            let first = unpack(self.moves[next]).0;
            let board = (moves >> LINES.ilog2()) - first as u16;
            let col = moves & (LINES as u16 - 1);

            // A board lives on if each row has an open square, and each unused column too.
            let mut alive = lane_numbers.simd_lt((self.end - next).min(lanes) as u16);
            let mut columns = S::u16s::splat(simd, 0);
            for ((open, plane), spared) in open.iter_mut().zip(from).zip(spared) {
                *open = look_up(simd, &plane[first..], lanes, board)
                    & look_up(simd, spared, LINES, col);
                alive &= open.simd_ne(0);
                columns |= *open;
            }
            alive &= columns.count_ones().simd_eq(rows as u16);

            for (open, plane) in open.iter().zip(&mut *to) {
                store_chosen(simd, *open, alive, &mut plane[boards..]);
            }
            store_chosen(simd, moves, alive, &mut below.origin[boards..]);
            boards += alive.to_bitmask().count_ones() as usize;
            next += lanes;
        }
        self.next = next.min(self.end);
        below.list_moves(simd, boards);
    }

    /// A move's number is the position of its bit in `open[0]`, read as one long string of bits.
    #[inline(always)]
    fn list_moves<S: Simd>(&mut self, simd: S, boards: usize) {
        let lanes = S::u16s::LEN;
        let mut positions = S::u16s::from_fn(simd, |lane| lane as u16);
        let (moves, mut end) = (&mut self.moves[..], 0);
        self.open[0][boards] = 0;
        for &[even, odd] in self.open[0][..=boards].as_chunks().0 {
            let pair = u64::from(even) | u64::from(odd) << LINES;
            for shift in (0..2 * LINES).step_by(lanes) {
                let bits = pair >> shift & ((1 << lanes) - 1);
                let chosen = S::mask16s::from_bitmask(simd, bits);
                store_chosen(simd, positions, chosen, &mut moves[end..]);
                end += bits.count_ones() as usize;
                positions += lanes as u16;
            }
        }
        (self.next, self.end) = (0, end);
    }
}
