//! The GPU's choices for one term: which kernels, with which tables, and how to cut it.

use super::card::Limits;
use super::job::{BLOCK, Kernel, QUADS, TableSize};
use crate::count::joins::lists::tree::Packing;
use crate::count::joins::schedule::cuts::{Cuts, Footprint, SliceLimits, most_placements};
use crate::count::joins::schedule::pane::Patch;
use crate::count::plan::lines::{Class, Colour, Lines};
use crate::count::plan::term::Term;
use crate::count::plan::units::{BAND, UNIT_WIDTH};
use crate::{Error, Result};

pub const MIB: usize = 1 << 20;
/// The card's memory for a batch, besides its matrices.
pub const BATCH_BYTES: usize = MIB / 2;
/// The placements in a lane of the counting join: one word.
const LANE: usize = 32;
const FOOTPRINT: Footprint = Footprint { sliced: 12, streamed: 16, lane: LANE };
/// What a list takes beyond its placements: the rest of a block, and its small arrays.
const LIST_BYTES: usize = 32 * BLOCK as usize;
/// The host's bytes for each placement of a list that is being built.
const BUILDING_BYTES: usize = 64;

/// A patch's matrix stays in an H100's second-level cache while hits read it. A stream, or one Re of
/// a tree, gains little from over a million placements.
const SLICES: SliceLimits = SliceLimits {
    cells: 1024,
    area: (3 << 20) / BAND,
    placements: [BAND as f64 * 1e6, 1e6],
    multiple: 1,
};
/// A rectangle this large takes longer to count than its lists take to build. A larger one would
/// only make its units finish later.
const USEFUL_BANDS: usize = 64;
const BANDS_PER_UNIT: usize = 8;
const USEFUL_PANE_BYTES: usize = 8 * 1024 * MIB;
/// Batches gain nothing from more room for their matrices.
const USEFUL_MATRIX_BYTES: usize = 1024 * MIB;
/// More threads than this build lists faster than they can be copied.
const USEFUL_THREADS: usize = 32;

/// What a count may use.
#[derive(Clone, Copy, Debug)]
pub struct Budget {
    pub limits: Limits,
    /// The bytes on each card for the matrices of a batch.
    pub matrices: usize,
    /// The bytes on each card for lists.
    pub lists: usize,
    /// The bytes on the host.
    pub host: usize,
    pub threads: usize,
}

impl Budget {
    pub fn new(limits: Limits, host: usize, threads: usize) -> Budget {
        // The rest is left to the driver, and to the screen if the card has one.
        let usable = (limits.memory / 8 * 7).saturating_sub(BATCH_BYTES);
        let matrices = USEFUL_MATRIX_BYTES.min(usable / 8);
        let threads = threads.min(USEFUL_THREADS);
        Budget { limits, matrices, lists: usable - matrices, host, threads }
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Layout<'a> {
    pub term: &'a Term,
    pub cuts: Cuts,
    /// The host's threads that build lists.
    pub threads: usize,
    pub limits: Limits,
}

impl<'a> Layout<'a> {
    /// The fastest layout within the budget.
    pub fn fit(term: &'a Term, budget: Budget) -> Result<Layout<'a>> {
        let cuts = Cuts::whole(term, SLICES.slices(term));
        let mut layout = Layout { term, cuts, threads: budget.threads, limits: budget.limits };
        let lacking = |whose| Error::Gpu(format!("this count needs more of the {whose} memory"));
        while 2 * layout.building_bytes() > budget.host {
            layout = layout.leaner_building().ok_or_else(|| lacking("host's"))?;
        }
        while 2 * matrix_bytes(layout.cuts.slice) > budget.matrices {
            layout = layout.narrower().ok_or_else(|| lacking("card's"))?;
        }
        let fits = |layout: &Layout| {
            layout.list_bytes() <= budget.lists && 2 * layout.patch_bytes() <= budget.host
        };
        while !fits(&layout) {
            layout.cuts = layout.cuts.smaller().ok_or_else(|| lacking("card's"))?;
        }

        // The bands share each stream, and the units share the trees, which mostly outlive them.
        let all_bands = term.re_ranks().len().div_ceil(BAND);
        let larger = (2..=USEFUL_BANDS).map(|bands| {
            let units = bands.div_ceil(BANDS_PER_UNIT);
            Layout { cuts: Cuts { bands: bands.min(all_bands), units, ..layout.cuts }, ..layout }
        });
        let is_useful = |layout: &Layout| layout.pane_bytes() <= USEFUL_PANE_BYTES;
        let mut layout =
            larger.take_while(|layout| fits(layout) && is_useful(layout)).last().unwrap_or(layout);
        layout.cuts.is_memory_short = layout.host_bytes() > budget.host / 4;
        Ok(layout)
    }

    /// A few threads are enough to keep a card busy, so the rest go before the slices shrink.
    fn leaner_building(self) -> Option<Layout<'a>> {
        let fewer = (self.threads > 1).then_some(Layout { threads: self.threads - 1, ..self });
        if self.threads > 4 { fewer } else { self.narrower().or(fewer) }
    }

