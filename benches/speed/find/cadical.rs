//! The baseline for puzzles: the SAT solver CaDiCaL.

use std::{path::Path, process::Command};

use queens::{Control, Puzzle, format::Formula};

/// CaDiCaL on a formula. It exits with 10 if there is a solution, and with 20 if there is none.
pub fn command(formula: &Path) -> Command {
    let mut command = Command::new("cadical");
    command.arg("-q").arg(formula);
    command
}

/// What `queens export` prints. It settles the attacked squares, so part of the work is done.
pub fn encode(puzzle: &Puzzle) -> Vec<u8> {
    let mut text = Vec::new();
    Formula::new(puzzle).unwrap().write(&mut text, &Control::new()).unwrap();
    text
}
