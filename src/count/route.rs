//! Chooses how a count goes: by the joins, by plain search in pieces, or by one search, unsaved.
//!
//! A named checkpoint must suit other machines and later releases, so it keeps to the frozen
//! [`Plan::new`]. Any other count of a puzzle takes whichever way is fastest here.

use std::path::Path;
use std::time::Duration;

use super::joins::cost;
use super::plan::{MAX_N, Plan, Split};
use super::records::reader::Source;
use super::records::saver::{Saving, autosave_path};
use crate::search::{self, Forecast};
use crate::{Control, Error, Puzzle, Result};

/// What the cost leaves out on a small puzzle: the lists of its many terms.
const LEAST_JOIN_SECONDS: f64 = 0.06;
/// A search goes without pieces if it could take this many times its forecast and still end before
/// it would be saved.
const FORECAST_MARGIN: f64 = 6.0;
/// Listing the terms' sets takes about this long for each subset of the even rows.
const SECONDS_PER_SET: f64 = 1e-6;

pub struct Route {
    pub plan: Plan,
    /// What may spare the count its units.
    pub shortcut: Option<Shortcut>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shortcut {
    /// A short search has found the total, and no file waits for the units.
    Total(u128),
    /// There is no solution, so each unit is zero.
    Zeros,
    /// One search will most likely end within this time, before it would need saving.
    Search(Duration),
}

/// The route of a count. With `needs_units`, as for shards or the GPU, it keeps to the frozen plan.
pub fn choose(
    puzzle: &Puzzle,
    saving: &Saving,
    needs_units: bool,
    control: &Control,
) -> Result<Route> {
    let forecast = forecast(puzzle, control)?;
    let zeros = (forecast == Some(Forecast::Counted(0))).then_some(Shortcut::Zeros);
    if let Saving::Checkpoint(file) = saving {
        return Ok(Route { plan: plan_of_file(puzzle, file)?, shortcut: zeros });
    }
    if !puzzle.is_empty() {
        let pieces = Plan::for_search(puzzle);
        match forecast {
            _ if is_under_way(&pieces, saving) => {
                return Ok(Route { plan: pieces, shortcut: zeros });
            }
            Some(Forecast::Counted(total)) if !needs_units => {
                return Ok(Route { plan: pieces, shortcut: Some(Shortcut::Total(total)) });
            }
            Some(Forecast::Seconds(seconds)) if !needs_units => {
                return fastest(pieces, seconds, saving, control);
            }
            _ => {}
        }
    }
    Ok(Route { plan: Plan::new(puzzle)?, shortcut: zeros })
}

/// Whether an earlier run has left a file of its own that follows this plan.
fn is_under_way(plan: &Plan, saving: &Saving) -> bool {
    matches!(saving, Saving::Auto(folder, _) if autosave_path(folder, plan).exists())
}

/// What a short search tells of a puzzle. It refuses one that is too large.
fn forecast(puzzle: &Puzzle, control: &Control) -> Result<Option<Forecast>> {
    if puzzle.is_empty() {
        return Ok(None);
    }
    match search::forecast(puzzle, control) {
        // The count stops a little later, once it has checked or started its file.
        Err(Error::Stopped(_)) => Ok(None),
        forecast => forecast.map(Some),
    }
}

/// The plan that a checkpoint of this puzzle follows. What is wrong with a file shows when it is read.
fn plan_of_file(puzzle: &Puzzle, file: &Path) -> Result<Plan> {
    if file.is_file()
        && let Ok(Some(source)) = Source::open(file)
        && source.subject.puzzle == *puzzle
    {
        return source.subject.plan();
    }
    Plan::new(puzzle)
}

/// The route for a puzzle whose `pieces` would take about `seconds` to search, with one thread.
fn fastest(pieces: Plan, seconds: f64, saving: &Saving, control: &Control) -> Result<Route> {
    let (puzzle, n) = (pieces.puzzle(), pieces.puzzle().n());
    if n <= MAX_N && seconds > SECONDS_PER_SET * f64::from(1 << (n / 2)) {
        let usual = Plan::new(puzzle)?;
        if is_under_way(&usual, saving) || joins_are_faster(&usual, seconds) {
            return Ok(Route { plan: usual, shortcut: None });
        }
    }
    let unsaved = match saving {
        Saving::Auto(_, delay) => *delay,
        _ => Duration::MAX,
    };
    let is_short = FORECAST_MARGIN * seconds / control.threads() as f64 <= unsaved.as_secs_f64();
    Ok(Route { plan: pieces, shortcut: is_short.then_some(Shortcut::Search(unsaved / 2)) })
}

/// The forecast and the cost are each good to a factor of two or so, and were fitted side by side.
fn joins_are_faster(plan: &Plan, search_seconds: f64) -> bool {
    let Split::Joins(_) = plan.split() else { return false };
    let cost = cost::of_units(plan, &plan.units().into()) as f64;
    let n = plan.puzzle().n();
    let left = cost::thinning(n, n * n - plan.puzzle().blocked().len());
    LEAST_JOIN_SECONDS + cost::SECONDS * cost * left < search_seconds
}
