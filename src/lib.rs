//! List, count, find, check and explain solutions of the N-Queens problem.

mod board;
mod control;
mod error;
mod search;
mod vector;

pub mod check;
pub mod count;
pub mod explain;
pub mod find;
pub mod format;
pub mod solve;

pub use board::{Board, Conflict, Contradiction, Line, Puzzle, Square, Symmetry};
pub use check::check;
pub use control::{Control, Stop};
pub use count::count;
pub use error::{Error, Result};
pub use solve::{solutions, solve_n_queens};
pub use vector::InstructionSet;
