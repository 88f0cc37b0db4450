//! A whole count, from the puzzle to the total.

use super::engine::{Device, Engine, Resources};
use super::plan::Plan;
use crate::search::{self, Turn};
use crate::{Control, Error, Puzzle, Result};

/// The number of solutions on an `n`×`n` board, counted on all cores or on a GPU.
///
/// ```
/// assert_eq!(queens::count(8)?, 92);
/// # Ok::<(), queens::Error>(())
/// ```
pub fn count(n: usize) -> Result<u128> {
    Ok(Counter::new(n).run(&Control::new())?.count)
}

/// A count and its options.
#[derive(Clone, Debug)]
pub struct Counter {
    puzzle: Puzzle,
    unique: bool,
    resources: Resources,
}

/// The result of a count.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Tally {
    /// The number of solutions, or of their classes.
    pub count: u128,
    /// The device that counted: never [`Device::Auto`].
    pub device: Device,
}

impl Counter {
    /// Counts the solutions of a puzzle, or of the empty board of a size.
    pub fn new(puzzle: impl Into<Puzzle>) -> Counter {
        Counter { puzzle: puzzle.into(), unique: false, resources: Resources::default() }
    }

    /// Counts boards that are rotations or reflections of each other once. For empty boards only.
    pub fn unique(self, unique: bool) -> Counter {
        Counter { unique, ..self }
    }

    /// Counts on this device.
    pub fn device(mut self, device: Device) -> Counter {
        self.resources.device = device;
        self
    }

    /// Takes at most `bytes` of memory, instead of what the machine or the cgroup has.
    pub fn memory(mut self, bytes: usize) -> Counter {
        self.resources.memory = Some(bytes);
        self
    }

    /// Counts.
    pub fn run(&self, control: &Control) -> Result<Tally> {
        if self.unique && !self.puzzle.is_empty() {
            return Err(Error::Invalid(
                "a puzzle is not symmetric, so --unique needs an empty board".into(),
            ));
        }
        let plan = Plan::new(&self.puzzle)?;
        let units: Vec<_> = plan.units().collect();
        let cost = plan.cost(&units);
        let engine = Engine::new(&plan, self.resources, cost, control)?;
        control.begin(cost);
        let mut sum = 0;
        engine.count(&units, &mut |_, value| {
            sum += value;
            Ok(())
        })?;
        let all = plan.total(sum)?;
        let count = if self.unique { classes(self.puzzle.n(), all, control)? } else { all };
        Ok(Tally { count, device: engine.device() })
    }
}

/// Burnside's lemma: the classes are the mean number of boards that each symmetry leaves unchanged.
fn classes(n: usize, all: u128, control: &Control) -> Result<u128> {
    if n <= 1 {
        return Ok(all);
    }
    // A reflection moves each queen along a line that it attacks, so it leaves no solution unchanged.
    let half = search::count_symmetric(n, Turn::Half, control)?;
    let quarter = search::count_symmetric(n, Turn::Quarter, control)?;
    Ok((all + half + 2 * quarter) / 8)
}
