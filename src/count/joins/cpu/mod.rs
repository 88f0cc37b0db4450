//! The table joins on the CPU: the threads build a pane's lists, and then share its patches.

mod counting;
mod layout;
mod matrix;
mod patch;
mod tables;
mod walker;
mod weighted;

use super::backend::{Backend, Finished, Window};
use super::lists::builder::{Builder, Side};
use super::lists::list::List;
use super::lists::tree::Tree;
use super::schedule::{BuildLists, Sums, build_panes};
use super::threads::Threads;
use crate::Result;
use crate::count::plan::lines::Colour;
use crate::count::plan::units::{Run, Terms, by_term};
use layout::Layout;
use patch::PatchCounter;

/// The words in a vector, and so in each row of a block.
const WORDS: usize = 8;
type Bits = [u64; WORDS];

/// The most cells in a slice.
const MAX_SLICE: usize = 512;

pub struct Cpu<'a> {
    /// One for each term.
    pub layouts: Vec<Layout<'a>>,
}

impl<'a> Cpu<'a> {
    /// The fastest layouts that fit in `memory` bytes, with up to `threads` threads.
    pub fn fit(terms: &'a Terms, threads: usize, memory: usize) -> Result<Cpu<'a>> {
        let layouts = terms.iter().map(|term| Layout::fit(term, threads, memory));
        Ok(Cpu { layouts: layouts.collect::<Result<_>>()? })
    }
}

impl Backend for Cpu<'_> {
    fn threads(&self) -> usize {
        self.layouts.iter().map(|layout| layout.threads).max().unwrap_or(1)
    }

    fn bytes(&self) -> usize {
        self.layouts.iter().map(Layout::bytes).max().unwrap_or(0)
    }

    fn count(
        &self,
        runs: &[Run],
        window: &Window,
        threads: &Threads,
        finished: Finished,
    ) -> Result<()> {
        let (control, mut sums) = (threads.control(), Sums::default());
        for runs in by_term(runs) {
            let layout = &self.layouts[runs[0].term.index];
            let builder = || CpuLists { layout, builder: Builder::new(control.instruction_set()) };
            let builders = threads.workers(layout.threads, builder);
            let counters = threads.workers(layout.threads, || PatchCounter::new(layout, control));
            build_panes(runs, &layout.cuts, window, &builders, |pane| {
                let parts = counters.share(&pane.patches, |counter, patch| {
                    let sides = Colour::BOTH.map(|colour| {
                        let cells = patch.stream(colour).cols.len();
                        (pane.tree(patch, colour), pane.stream(patch, colour).first_cells(cells))
                    });
                    let part = counter.value(patch, sides)?;
                    control.advance(patch.cost);
                    Ok((patch.unit, part))
                })?;
                sums.add(&pane, parts, finished)
            })?;
        }
        Ok(())
    }
}

struct CpuLists<'a> {
    layout: &'a Layout<'a>,
    builder: Builder,
}

impl BuildLists for CpuLists<'_> {
    type Tree = Tree<WORDS>;
    type Stream = List;

    fn tree(&mut self, side: &Side) -> Result<Tree<WORDS>> {
        let layout = self.layout;
        let label = |re, cell| layout.label(side.colour, re, cell);
        Ok(self.builder.tree(layout.term, side, layout.packing(side.colour), label))
    }

    fn stream(&mut self, side: &Side) -> Result<List> {
        Ok(self.builder.stream(self.layout.term, side))
    }
}
