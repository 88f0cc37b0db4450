//! The lists of one prefix: for each set of columns and each base cell, the partials that use them.

use std::ops::Range;

use super::columns::ColumnSets;
use crate::count::joins::memory::prefer_huge_pages;
use crate::count::plan::lines::Lines;
use crate::vector::ops::prefetch;

/// The partials in a chunk.
pub const CHUNK: usize = 16;
/// About the chunks of one set's lists.
const CHUNKS_AHEAD: usize = 64;

/// One half of each of some partials: a bit for each rising, or each falling, diagonal that it
/// leaves free. Lists are padded with partials that leave no rising diagonal free.
pub type Halves = [u32; CHUNK];

#[derive(Clone, Copy, Default)]
#[repr(C, align(64))]
pub struct Chunk {
    pub sums: Halves,
    pub differences: Halves,
}

/// Where memory is short, a level holds the lists of only some of the sets at a time.
pub struct Level {
    chunks: Vec<Chunk>,
    /// Where each list starts, and where the last one ends.
    starts: Vec<u32>,
    /// The places of the sets of columns whose lists it holds.
    places: Range<usize>,
    /// The lists for each set: one for each base cell.
    cells: usize,
}

impl Level {
    /// A level that takes about `bytes` of memory when it is full.
    pub fn new(bytes: usize) -> Level {
        let chunks = Vec::with_capacity(bytes / size_of::<Chunk>());
        prefer_huge_pages(chunks.as_ptr(), chunks.capacity());
        Level { chunks, starts: vec![0], places: 0..0, cells: 0 }
    }

    /// Makes the system hand over the memory now, rather than during a timing.
    pub fn warm_up(&mut self) {
        self.chunks.resize(self.chunks.capacity(), Chunk::default());
    }

    /// Empties the level. Its first lists will be those of the set in this place.
    pub fn restart(&mut self, place: usize, cells: usize) {
        self.starts.truncate(1);
        (self.places, self.cells) = (place..place, cells);
    }

    pub fn cells(&self) -> usize {
        self.cells
    }

    /// The place of the first set whose lists are still to come.
    pub fn next_place(&self) -> usize {
        self.places.end
    }

    /// Adds the lists of the next set, unless they would overfill a level that has others.
    #[inline(always)]
    pub fn try_push(&mut self, sums: &[Halves], differences: &[Halves], ends: &[usize]) -> bool {
        let (first, len) = (self.starts[self.starts.len() - 1] as usize, ends[ends.len() - 1]);
        if first + len > self.chunks.capacity() && !self.places.is_empty() {
            return false;
        }
        if first + len > self.chunks.len() {
            self.chunks.reserve_exact(first + len - self.chunks.len());
            self.chunks.resize(first + len, Chunk::default());
        }
        for ((chunk, sums), differences) in
            self.chunks[first..][..len].iter_mut().zip(sums).zip(differences)
        {
            // Stores wait for their lines, so those of the next lists are fetched now.
            prefetch((&raw const *chunk).wrapping_add(CHUNKS_AHEAD));
            chunk.sums = *sums;
            chunk.differences = *differences;
        }
        self.starts.extend(ends.iter().map(|end| (first + end) as u32));
        self.places.end += 1;
        true
    }

    /// Where the lists of a set start, and where the last one ends, if the level holds them.
    #[inline(always)]
    pub fn starts_of(&self, sets: &ColumnSets, cols: Lines) -> Option<&[u32]> {
        let first = sets.place(cols).checked_sub(self.places.start)? * self.cells;
        self.starts.get(first..=first + self.cells)
    }

    #[inline(always)]
    pub fn chunks(&self) -> &[Chunk] {
        &self.chunks
    }
}
