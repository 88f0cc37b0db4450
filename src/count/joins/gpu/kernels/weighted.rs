//! The weighted join, for a colour whose compatible pairs are rare.
//!
//! Each compatible pair, a *hit*, adds its entry of the weighted matrix to the total. A block's
//! pivots let only a few in a hundred streamed placements through, too few to look at each. So the
//! stream is in bit-sliced chunks, with pivots of their own. A warp skips a chunk that shares a pivot
//! with the block, and sifts the 1,024 placements of any other with one load for each pivot.

use core::array;

use super::job::{BLOCK, ColourJob, Job, Quad, TableSize};
use super::tables::Tables;
use super::thread::{Thread, WARP, strided};

/// The most pivots that sift. Few blocks have more, and the tables catch what those would.
const PIVOTS: usize = 10;

/// Adds up the weighted matrix over the heavy colour's pairs.
#[inline(always)]
pub fn sum<const PAIRS: usize>(thread: &impl Thread, job: &Job) {
    let (join, position) = (&job.heavy, thread.position());
    let tables = Tables::<_, PAIRS>::fill(thread, join);
    for placement in strided(thread.id(), BLOCK, thread.threads()) {
        let label = thread.load(join.tree.labels, tables.block * BLOCK + placement);
        thread.write(label_address(thread, placement), [label]);
    }
    thread.sync_group();

    let pivots = thread.load(join.tree.pivots, tables.block);
    let (sieve, mut sum) = (Sieve::new(pivots), 0);
    for chunk in thread.warp_share(thread.load(join.stream.starts, join.cells)) {
        if thread.load(join.stream.diagonals, chunk) & pivots != 0 {
            continue;
        }
        let (first, mut passing) = (chunk * BLOCK + position * 32, sieve.sift(thread, join, chunk));
        let (mut rank, total) = rank_in_warp(thread, passing.count_ones());
        for done in strided(0, total, WARP) {
            // The queue takes the places of the next 32 first, so that their codes load at once.
            while passing != 0 && rank < done + WARP {
                thread.write(tables.queue(rank - done), [first + take_bit(thread, &mut passing)]);
                rank += 1;
            }
            thread.sync_warp();
            let queued = WARP.min(total - done);
            if position < queued {
                let [at] = thread.read(tables.queue(position));
                thread.write(tables.queue(position), thread.load(join.stream.codes, at).0);
            }
            tables.test_queue(queued, |code, hits| {
                if code.cell() < join.cells {
                    sum += weigh_hits(thread, join, code.cell(), tables.quad, hits);
                }
            });
        }
    }
    thread.report(job, sum);
}

/// A block's pivots. The last is repeated, as loads that no branch parts are in flight together.
struct Sieve {
    diagonals: [u32; PIVOTS],
    /// Every bit if the block has no pivot, or else none.
    open: u32,
}

impl Sieve {
    #[inline(always)]
    fn new(mut pivots: u64) -> Sieve {
        let (open, mut diagonal) = (if pivots == 0 { u32::MAX } else { 0 }, 0);
        let diagonals = array::from_fn(|_| {
            diagonal = pivots.checked_ilog2().unwrap_or(diagonal);
            pivots &= !(1 << diagonal);
            diagonal
        });
        Sieve { diagonals, open }
    }

    /// Which of this thread's 32 placements of a chunk of the stream leave the pivots free.
    #[inline(always)]
    fn sift(&self, thread: &impl Thread, join: &ColourJob, chunk: u32) -> u32 {
        let words = join.stream.chunks.skip(chunk * 64 * WARP + thread.position());
        let mut free = u32::MAX;
        for diagonal in self.diagonals {
            free &= thread.load(words, diagonal * WARP);
        }
        free | self.open
    }
}

/// The sum of the entries that a placement of a streamed `cell` hits in one quad.
#[inline(always)]
fn weigh_hits(thread: &impl Thread, join: &ColourJob, cell: u32, quad: u32, hits: Quad) -> u64 {
    let (Quad(mut hits), mut sum, row) = (hits, 0, join.matrix.skip(join.entry(cell, 0)));
    while hits[0] | hits[1] | hits[2] | hits[3] != 0 {
        // A hit from each word, so that four loads wait for the memory together.
        let mut entries = [0; 4];
        for word in 0..4 {
            if hits[word] != 0 {
                let placement = (quad * 4 + word as u32) * 32 + take_bit(thread, &mut hits[word]);
                let [label] = thread.read(label_address(thread, placement));
                entries[word] = thread.load(row, label);
            }
        }
        sum += u64::from(entries[0] + entries[1] + entries[2] + entries[3]);
    }
    sum
}

/// The sum of `count` over the earlier threads of the warp, and over all of them.
#[inline(always)]
fn rank_in_warp(thread: &impl Thread, count: u32) -> (u32, u32) {
    let mut so_far = count;
    for distance in [1, 2, 4, 8, 16] {
        let earlier = thread.shuffle(so_far, thread.position().wrapping_sub(distance));
        so_far += if thread.position() >= distance { earlier } else { 0 };
    }
    (so_far - count, thread.shuffle(so_far, WARP - 1))
}

#[inline(always)]
fn label_address(thread: &impl Thread, placement: u32) -> u32 {
    thread.shared() + TableSize::LABELS_ADDRESS + 4 * placement
}

/// Clears the highest bit, which a GPU finds faster than the lowest, and gives its place.
#[inline(always)]
fn take_bit(thread: &impl Thread, bits: &mut u32) -> u32 {
    let place = thread.highest_bit(*bits);
    *bits ^= 1 << place;
    place
}
