//! A board on its way to a solution.

use std::{hint::black_box, ops::Range};

use super::bits::Bits;
use crate::{Board, Line, Puzzle, Square};

const BITS_PER_CACHE_LINE: usize = 512;

/// Some queens, none of which attacks another. It takes 4.75 bytes a row.
pub struct Partial {
    n: usize,
    /// The column of each row's queen, where the row has one.
    columns: Vec<u32>,
    /// The lines that hold a queen, for each direction.
    taken: [Bits; 4],
    /// The blocked squares in reading order, if there are any.
    blocked: Option<Bits>,
}

impl Partial {
    /// The queens that `puzzle` places, which must not contradict it.
    pub fn new(puzzle: &Puzzle) -> Partial {
        let n = puzzle.n();
        let blocked = puzzle.blocked().first().map(|_| {
            let mut blocked = Bits::new(n * n);
            puzzle.blocked().iter().for_each(|&square| blocked.toggle(reading_order(square, n)));
            blocked
        });
        let taken = [n, n, 2 * n, 2 * n].map(Bits::new);
        let mut board = Partial { n, columns: vec![0; n], taken, blocked };
        puzzle.placed().iter().for_each(|&queen| board.put(queen));
        board
    }

    pub fn n(&self) -> usize {
        self.n
    }

    /// The rows, or the columns, that have no queen.
    pub fn empty(&self, direction: Line) -> Vec<u32> {
        self.taken[direction as usize].missing()
    }

    #[inline]
    pub fn queen_in(&self, row: u32) -> Option<Square> {
        let has_queen = self.taken[Line::Row as usize].contains(row as usize);
        has_queen.then(|| Square::new(row, self.columns[row as usize]))
    }

    /// Whether `square` is neither blocked nor attacked along a diagonal.
    #[inline]
    pub fn allows(&self, square: Square) -> bool {
        let taken = |line: Line| self.taken[line as usize].contains(line.index(square, self.n));
        let blocked = |blocked: &Bits| blocked.contains(reading_order(square, self.n));
        !(taken(Line::Diagonal) | taken(Line::Antidiagonal))
            && !self.blocked.as_ref().is_some_and(blocked)
    }

    /// The first of the 64 squares from `start` rightwards that no queen in another row attacks.
    #[inline]
    pub fn first_unattacked(&self, start: Square) -> Option<Square> {
        let taken = |line: Line| self.taken[line as usize].window(line.index(start, self.n));
        let attacked = taken(Line::Column) | taken(Line::Diagonal) | taken(Line::Antidiagonal);
        (attacked != u64::MAX).then(|| Square::new(start.row, start.col + attacked.trailing_ones()))
    }

    /// Brings into the cache the diagonals that `rows` newly meet as they move right over `cols`.
    /// Read in order, they come several times faster than they would one by one.
    pub fn prefetch(&self, rows: &Range<u32>, cols: Range<u32>) {
        for col in cols.step_by(BITS_PER_CACHE_LINE) {
            for (line, row) in [(Line::Diagonal, rows.start), (Line::Antidiagonal, rows.end - 1)] {
                let index = line.index(Square::new(row, col), self.n);
                black_box(self.taken[line as usize].contains(index));
            }
        }
    }

    /// Adds a queen that no other attacks.
    #[inline]
    pub fn put(&mut self, queen: Square) {
        self.columns[queen.row as usize] = queen.col;
        self.toggle(queen);
    }

    /// Moves a queen to a square that no other attacks.
    pub fn shift(&mut self, queen: Square, target: Square) {
        self.toggle(queen);
        self.put(target);
    }

    #[inline]
    fn toggle(&mut self, queen: Square) {
        for line in Line::ALL {
            self.taken[line as usize].toggle(line.index(queen, self.n));
        }
    }

    /// The queens, from the top row down.
    pub fn queens(&self) -> impl Iterator<Item = Square> {
        (0..self.n as u32).filter_map(|row| self.queen_in(row))
    }

    /// The solution, once every row has a queen.
    pub fn into_board(self) -> Board {
        Board::from_search(self.columns)
    }

    /// The solution that `rest` makes of this board.
    pub fn board_with(&self, rest: Vec<Square>) -> Board {
        let mut columns = self.columns.clone();
        rest.into_iter().for_each(|queen| columns[queen.row as usize] = queen.col);
        Board::from_search(columns)
    }
}

fn reading_order(square: Square, n: usize) -> usize {
    square.row as usize * n + square.col as usize
}
