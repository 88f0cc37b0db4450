//! The one interface that every long job shares: threads, time limit, cancellation and progress.

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, Mutex};
use std::time::Duration;
use std::{fmt, mem, num::NonZero, thread};

use crate::clock::Instant;
use crate::{Error, InstructionSet, Result};

/// Steers a running job. Clones share their state, so another thread can watch or cancel it.
///
/// ```
/// use std::time::Duration;
/// use queens::Control;
///
/// let control = Control::new().with_time_limit(Duration::from_secs(60));
/// let remote = control.clone();
/// remote.cancel();
/// assert!(control.check().is_err());
/// ```
#[derive(Clone, Debug, Default)]
pub struct Control {
    threads: Option<NonZero<usize>>,
    deadline: Option<Instant>,
    instruction_set: InstructionSet,
    shared: Arc<Shared>,
    work: Arc<Work>,
}

#[derive(Debug, Default)]
struct Shared {
    cancelled: AtomicBool,
    notices: Mutex<Vec<String>>,
}

#[derive(Debug, Default)]
struct Work {
    done: AtomicU64,
    total: AtomicU64,
}

/// Why a job stopped early.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stop {
    /// [`Control::cancel`] was called.
    Cancelled,
    /// The time limit passed.
    TimeLimit,
}

impl fmt::Display for Stop {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(match self {
            Stop::Cancelled => "interrupted",
            Stop::TimeLimit => "the time limit passed",
        })
    }
}

impl Control {
    /// The most threads that a job starts, whatever it is asked for.
    pub const MAX_THREADS: usize = 4096;

    /// All cores, and no time limit.
    pub fn new() -> Control {
        Control::default()
    }

    /// Uses at most `threads` threads; 0 means all cores.
    pub fn with_threads(self, threads: usize) -> Control {
        Control { threads: NonZero::new(threads.min(Self::MAX_THREADS)), ..self }
    }

    /// Stops the job once `limit` has passed, counted from now.
    pub fn with_time_limit(self, limit: Duration) -> Control {
        Control { deadline: Instant::now().checked_add(limit), ..self }
    }

    /// Uses this instruction set instead of the fastest.
    pub fn with_instruction_set(self, instruction_set: InstructionSet) -> Control {
        Control { instruction_set, ..self }
    }

    /// The instruction set that a job uses.
    pub fn instruction_set(&self) -> InstructionSet {
        self.instruction_set
    }

    /// The number of threads that a job may use.
    pub fn threads(&self) -> usize {
        self.threads.or_else(|| thread::available_parallelism().ok()).map_or(1, NonZero::get)
    }

    /// Asks the job to stop soon, with [`Error::Stopped`].
    pub fn cancel(&self) {
        self.shared.cancelled.store(true, Relaxed);
    }

    /// Fails once the job should stop. It may read the clock, so hot loops call it sparingly.
    pub fn check(&self) -> Result<()> {
        if self.shared.cancelled.load(Relaxed) {
            Err(Error::Stopped(Stop::Cancelled))
        } else if self.deadline.is_some_and(|deadline| Instant::now() >= deadline) {
            Err(Error::Stopped(Stop::TimeLimit))
        } else {
            Ok(())
        }
    }

    /// The share of this run's work that is done, from 0 to 1, if the job can tell.
    pub fn progress(&self) -> Option<f64> {
        let total = self.work.total.load(Relaxed);
        (total > 0).then(|| (self.work.done.load(Relaxed) as f64 / total as f64).min(1.0))
    }

    /// Takes what the job has had to tell its user since the last call.
    pub fn take_notices(&self) -> Vec<String> {
        mem::take(&mut self.shared.notices.lock().unwrap())
    }

    /// The control for a part of the job whose progress is not the job's.
    pub(crate) fn without_progress(&self) -> Control {
        Control { work: Arc::default(), ..self.clone() }
    }

    /// The time until the limit, if there is one.
    #[cfg(not(target_family = "wasm"))]
    pub(crate) fn time_left(&self) -> Option<Duration> {
        self.deadline.map(|deadline| deadline.saturating_duration_since(Instant::now()))
    }

    /// Starts the progress afresh, with `total` work ahead in any unit; 0 means unknown.
    pub(crate) fn begin(&self, total: u64) {
        self.work.done.store(0, Relaxed);
        self.work.total.store(total, Relaxed);
    }

    /// Reports `work` more as done.
    pub(crate) fn advance(&self, work: u64) {
        self.work.done.fetch_add(work, Relaxed);
    }

    /// Leaves a message for the user, since the library never prints.
    pub(crate) fn notify(&self, notice: impl Into<String>) {
        self.shared.notices.lock().unwrap().push(notice.into());
    }

    /// Starts the job's threads. Small jobs are faster without them.
    pub(crate) fn pool(&self) -> Result<rayon::ThreadPool> {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(self.threads()).build();
        pool.map_err(Error::no_threads)
    }
}
