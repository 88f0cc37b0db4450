//! The bit-sliced side of a join: blocks of placements that share diagonals.
//!
//! If every placement of a block uses some diagonal, then no streamed placement that uses it too
//! needs to meet the block. So the placements are split, again and again, into those that use a
//! *pivot* diagonal and the rest, and a join filters its stream on the way down. Each halving of
//! the placements saves about a quarter of the pairs, which is why one tree takes several Re.
//!
//! A block is cut into *lanes*, and a lane holds placements of one *group* only. A split moves
//! whole lanes and whole blocks, so it never adds padding.

use std::ops::Range;

use aligned_vec::AVec;
use fearless_simd::{mask8x64, prelude::*, u8x64};

use crate::InstructionSet;
use crate::vector::vectorized;

/// For each diagonal, a bit for each placement that leaves it free. Padding leaves none free.
pub type Block<const WORDS: usize> = [[u64; WORDS]; 64];

/// A walk through a tree, in order.
#[derive(Clone, Copy, Debug)]
pub enum Step {
    /// Up to the matching `Leave`, every placement uses this diagonal.
    Enter(u64),
    /// The block with this number.
    Block(usize),
    Leave,
}

pub struct Tree<const WORDS: usize> {
    pub steps: Vec<Step>,
    pub blocks: AVec<Block<WORDS>>,
    /// A label for each lane of each block.
    pub labels: Vec<u32>,
}

/// A placement, and the label that its lane will get.
#[derive(Clone, Copy)]
pub struct Member {
    pub diagonals: u64,
    pub label: u32,
}

/// How a tree packs its placements.
#[derive(Clone, Copy)]
pub struct Packing {
    /// The placements in a lane: a power of two.
    pub lane: usize,
    /// A pivot must save the stream at least this many passes over a block.
    pub least_saving: f32,
}

impl<const WORDS: usize> Tree<WORDS> {
    /// Packs `members`, whose `groups` each get lanes of their own.
    pub fn grow(
        set: InstructionSet,
        packing: Packing,
        members: &mut [Member],
        mut groups: Vec<Range<usize>>,
    ) -> Self {
        groups.retain(|group| !group.is_empty());
        let uses = vectorized!(set, simd => count_uses(simd, members));
        let popularity = uses.map(|uses| uses as f32 / members.len() as f32);
        let lanes_per_block = 64 * WORDS / packing.lane;
        let blocks = lanes(&groups, packing.lane).div_ceil(lanes_per_block);
        let tree = Tree {
            steps: Vec::new(),
            blocks: AVec::with_capacity(0, blocks),
            labels: Vec::with_capacity(blocks * lanes_per_block),
        };
        let mut grower = Grower { set, packing, lanes_per_block, popularity, members, tree };
        grower.grow(groups, 0);
        grower.tree
    }
}

struct Grower<'a, const WORDS: usize> {
    set: InstructionSet,
    packing: Packing,
    lanes_per_block: usize,
    /// The share of placements that use each diagonal. The stream's is about the same.
    popularity: [f32; 64],
    members: &'a mut [Member],
    tree: Tree<WORDS>,
}

