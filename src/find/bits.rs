//! A set of small numbers that can be read 64 at a time from any offset.

pub struct Bits {
    words: Vec<u64>,
    len: usize,
}

impl Bits {
    /// The empty set of numbers below `len`.
    pub fn new(len: usize) -> Bits {
        Bits { words: vec![0; len / 64 + 2], len }
    }

    #[inline]
    pub fn contains(&self, number: usize) -> bool {
        self.words[number / 64] >> (number % 64) & 1 != 0
    }

    #[inline]
    pub fn toggle(&mut self, number: usize) {
        self.words[number / 64] ^= 1 << (number % 64);
    }

    /// Bit `i` says whether the set has `start + i`.
    #[inline]
    pub fn window(&self, start: usize) -> u64 {
        let pair = &self.words[start / 64..][..2];
        ((u128::from(pair[1]) << 64 | u128::from(pair[0])) >> (start % 64)) as u64
    }

    /// The numbers that the set lacks, in order.
    pub fn missing(&self) -> Vec<u32> {
        let mut missing = Vec::new();
        for (index, word) in self.words.iter().enumerate() {
            missing.extend(ones(!word).map(|bit| 64 * index as u32 + bit));
        }
        missing.truncate(missing.partition_point(|&number| (number as usize) < self.len));
        missing
    }
}

/// The positions of the set bits, from the lowest.
#[inline(always)]
pub fn ones(word: impl Into<u64>) -> impl Iterator<Item = u32> + Clone {
    let mut word = word.into();
    std::iter::from_fn(move || {
        let bit = (word != 0).then(|| word.trailing_zeros())?;
        word &= word - 1;
        Some(bit)
    })
}
