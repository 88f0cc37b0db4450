//! The plan: a count as a numbered sequence of units, and their deal to shards.
//!
//! **This folder is frozen.** Checkpoints store values by unit number, and shards on different
//! machines and releases must agree on their shares. So a change to any number that is worked out
//! here needs a new [`Plan::VERSION`]. How a unit is computed is tuning, and belongs in `joins`.

pub mod lines;
mod open;
pub mod pieces;
pub mod ranges;
pub mod shard;
pub mod term;
pub mod units;

use std::ops::Range;

use crate::{Error, Puzzle, Result};
use open::Open;
use pieces::Pieces;
use term::WEIGHT_SCALE;
use units::Terms;

/// The largest board whose diagonals of one colour fit a word.
pub const MAX_N: usize = 32;
/// A puzzle with fewer free rows than this is cut into pieces.
const FEWEST_ROWS_TO_JOIN: usize = 12;
/// So is one whose terms have more entries than this for each solution, as most are then zero.
const ENTRIES_PER_SOLUTION: f64 = 100.0;

#[derive(Debug)]
pub struct Plan {
    puzzle: Puzzle,
    split: Split,
}

/// What the units of a count are.
#[derive(Debug)]
pub enum Split {
    /// Parts of the sum over four classes.
    Joins(Terms),
    /// Smaller puzzles, for plain search.
    Pieces(Pieces),
}

impl Plan {
    pub const VERSION: u32 = 1;

    pub fn new(puzzle: &Puzzle) -> Result<Plan> {
        let n = puzzle.n();
        if n > MAX_N && puzzle.is_empty() {
            return Err(Error::TooLarge(format!(
                "count stops at n = {MAX_N} on an empty board; `queens find {n}` gives one solution"
            )));
        }
        let free_rows = n.saturating_sub(puzzle.placed().len());
        if n <= MAX_N && free_rows >= FEWEST_ROWS_TO_JOIN {
            let terms = Terms::of(puzzle);
            let solutions = Open::of(puzzle).likely_solutions();
            if terms.entries() as f64 <= ENTRIES_PER_SOLUTION * solutions {
                return Ok(Plan { puzzle: puzzle.clone(), split: Split::Joins(terms) });
            }
        }
        Ok(Plan { puzzle: puzzle.clone(), split: Split::Pieces(Pieces::of(puzzle)) })
    }

    pub fn puzzle(&self) -> &Puzzle {
        &self.puzzle
    }

    pub fn split(&self) -> &Split {
        &self.split
    }

    /// The numbers of the units. A puzzle that plainly has no solution may have none.
    pub fn units(&self) -> Range<usize> {
        match &self.split {
            Split::Joins(terms) => terms.units(),
            Split::Pieces(pieces) => 0..pieces.count(),
        }
    }

    /// The number of solutions, from the sum of all the units' values.
    pub fn total(&self, sum: u128) -> Result<u128> {
        let scale = u128::from(WEIGHT_SCALE);
        sum.is_multiple_of(scale).then_some(sum / scale).ok_or_else(|| {
            Error::Disagreement("the units add up to a fraction, so one of them is wrong".into())
        })
    }
}
