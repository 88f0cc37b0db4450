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

use super::lanes::{Blocks, Lanes, Single, Whole};

/// The most rows, and columns, that fit the 16-bit lanes.
pub(super) const LINES: usize = 16;
/// The lanes of the widest vector. Arrays end with this much room for a whole load or store.
const MAX_LANES: usize = 32;
/// A level stops filling at this many boards, so that two levels fit the first cache.
const BOARDS: usize = 768;

/// A number for each board of a level.
pub(super) type Plane = [u16; BOARDS + 2 * MAX_LANES];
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
        self.pad(1);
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
        if simd.level().is_fallback() {
            self.descend_in(Single, spared, below);
        } else if S::u16s::LEN < MAX_LANES {
            self.descend_in(Blocks(simd), spared, below);
        } else {
            self.descend_in(Whole(simd), spared, below);
        }
    }

    #[inline(always)]
    fn descend_in(&mut self, lanes: impl Lanes, spared: &[Spared], below: &mut Level) {
        // Nearly all boards have few rows left. A loop of known length keeps them in registers.
        let boards = match spared.len() {
            1 => self.make_moves(lanes, &spared[..1], below),
            2 => self.make_moves(lanes, &spared[..2], below),
            3 => self.make_moves(lanes, &spared[..3], below),
            4 => self.make_moves(lanes, &spared[..4], below),
            5 => self.make_moves(lanes, &spared[..5], below),
            6 => self.make_moves(lanes, &spared[..6], below),
            7 => self.make_moves(lanes, &spared[..7], below),
            8 => self.make_moves(lanes, &spared[..8], below),
            _ => self.make_moves(lanes, spared, below),
        };
        below.list_moves(lanes, boards);
    }

    /// Returns the number of boards that it has put in `below`.
    #[inline(always)]
    fn make_moves<L: Lanes>(&mut self, lanes: L, spared: &[Spared], below: &mut Level) -> usize {
        let rows = spared.len();
        let (from, to) = (&self.open[1..][..rows], &mut below.open[..rows]);
        let (all_moves, origin) = (&self.moves[..self.end + L::LEN - 1], &mut *below.origin);
        let mut open = [lanes.load(&spared[0]); LINES];
        let open = &mut open[..rows];
        let (mut next, mut boards) = (self.next, 0);
        while boards < BOARDS
            && let Some(moves) = all_moves.get(next..next + L::LEN)
        {
            let decoded = lanes.decode(moves);
            for row in 0..rows {
                open[row] = lanes.child(&decoded, &from[row], &spared[row]);
            }
            let (survivors, count) = lanes.survivors(open);
            lanes.store(&survivors, lanes.load(moves), &mut origin[boards..]);
            for row in 0..rows {
                lanes.store(&survivors, open[row], &mut to[row][boards..]);
            }
            (next, boards) = (next + L::LEN, boards + count);
        }
        self.next = next.min(self.end);
        boards
    }

    /// A move's number is the position of its bit in `open[0]`, read as one long string of bits.
    #[inline(always)]
    fn list_moves(&mut self, lanes: impl Lanes, boards: usize) {
        self.open[0][boards] = 0;
        self.end = lanes.list_bits(self.open[0][..=boards].as_chunks().0, &mut self.moves);
        self.next = 0;
        self.pad(boards);
    }

    /// Fills the last vector of moves up with moves that fail, on a board after the last.
    #[inline(always)]
    fn pad(&mut self, boards: usize) {
        self.moves[self.end..][..MAX_LANES].fill((boards * LINES) as u16);
        if let Some(second_row) = self.open.get_mut(1) {
            second_row[boards] = 0;
        }
    }
}

#[cfg(test)]
mod tests {
    use fearless_simd::Fallback;

    use super::*;
    use crate::find::Random;

    /// The origins, open squares and moves of the boards two rows below a random one.
    fn grandchildren(lanes: impl Lanes, rows: usize, seed: u64) -> Vec<Vec<u16>> {
        let mut random = Random::new(seed);
        let mut dense = || (random.next() | random.next()) as u16 >> (LINES - rows);
        let mut levels = [rows, rows - 1, rows - 2].map(Level::new);
        levels[0].start(&Vec::from_iter((0..rows).map(|_| dense())));
        for depth in 0..2 {
            let table = |_| std::array::from_fn(|col| dense() & !(1 << (col % LINES)));
            let spared: Vec<Spared> = (depth + 1..rows).map(table).collect();
            let [level, below, ..] = &mut levels[depth..] else { unreachable!() };
            level.descend_in(lanes, &spared, below);
        }
        let [.., mut last] = levels;
        let moves = last.take_moves(usize::MAX).to_vec();
        let boards = moves.last().map_or(0, |&last| unpack(last).0 + 1);
        let planes = last.open.iter().chain([&*last.origin]);
        planes.map(|plane| plane[..boards].to_vec()).chain([moves]).collect()
    }

    /// Few test machines have AVX-512, so the wide lanes run on imitated vectors here.
    #[test]
    fn every_width_makes_the_same_boards() {
        let mut moves = 0;
        for (rows, seed) in (3..=LINES).flat_map(|rows| (0..20).map(move |seed| (rows, seed))) {
            let expected = grandchildren(Single, rows, seed);
            assert_eq!(grandchildren(Blocks(Fallback::new()), rows, seed), expected);
            assert_eq!(grandchildren(Whole(Fallback::new()), rows, seed), expected);
            moves += expected[rows - 1].len();
        }
        assert!(moves > 10_000);
    }
}
