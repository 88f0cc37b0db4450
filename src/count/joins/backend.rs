//! What the engine asks of a way to compute units.

use std::ops::Range;
use std::time::Duration;

use super::cost;
use super::threads::Threads;
use crate::Result;
use crate::count::plan::units::Run;

/// A range of the ranks of Ce, and one of Co. Tests and estimates count a unit only within one.
pub type Window = [Range<usize>; 2];

/// The window that has every entry.
pub const WHOLE: Window = [0..usize::MAX, 0..usize::MAX];

/// Takes the number and the value of each unit as it finishes.
pub type Finished<'a> = &'a mut dyn FnMut(usize, u128) -> Result<()>;

/// A way to compute units, fitted to the terms of one count and to its memory.
pub trait Backend {
    /// Whether it should count this run. If not, the next back end is asked.
    fn takes(&self, _run: &Run) -> bool {
        true
    }

    /// The most threads that it uses.
    fn threads(&self) -> usize;

    /// The most bytes of the machine's memory that the process takes while it counts.
    fn bytes(&self) -> usize;

    /// The [cost](super::cost) of a run that it takes.
    fn cost(&self, run: &Run) -> u64 {
        cost::of_run(run)
    }

    /// Counts the part of each unit that lies in `window`, and advances the progress by its
    /// cost. The runs ascend, and their units may finish in any order.
    fn count(
        &self,
        runs: &[Run],
        window: &Window,
        threads: &Threads,
        finished: Finished,
    ) -> Result<()>;

    /// Spends about `time` on unbiased guesses at the seconds that the runs of one term take.
    /// A back end that has none is timed on windows instead.
    fn guess_seconds(
        &self,
        _runs: &[Run],
        _time: Duration,
        _seed: u64,
        _threads: &Threads,
    ) -> Option<Result<Vec<f64>>> {
        None
    }
}

/// The part of `range` below `end`.
pub fn below(range: &Range<usize>, end: usize) -> Range<usize> {
    range.start..end.clamp(range.start, range.end)
}
