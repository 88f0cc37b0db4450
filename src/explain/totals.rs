//! How much work a search does.

use super::{Method, Step, bitmask};
use crate::{Error, Result};

/// The number of steps of each kind.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize)]
pub struct Totals {
    /// Squares tried.
    pub tries: u64,
    /// Squares rejected or, for [`loops`](super::loops), full boards.
    pub rejections: u64,
    /// Queens placed.
    pub placements: u64,
    /// Queens taken back.
    pub backtracks: u64,
    /// Solutions found.
    pub solutions: u64,
}

impl Totals {
    /// The largest board that [`Totals::of`] takes.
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
    pub fn of(method: Method, n: usize) -> Result<Totals> {
        if n > Self::MAX_N {
            return Err(Error::TooLarge(format!(
                "the totals of a search stop at n = {}: `queens count` counts its solutions",
                Self::MAX_N
            )));
        }
        // One run of the fastest method gives the size of the tree, from which the rest follows.
        let mut tree = Totals::default();
        bitmask(n, |step| {
            tree.add(&step);
            Ok(())
        })?;
        let width = n as u64;
        Ok(match method {
            Method::Bitmask => tree,
            // The empty board, and each placement that does not fill it, leads to a row of tries.
            Method::Scan | Method::Sets => {
                let tries = width * (1 + tree.placements - tree.solutions);
                Totals { tries, rejections: tries - tree.placements, ..tree }
            }
            // Nothing is pruned, so the first k rows are filled in nᵏ ways.
            Method::Loops => {
                let tries = (1..=n as u32).map(|rows| width.pow(rows)).sum();
                let rejections = width.pow(n as u32) - tree.solutions;
                Totals { tries, rejections, placements: tries, backtracks: tries, ..tree }
            }
        })
    }

    /// Counts one more step.
    pub fn add(&mut self, step: &Step) {
        *match step {
            Step::Try(_) => &mut self.tries,
            Step::Reject { .. } => &mut self.rejections,
            Step::Place(_) => &mut self.placements,
            Step::Backtrack(_) => &mut self.backtracks,
            Step::Solution { .. } => &mut self.solutions,
        } += 1;
    }

    /// The number of steps of all kinds.
    pub fn steps(&self) -> u64 {
        self.tries + self.rejections + self.placements + self.backtracks + self.solutions
    }
}
