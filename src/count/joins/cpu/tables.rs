//! Tables that test one streamed placement against a whole block in a few loads.

use aligned_vec::{AVec, avec};
use fearless_simd::{prelude::*, u64x8};

use super::{Bits, WORDS};
use crate::count::joins::lists::list::first_diagonals;
use crate::count::joins::lists::tree::Block;
use crate::count::plan::lines::{Lines, Parity};

/// The most pairs of rows that a class has.
const MAX_PAIRS: usize = 6;
/// The values of a code byte.
const ENTRIES: usize = 256;

/// Where the queens of a stream can stand.
#[derive(Clone, Copy)]
pub struct Squares {
    /// For each row, its [`first_diagonals`].
    first: [[usize; 2]; 2 * MAX_PAIRS],
    rows: usize,
    cols: usize,
}

impl Squares {
    pub fn new(n: usize, rows: Lines, cols: Parity) -> Squares {
        let mut first = [[0; 2]; 2 * MAX_PAIRS];
        for (index, row) in rows.iter().enumerate() {
            first[index] = first_diagonals(n, row, cols);
        }
        Squares { first, rows: rows.len(), cols: Lines::all(n, cols).len() }
    }

    pub fn pairs(&self) -> usize {
        self.rows.div_ceil(2)
    }

    /// The block's placements that leave both diagonals of a square free.
    #[inline(always)]
    fn spared_by<S: Simd>(
        &self,
        simd: S,
        block: &Block<WORDS>,
        row: usize,
        col: usize,
    ) -> u64x8<S> {
        let [sum, difference] = self.first[row];
        u64x8::load_array_ref(simd, &block[(sum + col) % 64])
            & u64x8::load_array_ref(simd, &block[(difference + col) % 64])
    }
}

/// For each pair of rows and each two columns, the block's placements that spare both squares.
pub struct Tables(AVec<Bits>);

/// The tables of one block, for a stream with `PAIRS` pairs of rows.
#[derive(Clone, Copy)]
pub struct Lookup<'a, const PAIRS: usize>([&'a [Bits; ENTRIES]; PAIRS]);

impl Tables {
    pub fn new() -> Tables {
        Tables(avec![[0; WORDS]; MAX_PAIRS * ENTRIES])
    }

    #[inline(always)]
    pub fn fill<S: Simd, const PAIRS: usize>(
        &mut self,
        simd: S,
        block: &Block<WORDS>,
        squares: &Squares,
    ) -> Lookup<'_, PAIRS> {
        let cols = squares.cols;
        // The tables lie back to back, so that they spread evenly over the cache.
        for (pair, table) in self.0.chunks_exact_mut(cols * cols).take(PAIRS).enumerate() {
            let (upper, rest) = table.split_at_mut(cols);
            for (col, entry) in upper.iter_mut().enumerate() {
                squares.spared_by(simd, block, 2 * pair, col).store_array(entry);
            }
            if 2 * pair + 1 == squares.rows {
                break;
            }
            for (col, entries) in (1..).zip(rest.chunks_exact_mut(cols)) {
                let lower = squares.spared_by(simd, block, 2 * pair + 1, col);
                for (entry, upper) in entries.iter_mut().zip(&*upper) {
                    (u64x8::load_array_ref(simd, upper) & lower).store_array(entry);
                }
            }
            let lower = squares.spared_by(simd, block, 2 * pair + 1, 0);
            for entry in upper {
                (u64x8::load_array_ref(simd, entry) & lower).store_array(entry);
            }
        }
        Lookup(std::array::from_fn(|pair| self.0[pair * cols * cols..].first_chunk().unwrap()))
    }
}

impl<const PAIRS: usize> Lookup<'_, PAIRS> {
    /// The placements of the block that are compatible with the streamed one that has this code.
    #[inline(always)]
    pub fn compatible<S: Simd>(self, simd: S, code: u64) -> u64x8<S> {
        let mut compatible = u64x8::splat(simd, u64::MAX);
        for (table, byte) in self.0.into_iter().zip(code.to_le_bytes()) {
            compatible &= u64x8::load_array_ref(simd, &table[usize::from(byte)]);
        }
        compatible
    }
}

/// Runs `$body` with `$lookup` bound to the tables of `$block`, unrolled for the stream's rows.
macro_rules! with_lookup {
    ($tables:expr, $simd:expr, $block:expr, $squares:expr, $lookup:ident => $body:expr) => {
        with_lookup!($tables, $simd, $block, $squares, $lookup => $body; 1 2 3 4 5 6)
    };
    ($tables:expr, $simd:expr, $block:expr, $squares:expr, $lookup:ident => $body:expr; $($pairs:literal)*) => {
        match $squares.pairs() {
            $($pairs => {
                let $lookup = $tables.fill::<_, $pairs>($simd, $block, $squares);
                $body
            })*
            pairs => unreachable!("no term has a class with {pairs} pairs of rows"),
        }
    };
}
pub(super) use with_lookup;
