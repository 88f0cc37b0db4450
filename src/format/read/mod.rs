//! Reads boards and puzzles as people write them.

use crate::{Error, Puzzle, Result};

/// Reads one puzzle. `n` is the size that the user gave, if any.
pub fn read_puzzle(_input: impl std::io::Read, _n: Option<usize>) -> Result<Puzzle> {
    Err(Error::Invalid("puzzle files are not read yet".into()))
}
