//! The one plain search, over a puzzle's free rows and their open squares.
//!
//! A [`Problem`] says which squares rule out which, so the search itself knows nothing of diagonals
//! and serves empty boards and huge puzzles alike. The top of the tree goes one [`Node`] at a time
//! and places forced queens. The last 16 rows go through vector lanes. Both drop a board as soon as
//! any row or column has no open square left, and a [`scout`] looks further where boards are scarce.

mod bottom;
mod count;
mod forecast;
mod lanes;
mod level;
mod node;
mod problem;
mod scout;
mod stepper;
mod walk;

pub(crate) use count::count;
pub(crate) use forecast::{Forecast, forecast};
pub(crate) use node::{Node, Order};
pub(crate) use problem::Problem;
pub(crate) use stepper::Search;
pub(crate) use walk::Walk;

use crate::{Control, find::ones};

/// The most rows without a placed queen.
pub(crate) const MAX_FREE_ROWS: usize = 32;
/// The largest board.
pub(crate) const MAX_N: usize = 1_000;
/// A job takes this many steps alone before it starts threads, so a tiny one starts none.
pub(crate) const SOLO_STEPS: usize = 512;
/// This many calls of [`Search::step`] take about a millisecond.
pub(crate) const STEPS_PER_TURN: usize = 512;

/// Reports a job's progress as a share that only grows.
pub(crate) struct Progress {
    control: Control,
    reported: u64,
}

impl Progress {
    const WHOLE: u64 = 1 << 62;

    pub fn begin(control: &Control) -> Progress {
        control.begin(Self::WHOLE);
        Progress { control: control.clone(), reported: 0 }
    }

    /// At least `share` of the job is done.
    pub fn reach(&mut self, share: f64) {
        let done = self.reported.max((share * Self::WHOLE as f64) as u64);
        self.control.advance(done - self.reported);
        self.reported = done;
    }
}

/// The members of a set, in ascending order.
fn bits(set: u32) -> impl Iterator<Item = usize> {
    ones(set).map(|member| member as usize)
}
