//! The joins on the CPU: builds each rectangle's lists, and shares its patches among the threads.

mod counting;
mod layout;
mod matrix;
mod tables;
mod walker;
mod weighted;
mod worker;

use std::collections::BTreeMap;

use rayon::ThreadPool;

use crate::count::lists::builder::Builder;
use crate::count::lists::tree::Tree;
use crate::count::plan::Unit;
use crate::count::plan::lines::Colour;
use crate::count::schedule::Cols;
use crate::count::schedule::crew::Crew;
use crate::count::schedule::pane::{Name, Pane, Side};
use crate::{Control, Result};
pub use layout::Layout;
use worker::Worker;

/// The words in a vector, and so in each row of a block.
const WORDS: usize = 8;
type Bits = [u64; WORDS];

/// The most cells in a slice.
const MAX_SLICE: usize = 512;

/// Counts the rectangles of one term.
pub struct Cpu<'a> {
    layout: &'a Layout<'a>,
    control: &'a Control,
    crew: Crew<'a, (Builder, Worker<'a>)>,
    /// Trees outlive a rectangle, as the next one mostly has the same bands.
    trees: BTreeMap<Name, Tree<WORDS>>,
}

impl<'a> Cpu<'a> {
    pub fn new(layout: &'a Layout, control: &'a Control, pool: Option<&'a ThreadPool>) -> Cpu<'a> {
        let set = control.instruction_set();
        let crew = Crew::new(control, pool, layout.threads, || {
            (Builder::new(set), Worker::new(layout, control))
        });
        Cpu { layout, control, crew, trees: BTreeMap::new() }
    }

    /// Counts rectangles of the same bands, as far as their Ce and Co lie in `cols`.
    pub fn count(
        &mut self,
        rectangles: &[Vec<Unit>],
        cols: &Cols,
        finished: &mut dyn FnMut(usize, u128) -> Result<()>,
    ) -> Result<()> {
        let cuts = &self.layout.cuts;
        let panes: Vec<_> = cuts.panes(self.layout.term, cols).collect();
        for units in rectangles {
            let mut values = vec![0; units.len()];
            for pane in &panes {
                let pane = Pane::new(units, cuts, pane);
                if panes.len() > 1 {
                    self.trees.retain(|name, _| pane.trees.iter().any(|side| side.name() == *name));
                }
                self.add_pane(pane, &mut values)?;
            }
            units.iter().zip(values).try_for_each(|(unit, value)| finished(unit.number, value))?;
        }
        self.trees.clear();
        Ok(())
    }

    fn add_pane(&mut self, mut pane: Pane, values: &mut [u128]) -> Result<()> {
        let layout = self.layout;
        pane.trees.retain(|side| !self.trees.contains_key(&side.name()));
        self.trees.extend(self.crew.share(&pane.trees, |(builder, _), side| {
            let label = |re, cell| layout.label(side.colour, re, cell);
            Ok((side.name(), builder.tree(layout.term, side, layout.packing(side.colour), label)))
        })?);
        let streams = self.crew.share(&pane.streams, |(builder, _), side| {
            Ok((side.name(), builder.stream(layout.term, side)))
        })?;
        let streams = BTreeMap::from_iter(streams);
        let stream = |side: Side| streams[&side.name()].first_cells(side.cols.len());

        let parts = self.crew.share(&pane.patches, |(_, worker), patch| {
            let sides = Colour::BOTH.map(|colour| {
                (&self.trees[&patch.tree(colour).name()], stream(patch.stream(colour)))
            });
            let value = worker.value(patch, sides)?;
            self.control.advance(patch.cost);
            Ok((patch.unit, value))
        })?;
        parts.into_iter().for_each(|(unit, part)| values[unit] += part);
        Ok(())
    }
}
