//! Builds the two sides of a join, for any back end.

use std::ops::Range;

use super::list::{List, ListBuilder};
use super::tree::{Member, Packing, Tree};
use crate::InstructionSet;
use crate::count::joins::backend::below;
use crate::count::plan::lines::Colour;
use crate::count::plan::term::Term;

/// The rows and columns of a tree or a stream, as ranks. A stream has one set of rows.
#[derive(Clone, Debug)]
pub struct Side {
    pub colour: Colour,
    pub rows: Range<usize>,
    pub cols: Range<usize>,
}

/// Tells the trees of a term apart, or its streams: the colour, and the first ranks.
pub type Key = (Colour, usize, usize);

impl Side {
    pub fn key(&self) -> Key {
        (self.colour, self.rows.start, self.cols.start)
    }
}

/// One thread's buffers for building streams and trees.
pub struct Builder {
    set: InstructionSet,
    lists: ListBuilder,
}

impl Builder {
    pub fn new(set: InstructionSet) -> Builder {
        Builder { set, lists: ListBuilder::new(set) }
    }

    pub fn stream(&mut self, term: &Term, side: &Side) -> List {
        self.lists.build(term, side.colour.streamed(), side.rows.start, side.cols.clone())
    }

    /// The tree of the cells that the term keeps with each Re. `label` names a cell, given its
    /// place in the band and in the slice.
    pub fn tree<const WORDS: usize>(
        &mut self,
        term: &Term,
        side: &Side,
        packing: Packing,
        label: impl Fn(usize, usize) -> u32,
    ) -> Tree<WORDS> {
        let class = side.colour.sliced();
        let (mut members, mut groups) = (Vec::new(), Vec::new());
        for (index, re) in side.rows.clone().enumerate() {
            let cols = below(&side.cols, term.col_ranks(re, class.cols).end);
            let list = self.lists.build(term, class, re, cols.clone());
            for cell in 0..cols.len() {
                let (start, label) = (members.len(), label(index, cell));
                members
                    .extend(list.cell(cell).iter().map(|&diagonals| Member { diagonals, label }));
                groups.push(start..members.len());
            }
        }
        if packing.lane == 1 {
            // Lanes of one placement cannot mix cells, so one group does for all.
            groups = vec![0..members.len(); 1];
        }
        Tree::grow(self.set, packing, &mut members, groups)
    }
}
