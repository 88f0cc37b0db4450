//! The few operations that `fearless_simd` lacks or does slowly, each with a plain form for any
//! processor and a shorter one for x86.

use fearless_simd::{prelude::*, u32x8};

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
pub fn compress_pair<S: Simd>(_simd: S, [a, b]: [S::u32s; 2], keep: S::mask32s) -> [S::u32s; 2] {
    #[cfg(target_arch = "x86_64")]
    if let fearless_simd::Level::Avx2(avx2) = _simd.level() {
        let [a, b] = x86::compress_pair(avx2, a.as_slice(), b.as_slice(), keep.to_bitmask() as u8);
        return [S::u32s::from_slice(_simd, &a), S::u32s::from_slice(_simd, &b)];
    }
    [a.compress(keep), b.compress(keep)]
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

    /// For each mask of eight lanes, the lanes that it picks.
    #[repr(align(32))]
    struct Orders([[u32; 8]; 256]);

    static ORDERS: Orders = {
        let (mut orders, mut mask) = ([[0; 8]; 256], 0);
        while mask < orders.len() {
            let (mut rest, mut at) = (mask, 0);
            while rest != 0 {
                orders[mask][at] = rest.trailing_zeros();
                (rest, at) = (rest & (rest - 1), at + 1);
            }
            mask += 1;
        }
        Orders(orders)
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
