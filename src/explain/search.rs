//! One method on one puzzle.

use super::{Drawing, Method, OnStep, State, Step, Totals, backtrack, repair, size::Sizes};
use crate::{Board, Error, Puzzle, Result};

/// The most solutions that a method keeps, which is enough for n = 14.
const MAX_SOLUTIONS: usize = 500_000;

#[derive(Clone, Debug)]
pub(super) struct Search {
    pub method: Method,
    pub puzzle: Puzzle,
    pub seed: u64,
    pub start: State,
}

impl Search {
    pub fn new(method: Method, puzzle: Puzzle, seed: u64) -> Result<Search> {
        Ok(Search { method, seed, start: State::new(&puzzle)?, puzzle })
    }

    /// Whether the steps are a walk round a tree. A puzzle that contradicts itself has no steps.
    pub fn is_tree(&self) -> bool {
        self.method != Method::Repair && self.puzzle.contradiction().is_none()
    }

    pub fn run(&self, mut on_step: impl OnStep) -> Result<()> {
        if self.is_tree() {
            backtrack::run(self.method, &self.start, &mut on_step)
        } else if self.puzzle.contradiction().is_none() {
            repair::run(&self.start, self.seed, &mut on_step)
        } else {
            Ok(())
        }
    }

    /// Runs the search, and gives its solutions in the order of `solve`.
    pub fn boards(&self, mut on_step: impl OnStep) -> Result<Vec<Drawing>> {
        let mut boards = Vec::new();
        self.run(|step| {
            if let Step::Solution { columns } = &step {
                if boards.len() == MAX_SOLUTIONS {
                    return Err(Error::TooLarge(format!(
                        "the textbook methods keep at most {MAX_SOLUTIONS} solutions: \
                         `queens solve` and the iterator `solve::solutions` list any number"
                    )));
                }
                boards.push(Board::from_search(columns.clone()));
            }
            on_step(step)
        })?;
        boards.sort();
        Ok(boards.iter().map(Board::rows).collect())
    }

    pub fn totals(&self) -> Result<Totals> {
        if self.is_tree() {
            return Ok(Sizes::new(self.method, &self.start)?.below(&self.start).totals);
        }
        let mut totals = Totals::default();
        self.run(|step| {
            totals.add(&step);
            Ok(())
        })?;
        Ok(totals)
    }
}
