//! Reads boards and puzzles as people write them.

mod param;

use std::io::Read;

use crate::{Error, Puzzle, Result};

/// Reads one puzzle. `n` is the size that the user gave, if any.
pub fn read_puzzle(mut input: impl Read, n: Option<usize>) -> Result<Puzzle> {
    let mut bytes = Vec::new();
    input.read_to_end(&mut bytes)?;
    let text = encoding_rs::UTF_8.decode(&bytes).0;
    if !param::is_param(&text) {
        return Err(Error::Invalid("expected a .param file".into()));
    }
    let puzzle = param::read(&text)?;
    match n {
        Some(n) if n != puzzle.n() => {
            Err(Error::Invalid(format!("the puzzle is for n = {}, not {n}", puzzle.n())))
        }
        _ => Ok(puzzle),
    }
}

fn parse_error(line: usize, cause: impl Into<String>) -> Error {
    Error::Parse { line, cause: cause.into() }
}

/// Adds a line to an error from elsewhere.
fn on_line(line: usize) -> impl Fn(Error) -> Error {
    move |error| parse_error(line, error.to_string())
}
