//! Where counts save themselves when no checkpoint is named.

use std::path::PathBuf;
use std::{env, fs, io};

use crate::count::Tally;
use crate::{Error, Result};

/// The usual folder for [`Counter::autosave`](crate::count::Counter::autosave): `$QUEENS_STATE_DIR`, or
/// else `queens` in the user's state folder.
///
/// A user without a home folder gets the current one, which beats losing the work.
pub fn state_folder() -> PathBuf {
    let chosen = env::var_os("QUEENS_STATE_DIR").filter(|folder| !folder.is_empty());
    let usual = || Some(dirs::state_dir().or_else(dirs::data_local_dir)?.join("queens"));
    chosen.map(PathBuf::from).or_else(usual).unwrap_or_else(|| ".".into())
}

impl Tally {
    /// Removes the file that the count kept for itself, if any. Call it once the result is safe.
    pub fn remove_autosave(&self) -> Result<()> {
        self.autosave.iter().try_for_each(|file| match fs::remove_file(file) {
            Err(error) if error.kind() != io::ErrorKind::NotFound => {
                Err(Error::from(error).in_file(file))
            }
            _ => Ok(()),
        })
    }
}
