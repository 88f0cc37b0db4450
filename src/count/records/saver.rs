//! Saves the units of a running count.
//!
//! The saving has a thread of its own: a slow disk must not hold up the count, and a record must be
//! synced within seconds even when the next unit takes an hour.

use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::time::{Duration, Instant};
use std::{env, fs, panic, thread};

use super::format::{Entry, Subject};
use super::journal::Journal;
use super::reader::Records;
use crate::count::plan::Plan;
use crate::{Control, Error, Result, Stop};

const SYNC_INTERVAL: Duration = Duration::from_secs(2);
/// The entries that can wait for the disk before the count must too.
const BACKLOG: usize = 4096;
/// How often the thread looks at the clock while no unit finishes.
const TICK: Duration = Duration::from_millis(250);

/// Where a count saves itself.
#[derive(Clone, Debug)]
pub enum Saving {
    Never,
    /// In this file, or the count fails.
    Checkpoint(PathBuf),
    /// In this folder once it has run for so long, or the count warns and goes on.
    Auto(PathBuf, Duration),
}

/// The usual folder for [`Counter::autosave`](crate::count::Counter::autosave): `$QUEENS_STATE_DIR`, or
/// else `queens` in the user's state folder.
///
/// A user without a home folder gets the current one, which beats losing the work.
pub fn state_folder() -> PathBuf {
    let chosen = env::var_os("QUEENS_STATE_DIR").filter(|folder| !folder.is_empty());
    let usual = || Some(dirs::state_dir().or_else(dirs::data_local_dir)?.join("queens"));
    chosen.map(PathBuf::from).or_else(usual).unwrap_or_else(|| ".".into())
}

/// The file in `folder` that a count by this plan keeps for itself.
pub fn autosave_path(folder: &Path, plan: &Plan) -> PathBuf {
    folder.join(Subject::of(plan).file_name())
}

pub struct Saver<'a> {
    plan: &'a Plan,
    control: &'a Control,
    path: PathBuf,
    is_auto: bool,
    state: State,
}

enum State {
    Off,
    /// Nothing is written until the count has run for a while.
    Waiting {
        start: Instant,
        delay: Duration,
    },
    Open(Journal),
    /// The file is this count's, but takes no more.
    Failed,
}

impl<'a> Saver<'a> {
    /// Opens the file if it is due, and gives the records that earlier runs left in it.
    pub fn new(saving: &Saving, plan: &'a Plan, control: &'a Control) -> Result<(Self, Records)> {
        let mut records = Records::new(plan);
        let mut saver =
            Saver { plan, control, path: PathBuf::new(), is_auto: false, state: State::Off };
        match saving {
            Saving::Checkpoint(path) => {
                saver.path = path.clone();
                saver.state = State::Open(Journal::open(path, &mut records, control)?);
            }
            Saving::Auto(folder, delay) if plan.units().len() > 1 => {
                (saver.path, saver.is_auto) = (autosave_path(folder, plan), true);
                saver.state = State::Waiting { start: Instant::now(), delay: *delay };
                if saver.path.exists() {
                    match Journal::open(&saver.path, &mut records, control) {
                        Ok(journal) => saver.state = State::Open(journal),
                        Err(error) => {
                            saver.give_up(error)?;
                            records = Records::new(plan);
                        }
                    }
                }
            }
            _ => {}
        }
        if !records.values.is_empty() {
            let (path, done, units) =
                (saver.path.display(), records.values.len(), plan.units().len());
            control.notify(format!("resuming from {path}, which has {done} of {units} units"));
        }
        Ok((saver, records))
    }

    /// Runs `count`, and saves each entry that it gives to its argument.
    pub fn save_during(
        &mut self,
        count: impl FnOnce(&dyn Fn(Entry) -> Result<()>) -> Result<()>,
    ) -> Result<()> {
        if matches!(self.state, State::Off) {
            return count(&|_| Ok(()));
        }
        let counted = thread::scope(|scope| {
            let (sender, entries) = mpsc::sync_channel(BACKLOG);
            let saver = thread::Builder::new().spawn_scoped(scope, || self.save_all(entries));
            let saver = saver.map_err(Error::no_threads)?;
            // A send fails only once the saver has, and then the saver's error is the one reported.
            let counted =
                count(&|entry| sender.send(entry).or(Err(Error::Stopped(Stop::Cancelled))));
            drop(sender);
            saver.join().unwrap_or_else(|cause| panic::resume_unwind(cause)).map(|()| counted)
        })?;
        if counted.is_err() && matches!(self.state, State::Open(_)) {
            let path = self.path.display();
            self.control.notify(format!("saved in {path}; the same command resumes the count"));
        }
        counted
    }

    /// The file that the count made for itself or took over, if any.
    pub fn into_autosave(self) -> Option<PathBuf> {
        (self.is_auto && matches!(self.state, State::Open(_) | State::Failed)).then_some(self.path)
    }

    fn save_all(&mut self, entries: Receiver<Entry>) -> Result<()> {
        let (mut unsaved, mut last_sync) = (Vec::new(), Instant::now());
        loop {
            let next = entries.recv_timeout(TICK);
            let is_last = next == Err(RecvTimeoutError::Disconnected);
            unsaved.extend(next.into_iter().chain(entries.try_iter().take(BACKLOG)));
            let is_sync_due = is_last || last_sync.elapsed() >= SYNC_INTERVAL;
            self.save(&mut unsaved, is_sync_due).or_else(|error| self.give_up(error))?;
            if is_last {
                return Ok(());
            } else if is_sync_due {
                last_sync = Instant::now();
            }
        }
    }

    fn save(&mut self, unsaved: &mut Vec<Entry>, is_sync_due: bool) -> Result<()> {
        if matches!(self.state, State::Waiting { start, delay } if start.elapsed() >= delay) {
            self.start_autosave()?;
        }
        match &mut self.state {
            State::Waiting { .. } => {}
            State::Off | State::Failed => unsaved.clear(),
            State::Open(journal) => {
                journal.append(unsaved.drain(..))?;
                if is_sync_due {
                    journal.sync()?;
                }
            }
        }
        Ok(())
    }

    fn start_autosave(&mut self) -> Result<()> {
        let (path, control) = (&self.path, self.control);
        if let Some(folder) = path.parent() {
            fs::create_dir_all(folder).map_err(|error| Error::from(error).in_file(folder))?;
        }
        self.state = State::Open(Journal::open(path, &mut Records::new(self.plan), control)?);
        control.notify(format!(
            "saving to {}; if the count stops, the same command resumes it",
            path.display()
        ));
        Ok(())
    }

    /// Passes the error on, unless the count can do without its file.
    fn give_up(&mut self, error: Error) -> Result<()> {
        if !self.is_auto || matches!(error, Error::Stopped(_)) {
            return Err(error);
        }
        self.control.notify(format!("warning: {error}; the count goes on without saving"));
        self.state = if matches!(self.state, State::Open(_)) { State::Failed } else { State::Off };
        Ok(())
    }
}
