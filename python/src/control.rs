//! Runs the library's jobs without the GIL, and keeps them open to Ctrl-C.
//!
//! Python handles signals only on its main thread, and only when asked. So a job gets a thread of
//! its own, while the caller's thread wakes now and then to ask, and to report the progress.

use std::num::NonZero;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::{thread, time::Duration};

use pyo3::prelude::*;

use crate::convert::{Value, duration, whole_or_none, wrong_type};
use crate::error::{InputError, OrRaise, QueensError};

/// How often a waiting call attends to Ctrl-C and reports its progress.
pub const TICK: Duration = Duration::from_millis(100);
/// How long an interrupted job gets to save its work. After that it ends in the background.
const GRACE: Duration = Duration::from_millis(700);
/// A job on fewer rows or bytes takes about a millisecond, and runs on the caller's thread.
const BRIEF_SIZE: usize = 1 << 16;

/// The threads, time limit and progress callback of one call.
#[pyclass(frozen, module = "queens_rs._native")]
#[derive(Default)]
pub struct Control {
    pub inner: queens::Control,
    progress: Option<Py<PyAny>>,
}

#[pymethods]
impl Control {
    #[new]
    fn new(
        threads: &Value,
        time_limit: Option<f64>,
        simd: Option<&Value>,
        progress: Option<Value>,
    ) -> PyResult<Control> {
        let mut inner = queens::Control::new();
        if let Some(threads) = whole_or_none("threads", threads)? {
            let none = || InputError::new_err("threads must be 1 or more, or None for all cores");
            inner = inner.with_threads(NonZero::new(threads).ok_or_else(none)?.get());
        }
        if let Some(limit) = duration("time_limit", time_limit)? {
            inner = inner.with_time_limit(limit);
        }
        if let Some(name) = simd {
            inner = inner.with_instruction_set(name.extract::<String>()?.parse().or_raise()?);
        }
        match progress {
            Some(progress) if !progress.is_callable() => {
                Err(wrong_type("progress must be a function", &progress))
            }
            _ => Ok(Control { inner, progress: progress.map(Bound::unbind) }),
        }
    }
}

/// Work for the library. It borrows nothing, so that it can outlive an interrupted call.
pub trait Job<T>: FnOnce(&queens::Control) -> queens::Result<T> + Send + 'static {}

impl<T, F: FnOnce(&queens::Control) -> queens::Result<T> + Send + 'static> Job<T> for F {}

impl Control {
    /// Runs a job that may take long.
    pub fn run<T: Send + 'static>(&self, py: Python, job: impl Job<T>) -> PyResult<T> {
        self.run_sized(py, usize::MAX, job)
    }

    /// Runs a job whose time is about linear in `size`, a number of rows or bytes.
    pub fn run_sized<T: Send + 'static>(
        &self,
        py: Python,
        size: usize,
        job: impl Job<T>,
    ) -> PyResult<T> {
        let result = if size < BRIEF_SIZE { Ok(job(&self.inner)) } else { self.watch(py, job) };
        self.log_notices(py)?;
        let value = result?.or_raise()?;
        self.report(py, 1.0)?;
        Ok(value)
    }

    fn watch<T: Send + 'static>(
        &self,
        py: Python,
        job: impl Job<T>,
    ) -> PyResult<queens::Result<T>> {
        let ((sender, mut receiver), control) = (mpsc::channel(), self.inner.clone());
        thread::Builder::new().spawn(move || sender.send(job(&control)).is_ok())?;
        let mut done: f64 = 0.0;
        loop {
            match wait(py, &mut receiver, TICK) {
                Ok(result) => return Ok(result),
                Err(RecvTimeoutError::Timeout) => {}
                Err(RecvTimeoutError::Disconnected) => {
                    return Err(QueensError::new_err("a bug in queens ended the job"));
                }
            }
            done = done.max(self.inner.progress().unwrap_or(0.0));
            let attended = py.check_signals().and_then(|()| self.log_notices(py));
            if let Err(interruption) = attended.and_then(|()| self.report(py, done)) {
                self.inner.cancel();
                drop(wait(py, &mut receiver, GRACE));
                return Err(interruption);
            }
        }
    }

    fn report(&self, py: Python, done: f64) -> PyResult<()> {
        self.progress.iter().try_for_each(|progress| progress.call1(py, (done,)).map(drop))
    }

    fn log_notices(&self, py: Python) -> PyResult<()> {
        self.inner.take_notices().iter().try_for_each(|notice| warn(py, notice))
    }
}

fn wait<T: Send>(
    py: Python,
    receiver: &mut Receiver<T>,
    longest: Duration,
) -> Result<T, RecvTimeoutError> {
    py.detach(move || receiver.recv_timeout(longest))
}

/// Tells the user something through `logging`, which by default prints it on standard error.
pub fn warn(py: Python, message: &str) -> PyResult<()> {
    let logger = py.import("logging")?.call_method1("getLogger", ("queens_rs",))?;
    logger.call_method1("warning", (message,)).map(drop)
}

/// Keeps a long loop over Python objects, which needs the GIL, from shutting others out.
#[derive(Default)]
pub struct Pacer {
    rows: usize,
}

impl Pacer {
    /// Some 20 ms of work. Giving up the GIL more often would leave most of the time to others.
    const ROWS_PER_TURN: usize = 1 << 20;

    /// Notes more work. After each turn, it lets other threads run and attends to Ctrl-C.
    pub fn advance(&mut self, py: Python, rows: usize) -> PyResult<()> {
        self.rows = self.rows.saturating_add(rows);
        if self.rows < Self::ROWS_PER_TURN {
            return Ok(());
        }
        self.rows = 0;
        py.detach(|| ());
        py.check_signals()
    }
}
