//! The squares on which a puzzle's queens may stand.

use crate::{Line, Puzzle, Square};

/// The squares that are not blocked, and that no placed queen attacks.
///
/// A placed queen's own square is open, unless the puzzle contradicts itself there. So the
/// puzzle's solutions are exactly the solutions that keep to these squares.
pub(crate) struct OpenSquares {
    n: usize,
    is_open: Vec<bool>,
}

impl OpenSquares {
    pub fn new(puzzle: &Puzzle) -> OpenSquares {
        let n = puzzle.n();
        let mut queens_on = Line::ALL.map(|_| vec![0; 2 * n]);
        for &queen in puzzle.placed() {
            for line in Line::ALL {
                queens_on[line as usize][line.index(queen, n)] += 1;
            }
        }
        let mut is_open = Vec::with_capacity(n * n);
        for square in squares(n) {
            let own = u32::from(puzzle.placed().contains(&square));
            let is_safe = |line: Line| queens_on[line as usize][line.index(square, n)] == own;
            is_open.push(Line::ALL.into_iter().all(is_safe) && !puzzle.blocked().contains(&square));
        }
        OpenSquares { n, is_open }
    }

    pub fn n(&self) -> usize {
        self.n
    }

    pub fn contains(&self, square: Square) -> bool {
        self.is_open[square.row as usize * self.n + square.col as usize]
    }

    /// In reading order.
    pub fn iter(&self) -> impl Iterator<Item = Square> {
        squares(self.n).filter(|&square| self.contains(square))
    }
}

/// Every square of an `n`×`n` board, in reading order.
pub(crate) fn squares(n: usize) -> impl Iterator<Item = Square> {
    (0..n as u32).flat_map(move |row| (0..n as u32).map(move |col| Square::new(row, col)))
}
