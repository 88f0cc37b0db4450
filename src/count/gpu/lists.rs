//! Builds trees and streams, and stores them on the cards as the kernels read them.

use bytemuck::cast_slice;

use super::heap::{Heap, Lease};
use super::job::{self, Array, BLOCK, Code, Kernel};
use super::layout::Layout;
use crate::count::builder::Builder;
use crate::count::list::{CELL_SHIFT, diagonals};
use crate::count::pane::Side;
use crate::count::plan::BAND;
use crate::count::tree::{Member, Packing, Step, Tree};
use crate::{InstructionSet, Result};

/// The 64-bit words in each row of a block.
const WORDS: usize = BLOCK as usize / 64;

const _: () = assert!(Code::CELL_SHIFT == CELL_SHIFT && job::BAND as usize == BAND);

/// A list that is on the cards for as long as this lives.
pub struct Stored<'a, List> {
    pub list: List,
    _lease: Lease<'a>,
}

/// One thread's means to build lists. It keeps none of them on the host.
pub struct Porter<'a> {
    layout: &'a Layout<'a>,
    heap: &'a Heap<'a>,
    set: InstructionSet,
    builder: Builder,
}

impl<'a> Porter<'a> {
    pub fn new(layout: &'a Layout, heap: &'a Heap, set: InstructionSet) -> Porter<'a> {
        Porter { layout, heap, set, builder: Builder::new(set) }
    }

    pub fn tree(&mut self, side: &Side) -> Result<Stored<'a, job::Tree>> {
        let (term, width) = (self.layout.term, side.cols.len().next_multiple_of(4));
        let label = |re: usize, cell: usize| (re * width + cell) as u32;
        let tree = self.builder.tree::<WORDS>(term, side, self.layout.packing(side.colour), label);

        let mut standings = vec![0; BAND * width];
        for (standings, re) in standings.chunks_mut(width).zip(side.rows.clone()) {
            for (standing, rank) in standings.iter_mut().zip(side.cols.clone()) {
                *standing = term.standing(re, side.colour.sliced().cols, rank).number();
            }
        }
        let ([blocks, pivots, labels, standings], lease) = self.heap.store([
            cast_slice(&tree.blocks),
            cast_slice(&pivots(&tree)),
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

    pub fn stream(&mut self, side: &Side) -> Result<Stored<'a, job::Stream>> {
        let (term, class) = (self.layout.term, side.colour.streamed());
        let list = self.builder.stream(term, side);
        let placements = list.first_cells(side.cols.len());
        assert!(placements.len() < 1 << 27, "the kernels' sums could overflow");
        let starts = (0..=side.cols.len()).map(|cells| list.first_cells(cells).len() as u32);
        let first_squares = term.rows(class, side.rows.start).iter().map(|row| {
            let both = diagonals(term.n, row, class.cols as usize);
            [both.trailing_zeros(), both.ilog2()]
        });
        let (unsliced, to_slice) = match self.layout.kernel(side.colour) {
            Kernel::SumHits => (&[][..], placements.diagonals()),
            _ => (placements.diagonals(), &[][..]),
        };
        let ([codes, diagonals, sliced, starts, first_squares], lease) = self.heap.store([
            cast_slice(placements.codes()),
            cast_slice(unsliced),
            cast_slice(&self.slice_in_order(to_slice).blocks),
            cast_slice(&Vec::from_iter(starts)),
            cast_slice(&Vec::from_iter(first_squares)),
        ])?;
        let list = job::Stream {
            codes: Array::at(codes),
            diagonals: Array::at(diagonals),
            sliced: Array::at(sliced),
            starts: Array::at(starts),
            first_squares: Array::at(first_squares),
        };
        Ok(Stored { list, _lease: lease })
    }

    /// A tree without pivots, which leaves the placements in their order.
    fn slice_in_order(&self, placements: &[u64]) -> Tree<WORDS> {
        let members = placements.iter().map(|&diagonals| Member { diagonals, label: 0 });
        let packing = Packing { lane: 1, least_saving: f32::INFINITY };
        Tree::grow(self.set, packing, &mut Vec::from_iter(members), vec![0..placements.len(); 1])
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
