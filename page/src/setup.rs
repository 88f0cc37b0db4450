//! A puzzle as the scripts write it.

use queens::{Puzzle, Result, Square};
use serde::{Deserialize, Serialize};

/// A row and a column.
pub type Pair = [u32; 2];

#[derive(Deserialize, PartialEq, Serialize)]
pub struct Setup {
    n: usize,
    place: Vec<Pair>,
    block: Vec<Pair>,
}

impl Setup {
    pub fn of(puzzle: &Puzzle) -> Setup {
        let [place, block] = [puzzle.placed(), puzzle.blocked()]
            .map(|squares| squares.iter().map(|square| [square.row, square.col]).collect());
        Setup { n: puzzle.n(), place, block }
    }

    pub fn puzzle(&self) -> Result<Puzzle> {
        let mut puzzle = Puzzle::new(self.n);
        for &[row, col] in &self.place {
            puzzle.place(Square::new(row, col))?;
        }
        for &[row, col] in &self.block {
            puzzle.block(Square::new(row, col))?;
        }
        Ok(puzzle)
    }
}
