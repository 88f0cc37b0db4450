//! Counts solutions without listing them, by the four-class join of `docs/counting.md`.
//!
//! ```
//! use queens::count::Counter;
//! use queens::{Control, Puzzle, Square};
//!
//! assert_eq!(queens::count(12)?, 14_200);
//! assert_eq!(Counter::new(8).unique(true).run(&Control::new())?.count, 12);
//!
//! let mut corner = Puzzle::new(8);
//! corner.place(Square::new(0, 0))?;
//! assert_eq!(Counter::new(corner).run(&Control::new())?.count, 4);
//! # Ok::<(), queens::Error>(())
//! ```

mod checkpoint;
mod counter;
mod cpu;
mod engine;
mod estimate;
#[cfg(feature = "gpu")]
mod gpu;
mod lists;
mod plain;
mod plan;
mod records;
mod schedule;
#[cfg(test)]
mod tests;

pub use counter::{Counter, Tally, count};
pub use engine::{Device, gpus};
pub use estimate::{Estimate, Sampling};
pub use plan::MAX_N;
pub use records::audit::{Audit, Auditor, Mismatch};
pub use records::autosave::state_folder;
pub use records::merge::{Merged, merge};
pub use records::ranges::Ranges;
pub use records::shard::Shard;
