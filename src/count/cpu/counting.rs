//! The counting join, for a colour whose compatible pairs are common.
//!
//! Each 16-bit lane of a block holds placements of one cell, so a popcount per lane counts a
//! streamed placement's partners in 32 cells at once. A loop over each streamed cell would end in a
//! mispredicted branch every few steps. Instead one loop keeps a running total, and stores it under
//! the current cell at every step; the differences between those totals are the matrix entries.

use aligned_vec::{AVec, avec};
use fearless_simd::{prelude::*, u16x32, u32x16};

use super::MAX_SLICE;
use super::matrix::{Matrix, STRIP, transpose};
use super::tables::Lookup;
use crate::count::list::cell_of;

/// The placements in a lane.
pub const LANE: usize = 16;
/// The lanes in a block.
pub const LANES: usize = 32;

/// A lane's total cannot overflow in this many steps.
const STEPS: usize = u16::MAX as usize / LANE;

pub struct CountingJoin {
    /// The running total of each lane at the end of each streamed cell. Zero between uses.
    totals: AVec<[u16; LANES]>,
}

impl CountingJoin {
    pub fn new() -> CountingJoin {
        CountingJoin { totals: avec![[0; LANES]; MAX_SLICE] }
    }

    /// Adds the pairs of a block and a stream to `matrix`, in which the lanes have these `rows`.
    #[inline(always)]
    pub fn count<S: Simd, const PAIRS: usize>(
        &mut self,
        simd: S,
        lookup: Lookup<PAIRS>,
        rows: &[u32; LANES],
        codes: &[u64],
        matrix: &mut Matrix,
    ) {
        let totals: &mut [_; MAX_SLICE] = self.totals.first_chunk_mut().unwrap();
        for codes in codes.chunks(STEPS) {
            let mut total = u16x32::splat(simd, 0);
            for &code in codes {
                total += lookup.compatible(simd, code).bitcast::<u16x32<S>>().count_ones();
                total.store_array(&mut totals[cell_of(code) % MAX_SLICE]);
            }

            let mut before = u16x32::splat(simd, 0);
            for strip in cell_of(codes[0]) / STRIP..=cell_of(codes[codes.len() - 1]) / STRIP {
                let mut by_cell = [u32x16::splat(simd, 0); STRIP];
                for (counts, total) in by_cell.iter_mut().zip(&mut totals[strip * STRIP..][..STRIP])
                {
                    // A cell with no placements in the stream stored nothing.
                    let after = u16x32::load_array(simd, std::mem::take(total)).max(before);
                    *counts = (after - before).bitcast();
                    before = after;
                }
                let segments = &mut matrix.segments[strip * matrix.shape.stride()..];
                for (two_lanes, rows) in transpose(by_cell).into_iter().zip(rows.as_chunks::<2>().0)
                {
                    for (counts, &row) in
                        [two_lanes & 0xffff, two_lanes >> 16].into_iter().zip(rows)
                    {
                        let segment = &mut segments[row as usize];
                        (u32x16::load_array_ref(simd, segment) + counts).store_array(segment);
                    }
                }
            }
        }
    }
}
