//! Takes a stream through a tree, filtering it by each pivot on the way down.

use super::WORDS;
use crate::count::joins::lists::placements::{Placements, View};
use crate::count::joins::lists::tree::{Block, Step, Tree};
use crate::{Control, Result};

/// The two sides of one colour's join.
pub type Sides<'a> = (&'a Tree<WORDS>, View<'a>);

pub struct Walker<'a> {
    control: &'a Control,
    /// The most placements that go through the tree at a time.
    portion: usize,
    /// The stream as it is after each pivot on the way down.
    levels: Vec<Placements>,
}

impl<'a> Walker<'a> {
    pub fn new(control: &'a Control, portion: usize) -> Walker<'a> {
        Walker { control, portion, levels: Vec::new() }
    }

    /// Calls `join` with each block, its labels, and the codes that its pivots let through.
    pub fn walk<const LANES: usize>(
        &mut self,
        (tree, stream): Sides,
        mut join: impl FnMut(&Block<WORDS>, &[u32; LANES], &[u64]),
    ) -> Result<()> {
        for portion in stream.portions(self.portion) {
            self.control.check()?;
            let mut depth = 0;
            for &step in &tree.steps {
                if depth == self.levels.len() {
                    self.levels.push(Placements::default());
                }
                let (above, below) = self.levels.split_at_mut(depth);
                let stream = above.last().map_or(portion, Placements::view);
                match step {
                    Step::Enter(pivot) => {
                        below[0].filter(self.control.instruction_set(), stream, pivot);
                        depth += 1;
                    }
                    Step::Leave => depth -= 1,
                    Step::Block(_) if stream.len() == 0 => {}
                    Step::Block(at) => {
                        join(&tree.blocks[at], &tree.labels.as_chunks().0[at], stream.codes())
                    }
                }
            }
        }
        Ok(())
    }
}
