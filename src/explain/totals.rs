//! How much work a search does.

use std::ops;

use super::{Method, Step, search::Search};
use crate::{Puzzle, Result};

/// The work of a search, by kind.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize)]
pub struct Totals {
    /// Squares tried, or weighed by `repair`.
    pub tries: u64,
    /// Squares rejected, or whole boards: by `loops`, by a wipeout, or when `repair` is stuck.
    pub rejections: u64,
    /// Queens placed or moved.
    pub placements: u64,
    /// Queens taken back or lifted.
    pub backtracks: u64,
    /// Solutions found.
    pub solutions: u64,
    #[serde(skip)]
    steps: u64,
}

impl Totals {
    /// The largest board that [`Totals::of`] takes, but for `repair`.
    pub const MAX_N: usize = 13;

    /// The totals of a whole search, without the wait for a slow method.
    ///
    /// ```
    /// use queens::explain::{Method, Totals};
    ///
    /// assert_eq!(Totals::of(Method::Scan, 8)?.tries, 15_720);
    /// assert_eq!(Totals::of(Method::Loops, 8)?.tries, 19_173_960);
    /// # Ok::<(), queens::Error>(())
    /// ```
    pub fn of(method: Method, puzzle: impl Into<Puzzle>) -> Result<Totals> {
        Search::new(method, puzzle.into(), 0)?.totals()
    }

    /// The totals of a backtracking search, which takes back every queen that it places.
    pub(super) fn of_tree(tries: u64, rejections: u64, placements: u64, solutions: u64) -> Totals {
        let steps = tries + rejections + 2 * placements + solutions;
        Totals { tries, rejections, placements, backtracks: placements, solutions, steps }
    }

    /// Counts one more step.
    pub fn add(&mut self, step: &Step) {
        self.steps += 1;
        match step {
            Step::Try(_) => self.tries += 1,
            Step::Place(_) | Step::Move { .. } => self.placements += 1,
            Step::Backtrack(_) => self.backtracks += 1,
            Step::Solution { .. } => self.solutions += 1,
            Step::Lift { clashes, .. } => {
                self.backtracks += 1;
                self.tries += clashes.iter().flatten().count() as u64;
            }
            Step::Reject { .. } | Step::Wipeout { .. } | Step::Restart | Step::GiveUp => {
                self.rejections += 1;
            }
        }
    }

    /// The number of steps of all kinds.
    pub fn steps(&self) -> u64 {
        self.steps
    }
}

impl ops::AddAssign for Totals {
    fn add_assign(&mut self, more: Totals) {
        self.tries += more.tries;
        self.rejections += more.rejections;
        self.placements += more.placements;
        self.backtracks += more.backtracks;
        self.solutions += more.solutions;
        self.steps += more.steps;
    }
}
