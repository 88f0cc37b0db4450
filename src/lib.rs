//! List, count, find, check and explain solutions of the N-Queens problem.

mod board;
mod clock;
mod control;
mod error;
mod open;
mod search;
mod vector;

pub mod approximate;
pub mod check;
// The joins need threads, files and 64-bit addresses.
#[cfg(not(target_family = "wasm"))]
pub mod count;
pub mod explain;
pub mod find;
pub mod format;
pub mod make;
pub mod solve;
pub mod symmetric;

pub use board::{
    Board, Conflict, Contradiction, Line, Notation, Position, Puzzle, Square, Symmetry,
};
pub use check::check;
pub use control::{Control, Stop};
#[cfg(not(target_family = "wasm"))]
pub use count::count;
pub use error::{Error, Result};
pub use solve::{solutions, solve_n_queens};
pub use vector::InstructionSet;