impl<const WORDS: usize> Grower<'_, WORDS> {
    fn grow(&mut self, mut groups: Vec<Range<usize>>, shared: u64) {
        while let Some((pivot, lanes)) = self.best_pivot(&groups, shared) {
            let users = self.split_off(&mut groups, pivot, lanes);
            self.tree.steps.push(Step::Enter(pivot));
            self.grow(users, shared | pivot);
            self.tree.steps.push(Step::Leave);
        }
        self.pack(&groups);
    }

    /// The pivot that saves the most, and the number of lanes that go with it.
    fn best_pivot(&self, groups: &[Range<usize>], shared: u64) -> Option<(u64, usize)> {
        let Packing { lane, least_saving } = self.packing;
        let all_lanes = lanes(groups, lane);
        if all_lanes <= self.lanes_per_block {
            return None;
        }
        let mut offered = [0; 64];
        vectorized!(self.set, simd => for group in groups {
            let (uses, spare) = (count_uses(simd, &self.members[group.clone()]), padding(group.len(), lane));
            for (offered, uses) in offered.iter_mut().zip(uses) {
                *offered += (uses + spare as u32) >> lane.ilog2();
            }
        });
        let spare_lanes = padding(all_lanes, self.lanes_per_block);
        let blocks =
            |diagonal: usize| (offered[diagonal] as usize + spare_lanes) / self.lanes_per_block;
        let saving = |diagonal: usize, amount: usize| amount as f32 * self.popularity[diagonal];
        let (best, _) = (0..64)
            .filter(|&diagonal| {
                shared >> diagonal & 1 == 0 && saving(diagonal, blocks(diagonal)) >= least_saving
            })
            .map(|diagonal| (diagonal, saving(diagonal, offered[diagonal] as usize)))
            .max_by(|a, b| a.1.total_cmp(&b.1))?;
        Some((1 << best, blocks(best) * self.lanes_per_block))
    }

    /// Takes up to `lanes` lanes of placements that use `pivot` out of `groups`.
    fn split_off(
        &mut self,
        groups: &mut Vec<Range<usize>>,
        pivot: u64,
        mut lanes: usize,
    ) -> Vec<Range<usize>> {
        let lane = self.packing.lane;
        let mut taken = Vec::with_capacity(groups.len());
        groups.retain_mut(|group| {
            let users = move_users_first(&mut self.members[group.clone()], pivot);
            let filled = lanes.min((users + padding(group.len(), lane)) >> lane.ilog2());
            if filled > 0 {
                let end = group.start + users.min(filled * lane);
                taken.push(group.start..end);
                (group.start, lanes) = (end, lanes - filled);
            }
            group.start < group.end
        });
        taken
    }

    /// Fills blocks with the groups, one after another.
    fn pack(&mut self, groups: &[Range<usize>]) {
        let (lane, Tree { steps, blocks, labels }) = (self.packing.lane, &mut self.tree);
        let (first, count) = (blocks.len(), lanes(groups, lane).div_ceil(self.lanes_per_block));
        blocks.resize(first + count, [[0; WORDS]; 64]);
        labels.resize(blocks.len() * self.lanes_per_block, 0);
        let mut slot = first * 64 * WORDS;
        for group in groups {
            for member in &self.members[group.clone()] {
                blocks[slot / (64 * WORDS)][slot % 64][slot / 64 % WORDS] = !member.diagonals;
                labels[slot >> lane.ilog2()] = member.label;
                slot += 1;
            }
            slot += padding(slot, lane);
        }
        vectorized!(self.set, _simd => for block in &mut blocks[first..] { transpose_bits(block) });
        steps.extend((first..first + count).map(Step::Block));
    }
}

fn lanes(groups: &[Range<usize>], lane: usize) -> usize {
    groups.iter().map(|group| (group.len() + lane - 1) >> lane.ilog2()).sum()
}

/// What `count` lacks to a multiple of `unit`, which is a power of two.
#[inline(always)]
fn padding(count: usize, unit: usize) -> usize {
    count.wrapping_neg() & (unit - 1)
}

/// How many of `members` use each diagonal.
#[inline(always)]
fn count_uses<S: Simd>(simd: S, members: &[Member]) -> [u32; 64] {
    let mut totals = [0; 64];
    for chunk in members.chunks(u8::MAX.into()) {
        let mut counts = u8x64::splat(simd, 0);
        for member in chunk {
            counts = mask8x64::from_bitmask(simd, member.diagonals).select(counts + 1, counts);
        }
        for (total, count) in totals.iter_mut().zip(counts.to_array()) {
            *total += u32::from(count);
        }
    }
    totals
}

/// Partitions without a branch, which would be a coin toss. Gives the number of users.
fn move_users_first(members: &mut [Member], pivot: u64) -> usize {
    let mut users = 0;
    for at in 0..members.len() {
        let is_user = members[at].diagonals & pivot != 0;
        members.swap(users, at);
        users += usize::from(is_user);
    }
    users
}

/// Transposes `WORDS` 64×64 bit matrices side by side, by swapping ever smaller corners.
#[inline(always)]
fn transpose_bits<const WORDS: usize>(block: &mut Block<WORDS>) {
    for size in [32, 16, 8, 4, 2, 1] {
        let low_halves = u64::MAX / ((1 << size) + 1);
        for square in block.chunks_exact_mut(2 * size) {
            let (top, bottom) = square.split_at_mut(size);
            for (top, bottom) in top.iter_mut().zip(bottom) {
                let (upper, lower) = (*top, *bottom);
                let swap: [u64; WORDS] =
                    std::array::from_fn(|i| (upper[i] >> size ^ lower[i]) & low_halves);
                *top = std::array::from_fn(|i| upper[i] ^ swap[i] << size);
                *bottom = std::array::from_fn(|i| lower[i] ^ swap[i]);
            }
        }
    }
}
