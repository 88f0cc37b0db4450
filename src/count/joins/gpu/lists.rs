//! Builds trees and streams, and stores them on the cards as the kernels read them.

use bytemuck::cast_slice;

use super::heap::{Heap, Lease};
use super::job::{self, Array, BLOCK, Code, Kernel};
use super::layout::Layout;
use crate::count::joins::cost::cell_size;
use crate::count::joins::lists::builder::{Builder, Side};
use crate::count::joins::lists::list::{CELL_SHIFT, first_diagonals};
use crate::count::joins::lists::placements::View;
use crate::count::joins::lists::tree::{Block, Member, Step, Tree};
use crate::count::joins::schedule::{BuildLists, ENTRY_LIMIT};
use crate::count::plan::units::BAND;
use crate::{InstructionSet, Result};

/// The 64-bit words in each row of a block.
const WORDS: usize = BLOCK as usize / 64;
const CHUNK: usize = BLOCK as usize;
/// The weighted join's stream is grown into trees of about this many cells each. Larger ones have
/// more pivots, but a patch that has only the first cells must take their last tree whole.
const PORTION_CELLS: f64 = 16.0;
/// Pads a chunk. It is in no patch, as its cell is past the last.
const NO_CODE: u64 = u64::MAX << CELL_SHIFT;

const _: () = assert!(Code::CELL_SHIFT == CELL_SHIFT && job::BAND as usize == BAND);
const _: () = assert!(job::ENTRY_LIMIT == ENTRY_LIMIT);

/// A list that is on the cards for as long as this lives.
pub struct Stored<'a, List> {
    pub list: List,
    _lease: Lease<'a>,
}

/// One thread's means to build lists. It keeps none of them on the host.
pub struct Uploader<'a> {
    layout: &'a Layout<'a>,
    heap: &'a Heap<'a>,
    set: InstructionSet,
    builder: Builder,
}

impl<'a> BuildLists for Uploader<'a> {
    type Tree = Stored<'a, job::Tree>;
    type Stream = Stored<'a, job::Stream>;

    fn tree(&mut self, side: &Side) -> Result<Stored<'a, job::Tree>> {
        let (term, packing) = (self.layout.term, self.layout.packing(side.colour));
        let tree = self.builder.tree(term, side, packing, |re, cell| label(side, re, cell));
        self.store_tree(side, &tree)
    }

    fn stream(&mut self, side: &Side) -> Result<Stored<'a, job::Stream>> {
        let list = self.builder.stream(self.layout.term, side);
        let starts = (0..=side.cols.len()).map(|cells| list.first_cells(cells).len());
        self.store_stream(side, list.first_cells(side.cols.len()), starts)
    }
}

/// The label of a tree's cell. `re` counts from the first of the band, and `cell` from that of the slice.
pub fn label(side: &Side, re: usize, cell: usize) -> u32 {
    (re * width(side) + cell) as u32
}

/// The labels that a tree has for each Re.
fn width(side: &Side) -> usize {
    side.cols.len().next_multiple_of(4)
}

