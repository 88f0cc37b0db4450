//! Checkpoints: the values of finished units, in the text format of `docs/checkpoints.md`.
//!
//! A file is only ever appended to, and each line stands on its own checksum. So a crash can tear
//! the last line and a bad disk can spoil any, but neither can change a value, and a unit without a
//! sound line is simply counted again.

mod format;
mod journal;
mod records;
mod saver;

pub use format::Entry;
pub use journal::Journal;
pub use records::{Records, Source};
pub use saver::{Saver, Saving};
