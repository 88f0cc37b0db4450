//! Counts the ways to add the last two queens to the lists of a leaf.
//!
//! With the lists bit-sliced, the partials that spare a square are the AND of two planes, and those
//! that spare two squares are one AND more. Their number goes to the entry that has both columns.

use std::hint::select_unpredictable;

use fearless_simd::{prelude::*, u8x32, u32x8};

use super::columns::{ColumnSets, MAX_LINES, toggled};
use super::entries::Entries;
use super::level::CHUNK;
use super::merger::Merger;
use super::planes::{LANES, LOW_NIBBLES, Planes, Word};
use super::prefixes::{Ending, Prefix};
use super::row::Row;
use crate::InstructionSet;
use crate::count::plan::lines::Lines;
use crate::vector::{ops::prefetch, vectorized_with_sse2 as vectorized};

/// The most words that are counted at a time: those of two squares fill AVX2's registers.
const MOST_WORDS: usize = 6;

pub struct Finisher {
    set: InstructionSet,
    sums: Planes,
    differences: Planes,
    /// For each row and each free column, the partials that spare that square.
    spared: [[[Word; MOST_WORDS]; MAX_LINES]; MAX_LINES],
    /// The columns that the last two queens can take.
    free: Vec<usize>,
    free_set: Lines,
    /// For each two of them, the place of their entry.
    places: [[u32; MAX_LINES]; MAX_LINES],
    /// The place for counts that belong to no entry.
    nowhere: u32,
}

/// AVX2 counts bits by looking up nibbles. The others count whole lanes, and so pack two words in one.
#[inline(always)]
fn packing<S: Simd>(simd: S) -> usize {
    match simd.level() {
        #[cfg(target_arch = "x86_64")]
        fearless_simd::Level::Avx2(_) => 1,
        _ => 2,
    }
}

impl Finisher {
    pub fn new(set: InstructionSet) -> Box<Finisher> {
        Box::new(Finisher {
            set,
            sums: Planes::new(),
            differences: Planes::new(),
            spared: Default::default(),
            free: Vec::with_capacity(MAX_LINES),
            free_set: Lines(0),
            places: [[0; _]; _],
            nowhere: 0,
        })
    }

    /// The number of partials, in all lists together, that it counts fastest.
    pub fn best_load(set: InstructionSet) -> usize {
        vectorized!(set, simd => packing(simd)) * MOST_WORDS * LANES * CHUNK
    }

    /// Prepares for lists that have used `cols`.
    #[inline(always)]
    pub fn aim(&mut self, sets: &ColumnSets, cols: Lines) {
        self.nowhere = sets.entries() as u32;
        self.free.clear();
        self.free_set = sets.next_columns(cols);
        for (col, places) in self.free_set.iter().zip(&mut self.places) {
            for (&earlier, place) in self.free.iter().zip(places) {
                *place =
                    sets.place(toggled(toggled(cols, col), earlier)).min(sets.entries()) as u32;
            }
            self.free.push(col);
        }
    }

    /// Adds what the merger's lists give for each ending to the entries of row `first` and on.
    #[inline(always)]
    pub fn finish<S: Simd>(
        &mut self,
        simd: S,
        merger: &Merger,
        leaf: &Prefix,
        (entries, first): (&mut Entries, usize),
    ) {
        let (sums, differences, ends) = merger.lists();
        let mut dealer = Dealer::new(ends);
        let (mut words, rows) = (dealer.words, entries.rows_from(first));
        while words > 0 {
            let sliced = words.min(MOST_WORDS * packing(simd));
            for word in 0..sliced {
                let chunks = dealer.deal();
                for (planes, halves) in
                    [(&mut self.sums, sums), (&mut self.differences, differences)]
                {
                    planes.slice(simd, halves, &chunks);
                }
                for row in &leaf.last_rows {
                    self.find_spared(simd, row, word);
                }
            }
            let (endings, rows) = (&leaf.endings[..], (&mut *rows.0, rows.1));
            match sliced.div_ceil(packing(simd)) {
                1 => self.count::<1>(endings, rows),
                2 => self.count::<2>(endings, rows),
                3 => self.count::<3>(endings, rows),
                4 => self.count::<4>(endings, rows),
                5 => self.count::<5>(endings, rows),
                _ => self.count::<MOST_WORDS>(endings, rows),
            }
            words -= sliced;
        }
    }

