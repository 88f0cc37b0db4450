//! The counting join, for a colour whose compatible pairs are common.
//!
//! Each byte of a block holds placements of one cell, so a popcount per byte counts a streamed
//! placement's partners in 64 cells at once. Summed over a streamed cell, these counts are one
//! column of the matrix, and a transposition turns sixteen such columns into rows. Wider lanes
//! would not overflow, but they leave fewer ways to split a cell by pivots.

use aligned_vec::{AVec, avec};
use fearless_simd::{prelude::*, u8x64, u32x16};

use super::MAX_SLICE;
use super::matrix::{Matrix, STRIP, transpose};
use super::tables::Lookup;
use crate::count::joins::lists::list::cell_of;

/// The placements in a lane.
pub const LANE: usize = 8;
/// The lanes in a block.
pub const LANES: usize = 64;

pub struct CountingJoin {
    /// For each streamed cell, its pairs with each lane. Zero between uses.
    counts: AVec<[u8; LANES]>,
}

impl CountingJoin {
    pub fn new() -> CountingJoin {
        CountingJoin { counts: avec![[0; LANES]; MAX_SLICE] }
    }

    /// Adds the pairs of a block and a stream to `matrix`, in which the lanes have these `rows`.
    #[inline(always)]
    pub fn count<S: Simd, const PAIRS: usize>(
        &mut self,
        simd: S,
        lookup: Lookup<PAIRS>,
        rows: &[u32; LANES],
        mut codes: &[u64],
        matrix: &mut Matrix,
    ) {
        let mut steps = codes.len();
        while !codes.is_empty() {
            let (run, rest) = codes.split_at(steps.min(codes.len()));
            if self.count_by_cell(simd, lookup, run) {
                self.add_to_matrix(
                    simd,
                    rows,
                    cell_of(run[0])..=cell_of(run[run.len() - 1]),
                    matrix,
                );
                codes = rest;
            } else {
                // Rare, and only on the largest boards. No byte can fill up in 31 steps.
                self.counts.fill([0; LANES]);
                steps /= 2;
            }
        }
    }

    /// Counts the pairs of each lane with each cell of the run. False if a count outgrew its byte.
    #[inline(always)]
    fn count_by_cell<S: Simd, const PAIRS: usize>(
        &mut self,
        simd: S,
        lookup: Lookup<PAIRS>,
        run: &[u64],
    ) -> bool {
        let (zero, by_cell) = (u8x64::splat(simd, 0), &mut *self.counts);
        let (mut counts, mut largest, mut cell) = (zero, zero, cell_of(run[0]));
        for &code in run {
            if cell_of(code) != cell {
                counts.store_array(&mut by_cell[cell]);
                (largest, counts, cell) = (largest.max(counts), zero, cell_of(code));
            }
            counts = counts.saturating_add(lookup.compatible(simd, code).to_bytes().count_ones());
        }
        counts.store_array(&mut by_cell[cell]);
        largest.max(counts).simd_lt(u8::MAX).all_true()
    }

    /// Moves the counts of these streamed cells to the matrix, a strip of cells at a time.
    #[inline(always)]
    fn add_to_matrix<S: Simd>(
        &mut self,
        simd: S,
        rows: &[u32; LANES],
        cells: std::ops::RangeInclusive<usize>,
        matrix: &mut Matrix,
    ) {
        for strip in cells.start() / STRIP..cells.end() / STRIP + 1 {
            let mut by_cell = [u32x16::splat(simd, 0); STRIP];
            for (vector, counts) in
                by_cell.iter_mut().zip(&mut self.counts[strip * STRIP..][..STRIP])
            {
                *vector = u8x64::load_array(simd, std::mem::replace(counts, [0; LANES])).bitcast();
            }
            let segments = &mut matrix.segments[strip * matrix.shape.stride()..];
            for (four_lanes, rows) in transpose(by_cell).into_iter().zip(rows.as_chunks::<4>().0) {
                for (shift, &row) in [0, 8, 16, 24].into_iter().zip(rows) {
                    let segment = &mut segments[row as usize];
                    (u32x16::load_array_ref(simd, segment) + (four_lanes >> shift & 0xff))
                        .store_array(segment);
                }
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use fearless_simd::Fallback;

    use super::super::matrix::Shape;
    use super::super::tables::{Squares, Tables};
    use super::*;
    use crate::count::joins::lists::list::CELL_SHIFT;
    use crate::count::plan::lines::{Lines, Parity};

    #[test]
    fn counts_that_outgrow_a_byte_are_exact() {
        // The block's placements use no diagonal, so every pair is compatible.
        let (simd, block, mut tables) = (Fallback::new(), [[u64::MAX; 8]; 64], Tables::new());
        let lookup =
            tables.fill::<_, 1>(simd, &block, &Squares::new(8, Lines(0b1010), Parity::Odd));
        let sizes = [3, 1000, 0, 32];
        let codes: Vec<u64> =
            (0..).zip(sizes).flat_map(|(cell, size)| vec![cell << CELL_SHIFT; size]).collect();
        let mut matrix = Matrix::new(Shape::new(LANES, sizes.len()));
        CountingJoin::new().count(
            simd,
            lookup,
            &std::array::from_fn(|lane| lane as u32),
            &codes,
            &mut matrix,
        );
        for row in &matrix.segments[..LANES] {
            assert_eq!(row[..sizes.len()], sizes.map(|size| (size * LANE) as u32));
        }
    }
}
