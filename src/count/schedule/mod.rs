//! Cuts the units of a term to fit the caches and the memory.
//!
//! A *rectangle* is the units that are counted together: some bands by some Ro. Each of its lists
//! is built once and shared by all threads. The ranks of Ce and of Co are cut into *slices*, and a
//! *patch*, one band and one Ro by a slice of each, is the work that a thread takes at a time.
//! Where one unit's lists are too large for the memory, it is counted *pane* by pane: some slices
//! of Ce by some of Co. No cut changes a unit's value.

pub mod crew;
pub mod memory;
pub mod pane;

use std::iter::Peekable;
use std::ops::Range;

use crate::count::lists::list::cell_size;
use crate::count::plan::lines::{Class, Colour, Parity};
use crate::count::plan::term::Term;
use crate::count::plan::{BAND, UNIT_WIDTH, Unit};

/// The lists of the most spread-out sets are about this much larger than [`cell_size`] says.
const SIZE_MARGIN: f64 = 1.5;

/// A range of the ranks of Ce, and one of Co.
pub type Cols = [Range<usize>; 2];

pub const ALL_COLS: Cols = [0..usize::MAX, 0..usize::MAX];

/// How one term is cut.
#[derive(Clone, Copy, Debug)]
pub struct Cuts {
    /// The cells in a slice of Ce and of Co.
    pub slice: [usize; 2],
    /// The slices in a pane of Ce and of Co.
    pub pane: [usize; 2],
    /// The bands in a rectangle.
    pub bands: usize,
    /// The units of each band in a rectangle.
    pub units: usize,
}

/// The bytes that a back end keeps for each placement.
#[derive(Clone, Copy)]
pub struct Footprint {
    pub sliced: usize,
    pub streamed: usize,
    /// The placements to which it pads a cell of a tree.
    pub lane: usize,
}

/// At most about this many placements are in `cells` cells of a class.
pub fn most_placements(term: &Term, class: Class, cells: usize) -> usize {
    (SIZE_MARGIN * cell_size(term, class) * cells as f64) as usize
}

impl Cuts {
    /// One unit at a time, in one pane.
    pub fn whole(term: &Term, slice: [usize; 2]) -> Cuts {
        let pane =
            Parity::BOTH.map(|parity| term.col_count(parity).div_ceil(slice[parity as usize]));
        Cuts { slice, pane, bands: 1, units: 1 }
    }

    /// The memory that the trees and the streams of a rectangle's pane take.
    pub fn bytes(&self, term: &Term, footprint: Footprint) -> (usize, usize) {
        let cells = |class: Class| {
            (self.slice[class.cols as usize] * self.pane[class.cols as usize])
                .min(term.col_count(class.cols))
        };
        let placements = |class| most_placements(term, class, cells(class));
        let sliced = Colour::BOTH
            .map(Colour::sliced)
            .map(|class| placements(class) + cells(class) * footprint.lane);
        let streamed = Colour::BOTH.map(Colour::streamed).map(placements);
        (
            self.bands * BAND * footprint.sliced * sliced.iter().sum::<usize>(),
            self.units * UNIT_WIDTH * footprint.streamed * streamed.iter().sum::<usize>(),
        )
    }

    /// The next smaller cuts: smaller panes while there are any, then smaller slices.
    pub fn smaller(mut self) -> Option<Cuts> {
        let sizes = if self.pane == [1, 1] { &mut self.slice } else { &mut self.pane };
        let largest = sizes.iter_mut().max().filter(|size| **size > 1)?;
        *largest = largest.div_ceil(2);
        Some(self)
    }

    /// The panes that cover `cols`.
    pub fn panes(&self, term: &Term, cols: &Cols) -> impl Iterator<Item = Cols> + use<> {
        let [even, odd] =
            Parity::BOTH.map(|parity| below(&cols[parity as usize], term.col_count(parity)));
        let [height, width] = [0, 1].map(|parity| self.slice[parity] * self.pane[parity]);
        cut(even, height)
            .flat_map(move |even| cut(odd.clone(), width).map(move |odd| [even.clone(), odd]))
    }

    /// The slices that cover some ranks of Ce or Co.
    pub fn slices(
        &self,
        parity: Parity,
        ranks: Range<usize>,
    ) -> impl Iterator<Item = Range<usize>> + use<> {
        cut(ranks, self.slice[parity as usize])
    }

    /// Takes from `units`, which ascend, those of the next few bands of `term`, and groups them into
    /// rectangles. These have the same bands as far as they can, so that the trees serve them all.
    pub fn next_rectangles<'a>(
        &self,
        term: &Term,
        units: &mut Peekable<impl Iterator<Item = Unit<'a>>>,
    ) -> Option<Vec<Vec<Unit<'a>>>> {
        let mut taken = Vec::new();
        for _ in 0..self.bands {
            let Some(first) = units.peek().filter(|unit| unit.is_of(term)) else { break };
            let band = first.re.clone();
            taken.extend(std::iter::from_fn(|| {
                units.next_if(|unit| unit.is_of(term) && unit.re == band)
            }));
        }
        taken.sort_by_key(|unit| unit.ro.start);
        let columns: Vec<_> = taken.chunk_by(|a, b| a.ro.start == b.ro.start).collect();
        (!taken.is_empty())
            .then(|| columns.chunks(self.units).map(|columns| columns.concat()).collect())
    }
}

fn cut(range: Range<usize>, size: usize) -> impl Iterator<Item = Range<usize>> {
    range.clone().step_by(size).map(move |start| start..range.end.min(start + size))
}

/// The part of `range` below `end`.
pub fn below(range: &Range<usize>, end: usize) -> Range<usize> {
    range.start..end.clamp(range.start, range.end)
}
