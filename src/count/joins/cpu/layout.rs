//! The CPU's choices for one term: which join, how to cut it, and on how many threads.

use super::matrix::{STRIP, Segment, Shape};
use super::{MAX_SLICE, counting};
use crate::count::joins::lists::list::ListBuilder;
use crate::count::joins::lists::tree::{Member, Packing};
use crate::count::joins::memory::{BASE_BYTES, MIB, THREAD_BYTES};
use crate::count::joins::schedule::cuts::{Cuts, Footprint, SliceLimits, most_placements};
use crate::count::plan::lines::{Class, Colour};
use crate::count::plan::term::Term;
use crate::count::plan::units::BAND;
use crate::{Error, Result};

/// More trees than this at once, with a share for each thread, gain no speed.
const USEFUL_BYTES: usize = 64 * MIB;
const USEFUL_BYTES_PER_THREAD: usize = 8 * MIB;
const FOOTPRINT: Footprint = Footprint { sliced: 12, streamed: 16, lane: counting::LANE / 2 };

/// Streams are filtered in portions of this many placements, or fewer if memory is short.
const PORTION: usize = 1 << 16;
const LEAST_PORTION: usize = 1 << 12;
/// The side of a patch that counts both colours: its two matrices fill a second-level cache.
const COUNTING_SLICE: usize = 128;
/// The entries of a patch with a weighted join, for each Re. Its matrix is read sparsely.
const WEIGHTED_AREA: usize = 1 << 16;
/// The most placements in a tree or a stream. A count cannot stop while one is being built.
const LARGEST_BUILD: f64 = 3e6;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Join {
    Counting,
    Weighted,
}

#[derive(Clone, Copy, Debug)]
pub struct Layout<'a> {
    pub term: &'a Term,
    pub cuts: Cuts,
    pub threads: usize,
    pub portion: usize,
    pub heavy_join: Join,
}

impl<'a> Layout<'a> {
    /// The fastest layout that fits in `memory` bytes, with up to `threads` threads.
    pub fn fit(term: &'a Term, threads: usize, memory: usize) -> Result<Layout<'a>> {
        let mut layout = Layout::one_unit(term, threads);
        while layout.bytes() > memory {
            layout = layout.smaller(memory).ok_or_else(|| {
                let (need, have) = (layout.bytes().div_ceil(MIB), memory / MIB);
                Error::TooLarge(format!(
                    "this count needs at least {need} MiB of memory, and may use {have} MiB"
                ))
            })?;
        }
        // More bands share each stream, and more units give the threads more patches to share.
        let useful = USEFUL_BYTES + layout.threads * USEFUL_BYTES_PER_THREAD;
        let fits = |layout: &Layout| {
            let (trees, streams) = layout.cuts.bytes(term, FOOTPRINT);
            layout.bytes() <= memory && trees.max(streams) <= useful
        };
        let bands = 2..=term.re_ranks().len().div_ceil(BAND);
        let taller =
            bands.map(move |bands| Layout { cuts: Cuts { bands, ..layout.cuts }, ..layout });
        let layout = taller.take_while(fits).last().unwrap_or(layout);
        let wider = (2..=layout.threads)
            .map(|units| Layout { cuts: Cuts { units, ..layout.cuts }, ..layout });
        let mut layout = wider.take_while(fits).last().unwrap_or(layout);
        layout.cuts.is_memory_short = layout.bytes() > memory / 4;
        Ok(layout)
    }

    /// The best slices, for one unit at a time.
    fn one_unit(term: &'a Term, threads: usize) -> Layout<'a> {
        // Two cells of 8 queens have at most (8!)² pairs, which a matrix entry holds.
        let counts_both = term.excess() <= 3 && term.queens(term.heavy().sliced()) <= 8;
        let cells = if counts_both { COUNTING_SLICE } else { MAX_SLICE };
        let placements = [LARGEST_BUILD; 2];
        let slice =
            SliceLimits { cells, area: WEIGHTED_AREA, placements, multiple: STRIP }.slices(term);
        let heavy_join = if counts_both { Join::Counting } else { Join::Weighted };
        Layout { term, cuts: Cuts::whole(term, slice), threads, portion: PORTION, heavy_join }
    }

    /// The next step down towards `memory`: the threads get half of it, and the lists the rest.
    fn smaller(self, memory: usize) -> Option<Layout<'a>> {
        let smaller_lists = || Some(Layout { cuts: self.cuts.smaller()?, ..self });
        if BASE_BYTES + 2 * self.threads * self.thread_bytes() > memory {
            self.smaller_threads().or_else(smaller_lists)
        } else {
            smaller_lists()
        }
    }

    fn smaller_threads(mut self) -> Option<Layout<'a>> {
        let widest = self.cuts.slice.iter_mut().max()?;
        if self.portion > LEAST_PORTION {
            self.portion /= 2;
        } else if *widest > STRIP {
            *widest = (*widest / 2).next_multiple_of(STRIP);
            self.cuts = Cuts::whole(self.term, self.cuts.slice);
        } else {
            self.threads = (self.threads > 1).then(|| self.threads - self.threads.div_ceil(8))?;
        }
        Some(self)
    }

