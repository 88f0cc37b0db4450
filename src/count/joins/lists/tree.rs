//! The bit-sliced side of a join: blocks of placements that share diagonals.
//!
//! If every placement of a block uses some diagonal, then no streamed placement that uses it too
//! needs to meet the block. So the placements are split, again and again, into those that use a
//! *pivot* diagonal and the rest, and a join filters its stream on the way down. Each halving of
//! the placements saves about a quarter of the pairs, which is why one tree takes several Re.
//!
//! A block is cut into *lanes*, and a lane holds placements of one *group* only. A branch packs
//! whole lanes and whole blocks, and leaves the rest to the branch above, so pivots add no padding.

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
        groups: Vec<Range<usize>>,
    ) -> Self {
        let uses = vectorized!(set, simd => count_uses(simd, members));
        let popularity = uses.map(|uses| uses as f32 / members.len() as f32);
        let lanes_per_block = 64 * WORDS / packing.lane;
        let lanes_left: usize = groups.iter().map(|group| group.len().div_ceil(packing.lane)).sum();
        let blocks = lanes_left.div_ceil(lanes_per_block);
        let tree = Tree {
            steps: Vec::new(),
            blocks: AVec::with_capacity(0, blocks),
            labels: Vec::with_capacity(blocks * lanes_per_block),
        };
        let all = groups
            .iter()
            .enumerate()
            .map(|(group, range)| Part { group, end: range.end })
            .collect();
        let mut grower = Grower {
            set,
            packing,
            lanes_per_block,
            popularity,
            members,
            unpacked: groups,
            lanes_left,
            tree,
        };
        grower.grow(all, 0);
        grower.tree
    }
}

/// The members of one group that are in a branch: those that are not yet packed, up to `end`.
#[derive(Clone, Copy)]
struct Part {
    group: usize,
    end: usize,
}

struct Grower<'a, const WORDS: usize> {
    set: InstructionSet,
    packing: Packing,
    lanes_per_block: usize,
    /// The share of placements that use each diagonal. The stream's is about the same.
    popularity: [f32; 64],
    members: &'a mut [Member],
    /// What is left of each group. Branches pack its members from the front.
    unpacked: Vec<Range<usize>>,
    lanes_left: usize,
    tree: Tree<WORDS>,
}

impl<const WORDS: usize> Grower<'_, WORDS> {
    /// Packs a branch, whose members all use the `shared` diagonals, as far as they fill blocks.
    fn grow(&mut self, mut parts: Vec<Part>, shared: u64) {
        let lanes = loop {
            parts.retain(|&part| self.lanes(part, self.range(part).len()) > 0);
            let lanes = parts.iter().map(|&part| self.lanes(part, self.range(part).len())).sum();
            let Some(pivot) = self.best_pivot(&parts, lanes, shared) else { break lanes };
            let users = parts.iter().map(|&part| self.users(part, pivot)).collect();
            self.tree.steps.push(Step::Enter(pivot));
            self.grow(users, shared | pivot);
            self.tree.steps.push(Step::Leave);
        };
        self.pack(&parts, self.blocks(lanes));
    }

    fn range(&self, part: Part) -> Range<usize> {
        self.unpacked[part.group].start..part.end
    }

    /// The lanes that `count` members of a group fill, with the padding that it needs anyway.
    #[inline(always)]
    fn lanes(&self, part: Part, count: usize) -> usize {
        (count + padding(self.unpacked[part.group].len(), self.packing.lane))
            >> self.packing.lane.ilog2()
    }

    /// The blocks that `lanes` fill, with the padding that the tree needs anyway.
    fn blocks(&self, lanes: usize) -> usize {
        (lanes + padding(self.lanes_left, self.lanes_per_block)) >> self.lanes_per_block.ilog2()
    }

    /// The pivot that saves the most, if any saves enough.
    fn best_pivot(&self, parts: &[Part], lanes: usize, shared: u64) -> Option<u64> {
        if self.blocks(lanes) == 0 {
            return None;
        }
        let mut offered = [0; 64];
        vectorized!(self.set, simd => for &part in parts {
            let uses = count_uses(simd, &self.members[self.range(part)]);
            let spare = padding(self.unpacked[part.group].len(), self.packing.lane) as u32;
            for (offered, uses) in offered.iter_mut().zip(uses) {
                *offered += (uses + spare) >> self.packing.lane.ilog2();
            }
        });
        let (mut best, mut best_saving) = (None, 0.0);
        for (diagonal, (lanes, popularity)) in offered.into_iter().zip(self.popularity).enumerate()
        {
            let saving = lanes as f32 * popularity;
            let pays = self.blocks(lanes as usize) as f32 * popularity >= self.packing.least_saving;
            if pays && saving > best_saving && shared >> diagonal & 1 == 0 {
                (best, best_saving) = (Some(1 << diagonal), saving);
            }
        }
        best
    }

    /// Moves the members that use `pivot` to the front, without a branch, which would be a coin toss.
    fn users(&mut self, part: Part, pivot: u64) -> Part {
        let range = self.range(part);
        let (members, mut users) = (&mut self.members[range.clone()], 0);
        for at in 0..members.len() {
            let is_user = members[at].diagonals & pivot != 0;
            members.swap(users, at);
            users += usize::from(is_user);
        }
        Part { end: range.start + users, ..part }
    }

    /// Fills `count` blocks with the lanes of `parts`.
    fn pack(&mut self, parts: &[Part], count: usize) {
        let (lane, first) = (self.packing.lane, self.tree.blocks.len());
        self.tree.blocks.resize(first + count, [[0; WORDS]; 64]);
        self.tree.labels.resize((first + count) * self.lanes_per_block, 0);
        let mut next_lane = first * self.lanes_per_block;
        for &part in parts {
            let range = self.range(part);
            let lanes = self.lanes(part, range.len()).min(self.tree.labels.len() - next_lane);
            let packed = range.start..range.end.min(range.start + lanes * lane);
            for (slot, member) in (next_lane * lane..).zip(&self.members[packed.clone()]) {
                self.tree.blocks[slot / (64 * WORDS)][slot % 64][slot / 64 % WORDS] =
                    !member.diagonals;
                self.tree.labels[slot >> lane.ilog2()] = member.label;
            }
            self.unpacked[part.group].start = packed.end;
            self.lanes_left -= lanes;
            next_lane += lanes;
        }
        vectorized!(self.set, _simd => for block in &mut self.tree.blocks[first..] { transpose_bits(block) });
        self.tree.steps.extend((first..first + count).map(Step::Block));
    }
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
