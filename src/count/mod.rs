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

// The mathematics.
mod lines;
mod open;
mod pieces;
mod plan;
mod term;

// The lists, and how the work is cut, for any device.
mod builder;
mod crew;
mod list;
mod memory;
mod pane;
mod placements;
mod schedule;
mod tree;

// The ways to compute a unit.
mod cpu;
mod engine;
#[cfg(feature = "gpu")]
mod gpu;
mod plain;

// The jobs, and the records that long ones keep.
mod audit;
mod autosave;
mod checkpoint;
mod counter;
mod estimate;
mod merge;
mod ranges;
mod shard;
#[cfg(test)]
mod tests;

pub use audit::{Audit, Auditor, Mismatch};
pub use autosave::state_folder;
pub use counter::{Counter, Tally, count};
pub use engine::{Device, gpus};
pub use estimate::{Estimate, Sampling};
pub use merge::{Merged, merge};
pub use plan::MAX_N;
pub use ranges::Ranges;
pub use shard::Shard;
