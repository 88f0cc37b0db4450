//! Keeps a slip of the hand from overwriting a checkpoint with other output.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use super::format::MAGIC;
use crate::{Error, Result};

/// Creates or empties a file for writing, as [`File::create`] does, unless it is a checkpoint.
/// An error names the file.
///
/// ```
/// use queens::Control;
/// use queens::count::{Counter, create_unless_checkpoint};
///
/// let folder = tempfile::tempdir()?;
/// let file = folder.path().join("12.ckpt");
/// Counter::new(12).checkpoint(&file).run(&Control::new())?;
/// assert!(create_unless_checkpoint(&file).is_err());
/// assert!(create_unless_checkpoint(folder.path().join("12.txt")).is_ok());
/// # Ok::<(), queens::Error>(())
/// ```
pub fn create_unless_checkpoint(path: impl AsRef<Path>) -> Result<File> {
    let path = path.as_ref();
    // Reading a pipe or a terminal would wait, or take what is meant for another.
    if path.is_file() && is_checkpoint(path).unwrap_or(false) {
        let cause = "this is a checkpoint, and writing here would lose its work; name another file";
        return Err(Error::Invalid(cause.into()).in_file(path));
    }
    File::create(path).map_err(|error| Error::from(error).in_file(path))
}

fn is_checkpoint(path: &Path) -> io::Result<bool> {
    let mut start = Vec::new();
    File::open(path)?.take(2 * MAGIC.len() as u64).read_to_end(&mut start)?;
    Ok(String::from_utf8_lossy(&start).trim_start_matches('\u{feff}').starts_with(MAGIC))
}
