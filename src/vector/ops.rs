//! The few operations that `fearless_simd` lacks or does slowly, each with a plain form for any
//! processor and a shorter one for x86.

use fearless_simd::{prelude::*, u8x16, u8x32, u16x8, u32x8, u64x2};

/// For each byte, the places of its bits.
#[repr(align(32))]
struct Places<T>([[T; 8]; 256]);

static PLACES: Places<u16> = {
    let (mut places, mut byte) = ([[0; 8]; 256], 0);
    while byte < places.len() {
        let (mut rest, mut at) = (byte, 0);
        while rest != 0 {
            places[byte][at] = rest.trailing_zeros() as u16;
            (rest, at) = (rest & (rest - 1), at + 1);
        }
        byte += 1;
    }
    Places(places)
};

/// Writes the places of the bits of `bytes` to `places`, and then up to a vector of junk.
/// Gives their number. The bytes are a multiple of four.
#[inline(always)]
pub fn list_bits<S: Simd>(simd: S, bytes: &[u8], places: &mut [u16]) -> usize {
    let mut count = 0;
    if S::u16s::LEN == 32 {
        // Only AVX-512 compresses narrow lanes faster than a table can.
        let mut next = S::u16s::from_fn(simd, |lane| lane as u16);
        for &four in bytes.as_chunks().0 {
            let bits = u32::from_le_bytes(four);
            let mask = SimdMask::from_bitmask(simd, bits.into());
            next.compress(mask).store_slice(&mut places[count..count + 32]);
            (count, next) = (count + bits.count_ones() as usize, next + 32);
        }
    } else {
        let mut first = u16x8::splat(simd, 0);
        for &byte in bytes {
            let next = first + u16x8::load_array_ref(simd, &PLACES.0[usize::from(byte)]);
            next.store_slice(&mut places[count..count + 8]);
            (count, first) = (count + byte.count_ones() as usize, first + 8);
        }
    }
    count
}

/// Asks for the value at `address`, which need not be valid, to be brought into the cache.
#[inline(always)]
pub fn prefetch<T>(_address: *const T) {
    #[cfg(target_arch = "x86_64")]
    for line in (0..size_of::<T>()).step_by(64) {
        use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
        // SAFETY: a prefetch never faults, and every x86-64 processor has it.
        unsafe { _mm_prefetch::<_MM_HINT_T0>(_address.wrapping_byte_add(line).cast()) };
    }
}

/// Moves the lanes that `keep` picks to the front of both vectors, and leaves junk behind them.
///
/// `compress` also clears the lanes behind, which takes AVX2 twice the instructions.
#[inline(always)]
pub fn compress_pair<S: Simd>(simd: S, [a, b]: [S::u32s; 2], keep: S::mask32s) -> [S::u32s; 2] {
    #[cfg(target_arch = "x86_64")]
    if let fearless_simd::Level::Avx2(avx2) = simd.level() {
        let [a, b] = x86::compress_pair(avx2, a.as_slice(), b.as_slice(), keep.to_bitmask() as u8);
        return [S::u32s::from_slice(simd, &a), S::u32s::from_slice(simd, &b)];
    }
    if can_shuffle(simd) {
        return [a.compress(keep), b.compress(keep)];
    }
    let places = &PLACES.0[keep.to_bitmask() as u8 as usize];
    let from = |lane: usize| usize::from(places[lane]) % S::u32s::LEN;
    [S::u32s::from_fn(simd, |lane| a[from(lane)]), S::u32s::from_fn(simd, |lane| b[from(lane)])]
}

/// Whether the set has a byte shuffle. Without one, `fearless_simd` moves each byte by itself.
#[inline(always)]
pub fn can_shuffle<S: Simd>(simd: S) -> bool {
    #[cfg(target_arch = "x86_64")]
    return simd.level().as_avx2().is_some();
    #[cfg(not(target_arch = "x86_64"))]
    !simd.level().is_fallback()
}

/// Transposes the 4×4 bytes of each half of a vector.
#[inline(always)]
pub fn transpose_bytes<S: Simd>(lanes: u32x8<S>) -> u32x8<S> {
    if can_shuffle(lanes.simd) {
        return lanes.swizzle_dyn_within_blocks(u8x32::from_fn(lanes.simd, |at| {
            (at % 4 * 4 + at / 4 % 4) as u8
        }));
    }
    let mut halves: [u8x16<S>; 2] = lanes.to_bytes().split().into();
    for half in &mut halves {
        for _ in 0..2 {
            let eights: u64x2<S> = half.bitcast();
            *half = half.zip_low(eights.zip_high(eights).to_bytes());
        }
    }
    halves[0].combine(halves[1]).bitcast()
}

/// Interleaves the low halves of two vectors, and apart from that their high halves.
#[inline(always)]
pub fn interleave_halves<S: Simd>(a: u32x8<S>, b: u32x8<S>) -> (u32x8<S>, u32x8<S>) {
    #[cfg(target_arch = "x86_64")]
    if let Some(avx2) = a.simd.level().as_avx2() {
        let [first, second] = x86::interleave_halves(avx2, a.to_array(), b.to_array());
        return (u32x8::load_array(a.simd, first), u32x8::load_array(a.simd, second));
    }
    let (a, b) = (a.split(), b.split());
    let (low, high) = (a.0.interleave(b.0), a.1.interleave(b.1));
    (low.0.combine(high.0), low.1.combine(high.1))
}

#[cfg(target_arch = "x86_64")]
mod x86 {
    use std::arch::x86_64::*;

    use fearless_simd::{Avx2, kernel, prelude::*, u32x8};

    use super::{PLACES, Places};

    /// [`PLACES`] in the form that a permutation takes.
    static ORDERS: Places<u32> = {
        let (mut orders, mut at) = (Places([[0; 8]; 256]), 0);
        while at < 8 * 256 {
            (orders.0[at / 8][at % 8], at) = (PLACES.0[at / 8][at % 8] as u32, at + 1);
        }
        orders
    };

    #[inline(always)]
    fn load(avx2: Avx2, lanes: &[u32]) -> __m256i {
        u32x8::from_slice(avx2, lanes).into()
    }

    #[inline(always)]
    fn store(avx2: Avx2, lanes: __m256i) -> [u32; 8] {
        u32x8::simd_from(avx2, lanes).to_array()
    }

    kernel!(
        #[inline(always)]
        pub fn compress_pair(avx2: Avx2, a: &[u32], b: &[u32], keep: u8) -> [[u32; 8]; 2] {
            let order = load(avx2, &ORDERS.0[usize::from(keep)]);
            let a = _mm256_permutevar8x32_epi32(load(avx2, a), order);
            [store(avx2, a), store(avx2, _mm256_permutevar8x32_epi32(load(avx2, b), order))]
        }
    );

    kernel!(
        #[inline(always)]
        pub fn interleave_halves(avx2: Avx2, a: [u32; 8], b: [u32; 8]) -> [[u32; 8]; 2] {
            let (a, b) = (load(avx2, &a), load(avx2, &b));
            [store(avx2, _mm256_unpacklo_epi32(a, b)), store(avx2, _mm256_unpackhi_epi32(a, b))]
        }
    );
}
