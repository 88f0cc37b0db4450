//! How the search works: seven textbook methods, their steps, and three ways to show them.
//!
//! [`loops`], [`scan`], [`sets`], [`bitmask`], [`forward`] and [`fewest`] return the same boards as
//! [`solve`](crate::solve), and [`repair`] returns one. Each reports every [`Step`] on the way.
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
//! [`Control`](crate::Control). A [`Timeline`] jumps to any step, and an [`Explanation`] shows a
//! search as text, JSON or a web page.

mod backtrack;
mod explanation;
mod json;
mod language;
mod messages;
mod method;
mod moment;
// The page holds this library as WebAssembly, which must not hold the page in turn.
#[cfg(not(target_family = "wasm"))]
mod page;
mod repair;
mod search;
mod size;
mod state;
mod step;
mod text;
mod timeline;
mod totals;

pub use explanation::Explanation;
pub use language::Language;
pub(crate) use messages::Messages;
pub use method::{Drawing, Method, bitmask, fewest, forward, loops, repair, scan, sets};
pub use moment::Moment;
pub use state::{MAX_N, State};
pub use step::{OnStep, Step};
pub use timeline::{Node, Timeline};
pub use totals::Totals;
