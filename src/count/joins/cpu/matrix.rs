//! The number of compatible pairs of one colour, for each entry of a patch.

use std::ops::Range;

use aligned_vec::AVec;
use fearless_simd::{prelude::*, u32x16, u64x8};

use crate::count::plan::units::BAND;

/// The columns in a strip, and the side of the squares that are transposed.
pub const STRIP: usize = 16;

/// One row of one strip.
pub type Segment = [u32; STRIP];

/// A matrix has a row for each Re of the band and each sliced cell, and a column for each streamed
/// cell. It is stored strip by strip:
///
/// ```text
/// strip 0: Re 0, cell 0 [16 columns]   Re 0, cell 1 [16 columns]  ...  Re 7, last cell [16 columns]
/// strip 1: Re 0, cell 0 [16 columns]   ...
/// ```
#[derive(Clone, Copy)]
pub struct Shape {
    /// The rows for each Re, a multiple of [`STRIP`].
    rows: usize,
    strips: usize,
}

impl Shape {
    pub fn new(sliced_cells: usize, streamed_cells: usize) -> Shape {
        Shape { rows: sliced_cells.next_multiple_of(STRIP), strips: streamed_cells.div_ceil(STRIP) }
    }

    /// The segments from one strip to the next.
    pub fn stride(self) -> usize {
        BAND * self.rows
    }

    pub fn segments(self) -> usize {
        self.strips * self.stride()
    }

    /// The segment in which a row starts. `re` counts from the first of the band.
    pub fn row(self, re: usize, cell: usize) -> usize {
        re * self.rows + cell
    }

    /// The entry in which a column starts. Each row adds [`STRIP`].
    pub fn column(self, re: usize, cell: usize) -> usize {
        (cell / STRIP * self.stride() + self.row(re, 0)) * STRIP + cell % STRIP
    }
}

pub struct Matrix {
    pub shape: Shape,
    pub segments: AVec<Segment>,
}

impl Matrix {
    pub fn new(shape: Shape) -> Matrix {
        Matrix { shape, segments: AVec::from_iter(0, (0..shape.segments()).map(|_| [0; STRIP])) }
    }

    /// Where the first `rows` rows of one Re lie in one strip.
    #[inline(always)]
    fn span(&self, re: usize, strip: usize, rows: usize) -> Range<usize> {
        let start = strip * self.shape.stride() + self.shape.row(re, 0);
        start..start + rows
    }

    #[inline(always)]
    pub fn strip_mut(&mut self, re: usize, strip: usize, rows: usize) -> &mut [Segment] {
        let span = self.span(re, strip, rows);
        &mut self.segments[span]
    }

    /// Sets the top left corner of each Re's part to zero, in whole squares.
    #[inline(always)]
    pub fn clear(&mut self, res: usize, rows: usize, columns: usize) {
        for strip in 0..columns.div_ceil(STRIP) {
            for re in 0..res {
                self.strip_mut(re, strip, rows.next_multiple_of(STRIP)).fill([0; STRIP]);
            }
        }
    }

    /// The sum of the products of the top left corner of one Re's part with that of `other`,
    /// transposed. The second result has every bit that one of `other`'s entries has.
    #[inline(always)]
    pub fn dot<S: Simd>(
        &self,
        simd: S,
        other: &Matrix,
        re: usize,
        rows: usize,
        columns: usize,
    ) -> (u128, u32) {
        let (mut total, mut bits) = (0, u32x16::splat(simd, 0));
        for strip in 0..columns.div_ceil(STRIP) {
            let mut sums = u64x8::splat(simd, 0);
            let ours = &self.segments[self.span(re, strip, rows.next_multiple_of(STRIP))];
            for (square, ours) in ours.as_chunks::<STRIP>().0.iter().enumerate() {
                let theirs =
                    &other.segments[other.span(re, square, 0).start + strip * STRIP..][..STRIP];
                let theirs = transpose(std::array::from_fn(|row| {
                    u32x16::load_array_ref(simd, &theirs[row])
                }));
                for (ours, theirs) in ours.iter().zip(theirs) {
                    bits |= theirs;
                    let (ours, theirs): (u64x8<S>, u64x8<S>) =
                        (u32x16::load_array_ref(simd, ours).bitcast(), theirs.bitcast());
                    sums += (ours & 0xffff_ffff) * (theirs & 0xffff_ffff)
                        + (ours >> 32) * (theirs >> 32);
                }
            }
            total += u128::from(sums.reduce_sum());
        }
        (total, bits.reduce_max())
    }
}

/// Transposes a square: four perfect shuffles swap the four bits of the row with those of the column.
#[inline(always)]
pub fn transpose<S: Simd>(mut rows: [u32x16<S>; STRIP]) -> [u32x16<S>; STRIP] {
    for _ in 0..STRIP.ilog2() {
        let unshuffled = rows;
        for row in 0..STRIP / 2 {
            (rows[2 * row], rows[2 * row + 1]) =
                unshuffled[row].interleave(unshuffled[row + STRIP / 2]);
        }
    }
    rows
}
