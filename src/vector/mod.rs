//! Picks the instruction set that vector code runs on.

pub(crate) mod ops;

use std::{fmt, str::FromStr};

use fearless_simd::Level;

use crate::{Error, Result};

/// A set of vector instructions that this processor has. Results never depend on it.
#[derive(Clone, Copy, Debug)]
pub struct InstructionSet {
    name: &'static str,
    pub(crate) level: Level,
}

impl InstructionSet {
    /// Every set that runs here, fastest first: `avx512`, `avx2` or `neon`, then `portable`.
    pub fn available() -> impl Iterator<Item = InstructionSet> {
        let levels = [
            #[cfg(target_arch = "x86_64")]
            ("avx512", Level::new().as_avx512().map(Level::Avx512)),
            #[cfg(target_arch = "x86_64")]
            ("avx2", Level::new().as_avx2().map(Level::Avx2)),
            #[cfg(target_arch = "aarch64")]
            ("neon", Level::new().as_neon().map(Level::Neon)),
            ("portable", Some(Level::fallback())),
        ];
        levels.into_iter().filter_map(|(name, level)| Some(InstructionSet { name, level: level? }))
    }
}

/// The fastest set.
impl Default for InstructionSet {
    fn default() -> InstructionSet {
        InstructionSet::available().next().expect("the portable set runs anywhere")
    }
}

impl FromStr for InstructionSet {
    type Err = Error;

    fn from_str(name: &str) -> Result<InstructionSet> {
        InstructionSet::available().find(|set| set.name == name).ok_or_else(|| {
            let names: Vec<_> = InstructionSet::available().map(|set| set.name).collect();
            Error::Invalid(format!("this processor runs {}, not {name}", names.join(", ")))
        })
    }
}

impl fmt::Display for InstructionSet {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(self.name)
    }
}

/// Compiles `$body` once for each instruction set, and runs the copy for `$set`.
///
/// Only what is inlined into `$body` gets the instructions, so vector code is `#[inline(always)]`.
/// `fearless_simd::dispatch!` would also build two SSE copies, which few jobs gain from.
macro_rules! vectorized {
    ($set:expr, $simd:ident => $body:expr) => {
        $crate::vector::vectorized!($set, else fearless_simd::Fallback::new(), $simd => $body)
    };
    ($set:expr, else $portable:expr, $simd:ident => $body:expr) => {{
        use fearless_simd::Level;
        macro_rules! on {
            ($token:expr) => {{
                let $simd = $token;
                fearless_simd::Simd::vectorize(
                    $simd,
                    #[inline(always)]
                    || $body,
                )
            }};
        }
        match $set.level {
            #[cfg(target_arch = "x86_64")]
            Level::Avx512(token) => on!(token),
            #[cfg(target_arch = "x86_64")]
            Level::Avx2(token) => on!(token),
            #[cfg(target_arch = "aarch64")]
            Level::Neon(token) => on!(token),
            _ => on!($portable),
        }
    }};
}
pub(crate) use vectorized;

/// As [`vectorized!`], but on x86-64 the portable copy uses SSE2, which all those processors have.
/// That makes the joins three times as fast, and the searches slower.
macro_rules! vectorized_with_sse2 {
    ($set:expr, $simd:ident => $body:expr) => {
        $crate::vector::vectorized!($set, else $crate::vector::baseline(), $simd => $body)
    };
}
pub(crate) use vectorized_with_sse2;

#[cfg(target_arch = "x86_64")]
pub(crate) fn baseline() -> fearless_simd::Sse2 {
    Level::baseline().as_sse2().expect("x86-64 includes SSE2")
}

#[cfg(not(target_arch = "x86_64"))]
pub(crate) fn baseline() -> fearless_simd::Fallback {
    fearless_simd::Fallback::new()
}
