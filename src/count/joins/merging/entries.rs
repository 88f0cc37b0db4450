//! The entries of a few endings, while they are being counted.

use fearless_simd::{prelude::*, u32x8};

use super::planes::{LANES, Word, transpose_halves};
use crate::InstructionSet;
use crate::count::joins::memory::prefer_huge_pages;
use crate::vector::vectorized_with_sse2 as vectorized;

/// A row for each ending, with a word for each set of columns, in whose lanes the base cells count.
/// All are zero between uses.
#[derive(Default)]
pub struct Entries {
    words: Vec<Word>,
    width: usize,
    /// One row, cell by cell.
    by_cell: Vec<[u32; LANES]>,
}

impl Entries {
    /// The lanes that each of this many base cells gets.
    #[inline(always)]
    pub fn lanes_of_cell(cells: usize) -> usize {
        LANES >> cells.next_power_of_two().ilog2()
    }

    /// Makes room for `rows` rows of `sets` entries, and a spare word at the end of each.
    pub fn reshape(&mut self, rows: usize, sets: usize) {
        self.width = (sets + 1).next_multiple_of(LANES);
        if self.words.len() < rows * self.width {
            self.words.reserve_exact(rows * self.width - self.words.len());
            prefer_huge_pages(self.words.as_ptr(), rows * self.width);
            self.words.resize(rows * self.width, Word::default());
        }
        self.by_cell.resize(self.width, [0; LANES]);
    }

    /// The words of this row and those after it, and the length of a row.
    #[inline(always)]
    pub fn rows_from(&mut self, first: usize) -> (&mut [Word], usize) {
        (&mut self.words[first * self.width..], self.width)
    }

    /// Empties a row, and gives what it held for each of `cells` base cells.
    pub fn take(
        &mut self,
        set: InstructionSet,
        row: usize,
        cells: usize,
    ) -> impl Iterator<Item = &[u32]> {
        vectorized!(set, simd => self.sort_by_cell(simd, row, Entries::lanes_of_cell(cells)));
        self.by_cell.as_flattened().chunks_exact(self.width).take(cells)
    }

    #[inline(always)]
    fn sort_by_cell<S: Simd>(&mut self, simd: S, row: usize, share: usize) {
        let squares = self.words[row * self.width..][..self.width].as_chunks_mut::<LANES>().0;
        for (index, square) in squares.iter_mut().enumerate() {
            let (mut left, mut right) = ([u32x8::splat(simd, 0); 4], [u32x8::splat(simd, 0); 4]);
            for at in 0..4 {
                let (upper, lower) =
                    (square[at].load(simd).split(), square[at + 4].load(simd).split());
                (left[at], right[at]) = (upper.0.combine(lower.0), upper.1.combine(lower.1));
            }
            *square = [Word::default(); LANES];
            let by_lane = [transpose_halves(left), transpose_halves(right)];
            let (mut sum, mut at) = (u32x8::splat(simd, 0), index);
            for (lane, &counts) in by_lane.as_flattened().iter().enumerate() {
                sum += counts;
                if (lane + 1) & (share - 1) == 0 {
                    sum.store_array(&mut self.by_cell[at]);
                    (sum, at) = (u32x8::splat(simd, 0), at + self.width / LANES);
                }
            }
        }
    }
}
