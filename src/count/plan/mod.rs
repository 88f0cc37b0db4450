//! The plan: a count as a numbered sequence of units, and their deal to shards.
//!
//! **This folder is frozen.** Checkpoints store values by unit number, and shards on different
//! machines and releases must agree on their shares. So a change to any number that is worked out
//! here needs a new plan beside the old ones. How a unit is computed is tuning, and is in `joins`.
//!
//! | Plan | Boards | Units |
//! |---|---|---|
//! | 1 | Up to n = 32 | Those of the joins, or pieces where few rows are free or few squares open |
//! | 2 | Any that plain search takes | Pieces |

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
    version: u32,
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
    pub const VERSIONS: [u32; 2] = [1, 2];

    /// The plan that a new checkpoint follows, on every machine and in every release.
    pub fn new(puzzle: &Puzzle) -> Result<Plan> {
        let n = puzzle.n();
        if n > MAX_N && puzzle.is_empty() {
            return Err(Error::TooLarge(format!(
                "count stops at n = {MAX_N} on an empty board; `queens find {n}` gives one solution"
            )));
        }
        if n > MAX_N {
            return Ok(Plan::for_search(puzzle));
        }
        let plan = |split| Ok(Plan { version: 1, puzzle: puzzle.clone(), split });
        let open = Open::of(puzzle);
        if n.saturating_sub(puzzle.placed().len()) >= FEWEST_ROWS_TO_JOIN {
            let terms = Terms::of(puzzle);
            if terms.entries() as f64 <= ENTRIES_PER_SOLUTION * open.likely_solutions() {
                return plan(Split::Joins(terms));
            }
        }
        plan(Split::Pieces(Pieces::by_solutions(puzzle, &open)))
    }

    /// Plan 2, which always leaves the count to plain search.
    pub fn for_search(puzzle: &Puzzle) -> Plan {
        Plan {
            version: 2,
            puzzle: puzzle.clone(),
            split: Split::Pieces(Pieces::by_choices(puzzle)),
        }
    }

    /// The plan with this version, or else that of a new checkpoint.
    pub fn of_version(puzzle: &Puzzle, version: u32) -> Result<Plan> {
        if version == 2 { Ok(Plan::for_search(puzzle)) } else { Plan::new(puzzle) }
    }

    pub fn version(&self) -> u32 {
        self.version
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
