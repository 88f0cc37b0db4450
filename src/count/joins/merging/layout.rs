//! The merging join's choices for one term: how to spend the memory, and on how many threads.

use std::ops::Range;

use super::join::ENOUGH_ENDINGS;
use super::model::Model;
use super::planes::Word;
use crate::count::joins::lists::list::ListBuilder;
use crate::count::joins::memory::{BASE_BYTES, MIB, THREAD_BYTES};
use crate::count::joins::schedule::cuts::most_placements;
use crate::count::plan::lines::{Colour, Parity};
use crate::count::plan::term::Term;
use crate::count::plan::units::{BAND, UNIT_WIDTH};

/// What the threads share: the plan, the trees of a rectangle and the search for them.
const SHARED_BYTES: usize = BASE_BYTES + 8 * MIB;
/// A thread gains nothing from more memory than this for its levels, or for white's entries.
const USEFUL_BYTES: usize = 56 * MIB;
/// With less for its levels and white's entries together, another thread is not worth having.
const LEAST_BYTES: usize = 8 * MIB;
/// The levels have room for this many times the partials of an average base cell.
const USEFUL_CELLS: f64 = 24.0;
/// Several base cells go side by side only up to this many placements in all.
pub const MOST_BASE_PLACEMENTS: usize = 1 << 16;
/// The bytes of a partial.
const PARTIAL: usize = size_of::<u64>();

pub struct Layout<'a> {
    pub term: &'a Term,
    /// For black and for white.
    pub models: [Model; 2],
    pub threads: usize,
    /// The most tiles in a rectangle.
    pub tiles: usize,
    /// The bytes of the level of each depth.
    pub levels: Vec<usize>,
    /// For each colour, the spread of its rows for each Re, and for each Ro.
    spreads: [[Vec<f64>; 2]; 2],
}

impl<'a> Layout<'a> {
    /// The fastest layout that fits in `memory` bytes, with up to `threads` threads.
    /// There is none if one thread does not fit, or if a class is too small to grow.
    pub fn fit(term: &'a Term, threads: usize, memory: usize) -> Option<Layout<'a>> {
        let models = [Model::new(term, Colour::Black)?, Model::new(term, Colour::White)?];
        let (fixed, memory) = (fixed_bytes(term, &models), memory.checked_sub(SHARED_BYTES)?);
        let tile = term.col_count(Parity::Odd) * size_of::<u32>();
        let all_tiles =
            term.re_ranks().len().max(BAND) * term.col_count(Parity::Odd).max(UNIT_WIDTH);
        let partials = partials_by_depth(&models);
        let all_partials: f64 = partials.iter().sum();
        let for_levels = USEFUL_BYTES.min((USEFUL_CELLS * all_partials) as usize * PARTIAL);
        let for_tiles = USEFUL_BYTES.min(all_tiles * tile);

        let least = LEAST_BYTES.min((for_levels + for_tiles) / 4).max(2 * BAND * UNIT_WIDTH * tile);
        let threads = Some(threads.min(memory / (fixed + least))).filter(|&threads| threads > 0)?;
        let room = memory / threads - fixed;
        let for_levels = for_levels.min(room - for_tiles.min(room / 2));
        let tiles = (for_tiles.min(room - for_levels) / tile).max(BAND * UNIT_WIDTH);
        let level = |partials: &f64| (for_levels as f64 * partials / all_partials) as usize;
        let levels = partials.iter().map(level).collect();

        let spreads = models.each_ref().map(|model| {
            let mut classes = [model.base, model.grown];
            classes.sort_by_key(|class| class.rows as usize);
            let ranks = [term.re_ranks(), term.ro_ranks(term.re_ranks().end - 1)];
            [0, 1].map(|parity| {
                let rows = ranks[parity].clone().map(|rank| term.rows(classes[parity], rank));
                rows.map(|rows| model.spread(rows)).collect()
            })
        });
        Some(Layout { term, models, threads, tiles, levels, spreads })
    }

    /// The most memory that the process takes.
    pub fn bytes(&self) -> usize {
        let white = self.tiles * self.term.col_count(Parity::Odd) * size_of::<u32>();
        let levels: usize = self.levels.iter().sum();
        SHARED_BYTES + self.threads * (fixed_bytes(self.term, &self.models) + white + levels)
    }

    /// For how many average base cells of a colour the levels have room.
    pub fn room_for_cells(&self, colour: Colour) -> f64 {
        let model = &self.models[colour as usize];
        let room = |depth| (self.levels[depth] / PARTIAL) as f64 / model.partials_at(depth);
        (0..model.leaf_depth).map(room).fold(f64::INFINITY, f64::min)
    }

    /// By how much an entry is dearer with this Re than if every set of odd columns had one. Where
    /// few have, the lists of their subsets are still nearly all needed.
    pub fn waste(&self, re: usize) -> f64 {
        let kept = self.term.col_ranks(re, Parity::Odd).len() as f64;
        (self.models[0].entries() / kept).powf(0.6)
    }

    /// The mean spread of a colour's rows, over some ranks of Re or Ro.
    pub fn spread(&self, colour: Colour, parity: Parity, ranks: Range<usize>) -> f64 {
        let spreads = &self.spreads[colour as usize][parity as usize][ranks];
        spreads.iter().sum::<f64>() / spreads.len() as f64
    }
}

/// For each depth that has a level, the partials of the colour that has more.
fn partials_by_depth(models: &[Model; 2]) -> Vec<f64> {
    let at = |depth| {
        let deep_enough = models.iter().filter(|model| depth < model.leaf_depth);
        deep_enough.map(|model| model.partials_at(depth)).reduce(f64::max)
    };
    (0..).map_while(at).collect()
}

/// What a thread needs besides its levels and white's entries.
fn fixed_bytes(term: &Term, models: &[Model; 2]) -> usize {
    let (mut placements, mut endings) = (0, 0);
    for model in models {
        placements = placements.max(most_placements(term, model.base, 1));
        let unused_rows = term.n.div_ceil(2) - model.leaf_depth;
        endings = endings.max(ENOUGH_ENDINGS + unused_rows * (unused_rows - 1) / 2);
    }
    // The base cells stand in their lists, the merger and the first level, and may overfill the second.
    let bases = 5 * PARTIAL * (8 * placements).min(placements.max(MOST_BASE_PLACEMENTS));
    let entries = (endings + 1) * term.col_count(Parity::Odd) * size_of::<Word>();
    THREAD_BYTES + ListBuilder::bytes(placements) + bases + entries
}
