//! The weighted join, for a colour whose compatible pairs are rare.
//!
//! Each compatible pair, a *hit*, adds the other colour's matrix entry to the total. Branching on
//! each hit would mispredict as often, so the join works in three straight passes over a short run
//! of the stream: test it against the block, queue the words that have a hit, and take a hit from
//! each queued word until none is left.

use aligned_vec::{AVec, avec};
use fearless_simd::prelude::*;

use super::matrix::{Matrix, STRIP};
use super::tables::Lookup;
use super::{Bits, WORDS};
use crate::count::joins::lists::list::cell_of;
use crate::vector::ops::list_bits;

/// The placements in a block.
pub const PLACEMENTS: usize = 64 * WORDS;

/// The streamed placements in a run. Their results share the first-level cache with the tables.
const STEPS: usize = 256;
const RESULT_WORDS: usize = STEPS * WORDS;

pub struct WeightedJoin {
    /// For each step, the block's compatible placements.
    results: AVec<Bits>,
    /// For each step, a bit for each word of its result that has a hit.
    flags: [u8; STEPS],
    /// The words that have a hit, and room for one more vector.
    queue: [u16; RESULT_WORDS + 32],
}

impl WeightedJoin {
    pub fn new() -> WeightedJoin {
        WeightedJoin {
            results: avec![[0; WORDS]; STEPS],
            flags: [0; STEPS],
            queue: [0; RESULT_WORDS + 32],
        }
    }

    /// The sum of `weights` over the pairs of a block and a stream. The block's placements have
    /// these `columns` in the matrix, and the streamed cells are its rows.
    #[inline(always)]
    pub fn sum<S: Simd, const PAIRS: usize>(
        &mut self,
        simd: S,
        lookup: Lookup<PAIRS>,
        columns: &[u32; PLACEMENTS],
        codes: &[u64],
        weights: &Matrix,
    ) -> u64 {
        let mut sum = 0;
        for codes in codes.chunks(STEPS) {
            self.flags = [0; STEPS];
            for ((&code, result), flags) in
                codes.iter().zip(&mut *self.results).zip(&mut self.flags)
            {
                let compatible = lookup.compatible(simd, code);
                compatible.store_array(result);
                *flags = compatible.simd_ne(0).to_bitmask() as u8;
            }
            let queued = list_bits(simd, &self.flags, &mut self.queue);
            sum += self.take_hits(queued, columns, codes, weights.segments.as_flattened());
        }
        sum
    }

    #[inline(always)]
    fn take_hits(
        &mut self,
        mut queued: usize,
        columns: &[u32; PLACEMENTS],
        codes: &[u64],
        weights: &[u32],
    ) -> u64 {
        let words: &mut [_; RESULT_WORDS] =
            self.results.as_flattened_mut().first_chunk_mut().unwrap();
        let mut sum = 0;
        while queued > 0 {
            let mut requeued = 0;
            for at in 0..queued {
                let word = usize::from(self.queue[at]) % RESULT_WORDS;
                let hits = words[word];
                let placement = word % WORDS * 64 + hits.trailing_zeros() as usize % 64;
                let row = cell_of(codes[word / WORDS]);
                sum += u64::from(weights[columns[placement] as usize + row * STRIP]);
                words[word] = hits & hits.wrapping_sub(1);
                self.queue[requeued] = word as u16;
                requeued += usize::from(words[word] != 0);
            }
            queued = requeued;
        }
        sum
    }
}
