//! The merging join, for large boards. `docs/counting.md` has a picture of it.
//!
//! A table join tests every pair of placements, and on a large board only one pair in ten thousand
//! is compatible. This join never forms most of them. It fixes a *base* cell of one class, and
//! *grows* the colour's other class onto it a row at a time. A *partial* is a base placement with
//! the queens grown so far, of which only the free diagonals are kept. Partials that have used the
//! same set of columns are merged into one list, so that each step is a filter over long lists.
//!
//! The grown class is the one on the odd columns, so one run gives the entries of every Co. Black
//! grows over a rectangle's Ro, and white over its Re.
//!
//! From the top down:
//!
//! - `layout` divides the memory, `rectangle` cuts the work, and `model` predicts sizes for both.
//! - `job` prepares a rectangle: its `columns`, and its `prefixes`, which `cover` chooses.
//! - A `worker` takes one Ce at a time, and runs the `join` on batches of base cells.
//! - The `merger` makes each `level` of lists, and the `finisher` counts the last two queens on
//!   `planes` of bits, into the `entries`.
//! - `sample` times a little of all that, for an estimate.

mod columns;
mod cover;
mod entries;
mod finisher;
mod job;
mod join;
mod layout;
mod level;
mod merger;
mod model;
mod planes;
mod prefixes;
mod rectangle;
mod row;
mod sample;
#[cfg(test)]
mod tests;
mod worker;

use std::sync::Mutex;
use std::time::Duration;

use super::backend::{Backend, Finished, WHOLE, Window};
use super::cost;
use super::threads::{Threads, Workers};
use crate::count::plan::term::Term;
use crate::count::plan::units::{BAND, Run, Terms, by_term};
use crate::{Control, Result};
use job::Job;
use layout::Layout;
use rectangle::{Cutter, Rectangle, entry_costs};
use worker::{Values, Worker};

/// The lists of smaller boards are too short for it to gain.
pub const LEAST_N: usize = 24;

/// The nanoseconds in one of the units that a [`cost`] is given in.
const COST_UNIT: f64 = cost::SECONDS * 1e9;
/// The table joins take about this many times their [`cost`], on the processor of the model,
/// and this much more for each queen that the heavy colour has over the light one.
const TABLES_SLOWNESS: [f64; 2] = [2.4, 0.27];
/// A rectangle that is predicted to take this long is timed before its size is settled.
const SECONDS_TO_TIME: f64 = 5.0;
/// That timing takes this share of the predicted time.
const TIMING_SHARE: f64 = 0.004;

pub struct Merging<'a> {
    /// For each term that it can count.
    layouts: Vec<Option<Layout<'a>>>,
    /// The threads that it was offered. Where memory is short, a layout has fewer.
    threads: usize,
}

impl<'a> Merging<'a> {
    /// The fastest layouts that fit in `memory` bytes, with up to `threads` threads.
    pub fn fit(terms: &'a Terms, threads: usize, memory: usize) -> Merging<'a> {
        let layouts = terms.iter().map(|term| Layout::fit(term, threads, memory)).collect();
        Merging { layouts, threads }
    }

    fn layout(&self, term: &Term) -> &Layout<'a> {
        self.layouts[term.index]
            .as_ref()
            .expect("it takes only the runs of terms that it can count")
    }
}

