//! Shows on standard error how a long job is getting on.

use std::io::{self, IsTerminal};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::{Duration, Instant};

use indicatif::{HumanDuration, ProgressBar, ProgressStyle};
use queens::Control;

use crate::exit::say;

const REFRESH: Duration = Duration::from_millis(200);
const QUIET_START: Duration = Duration::from_secs(1);
const FIRST_LOG_LINE: Duration = Duration::from_secs(30);
const LONGEST_LOG_GAP: Duration = Duration::from_secs(600);
const BAR_STEPS: u64 = 1000;

/// Runs `job`, and meanwhile shows its progress and notices. `doing` is a word such as "counting".
pub fn watch<T>(control: &Control, doing: &str, job: impl FnOnce() -> T) -> T {
    let (running, finished) = mpsc::channel::<()>();
    let result = thread::scope(|scope| {
        let show = move || {
            let mut display = Display::new(control, doing);
            while finished.recv_timeout(REFRESH) == Err(RecvTimeoutError::Timeout) {
                display.refresh();
            }
        };
        // Where the system allows no more threads, the job does without a display.
        let _ = thread::Builder::new().spawn_scoped(scope, show);
        let _running = running;
        job()
    });
    control.take_notices().into_iter().for_each(say);
    result
}

struct Display<'a> {
    control: &'a Control,
    doing: &'a str,
    start: Instant,
    bar: Option<ProgressBar>,
    next_log_line: Duration,
}

impl<'a> Display<'a> {
    fn new(control: &'a Control, doing: &'a str) -> Self {
        Display { control, doing, start: Instant::now(), bar: None, next_log_line: FIRST_LOG_LINE }
    }

    fn refresh(&mut self) {
        for notice in self.control.take_notices() {
            match &self.bar {
                Some(bar) => bar.suspend(|| say(notice)),
                None => say(notice),
            }
        }
        let (elapsed, progress) = (self.start.elapsed(), self.control.progress());
        let status = self.status(elapsed, progress);
        if !io::stderr().is_terminal() {
            if elapsed >= self.next_log_line {
                self.next_log_line += self.next_log_line.min(LONGEST_LOG_GAP);
                say(status);
            }
        } else if elapsed >= QUIET_START {
            let bar = self.bar.get_or_insert_with(|| ProgressBar::new(BAR_STEPS));
            let template =
                if progress.is_some() { "{bar:24} {wide_msg}" } else { "{spinner} {wide_msg}" };
            bar.set_style(ProgressStyle::with_template(template).expect("the templates are valid"));
            bar.set_message(status);
            bar.set_position((progress.unwrap_or(0.0) * BAR_STEPS as f64) as u64);
        }
    }

    fn status(&self, elapsed: Duration, progress: Option<f64>) -> String {
        let (doing, spent) = (self.doing, HumanDuration(elapsed));
        let Some(done) = progress else {
            return format!("{doing} for {spent}; --time-limit SECONDS sets a limit");
        };
        let left = Duration::try_from_secs_f64(elapsed.as_secs_f64() * (1.0 - done) / done);
        let left =
            left.map_or(String::new(), |left| format!(", about {} left", HumanDuration(left)));
        format!("{doing}: {:.1}% after {spent}{left}", 100.0 * done)
    }
}

impl Drop for Display<'_> {
    fn drop(&mut self) {
        self.bar.iter().for_each(ProgressBar::finish_and_clear);
    }
}
