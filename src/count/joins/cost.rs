//! Rough sizes and costs, for progress, estimates and the choice of cuts.
//!
//! A cost is in tenths of a microsecond on one core.

use std::ops::Range;

use crate::count::plan::lines::{Class, Colour};
use crate::count::plan::ranges::Ranges;
use crate::count::plan::term::Term;
use crate::count::plan::units::{Run, Unit};
use crate::count::plan::{Plan, Split};

/// The seconds in a cost of one.
pub const SECONDS: f64 = 1e-7;

/// About how many placements a cell has, on average; fewer, if squares are closed.
pub fn cell_size(term: &Term, class: Class) -> f64 {
    let free_queens = term.queens(class).saturating_sub(term.open.forced(class));
    let pair_survives = 1.0 - 3.0 / term.n as f64;
    let choices = |queen: usize| queen as f64 * pair_survives.powi(queen as i32 - 1);
    (1..=free_queens).map(choices).product::<f64>().max(1.0)
}

/// The cost of the units with these numbers. Plain search has no known cost, and gives 0.
pub fn of_units(plan: &Plan, units: &Ranges) -> u64 {
    match plan.split() {
        Split::Joins(terms) => terms.runs(units).iter().map(of_run).sum(),
        Split::Pieces(_) => 0,
    }
}

pub fn of_run(run: &Run) -> u64 {
    for_each_ro(run.term, &run.re) * run.ro.len() as u64
}

pub fn of_unit(unit: &Unit) -> u64 {
    for_each_ro(unit.term, &unit.re) * unit.ro.len() as u64
}

fn for_each_ro(term: &Term, band: &Range<usize>) -> u64 {
    let entries: usize = band.clone().map(|re| term.entries(re)).sum();
    (entries as f64 * of_entry(term)).ceil() as u64
}

/// The share of a cost that is left if `rows` free rows have only `open` squares. The others thin
/// the pairs of a colour, which has half of the queens, and the time follows those to the power 0.8.
pub fn thinning(rows: usize, open: usize) -> f64 {
    (open as f64 / rows.pow(2).max(1) as f64).min(1.0).powf(0.8 * rows as f64 / 2.0)
}

/// An entry costs a little by itself, and more for the pairs behind it, of which pivots skip more
/// the heavier a colour is. The constants are fitted to n = 16 to 28.
pub fn of_entry(term: &Term) -> f64 {
    let cell = |class| cell_size(term, class);
    let pairs =
        Colour::BOTH.map(|colour| (cell(colour.sliced()) * cell(colour.streamed())).powf(0.8));
    let unskipped = 0.65f64.powi(term.excess().clamp(3, 9) as i32 - 3);
    (45.0 + unskipped * (pairs[0] + pairs[1])) / 16_000.0
}