    /// The most memory that the process takes.
    pub fn bytes(&self) -> usize {
        let (trees, streams) = self.cuts.bytes(self.term, FOOTPRINT);
        // A tree's members are kept while it grows, and each thread grows one tree at a time.
        let members = BAND * self.largest_slice(Colour::sliced) * self.threads;
        let growing = 2 * size_of::<Member>() * members.min(trees / FOOTPRINT.sliced);
        BASE_BYTES + trees + streams + growing + self.threads * self.thread_bytes()
    }

    fn thread_bytes(&self) -> usize {
        let heavy = self.term.heavy();
        let building = ListBuilder::bytes(most_placements(self.term, heavy.sliced(), 1));
        let filtered = 4 * self.largest_slice(Colour::streamed).min(self.portion);
        let counted =
            Colour::BOTH.into_iter().filter(|&colour| self.join(colour) == Join::Counting);
        let segments: usize = counted.map(|colour| self.shape(colour).segments()).sum();
        THREAD_BYTES + building + FOOTPRINT.streamed * filtered + segments * size_of::<Segment>()
    }

    /// The most placements in a slice of one side of either join.
    fn largest_slice(&self, side: fn(Colour) -> Class) -> usize {
        let placements =
            |class: Class| most_placements(self.term, class, self.cuts.slice[class.cols as usize]);
        placements(side(Colour::Black)).max(placements(side(Colour::White)))
    }

    pub fn join(&self, colour: Colour) -> Join {
        if colour == self.term.heavy() { self.heavy_join } else { Join::Counting }
    }

    pub fn packing(&self, colour: Colour) -> Packing {
        match self.join(colour) {
            Join::Counting => Packing { lane: counting::LANE, least_saving: 0.5 },
            Join::Weighted => Packing { lane: 1, least_saving: 0.25 },
        }
    }

    /// The shape of the matrix that the counting join fills for a colour.
    pub fn shape(&self, colour: Colour) -> Shape {
        let [sliced, streamed] =
            [colour.sliced(), colour.streamed()].map(|class| self.cuts.slice[class.cols as usize]);
        Shape::new(sliced, streamed)
    }

    /// Where a sliced cell of a colour goes in the matrix: a row of its own matrix, or a column of
    /// the other colour's. `re` counts from the first of the band, and `cell` from that of the slice.
    pub fn label(&self, colour: Colour, re: usize, cell: usize) -> u32 {
        (match self.join(colour) {
            Join::Counting => self.shape(colour).row(re, cell),
            Join::Weighted => self.shape(colour.other()).column(re, cell),
        }) as u32
    }
}