impl Backend for Merging<'_> {
    fn takes(&self, run: &Run) -> bool {
        let Some(layout) = &self.layouts[run.term.index] else { return false };
        let [black, white] = &layout.models;
        // A low Re keeps few Co, which slows this join, and has fewer pairs, which speeds the others.
        let waste = layout.waste(run.re.end - 1).powf(1.5);
        let merging = waste * (black.entry_cost(run.ro.len(), 1.0) + white.entry_cost(BAND, 1.0));
        let choices = run.term.open.by_row.iter().map(|open| open.len()).filter(|&open| open != 1);
        let left = cost::thinning(choices.clone().count(), choices.sum());
        let slowness = TABLES_SLOWNESS[0] + TABLES_SLOWNESS[1] * run.term.excess() as f64;
        let tables = slowness * COST_UNIT * cost::of_entry(run.term) * left;
        // The model is least sure of short runs, and a lone unit must not get slower.
        let doubt = 1.0 + 2.0 / run.ro.len() as f64;
        doubt * merging / (layout.threads as f64) < tables / self.threads as f64
    }

    fn threads(&self) -> usize {
        self.layouts.iter().flatten().map(|layout| layout.threads).max().unwrap_or(1)
    }

    fn bytes(&self) -> usize {
        self.layouts.iter().flatten().map(Layout::bytes).max().unwrap_or(0)
    }

    fn cost(&self, run: &Run) -> u64 {
        let entry: f64 = entry_costs(self.layout(run.term), &run.re, &run.ro).iter().sum();
        let entries = run.re.len() * run.ro.len() * run.term.entries(run.re.end - 1);
        (entry * entries as f64 / COST_UNIT) as u64
    }

    fn count(
        &self,
        runs: &[Run],
        window: &Window,
        threads: &Threads,
        finished: Finished,
    ) -> Result<()> {
        let control = threads.control();
        for runs in by_term(runs) {
            let layout = self.layout(runs[0].term);
            let workers = threads.workers(layout.threads, || Worker::new(layout, control));
            let mut cutter = Cutter::new(layout, runs);
            while let Some(rectangle) =
                next_rectangle(&mut cutter, layout, window, &workers, control)?
            {
                let job = Job::new(layout, &rectangle, window);
                let cost = rectangle.runs.iter().map(|run| self.cost(run)).sum();
                let mut values = count_job(&job, cost, &workers, control)?;
                for unit in rectangle.runs.iter().flat_map(Run::units) {
                    finished(unit.number, *values.of_tile(&job, unit.re.start, unit.ro.start))?;
                }
            }
            drop(workers);
            super::memory::release_freed();
        }
        Ok(())
    }

    fn guess_seconds(
        &self,
        runs: &[Run],
        time: Duration,
        seed: u64,
        threads: &Threads,
    ) -> Option<Result<Vec<f64>>> {
        let layout = self.layout(runs[0].term);
        let (mut cutter, mut all) = (Cutter::new(layout, runs), Vec::new());
        while let Some(rectangle) = cutter.peek(f64::INFINITY) {
            cutter.remove(&rectangle);
            all.push(rectangle);
        }
        let workers = threads.workers(layout.threads, || Worker::new(layout, threads.control()));
        Some(sample::guess_seconds((layout, &all), time, seed, &workers))
    }
}

/// Cuts the next rectangle. The model knows neither the machine nor the heaviest terms well, so a
/// short timing corrects it.
fn next_rectangle<'a>(
    cutter: &mut Cutter<'_, 'a>,
    layout: &Layout,
    window: &Window,
    workers: &Workers<Worker>,
    control: &Control,
) -> Result<Option<Rectangle<'a>>> {
    let seconds_left = control.time_left().map_or(f64::INFINITY, |left| left.as_secs_f64());
    if let Some(rectangle) = cutter.peek(seconds_left)
        && let predicted = rectangle.seconds(layout)
        && predicted > SECONDS_TO_TIME.min(seconds_left / 30.0)
        && *window == WHOLE
    {
        let time = Duration::from_secs_f64(TIMING_SHARE * predicted);
        let guesses = sample::guess_seconds((layout, &[rectangle]), time, 0, workers)?;
        cutter.slowness = guesses.iter().sum::<f64>() / guesses.len() as f64 / predicted;
    }
    Ok(cutter.peek(seconds_left).inspect(|rectangle| cutter.remove(rectangle)))
}

/// Shares out the Ce of a job, and advances the progress by `cost` in all.
fn count_job(job: &Job, cost: u64, workers: &Workers<Worker>, control: &Control) -> Result<Values> {
    // The dearest come first, so that the threads end together.
    let heavy = job.layout.term.heavy();
    let mut ces: Vec<_> = job.cols[0].clone().map(|ce| (ce, job.spread(heavy, ce))).collect();
    ces.sort_by(|a, b| b.1.total_cmp(&a.1));
    let (sum, all) =
        (Mutex::new(Values::new(job)), ces.iter().map(|(_, spread)| spread).sum::<f64>());
    workers.share(&ces, |worker, &(ce, spread)| {
        let values = worker.count(job, ce)?;
        sum.lock().unwrap().add(values);
        control.advance((cost as f64 * spread / all).ceil() as u64);
        Ok(())
    })?;
    Ok(sum.into_inner().unwrap())
}
