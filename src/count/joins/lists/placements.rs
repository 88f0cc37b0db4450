//! Arrays of placements, made to be read and filtered a vector at a time.

use fearless_simd::prelude::*;

use crate::InstructionSet;
use crate::vector::{ops::can_shuffle, vectorized};

/// Placements, as parallel arrays. These may run on past `len`, to take whole vectors.
#[derive(Default)]
pub struct Placements {
    diagonals: Vec<u64>,
    codes: Vec<u64>,
    len: usize,
}

/// Some borrowed placements.
#[derive(Clone, Copy)]
pub struct View<'a> {
    /// The diagonals of each placement, and [`SLACK`] more words to load whole vectors from.
    diagonals: &'a [u64],
    codes: &'a [u64],
    len: usize,
}

/// The words in the widest vector.
const SLACK: usize = 8;

impl<'a> View<'a> {
    pub fn len(self) -> usize {
        self.len
    }

    pub fn diagonals(self) -> &'a [u64] {
        &self.diagonals[..self.len]
    }

    pub fn codes(self) -> &'a [u64] {
        &self.codes[..self.len]
    }

    pub fn first(self, len: usize) -> View<'a> {
        View { len: len.min(self.len), ..self }
    }

    /// The placements in portions of at most `size` placements.
    pub fn portions(self, size: usize) -> impl Iterator<Item = View<'a>> {
        (0..self.len).step_by(size).map(move |at| View {
            diagonals: &self.diagonals[at..],
            codes: &self.codes[at..],
            len: size.min(self.len - at),
        })
    }

    /// The diagonals and codes from `at` on. Lanes past the end use every diagonal.
    #[inline(always)]
    pub fn vectors<S: Simd>(self, simd: S, at: usize) -> (S::u64s, S::u64s) {
        let lanes = at..at + S::u64s::LEN;
        let mut diagonals = S::u64s::from_slice(simd, &self.diagonals[lanes.clone()]);
        if lanes.end > self.len {
            let is_real =
                S::u64s::from_fn(simd, |lane| lane as u64).simd_lt((self.len - at) as u64);
            diagonals = is_real.select(diagonals, S::u64s::splat(simd, u64::MAX));
        }
        (diagonals, S::u64s::from_slice(simd, &self.codes[lanes]))
    }
}

impl Placements {
    pub fn with_capacity(count: usize) -> Placements {
        let words = || Vec::with_capacity(count + SLACK);
        Placements { diagonals: words(), codes: words(), len: 0 }
    }

    pub fn view(&self) -> View<'_> {
        View { diagonals: &self.diagonals, codes: &self.codes, len: self.len }
    }

    /// Becomes the placements of `from` that use none of the `taken` diagonals, in the same order.
    pub fn filter(&mut self, set: InstructionSet, from: View, taken: u64) {
        vectorized!(set, simd => self.filter_with(simd, from, taken));
    }

    #[inline(always)]
    fn filter_with<S: Simd>(&mut self, simd: S, from: View, taken: u64) {
        let mut out = self.rewrite(from.len);
        for at in (0..from.len).step_by(S::u64s::LEN) {
            let (diagonals, codes) = from.vectors(simd, at);
            out.append_where((diagonals & taken).simd_eq(0), diagonals, codes);
        }
    }

    /// Starts over, with room for `most` placements.
    #[inline(always)]
    pub fn rewrite(&mut self, most: usize) -> Appender<'_> {
        let room = most + SLACK;
        if self.codes.len() < room {
            (self.diagonals, self.codes) = (vec![0; room + room / 2], vec![0; room + room / 2]);
        }
        let (diagonals, codes) = (&mut self.diagonals[..room], &mut self.codes[..room]);
        Appender { diagonals, codes, len: 0, final_len: &mut self.len }
    }

    /// Adds `count` blank placements, and gives the diagonals and codes of all.
    pub fn grow(&mut self, count: usize) -> (&mut [u64], &mut [u64]) {
        self.len += count;
        self.diagonals.resize(self.len + SLACK, 0);
        self.codes.resize(self.len + SLACK, 0);
        (&mut self.diagonals, &mut self.codes)
    }
}

/// Writes placements one after another.
pub struct Appender<'a> {
    diagonals: &'a mut [u64],
    codes: &'a mut [u64],
    /// A copy that can stay in a register.
    len: usize,
    final_len: &'a mut usize,
}

impl Drop for Appender<'_> {
    #[inline(always)]
    fn drop(&mut self) {
        *self.final_len = self.len;
    }
}

impl Appender<'_> {
    pub fn append(&mut self, diagonals: u64, code: u64) {
        (self.diagonals[self.len], self.codes[self.len]) = (diagonals, code);
        self.len += 1;
    }

    #[inline(always)]
    pub fn append_where<S: Simd, V: SimdInt<S, Element = u64>>(
        &mut self,
        keep: V::Mask,
        diagonals: V,
        codes: V,
    ) {
        if !can_shuffle(diagonals.token()) {
            for lane in 0..V::LEN {
                (self.diagonals[self.len], self.codes[self.len]) = (diagonals[lane], codes[lane]);
                self.len += usize::from(keep.test(lane));
            }
            return;
        }
        let next = self.len..self.len + V::LEN;
        diagonals.compress(keep).store_slice(&mut self.diagonals[next.clone()]);
        codes.compress(keep).store_slice(&mut self.codes[next]);
        self.len += keep.to_bitmask().count_ones() as usize;
    }
}
