//! How the search works: four textbook methods, their steps, and three ways to show them.
//!
//! [`loops`], [`scan`], [`sets`] and [`bitmask`] are written to be read. Each returns the same
//! boards as [`solve`](crate::solve), and reports every [`Step`] on the way.
//!
//! ```
//! use queens::explain::{Step, scan};
//!
//! let mut placed = 0;
//! let boards = scan(4, |step| {
//!     placed += matches!(step, Step::Place(_)) as u32;
//!     Ok(())
//! })?;
//! assert_eq!(boards[0], [".Q..", "...Q", "Q...", "..Q."]);
//! assert_eq!(placed, 16);
//! # Ok::<(), queens::Error>(())
//! ```
//!
//! An error from the closure stops the search, so `|_| control.check()` puts it under a
//! [`Control`](crate::Control). An [`Explanation`] shows a search as text, JSON or a web page.

mod explanation;
mod json;
mod messages;
mod methods;
mod page;
mod step;
mod text;
mod totals;

pub use explanation::Explanation;
pub use messages::Language;
pub(crate) use messages::Messages;
pub use methods::{Drawing, Method, bitmask, loops, scan, sets};
pub use step::{MAX_N, OnStep, Step};
pub use totals::Totals;
