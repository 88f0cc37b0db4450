//! The counting join, for a colour whose compatible pairs are common.
//!
//! Each word of a block is a lane, with placements of one cell, so a popcount gives a streamed
//! placement's partners in that cell. A warp takes one streamed cell at a time, queues the
//! placements that the block's pivots let through, and ends with a count for each of the 32 lanes.

use super::job::{ColourJob, Job, QUADS};
use super::tables::Tables;
use super::thread::{Thread, WARP, strided};

/// Adds the light colour's pairs to their matrix.
#[inline(always)]
pub fn count_pairs<const PAIRS: usize>(thread: &impl Thread, job: &Job) {
    count::<PAIRS>(thread, &job.light, |entry, pairs| thread.add(job.light.matrix, entry, pairs));
}

/// Adds up the weighted matrix over the heavy colour's pairs.
#[inline(always)]
pub fn sum<const PAIRS: usize>(thread: &impl Thread, job: &Job) {
    let mut sum = 0;
    count::<PAIRS>(thread, &job.heavy, |entry, pairs| {
        sum += u64::from(pairs) * u64::from(thread.load(job.heavy.matrix, entry));
    });
    thread.report(job, sum);
}

/// Calls `found` with entries of the join's matrix, and numbers of pairs that belong to them.
#[inline(always)]
fn count<const PAIRS: usize>(
    thread: &impl Thread,
    join: &ColourJob,
    mut found: impl FnMut(u32, u32),
) {
    let (tables, position) = (Tables::<_, PAIRS>::fill(thread, join), thread.position());
    let (tree, stream) = (&join.tree, &join.stream);
    let pivots = thread.load(tree.pivots, tables.block);
    let label = thread.load(tree.labels, (tables.block * QUADS + tables.quad) * 4 + position / 8);
    for cell in thread.warp_share(join.cells) {
        let (start, end) = (thread.load(stream.starts, cell), thread.load(stream.starts, cell + 1));
        let mut counts = [0; 4];
        for first in strided(start, end, WARP) {
            // With a branch here, the optimiser would give each side a vote of its own.
            let at = (first + position).min(end - 1);
            let passes =
                (first + position < end) & (thread.load(stream.diagonals, at) & pivots == 0);
            let passing = thread.vote(passes);
            if passes {
                let place = (passing & ((1 << position) - 1)).count_ones();
                thread.write(tables.queue(place), thread.load(stream.codes, at).0);
            }
            tables.test_queue(passing.count_ones(), |_, compatible| {
                counts =
                    core::array::from_fn(|word| counts[word] + compatible.0[word].count_ones());
            });
        }
        let pairs = pool(thread, counts);
        if pairs != 0 {
            found(join.entry(cell, label), pairs);
        }
    }
}

/// Pools the counts of the four threads that lie eight apart, and so have the same quad. The first
/// of them gets the total of the first count, and so on.
#[inline(always)]
fn pool(thread: &impl Thread, [a, b, c, d]: [u32; 4]) -> u32 {
    let trade = |distance: u32, low: u32, high: u32| {
        let (kept, given) =
            if thread.position() & distance == 0 { (low, high) } else { (high, low) };
        kept + thread.shuffle(given, thread.position() ^ distance)
    };
    trade(8, trade(16, a, c), trade(16, b, d))
}
