//! What one thread of a GPU can do.

use super::job::{Array, Job};

/// The threads in a warp.
pub const WARP: u32 = 32;

/// One thread. Threads run in *warps* of 32, and the warps of a *group* (CUDA's thread block) share
/// a fast memory. Every thread of a warp must reach each vote, shuffle and barrier.
pub trait Thread: Sized {
    /// Its number in its group.
    fn id(&self) -> u32;
    /// The number of threads in its group.
    fn threads(&self) -> u32;
    /// Its group's column and row in the grid.
    fn group(&self) -> (u32, u32);

    fn load<T: Copy>(&self, array: Array<T>, index: u32) -> T;
    fn store(&self, array: Array<u32>, index: u32, value: u32);
    /// Adds atomically.
    fn add(&self, array: Array<u32>, index: u32, value: u32);
    /// Adds atomically.
    fn add_wide(&self, array: Array<u64>, index: u32, value: u64);

    /// The address at which the group's shared memory starts.
    fn shared(&self) -> u32;
    /// Reads 1, 2 or 4 words of shared memory, at a byte `address` that their size divides.
    fn read<const WORDS: usize>(&self, address: u32) -> [u32; WORDS];
    /// The reverse of [`Thread::read`].
    fn write<const WORDS: usize>(&self, address: u32, words: [u32; WORDS]);

    /// Waits for the group, whose writes to shared memory it then sees.
    fn sync_group(&self);
    /// Waits for the warp, whose writes to shared memory it then sees.
    fn sync_warp(&self);
    /// The `value` of the warp's thread at this `position`, modulo 32.
    fn shuffle(&self, value: u32, position: u32) -> u32;
    /// A bit for each thread of the warp that says yes.
    fn vote(&self, yes: bool) -> u32;

    /// `bits.ilog2()`, in one instruction where the compiler would take three.
    fn highest_bit(&self, bits: u32) -> u32;

    /// Its place in its warp.
    #[inline(always)]
    fn position(&self) -> u32 {
        self.id() % WARP
    }

    /// Its warp's share of the numbers below `end`.
    #[inline(always)]
    fn warp_share(&self, end: u32) -> impl Iterator<Item = u32> {
        strided(self.id() / WARP, end, self.threads() / WARP)
    }

    /// Adds each `sum` of the warp to the job's total.
    #[inline(always)]
    fn report(&self, job: &Job, mut sum: u64) {
        for distance in [16, 8, 4, 2, 1] {
            let other =
                |half: u64| u64::from(self.shuffle(half as u32, self.position() ^ distance));
            sum += other(sum) | other(sum >> 32) << 32;
        }
        if self.position() == 0 && sum != 0 {
            self.add_wide(job.outcome, Job::LOW, sum & 0xffff_ffff);
            self.add_wide(job.outcome, Job::HIGH, sum >> 32);
        }
    }
}

/// `(start..end).step_by(step)`, without the division with which that begins.
#[inline(always)]
pub fn strided(start: u32, end: u32, step: u32) -> impl Iterator<Item = u32> {
    let mut next = start;
    core::iter::from_fn(move || {
        let this = next;
        next += step;
        (this < end).then_some(this)
    })
}