    /// Notes which partials of the planes spare each free square of a row.
    #[inline(always)]
    fn find_spared<S: Simd>(&mut self, simd: S, row: &Row, word: usize) {
        let (packed, half) = (word / packing(simd) % MOST_WORDS, word % packing(simd));
        let squares = &mut self.spared[row.number % MAX_LINES];
        let (sums, differences) = (self.sums.from(row.sum), self.differences.from(row.difference));
        for (square, &col) in squares.iter_mut().zip(&self.free) {
            let spared = sums[col % MAX_LINES].load(simd)
                & differences[col % MAX_LINES].load(simd)
                & LOW_NIBBLES;
            let spared = if half == 0 { spared } else { square[packed].load(simd) | spared << 4 };
            square[packed].store(spared);
        }
        if self.free_set.without(row.open) != Lines(0) {
            for (square, &col) in squares.iter_mut().zip(&self.free) {
                if !row.open.meets(Lines(1 << col)) {
                    square[packed] = Word::default();
                }
            }
        }
    }

    /// Adds the counts of the first `WORDS` words of the planes, an ending to each row.
    #[inline(never)]
    fn count<const WORDS: usize>(
        &mut self,
        endings: &[Ending],
        (words, width): (&mut [Word], usize),
    ) {
        vectorized!(self.set, simd => {
            for (ending, entries) in endings.iter().zip(words.chunks_exact_mut(width)) {
                self.count_ending::<_, WORDS>(simd, ending, entries);
            }
        })
    }

    #[inline(always)]
    fn count_ending<S: Simd, const WORDS: usize>(
        &self,
        simd: S,
        ending: &Ending,
        entries: &mut [Word],
    ) {
        let free = &self.free[..];
        let upper = &self.spared[ending.upper.number][..free.len()];
        let lower = &self.spared[ending.lower.number][..free.len()];
        let (nowhere, next_row) = (self.nowhere as usize, entries.as_ptr_range().end);
        for (right, places) in (0..free.len()).zip(&self.places).skip(1) {
            let (upper_right, lower_right) = (upper[right], lower[right]);
            // Whichever queen takes the left column, the two share a diagonal if it is this one.
            let attacked = free[right].wrapping_sub(ending.lower.number - ending.upper.number);
            for (left, &place) in places[..right].iter().enumerate() {
                let place = select_unpredictable(free[left] == attacked, nowhere, place as usize);
                let entry = &mut entries[place];
                prefetch(next_row.wrapping_add(place));
                let mut counts = BitCounts::new(simd);
                for word in 0..WORDS {
                    counts.add(upper_right[word].load(simd) & lower[left][word].load(simd));
                    counts.add(lower_right[word].load(simd) & upper[left][word].load(simd));
                }
                entry.store(entry.load(simd) + counts.by_lane());
            }
        }
    }
}

/// Deals the chunks of some lists to the lanes. The lists have equal shares of those.
struct Dealer {
    /// The words that the longest list fills.
    words: usize,
    share: u32,
    next: [u32; LANES],
    ends: [u32; LANES],
    /// A chunk of padding, for lanes that have run out.
    blank: u32,
}

impl Dealer {
    #[inline(always)]
    fn new(list_ends: &[usize]) -> Dealer {
        let share = Entries::lanes_of_cell(list_ends.len());
        let (mut next, mut ends, mut start, mut longest) = ([0; LANES], [0; LANES], 0, 0);
        for (cell, &end) in list_ends.iter().enumerate() {
            for turn in 0..share {
                let lane = (cell * share + turn) % LANES;
                (next[lane], ends[lane]) = ((start + turn) as u32, end as u32);
            }
            (longest, start) = (longest.max(end - start), end);
        }
        let words = (longest + share - 1) >> share.ilog2();
        Dealer { words, share: share as u32, next, ends, blank: start as u32 }
    }

    /// A chunk for each lane.
    #[inline(always)]
    fn deal(&mut self) -> [u32; LANES] {
        let mut chunks = [0; LANES];
        for (lane, chunk) in chunks.iter_mut().enumerate() {
            *chunk = select_unpredictable(
                self.next[lane] < self.ends[lane],
                self.next[lane],
                self.blank,
            );
            self.next[lane] += self.share;
        }
        chunks
    }
}

/// The number of bits in each lane of up to `2 * MOST_WORDS` words.
struct BitCounts<S: Simd>(u32x8<S>);

impl<S: Simd> BitCounts<S> {
    #[inline(always)]
    fn new(simd: S) -> Self {
        BitCounts(u32x8::splat(simd, 0))
    }

    #[inline(always)]
    fn add(&mut self, word: u32x8<S>) {
        self.0 += if packing(word.simd) == 1 {
            let by_nibble = u8x32::from_fn(word.simd, |at| (at % 16).count_ones() as u8);
            by_nibble.swizzle_dyn_within_blocks(word.to_bytes()).bitcast()
        } else {
            word.count_ones()
        };
    }

    #[inline(always)]
    fn by_lane(self) -> u32x8<S> {
        // The product adds a lane's four bytes up in the highest.
        const { assert!(2 * MOST_WORDS * CHUNK <= u8::MAX as usize) };
        if packing(self.0.simd) == 1 { (self.0 * 0x0101_0101) >> 24 } else { self.0 }
    }
}
