//! Turns the light colour's pairs into the weighted matrix that the heavy colour's join reads.

use super::job::{ENTRY_LIMIT, Job, Quad, STANDINGS};
use super::thread::{Thread, WARP, strided};

/// A group takes one Re. A warp reads four columns of the pairs, and writes them as four rows.
#[inline(always)]
pub fn weigh(thread: &impl Thread, job: &Job) {
    let (light, heavy, re) = (&job.light, &job.heavy, thread.group().0);
    let standing = |standings, label| u32::from(thread.load::<u8>(standings, label));
    let tile = (job.tile_standings >> (8 * re)) as u32 & 0xff;
    let mut all_pairs = 0;
    for quad in thread.warp_share(heavy.cells.div_ceil(4)) {
        let light_label = re * light.tree.width + 4 * quad;
        let light_standings =
            [0, 1, 2, 3].map(|next| standing(light.tree.standings, light_label + next));
        for heavy_cell in strided(thread.position(), light.cells, WARP) {
            let heavy_label = re * heavy.tree.width + heavy_cell;
            let joint = tile * STANDINGS + standing(heavy.tree.standings, heavy_label);
            let four_entries = light.matrix.skip(light.entry(heavy_cell, light_label));
            let Quad(pairs) = thread.load(four_entries.cast(), 0);
            let weights = light_standings
                .map(|light| u32::from(thread.load(job.weights, joint * STANDINGS + light)));
            for next in 0..4 {
                let entry = heavy.entry(4 * quad + next as u32, heavy_label);
                thread.store(heavy.matrix, entry, pairs[next].wrapping_mul(weights[next]));
                all_pairs |= pairs[next];
            }
        }
    }
    if all_pairs >= ENTRY_LIMIT {
        thread.add_wide(job.outcome, Job::OVERFLOWS, 1);
    }
}
