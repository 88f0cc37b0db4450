//! Where `queens count` saves its work.

use std::path::PathBuf;
use std::time::Duration;
use std::{env, fs, io};

use queens::count::{Counter, Tally};

use crate::args::seconds;
use crate::exit::say;

#[derive(clap::Args)]
pub struct SavingArgs {
    /// Record finished work in FILE, and resume from it
    #[arg(long, value_name = "FILE", help_heading = "Long counts")]
    checkpoint: Option<PathBuf>,

    /// Without --checkpoint, start saving in the state folder (or $QUEENS_STATE_DIR) after this long
    #[arg(long, value_name = "SECONDS", value_parser = seconds, allow_negative_numbers = true)]
    #[arg(default_value = "60", env = "QUEENS_SAVE_AFTER", help_heading = "Long counts")]
    save_after: Duration,
}

impl SavingArgs {
    pub fn apply(&self, counter: Counter) -> Counter {
        match &self.checkpoint {
            Some(file) => counter.checkpoint(file),
            None => counter.autosave(state_folder(), self.save_after),
        }
    }
}

/// A user without a home folder gets the current one, which beats losing the work.
fn state_folder() -> PathBuf {
    let chosen = env::var_os("QUEENS_STATE_DIR").filter(|folder| !folder.is_empty());
    let usual = || Some(dirs::state_dir().or_else(dirs::data_local_dir)?.join("queens"));
    chosen.map(PathBuf::from).or_else(usual).unwrap_or_else(|| ".".into())
}

/// Removes the file that a count kept for itself. Call it once the result is written out.
pub fn remove_autosave(tally: &Tally) {
    if let Some(file) = &tally.autosave
        && let Err(error) = fs::remove_file(file)
        && error.kind() != io::ErrorKind::NotFound
    {
        say(format_args!("warning: cannot remove {}: {error}", file.display()));
    }
}
