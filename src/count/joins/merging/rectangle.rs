//! Cuts the runs of a term into rectangles, which are counted as one.
//!
//! A larger rectangle shares more of its work, but its units all finish at its end, and so a kill
//! loses more.

use std::collections::VecDeque;
use std::ops::Range;

use super::layout::Layout;
use crate::count::joins::backend::{Window, below};
use crate::count::plan::lines::{Colour, Parity};
use crate::count::plan::units::{BAND, Run, UNIT_WIDTH};

/// The time that a rectangle should take, if that gives it enough tiles to be fast.
const SECONDS: f64 = 60.0;
/// The tiles that are enough, at least and for each thread.
const ENOUGH_TILES: [usize; 2] = [1024, 128];
/// To have enough it may take this long, on this many threads or more. It is timed only briefly,
/// so it may really take twice as long.
const MOST_SECONDS: f64 = 300.0;
const USUAL_THREADS: usize = 16;
/// More Ro than this share hardly more, and make the tree slow to find.
const MOST_UNITS: usize = 128;
/// The Ro by which the cost of a tile is judged, before the rectangle's width is known.
const USUAL_WIDTH: usize = 64;

/// Consecutive bands, each with a run that starts at the same Ro. The first has the highest Re.
pub struct Rectangle<'a> {
    pub runs: Vec<Run<'a>>,
    pub re: Range<usize>,
    pub ro: Range<usize>,
}

impl<'a> Rectangle<'a> {
    /// The ranks of Ce and of Co that any of its tiles keeps within `window`.
    pub fn cols(&self, window: &Window) -> Window {
        let kept = |parity| self.runs[0].term.col_ranks(self.re.end - 1, parity).end;
        Parity::BOTH.map(|parity| below(&window[parity as usize], kept(parity)))
    }

    /// The predicted seconds on the layout's threads.
    pub fn seconds(&self, layout: &Layout) -> f64 {
        self.costs(layout).iter().sum::<f64>() * 1e-9 / layout.threads as f64
    }

    /// The predicted nanoseconds on one core for each colour.
    pub fn costs(&self, layout: &Layout) -> [f64; 2] {
        let entries = self.re.len() * self.ro.len() * layout.term.entries(self.re.end - 1);
        entry_costs(layout, &self.re, &self.ro).map(|cost| cost * entries as f64)
    }
}

/// The predicted nanoseconds for each colour's entry. Black grows over the Ro, and white over the Re.
pub fn entry_costs(layout: &Layout, re: &Range<usize>, ro: &Range<usize>) -> [f64; 2] {
    let waste = layout.waste(re.end - 1);
    [(Colour::Black, ro), (Colour::White, re)].map(|(colour, grown)| {
        let spread = layout.spread(colour, Parity::Even, re.clone())
            * layout.spread(colour, Parity::Odd, ro.clone());
        layout.models[colour as usize].entry_cost(grown.len(), spread) * waste
    })
}

/// The runs of one term that are still to count.
pub struct Cutter<'l, 'a> {
    layout: &'l Layout<'a>,
    runs: VecDeque<Run<'a>>,
    /// The real time over the predicted one.
    pub slowness: f64,
}

impl<'l, 'a> Cutter<'l, 'a> {
    pub fn new(layout: &'l Layout<'a>, runs: &[Run<'a>]) -> Cutter<'l, 'a> {
        Cutter { layout, runs: runs.iter().cloned().collect(), slowness: 1.0 }
    }

    /// The next rectangle. If the count has only `seconds_left`, it should finish well within them.
    pub fn peek(&self, seconds_left: f64) -> Option<Rectangle<'a>> {
        let first = self.runs.front()?;
        let usual = below(&first.ro, first.ro.start + USUAL_WIDTH);
        let [black, white] = entry_costs(self.layout, &first.re, &usual);
        let entries = first.term.entries(first.re.end - 1) as f64;
        let tiles = self.tiles((black + white) * entries * 1e-9, seconds_left);

        // Each side is as long as its colour is dear, which makes the sum of their costs least.
        let units = (tiles / (BAND * UNIT_WIDTH)).max(1);
        let height = (tiles as f64 * white / black).sqrt() / BAND as f64;
        // Where the runs are short, more bands make up the size.
        let to_fill = units / first.numbers.len().min(MOST_UNITS);
        let bands =
            self.like_bands((height as usize).max(to_fill).clamp(1, units.min(MOST_UNITS / 2)));
        // The rest of the run is cut evenly, so that no narrow rectangle is left at its end.
        let left = first.numbers.len();
        let width = left.div_ceil(left.div_ceil((units / bands).min(MOST_UNITS)));

        let runs: Vec<_> =
            self.runs.iter().take(bands).map(|run| first_units(run, width)).collect();
        Some(Rectangle { re: runs[bands - 1].re.start..first.re.end, ro: runs[0].ro.clone(), runs })
    }

    /// Takes the units of a rectangle off the runs.
    pub fn remove(&mut self, rectangle: &Rectangle) {
        for (band, taken) in rectangle.runs.iter().enumerate().rev() {
            let run = &mut self.runs[band];
            (run.numbers.start, run.ro.start) = (taken.numbers.end, taken.ro.end);
            if run.numbers.is_empty() {
                self.runs.remove(band);
            }
        }
    }

    /// How many tiles a rectangle should have, if each is predicted to take this long on one core.
    fn tiles(&self, tile_seconds: f64, seconds_left: f64) -> usize {
        let within = |seconds: f64, threads: usize| {
            (seconds * threads as f64 / (tile_seconds * self.slowness)) as usize
        };
        let threads = self.layout.threads;
        let enough = ENOUGH_TILES[0].max(ENOUGH_TILES[1] * threads);
        let affordable = within(MOST_SECONDS, threads.max(USUAL_THREADS));
        let tiles = within(SECONDS, threads).max(enough.min(affordable));
        tiles.min(within(seconds_left / 3.0, threads)).min(self.layout.tiles)
    }

    /// How many of the next runs, up to `most`, lie in consecutive bands and have nearly the same Ro.
    fn like_bands(&self, most: usize) -> usize {
        let first = &self.runs[0].ro;
        let ends = first.end - first.len() / 8..=first.end;
        let pairs = self.runs.iter().zip(self.runs.range(1..)).take(most - 1);
        let is_like = |(above, run): &(&Run, &Run)| {
            run.re.end == above.re.start
                && run.ro.start == first.start
                && ends.contains(&run.ro.end)
        };
        1 + pairs.take_while(is_like).count()
    }
}

/// Up to `units` units from the front of a run.
fn first_units<'a>(run: &Run<'a>, units: usize) -> Run<'a> {
    let numbers = below(&run.numbers, run.numbers.start + units);
    Run { numbers, ro: below(&run.ro, run.ro.start + units * UNIT_WIDTH), ..run.clone() }
}
