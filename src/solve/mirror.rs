//! The second half of an empty board's list is the mirror image of the first, backwards.
//!
//! So the first half is kept, and only that is searched for. A board is a number with a hexadecimal
//! digit for each row but the last, whose column is the one left over. Boards that follow each
//! other start alike, so their difference takes only some four bytes.

use std::ops::RangeInclusive;

/// Smaller boards are listed in no time. Half of n = 16 takes 32 MiB, and the next would take 200.
pub(super) const SIZES: RangeInclusive<usize> = 11..=16;

/// The lowest bits of a difference tell how many more bytes it has.
const LENGTH_BITS: u32 = 3;

/// Boards in ascending order.
pub(super) struct Packed {
    boards: usize,
    bytes: Box<[u8]>,
}

impl Packed {
    /// Keeps those of the boards in `columns` whose top queen is left of the middle.
    pub fn left_half(columns: &[u16], n: usize) -> Option<Packed> {
        let mut bytes = vec![0; (columns.len() / n + 1) * size_of::<u64>()];
        let (mut boards, mut end, mut previous) = (0, 0, 0);
        for board in columns.chunks_exact(n).take_while(|board| usize::from(board[0]) < n / 2) {
            let number = board[..n - 1].iter().fold(0, |number, &col| number << 4 | u64::from(col));
            let difference = (number - previous) << LENGTH_BITS;
            let more = (difference | 1).ilog2() / 8;
            bytes[end..][..8].copy_from_slice(&(difference | u64::from(more)).to_le_bytes());
            (boards, end, previous) = (boards + 1, end + 1 + more as usize, number);
        }
        // The last difference is read as a whole word too.
        (boards > 0).then(|| Packed { boards, bytes: bytes[..end + 7].into() })
    }

    /// Replaces `columns` with the mirror images, in ascending order, and tells how many they are.
    pub fn unpack_mirrored(&self, n: usize, columns: &mut Vec<u16>) -> usize {
        columns.resize(self.boards * n, 0);
        let (last, mut start, mut number) = (n as u16 - 1, 0, 0);
        for board in columns.rchunks_exact_mut(n) {
            let word =
                u64::from_le_bytes(*self.bytes[start..].first_chunk().expect("it is padded"));
            let more = word as usize % (1 << LENGTH_BITS);
            number += (word & u64::MAX >> (56 - 8 * more)) >> LENGTH_BITS;
            start += 1 + more;

            let (mut digits, mut left_over) = (number, last * (last + 1) / 2);
            for col in board[..n - 1].iter_mut().rev() {
                *col = last - (digits & 15) as u16;
                (digits, left_over) = (digits >> 4, left_over - *col);
            }
            board[n - 1] = left_over;
        }
        self.boards
    }
}
