//! The CPU's choices for one term: which join, how to cut it, and on how many threads.

use super::matrix::{STRIP, Segment, Shape};
use super::{MAX_SLICE, counting};
use crate::count::lines::{Class, Colour, Parity};
use crate::count::list::cell_size;
use crate::count::plan::BAND;
use crate::count::schedule::{Cuts, Footprint, most_placements};
use crate::count::term::Term;
use crate::count::tree::{Member, Packing};
use crate::{Error, Result};

const MIB: usize = 1 << 20;
/// The program itself, the plan and the allocator's slack.
const BASE_BYTES: usize = 12 * MIB;
/// More trees than this at once, with a share for each thread, gain no speed.
const USEFUL_TREE_BYTES: usize = 64 * MIB;
const USEFUL_TREE_BYTES_PER_THREAD: usize = 8 * MIB;
/// A worker's stack, tables and small buffers.
const WORKER_BYTES: usize = MIB / 2;
/// Streams are filtered in pieces of at most this many placements.
const PIECE: usize = 1 << 16;
const LEAST_PIECE: usize = 1 << 12;
const FOOTPRINT: Footprint = Footprint { sliced: 12, streamed: 16, lane: counting::LANE / 2 };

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
    pub piece: usize,
    pub heavy_join: Join,
}

impl<'a> Layout<'a> {
    /// The fastest layout that fits in `memory` bytes, with up to `threads` threads.
    pub fn fit(term: &'a Term, threads: usize, memory: usize) -> Result<Layout<'a>> {
        let mut layout = Layout::best(term, threads);
        while layout.bytes() > memory {
            layout = layout.smaller(memory).ok_or_else(|| {
                let (need, have) = (layout.bytes().div_ceil(MIB), memory / MIB);
                Error::TooLarge(format!(
                    "this count needs at least {need} MiB of memory, and may use {have} MiB"
                ))
            })?;
        }
        let useful = USEFUL_TREE_BYTES + layout.threads * USEFUL_TREE_BYTES_PER_THREAD;
        let bands = term.re_ranks().len().div_ceil(BAND);
        let grow =
            |layout: &mut Layout, more: fn(&mut Cuts), is_useful: &dyn Fn(&Layout) -> bool| loop {
                let mut larger = *layout;
                more(&mut larger.cuts);
                if larger.bytes() > memory || !is_useful(&larger) {
                    break;
                }
                *layout = larger;
            };
        grow(&mut layout, |cuts| cuts.bands += 1, &|layout| {
            layout.cuts.bands <= bands && layout.cuts.bytes(term, FOOTPRINT).0 <= useful
        });
        grow(&mut layout, |cuts| cuts.units += 1, &|layout| {
            layout.cuts.units <= layout.threads && layout.cuts.bytes(term, FOOTPRINT).1 <= useful
        });
        Ok(layout)
    }

    fn best(term: &'a Term, threads: usize) -> Layout<'a> {
        let heavy = term.heavy();
        let excess = term.queens_on(heavy) - term.queens_on(heavy.other());
        let heavy_join = if excess <= 2 { Join::Counting } else { Join::Weighted };
        let (sliced, streamed) = (heavy.sliced(), heavy.streamed());
        let even_slices = |parity: Parity, most: usize| {
            let cells = term.col_count(parity);
            cells.div_ceil(cells.div_ceil(most)).next_multiple_of(STRIP)
        };
        let mut slice = [0; 2];
        match heavy_join {
            Join::Counting => slice = Parity::BOTH.map(|parity| even_slices(parity, 128)),
            Join::Weighted => {
                let most = (4e6 / (BAND as f64 * cell_size(term.n, term.queens(sliced)))) as usize;
                let wide = even_slices(sliced.cols, most.clamp(STRIP, MAX_SLICE));
                slice[sliced.cols as usize] = wide;
                slice[streamed.cols as usize] =
                    even_slices(streamed.cols, (98304 / wide).min(MAX_SLICE));
            }
        }
        Layout { term, cuts: Cuts::whole(term, slice), threads, piece: PIECE, heavy_join }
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
        if self.piece > LEAST_PIECE {
            self.piece /= 2;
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
        let partial_placements = 12 * most_placements(self.term, heavy.sliced(), 1);
        let filtered = 4 * self.largest_slice(Colour::streamed).min(self.piece);
        let counted =
            Colour::BOTH.into_iter().filter(|&colour| self.join(colour) == Join::Counting);
        let segments: usize = counted.map(|colour| self.shape(colour).segments()).sum();
        WORKER_BYTES
            + FOOTPRINT.streamed * (partial_placements + filtered)
            + segments * size_of::<Segment>()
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
            Join::Weighted => Packing { lane: 1, least_saving: 0.2 },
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
