//! Boards and puzzles, to and from text and pictures.

mod read;
mod write;

pub use read::*;
pub use write::*;
