//! The records: the values of finished units, in the checkpoints of `docs/checkpoints.md`.
//!
//! A file is only ever appended to, and each line stands on its own checksum. So a crash can tear
//! the last line and a bad disk can spoil any, but neither can change a value, and a unit without a
//! sound line is simply counted again.

pub mod audit;
pub mod format;
mod journal;
pub mod merge;
pub mod overwrite;
pub mod reader;
pub mod saver;
