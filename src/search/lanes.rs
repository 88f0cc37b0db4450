//! How the bottom of the search handles many moves at once, at each width of vector.
//!
//! The [kernel](super::level) needs three things that instruction sets do very differently: to line
//! boards up with their moves, to look a column up in a table, and to pack the survivors together.

use fearless_simd::{Fallback, mask16x32, prelude::*, u8x32, u8x64, u16x8, u16x16, u16x32};

use super::level::{LINES, Plane, Spared, unpack};

/// For each byte, the positions of its set bits.
static POSITIONS: [[u16; 8]; 256] = {
    let (mut table, mut byte) = ([[0; 8]; 256], 0);
    while byte < 256 {
        let (mut rest, mut index) = (byte as u8, 0);
        while rest != 0 {
            table[byte][index] = rest.trailing_zeros() as u16;
            (rest, index) = (rest & (rest - 1), index + 1);
        }
        byte += 1;
    }
    table
};

/// For each byte, how many bits it has. Neither ARM nor every x86 counts them in one instruction.
static BITS_IN: [u8; 256] = {
    let (mut table, mut byte) = ([0; 256], 0);
    while byte < 256 {
        table[byte] = byte.count_ones() as u8;
        byte += 1;
    }
    table
};

/// A vector of 16-bit numbers, one for each of [`Lanes::LEN`] moves that follow each other.
pub(super) trait Lanes: Copy {
    const LEN: usize;
    type Numbers: Copy;
    /// What [`Lanes::child`] and [`Lanes::store`] need, worked out once for all the rows.
    type Moves;
    type Survivors;

    fn load(self, numbers: &[u16]) -> Self::Numbers;

    fn decode(self, moves: &[u16]) -> Self::Moves;

    /// The open columns of one row after each move.
    fn child(self, moves: &Self::Moves, open: &Plane, spared: &Spared) -> Self::Numbers;

    /// The boards on which each row has an open square, and each unused column too, and how many
    /// they are.
    fn survivors(self, rows: &[Self::Numbers]) -> (Self::Survivors, usize);

    /// Stores the survivors' numbers side by side. It may overwrite up to a whole vector.
    fn store(self, survivors: &Self::Survivors, numbers: Self::Numbers, out: &mut [u16]);

    /// Lists the position of each bit of `open`, read as one long string of bits, and tells how
    /// many they are. It may overwrite up to a whole vector after them.
    fn list_bits(self, open: &[[u16; 2]], out: &mut [u16]) -> usize;
}

/// One move at a time. It is much faster than a vector whose shuffles are imitated.
#[derive(Clone, Copy)]
pub(super) struct Single;

impl Lanes for Single {
    const LEN: usize = 1;
    type Numbers = u16;
    type Moves = (usize, usize);
    type Survivors = ();

    #[inline(always)]
    fn load(self, numbers: &[u16]) -> u16 {
        numbers[0]
    }

    #[inline(always)]
    fn decode(self, moves: &[u16]) -> (usize, usize) {
        unpack(moves[0])
    }

    #[inline(always)]
    fn child(self, &(board, col): &(usize, usize), open: &Plane, spared: &Spared) -> u16 {
        open[board] & spared[col]
    }

    #[inline(always)]
    fn survivors(self, rows: &[u16]) -> ((), usize) {
        // Only 0 borrows from the upper half.
        let borrows = rows.iter().fold(0, |all, &open| all | u32::from(open).wrapping_sub(1));
        let columns = rows.iter().fold(0, |all, &open| all | open).to_le_bytes();
        let columns = bits_in(columns[0]) + bits_in(columns[1]);
        ((), usize::from(columns | (borrows >> 16) as usize == rows.len()))
    }

    #[inline(always)]
    fn store(self, _: &(), number: u16, out: &mut [u16]) {
        out[0] = number;
    }

    #[inline(always)]
    fn list_bits(self, open: &[[u16; 2]], out: &mut [u16]) -> usize {
        list_by_table(Fallback::new(), open, out)
    }
}

/// Two blocks of eight moves, for AVX2 and NEON, whose shuffles are fast only within 128 bits.
#[derive(Clone, Copy)]
pub(super) struct Blocks<S>(pub S);

pub(super) struct BlockMoves<S: Simd> {
    /// The first board of each block, and where each move's board is from there on.
    firsts: [usize; 2],
    boards: u8x32<S>,
    cols: u8x32<S>,
}

impl<S: Simd> Blocks<S> {
    #[inline(always)]
    fn join(self, low: &[u16], high: &[u16]) -> u16x16<S> {
        u16x8::from_slice(self.0, &low[..8]).combine(u16x8::from_slice(self.0, &high[..8]))
    }
}

impl<S: Simd> Lanes for Blocks<S> {
    const LEN: usize = 16;
    type Numbers = u16x16<S>;
    type Moves = BlockMoves<S>;
    /// The shuffle that packs each block, and how many survive in the first.
    type Survivors = (u8x32<S>, usize);

    #[inline(always)]
    fn load(self, numbers: &[u16]) -> u16x16<S> {
        u16x16::from_slice(self.0, &numbers[..16])
    }

    #[inline(always)]
    fn decode(self, moves: &[u16]) -> BlockMoves<S> {
        let boards = self.load(moves) >> LINES.ilog2();
        let firsts = boards.swizzle_dyn_within_blocks(byte_indices(u16x16::splat(self.0, 0)));
        BlockMoves {
            firsts: [unpack(moves[0]).0, unpack(moves[8]).0],
            boards: byte_indices(boards - firsts),
            cols: byte_indices(self.load(moves) & (LINES as u16 - 1)),
        }
    }

