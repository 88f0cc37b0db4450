//! What the threads share while they count a rectangle.

use std::ops::Range;

use super::columns::ColumnSets;
use super::finisher::Finisher;
use super::layout::{Layout, MOST_BASE_PLACEMENTS};
use super::model::Model;
use super::planes::LANES;
use super::prefixes::Prefix;
use super::rectangle::Rectangle;
use crate::InstructionSet;
use crate::count::joins::backend::Window;
use crate::count::joins::cost::cell_size;
use crate::count::plan::lines::{Colour, Lines, Parity};

/// The search for a tree may take this share of the time that the tree is used for.
const SEARCH_SHARE: f64 = 0.005;
/// The nanoseconds that a try takes, for each set that is to be covered.
const TRY_COST: f64 = 40.0;
/// More tries than this for each set find little more.
const MOST_EFFORT: f64 = 8.0;
/// A batch has up to this many times the partials that the finisher counts at a time.
const LOADS: f64 = 2.0;

pub struct Job<'a> {
    pub layout: &'a Layout<'a>,
    pub re: Range<usize>,
    pub ro: Range<usize>,
    /// The ranks of Ce and of Co.
    pub cols: Window,
    /// For black and for white.
    pub growths: [Growth; 2],
}

/// How one colour grows.
pub struct Growth {
    pub root: Prefix,
    pub sets: ColumnSets,
    /// The ranks of the base cells' rows, with their spreads. The widest comes first.
    bases: Vec<(usize, f64)>,
    /// The length of a leaf's list, for a base cell of average spread.
    list_length: f64,
}

/// Base cells that are counted side by side.
pub struct Batch {
    pub colour: Colour,
    pub ce: usize,
    /// The ranks of their rows: Re for black, and Ro for white.
    pub ranks: Vec<usize>,
    pub spread: f64,
}

impl<'a> Job<'a> {
    pub fn new(layout: &'a Layout<'a>, rectangle: &Rectangle, window: &Window) -> Job<'a> {
        let (term, cols) = (layout.term, rectangle.cols(window));
        let (ranks, costs) = ([&rectangle.re, &rectangle.ro], rectangle.costs(layout));
        let in_window =
            (cols[0].len() as f64) / term.col_ranks(ranks[0].end - 1, Parity::Even).len() as f64;
        let growths = Colour::BOTH.map(|colour| {
            let model = &layout.models[colour as usize];
            let Model { base, grown, .. } = *model;
            let rows = ranks[grown.rows as usize].clone().map(|rank| term.rows(grown, rank));
            let rows: Vec<Lines> = rows.collect();
            let time = in_window * costs[colour as usize] / layout.threads as f64;
            let effort = SEARCH_SHARE * time / (TRY_COST * rows.len().pow(2) as f64);
            let root = Prefix::tree(term, model, &rows, effort.min(MOST_EFFORT));

            let entries = cols[1].clone().map(|co| term.cols(grown, co));
            let sets = ColumnSets::new(term.n, term.queens(grown), entries);
            let spread = |rank| (rank, layout.spread(colour, base.rows, rank..rank + 1));
            let mut bases: Vec<_> = ranks[base.rows as usize].clone().map(spread).collect();
            bases.sort_by(|a, b| b.1.total_cmp(&a.1));
            let list_length = root.sum_over_leaves(&|leaf| model.list_length(leaf.rows))
                / root.sum_over_leaves(&|_| 1.0);
            Growth { root, sets, bases, list_length }
        });
        Job { layout, re: rectangle.re.clone(), ro: rectangle.ro.clone(), cols, growths }
    }

    /// The spread of a colour's columns for this Ce.
    pub fn spread(&self, colour: Colour, ce: usize) -> f64 {
        let model = &self.layout.models[colour as usize];
        model.spread(self.layout.term.cols(model.base, ce))
    }

    /// Groups the base cells of one Ce. Cells with like lists go together, since the longest list
    /// sets the time for all, and as many as fill the lanes and fit the levels.
    pub fn batches(&self, colour: Colour, ce: usize, set: InstructionSet) -> Vec<Batch> {
        let (layout, growth) = (self.layout, &self.growths[colour as usize]);
        let average_cells = layout
            .room_for_cells(colour)
            .min(LOADS * Finisher::best_load(set) as f64 / growth.list_length);
        let base = layout.models[colour as usize].base;
        let most = LANES.min(MOST_BASE_PLACEMENTS / cell_size(layout.term, base) as usize);
        let (of_cols, mut rest, mut batches) =
            (self.spread(colour, ce), &growth.bases[..], Vec::new());
        while let Some(&(_, of_rows)) = rest.first() {
            let cells = ((average_cells / (of_rows * of_cols)) as usize).min(most).max(1);
            let (taken, others) = rest.split_at(rest.len().min(1 << cells.ilog2()));
            let (ranks, spreads): (Vec<_>, Vec<_>) = taken.iter().copied().unzip();
            batches.push(Batch {
                colour,
                ce,
                ranks,
                spread: of_cols * spreads.iter().sum::<f64>(),
            });
            rest = others;
        }
        batches
    }
}