    fn narrower(self) -> Option<Layout<'a>> {
        let slice = Cuts { pane: [1, 1], ..self.cuts }.smaller()?.slice;
        Some(Layout { cuts: Cuts::whole(self.term, slice), ..self })
    }

    /// The card's memory for lists: a pane that is counted, the next, and a third to spare, as
    /// their sizes are estimates and leave gaps.
    pub fn list_bytes(&self) -> usize {
        3 * self.pane_bytes()
    }

    fn pane_bytes(&self) -> usize {
        let Cuts { pane, bands, units, .. } = self.cuts;
        let (trees, streams) = self.cuts.bytes(self.term, FOOTPRINT);
        trees + streams + (bands + units * UNIT_WIDTH) * (pane[0] + pane[1]) * LIST_BYTES
    }

    pub fn host_bytes(&self) -> usize {
        self.building_bytes() + self.patch_bytes()
    }

    /// The host's memory for the lists that its threads are building.
    fn building_bytes(&self) -> usize {
        let placements = |class: Class| {
            let cells = self.cuts.slice[class.cols as usize];
            most_placements(self.term, class, cells) + LANE * cells
        };
        let [black, white] = Colour::BOTH
            .map(|colour| (BAND * placements(colour.sliced())).max(placements(colour.streamed())));
        self.threads * (MIB + BUILDING_BYTES * black.max(white))
    }

    /// The host's memory for the patches of two panes, in vectors that may be half empty.
    fn patch_bytes(&self) -> usize {
        let Cuts { pane, bands, units, .. } = self.cuts;
        4 * bands * units * UNIT_WIDTH * pane[0] * pane[1] * size_of::<Patch>()
    }

    /// The kernel that joins a colour. A hit costs about half as much as a test against a block, and
    /// only where the colours are all but level are there over two hits to a test of the counting join.
    pub fn kernel(&self, colour: Colour) -> Kernel {
        if colour != self.term.heavy() {
            Kernel::CountPairs
        } else if self.term.excess() <= 1 {
            Kernel::SumLanes
        } else {
            Kernel::SumHits
        }
    }

    pub fn packing(&self, colour: Colour) -> Packing {
        let lane = if self.kernel(colour) == Kernel::SumHits { 1 } else { LANE };
        Packing { lane, least_saving: 0.1 }
    }

    /// The largest teams whose tables fit. If it can, a multiprocessor runs two groups of half the
    /// size, so that one joins while the other fills its tables.
    pub fn table_size(&self, colour: Colour) -> TableSize {
        let (class, limits) = (colour.streamed(), self.limits);
        let mut table_size = TableSize {
            queens: self.term.queens(class) as u32,
            columns: Lines::all(self.term.n, class.cols).len() as u32,
            team_log: QUADS.ilog2(),
            threads: limits.threads,
        };
        while table_size.team_log > 0 && shared_bytes(table_size) > limits.shared {
            table_size.team_log -= 1;
        }
        let half = TableSize { threads: limits.threads / 2, ..table_size };
        if shared_bytes(half) <= limits.shared_in_pairs { half } else { table_size }
    }
}

/// What one of the two matrices of a patch takes, if it has this many Ce and Co.
pub fn matrix_bytes(cells: [usize; 2]) -> usize {
    BAND * cells[0].next_multiple_of(4) * cells[1].next_multiple_of(4) * size_of::<u32>()
}

/// The shared memory that a group takes.
pub fn shared_bytes(table_size: TableSize) -> u32 {
    table_size.tables_address() + table_size.lines() * table_size.columns * table_size.entry_bytes()
}
