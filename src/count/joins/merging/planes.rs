//! Bit-slices partials: for each diagonal, a plane with a bit for each partial that leaves it free.
//!
//! A word of a plane has eight lanes, and each lane takes one chunk of a list. The chunk's bits lie
//! in the low nibbles, where a byte shuffle can count them:
//!
//! ```text
//! lane 0                                     lane 1      ...
//! [....xxxx ....xxxx ....xxxx ....xxxx]      [....xxxx   ...
//! ```

use fearless_simd::{prelude::*, u32x4, u32x8};

use super::columns::MAX_LINES;
use super::level::Halves;
use crate::vector::ops::{interleave_halves, transpose_bytes};

pub const LANES: usize = 8;

/// The bits of a lane that [`Planes::slice`] fills.
pub const LOW_NIBBLES: u32 = 0x0f0f_0f0f;

#[derive(Clone, Copy, Default)]
#[repr(align(32))]
pub struct Word([u32; LANES]);

impl Word {
    #[inline(always)]
    pub fn load<S: Simd>(&self, simd: S) -> u32x8<S> {
        u32x8::load_array_ref(simd, &self.0)
    }

    #[inline(always)]
    pub fn store<S: Simd>(&mut self, lanes: u32x8<S>) {
        lanes.store_array(&mut self.0);
    }
}

/// The planes of the rising diagonals, or of the falling ones, a word each.
/// There are more than 32, so that any row's can be taken as one array.
pub struct Planes([Word; 32 + MAX_LINES]);

impl Planes {
    pub fn new() -> Planes {
        Planes([Word::default(); _])
    }

    /// Fills the planes from one of the `halves` for each lane. It leaves junk in the high nibbles.
    #[inline(always)]
    pub fn slice<S: Simd>(&mut self, simd: S, halves: &[Halves], chunks: &[u32; LANES]) {
        // Four partials trade bits, until each nibble has one diagonal of all four.
        let mut by_bit = [[u32x8::splat(simd, 0); 4]; 4];
        for lane in 0..4 {
            let (left, right) =
                (&halves[chunks[lane] as usize], &halves[chunks[lane + 4] as usize]);
            let mut quads = [u32x8::splat(simd, 0); 4];
            for (at, quad) in quads.iter_mut().enumerate() {
                let low = u32x4::from_slice(simd, &left[4 * at..][..4]);
                *quad = low.combine(u32x4::from_slice(simd, &right[4 * at..][..4]));
            }
            for (first, distance) in [(0, 2), (1, 2), (0, 1), (2, 1)] {
                let low_bits = if distance == 2 { 0x3333_3333 } else { 0x5555_5555 };
                let changes =
                    ((quads[first] >> distance) ^ quads[first + distance as usize]) & low_bits;
                quads[first] ^= changes << distance;
                quads[first + distance as usize] ^= changes;
            }
            for (bit, quad) in quads.into_iter().enumerate() {
                by_bit[bit][lane] = transpose_bytes(quad);
            }
        }
        let planes = &mut self.0;
        for (bit, by_lane) in by_bit.into_iter().enumerate() {
            for (byte, two_planes) in transpose_halves(by_lane).into_iter().enumerate() {
                planes[8 * byte + bit].store(two_planes);
                planes[8 * byte + 4 + bit].store(two_planes >> 4);
            }
        }
    }

    /// The planes of this diagonal and the next ones.
    #[inline(always)]
    pub fn from(&self, diagonal: usize) -> &[Word; MAX_LINES] {
        self.0[diagonal % 32..].first_chunk().unwrap()
    }
}

/// Transposes the two 4×4 squares that the halves of four vectors make.
#[inline(always)]
pub fn transpose_halves<S: Simd>(mut rows: [u32x8<S>; 4]) -> [u32x8<S>; 4] {
    for _ in 0..2 {
        let unshuffled = rows;
        for row in 0..2 {
            (rows[2 * row], rows[2 * row + 1]) =
                interleave_halves(unshuffled[row], unshuffled[row + 2]);
        }
    }
    rows
}
