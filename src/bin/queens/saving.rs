//! Where `queens count` saves its work.

use std::path::PathBuf;
use std::time::Duration;

use queens::count::{Counter, state_folder};

use crate::args::seconds;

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
