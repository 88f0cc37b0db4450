//! The sizes of a term's slices, panes and rectangles.

use std::ops::Range;

use crate::count::joins::backend::{Window, below};
use crate::count::joins::cost::cell_size;
use crate::count::plan::lines::{Class, Colour, Parity};
use crate::count::plan::term::Term;
use crate::count::plan::units::{BAND, UNIT_WIDTH};

/// The lists of the most spread-out sets are about this much larger than [`cell_size`] says.
const SIZE_MARGIN: f64 = 1.5;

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
    /// Whether freed lists must go back to the system before the next are built.
    pub is_memory_short: bool,
}

/// The largest slices that serve a device well.
#[derive(Clone, Copy)]
pub struct SliceLimits {
    /// The most cells in a slice.
    pub cells: usize,
    /// The most entries of a patch, for each Re.
    pub area: usize,
    /// The most placements in a tree, and in a stream.
    pub placements: [f64; 2],
    /// A slice that may have this many cells has a multiple of it.
    pub multiple: usize,
}

impl SliceLimits {
    /// The cells in a slice of Ce and of Co. The heavy colour's tree comes first, since the larger a
    /// tree, the more its pivots save.
    pub fn slices(&self, term: &Term) -> [usize; 2] {
        let equal_slices = |class: Class, placements: f64, most: usize| {
            let most = most.min((placements / cell_size(term, class)) as usize).max(1);
            let cells = term.col_count(class.cols);
            let slice = cells.div_ceil(cells.div_ceil(most));
            if most < self.multiple { slice } else { slice.next_multiple_of(self.multiple) }
        };
        let (sliced, streamed) = (term.heavy().sliced(), term.heavy().streamed());
        let [in_tree, in_stream] = self.placements;
        let wide = equal_slices(sliced, in_tree / BAND as f64, self.cells);
        let long = equal_slices(streamed, in_stream, self.cells.min(self.area / wide));
        if sliced.cols == Parity::Even { [wide, long] } else { [long, wide] }
    }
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
        Cuts { slice, pane, bands: 1, units: 1, is_memory_short: false }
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

    /// The panes that cover `window`. Units finish with their last pane, so there is at least one.
    pub fn panes(&self, term: &Term, window: &Window) -> Vec<Window> {
        let [even, odd] =
            Parity::BOTH.map(|parity| below(&window[parity as usize], term.col_count(parity)));
        let [height, width] = [0, 1].map(|parity| self.slice[parity] * self.pane[parity]);
        let mut panes = Vec::new();
        for even in cut(even, height) {
            panes.extend(cut(odd.clone(), width).map(|odd| [even.clone(), odd]));
        }
        if panes.is_empty() {
            panes.push([0..0, 0..0]);
        }
        panes
    }

    /// The slices that cover some ranks of Ce or Co.
    pub fn slices(
        &self,
        parity: Parity,
        ranks: Range<usize>,
    ) -> impl Iterator<Item = Range<usize>> + use<> {
        cut(ranks, self.slice[parity as usize])
    }
}

fn cut(range: Range<usize>, size: usize) -> impl Iterator<Item = Range<usize>> {
    range.clone().step_by(size).map(move |start| start..range.end.min(start + size))
}
