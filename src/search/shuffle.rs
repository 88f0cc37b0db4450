//! The ways in which the search moves 16-bit numbers between lanes.
//!
//! The portable set imitates shuffles a byte at a time, so there they are plain indexing instead.

use fearless_simd::{mask16x8, prelude::*, u16x8};

#[inline(always)]
pub(super) fn load<S: Simd>(simd: S, numbers: &[u16]) -> S::u16s {
    S::u16s::from_slice(simd, &numbers[..S::u16s::LEN])
}

/// `table[index]` in each lane. The indices are below `len`, which is at most two vectors.
#[inline(always)]
pub(super) fn look_up<S: Simd>(simd: S, table: &[u16], len: usize, indices: S::u16s) -> S::u16s {
    let bytes = (indices * 0x0202 + u16::from_ne_bytes([0, 1])).to_bytes();
    if simd.level().is_fallback() {
        let table = &table[..len];
        S::u16s::from_fn(simd, |lane| table[usize::from(indices[lane]) % len])
    } else if len <= S::u16s::LEN {
        load(simd, table).swizzle_dyn(bytes)
    } else {
        load(simd, table).concat_swizzle_dyn(load(simd, &table[S::u16s::LEN..]), bytes)
    }
}

/// Stores the chosen lanes side by side. What follows them, up to a whole vector, is overwritten.
#[inline(always)]
pub(super) fn store_chosen<S: Simd>(simd: S, values: S::u16s, chosen: S::mask16s, out: &mut [u16]) {
    let out = &mut out[..S::u16s::LEN];
    if simd.level().is_fallback() {
        let (chosen, mut end) = (chosen.to_vector(), 0);
        for lane in 0..S::u16s::LEN {
            out[end % S::u16s::LEN] = values[lane];
            end += (chosen[lane] & 1) as usize;
        }
    } else if S::u16s::LEN == 32 {
        // On AMD's AVX-512, the form that zeroes the other lanes waits for the previous result.
        values.compress_merge(chosen, values).store_slice(out);
    } else {
        // Narrower sets compress 128 bits at a time, and two stores are cheaper than joining them.
        let (chosen, mut end) = (chosen.to_bitmask().to_le_bytes(), 0);
        for (part, chosen) in values.as_slice().chunks_exact(8).zip(chosen) {
            let mask = mask16x8::from_bitmask(simd, chosen.into());
            u16x8::from_slice(simd, part).compress(mask).store_slice(&mut out[end..][..8]);
            end += chosen.count_ones() as usize;
        }
    }
}