    #[inline(always)]
    fn child(self, moves: &BlockMoves<S>, open: &Plane, spared: &Spared) -> u16x16<S> {
        let near = self.join(&open[moves.firsts[0]..], &open[moves.firsts[1]..]);
        near.swizzle_dyn_within_blocks(moves.boards) & self.load(spared).swizzle_dyn(moves.cols)
    }

    #[inline(always)]
    fn survivors(self, rows: &[u16x16<S>]) -> (Self::Survivors, usize) {
        let [low, high, ..] = alive(rows).to_bitmask().to_le_bytes();
        let positions = self.join(&POSITIONS[usize::from(low)], &POSITIONS[usize::from(high)]);
        ((byte_indices(positions), bits_in(low)), bits_in(low) + bits_in(high))
    }

    #[inline(always)]
    fn store(self, &(packing, in_low): &Self::Survivors, numbers: u16x16<S>, out: &mut [u16]) {
        let (low, high) = numbers.swizzle_dyn_within_blocks(packing).split();
        let out = &mut out[..16];
        low.store_slice(&mut out[..8]);
        high.store_slice(&mut out[in_low.min(8)..][..8]);
    }

    #[inline(always)]
    fn list_bits(self, open: &[[u16; 2]], out: &mut [u16]) -> usize {
        list_by_table(self.0, open, out)
    }
}

/// Thirty-two moves, for AVX-512, which shuffles and packs whole vectors.
#[derive(Clone, Copy)]
pub(super) struct Whole<S>(pub S);

impl<S: Simd> Lanes for Whole<S> {
    const LEN: usize = 32;
    type Numbers = u16x32<S>;
    /// The first board, where each move's board is from there on, and each move's column.
    type Moves = (usize, u8x64<S>, u8x64<S>);
    type Survivors = mask16x32<S>;

    #[inline(always)]
    fn load(self, numbers: &[u16]) -> u16x32<S> {
        u16x32::from_slice(self.0, &numbers[..32])
    }

    #[inline(always)]
    fn decode(self, moves: &[u16]) -> Self::Moves {
        let (first, moves) = (unpack(moves[0]).0, self.load(moves));
        let boards = (moves >> LINES.ilog2()) - first as u16;
        (first, byte_indices(boards), byte_indices(moves & (LINES as u16 - 1)))
    }

    #[inline(always)]
    fn child(
        self,
        &(first, boards, cols): &Self::Moves,
        open: &Plane,
        spared: &Spared,
    ) -> u16x32<S> {
        self.load(&open[first..]).swizzle_dyn(boards) & self.load(spared).swizzle_dyn(cols)
    }

    #[inline(always)]
    fn survivors(self, rows: &[u16x32<S>]) -> (mask16x32<S>, usize) {
        let alive = alive(rows);
        (alive, alive.to_bitmask().count_ones() as usize)
    }

    #[inline(always)]
    fn store(self, &alive: &mask16x32<S>, numbers: u16x32<S>, out: &mut [u16]) {
        // On AMD's AVX-512, the form that zeroes the other lanes waits for the previous result.
        numbers.compress_merge(alive, numbers).store_slice(&mut out[..32]);
    }

    #[inline(always)]
    fn list_bits(self, open: &[[u16; 2]], out: &mut [u16]) -> usize {
        let (mut positions, mut end) = (u16x32::from_fn(self.0, |lane| lane as u16), 0);
        for &[even, odd] in open {
            let bits = u64::from(even) | u64::from(odd) << LINES;
            self.store(&mask16x32::from_bitmask(self.0, bits), positions, &mut out[end..]);
            (positions, end) = (positions + 32, end + bits.count_ones() as usize);
        }
        end
    }
}

#[inline(always)]
fn bits_in(byte: u8) -> usize {
    BITS_IN[usize::from(byte)].into()
}

/// The rule of [`Lanes::survivors`], for any vector.
#[inline(always)]
fn alive<S: Simd, V: SimdInt<S, Element = u16>>(rows: &[V]) -> V::Mask {
    let (mut least, mut columns) = (rows[0], rows[0]);
    for &open in &rows[1..] {
        (least, columns) = (least.min(open), columns | open);
    }
    least.simd_ne(0) & columns.count_ones().simd_eq(rows.len() as u16)
}

/// Shuffles work on bytes. These are the two bytes of each lane that `lanes` names.
#[inline(always)]
fn byte_indices<S: Simd, V: SimdInt<S, Element = u16>>(lanes: V) -> V::Bytes {
    (lanes * 0x0202 + u16::from_ne_bytes([0, 1])).to_bytes()
}

/// [`Lanes::list_bits`], a byte at a time.
#[inline(always)]
fn list_by_table<S: Simd>(simd: S, open: &[[u16; 2]], out: &mut [u16]) -> usize {
    let (mut first, mut end) = (u16x8::splat(simd, 0), 0u32);
    for pair in open {
        let (room, mut filled) = (&mut out[end as usize..end as usize + 40], 0);
        for &byte in pair.map(u16::to_le_bytes).as_flattened() {
            let positions = u16x8::from_slice(simd, &POSITIONS[usize::from(byte)]) + first;
            positions.store_slice(&mut room[filled % 32..][..8]);
            (first, filled) = (first + 8, filled + bits_in(byte));
        }
        end += filled as u32;
    }
    end as usize
}
