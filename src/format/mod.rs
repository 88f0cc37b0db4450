//! Boards and puzzles, to and from text and pictures.

mod hints;
mod names;
mod read;
mod write;

pub use hints::{Hints, Reading, Shape, Symbol};
pub use names::NamedSquares;
pub use read::*;
pub use write::*;