impl<'a> Uploader<'a> {
    pub fn new(layout: &'a Layout, heap: &'a Heap, set: InstructionSet) -> Uploader<'a> {
        Uploader { layout, heap, set, builder: Builder::new(set) }
    }

    pub fn store_tree(&self, side: &Side, tree: &Tree<WORDS>) -> Result<Stored<'a, job::Tree>> {
        let (term, width) = (self.layout.term, width(side));
        let mut standings = vec![0; BAND * width];
        for (standings, re) in standings.chunks_mut(width).zip(side.rows.clone()) {
            for (standing, rank) in standings.iter_mut().zip(side.cols.clone()) {
                *standing = term.standing(re, side.colour.sliced().cols, rank).number();
            }
        }
        let ([blocks, pivots, labels, standings], lease) = self.heap.store([
            cast_slice(&tree.blocks),
            cast_slice(&pivots(tree)),
            cast_slice(&tree.labels),
            &standings,
        ])?;
        let list = job::Tree {
            blocks: Array::at(blocks),
            pivots: Array::at(pivots),
            labels: Array::at(labels),
            standings: Array::at(standings),
            width: width as u32,
            block_count: tree.blocks.len() as u32,
        };
        Ok(Stored { list, _lease: lease })
    }

    /// `starts` has the number of placements before each cell, and then that of them all.
    pub fn store_stream(
        &self,
        side: &Side,
        placements: View,
        starts: impl Iterator<Item = usize>,
    ) -> Result<Stored<'a, job::Stream>> {
        let (term, class) = (self.layout.term, side.colour.streamed());
        assert!(placements.len() < 1 << 27, "the kernels' sums could overflow");
        if self.layout.kernel(side.colour) != Kernel::SumHits {
            return self.store_items(side, placements.codes(), placements.diagonals(), starts, &[]);
        }

        // With an even number of chunks, some warps would get only those with the fewest pivots.
        let size = (((PORTION_CELLS * cell_size(term, class)) as usize / CHUNK) | 1) * CHUNK;
        let (mut codes, mut shared, mut chunks) = (Vec::new(), Vec::new(), Vec::new());
        for portion in placements.portions(size) {
            let tree = self.chunks(side, portion);
            let code = |&label: &u32| {
                label.checked_sub(1).map_or(NO_CODE, |at| portion.codes()[at as usize])
            };
            codes.extend(tree.labels.iter().map(code));
            shared.extend(pivots(&tree));
            chunks.extend_from_slice(&tree.blocks);
        }
        let starts = starts.map(|start| (start.next_multiple_of(size) / CHUNK).min(chunks.len()));
        self.store_items(side, &codes, &shared, starts, &chunks)
    }

    /// A portion of a stream as a tree, whose labels count its placements from 1.
    fn chunks(&self, side: &Side, portion: View) -> Tree<WORDS> {
        let members = portion.diagonals().iter().zip(1..);
        let members = members.map(|(&diagonals, label)| Member { diagonals, label });
        let packing = self.layout.packing(side.colour);
        Tree::grow(self.set, packing, &mut Vec::from_iter(members), vec![0..portion.len(); 1])
    }

    fn store_items(
        &self,
        side: &Side,
        codes: &[u64],
        item_diagonals: &[u64],
        starts: impl Iterator<Item = usize>,
        chunks: &[Block<WORDS>],
    ) -> Result<Stored<'a, job::Stream>> {
        let (term, class) = (self.layout.term, side.colour.streamed());
        let first_squares = term
            .rows(class, side.rows.start)
            .iter()
            .map(|row| first_diagonals(term.n, row, class.cols).map(|diagonal| diagonal as u32));
        let ([codes, diagonals, starts, chunks, first_squares], lease) = self.heap.store([
            cast_slice(codes),
            cast_slice(item_diagonals),
            cast_slice(&Vec::from_iter(starts.map(|start| start as u32))),
            cast_slice(chunks),
            cast_slice(&Vec::from_iter(first_squares)),
        ])?;
        let list = job::Stream {
            codes: Array::at(codes),
            diagonals: Array::at(diagonals),
            starts: Array::at(starts),
            chunks: Array::at(chunks),
            first_squares: Array::at(first_squares),
        };
        Ok(Stored { list, _lease: lease })
    }
}

/// For each block, the pivots on the way down to it.
fn pivots(tree: &Tree<WORDS>) -> Vec<u64> {
    let (mut path, mut pivots) = (Vec::new(), vec![0; tree.blocks.len()]);
    for &step in &tree.steps {
        match step {
            Step::Enter(pivot) => path.push(pivot),
            Step::Block(block) => pivots[block] = path.iter().fold(0, |all, pivot| all | pivot),
            Step::Leave => drop(path.pop()),
        }
    }
    pivots
}
