//! The eight rotations and reflections of a square board.

use crate::Square;

/// A rotation or reflection: an optional transposition, then optional flips.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Symmetry {
    transpose: bool,
    flip_rows: bool,
    flip_cols: bool,
}

impl Symmetry {
    /// All eight, starting with the identity.
    pub fn all() -> impl Iterator<Item = Symmetry> {
        (0..8).map(|i| Symmetry {
            transpose: i & 4 != 0,
            flip_rows: i & 2 != 0,
            flip_cols: i & 1 != 0,
        })
    }

    /// Where `square` goes on an `n`×`n` board.
    pub fn apply(self, square: Square, n: usize) -> Square {
        let flip = |flipped, line| if flipped { n as u32 - 1 - line } else { line };
        let (row, col) =
            if self.transpose { (square.col, square.row) } else { (square.row, square.col) };
        Square::new(flip(self.flip_rows, row), flip(self.flip_cols, col))
    }
}
