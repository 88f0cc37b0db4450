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

// Each of these imports only those before it.
mod plan;

mod joins;

mod records;

mod estimate;

mod route;

mod counter;

pub use counter::{Counter, Tally, count};
pub use estimate::{Estimate, Sampling};
pub use joins::device::{Device, gpus};
pub use plan::MAX_N;
pub use plan::ranges::Ranges;
pub use plan::shard::Shard;
pub use records::audit::{Audit, Auditor, Mismatch};
pub use records::merge::{Merged, merge};
pub use records::overwrite::create_unless_checkpoint;
pub use records::saver::state_folder;
