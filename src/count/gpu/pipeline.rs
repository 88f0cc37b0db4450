//! Keeps the host and the cards busy at once: the host builds a pane while the cards count the last.

use std::sync::mpsc::{self, Receiver, SyncSender};
use std::{panic, thread};

use rayon::ThreadPool;

use super::batch::{Desk, Lists, Load};
use super::card::Card;
use super::heap::Heap;
use super::job;
use super::layout::Layout;
use super::lists::Porter;
use crate::count::plan::Plan;
use crate::count::schedule::Cols;
use crate::count::schedule::crew::Crew;
use crate::count::schedule::pane::{Pane, Side};
use crate::{Control, Error, Result, Stop};

pub struct Pipeline<'a> {
    pub plan: &'a Plan,
    pub cards: &'a [Box<dyn Card>],
    /// One for each term.
    pub layouts: &'a [Layout<'a>],
    /// The bytes that each card has reserved.
    pub heap_bytes: usize,
    /// Those of them that are for the matrices of a batch.
    pub matrix_bytes: usize,
    pub control: &'a Control,
    /// The threads that build lists.
    pub pool: Option<&'a ThreadPool>,
}

/// A pane on its way from the host to the cards.
struct Delivery<'a> {
    load: Load<'a>,
    /// The numbers of its rectangle's units.
    units: Vec<usize>,
    ends_rectangle: bool,
}

impl Pipeline<'_> {
    /// Counts the units with these ascending numbers, as far as their Ce and Co lie in `cols`.
    pub fn count(
        &self,
        units: &[usize],
        cols: &Cols,
        finished: &mut dyn FnMut(usize, u128) -> Result<()>,
    ) -> Result<()> {
        let heap = Heap::new(self.cards, self.heap_bytes);
        let desk = Desk::new(&heap, self.matrix_bytes)?;
        // The channel holds nothing, so the cards never hold more than two panes.
        let (sender, receiver) = mpsc::sync_channel(0);
        thread::scope(|scope| {
            let build = || self.build(&heap, units, cols, sender);
            let host = thread::Builder::new().spawn_scoped(scope, build)?;
            let counted = self.count_deliveries(&desk, receiver, finished);
            counted.and(host.join().unwrap_or_else(|panic| panic::resume_unwind(panic)))
        })
    }

    fn build<'a>(
        &'a self,
        heap: &'a Heap,
        units: &[usize],
        cols: &Cols,
        cards: SyncSender<Delivery<'a>>,
    ) -> Result<()> {
        let mut units = units.iter().filter_map(|&number| self.plan.unit(number)).peekable();
        for layout @ Layout { term, cuts, threads, .. } in self.layouts {
            let porter = || Porter::new(layout, heap, self.control.instruction_set());
            let crew = Crew::new(self.control, self.pool, *threads, porter);
            let mut panes = Vec::from_iter(cuts.panes(term, cols));
            if panes.is_empty() {
                // Units finish with their last pane, so they need one.
                panes.push([0..0, 0..0]);
            }
            while let Some(rectangles) = cuts.next_rectangles(term, &mut units) {
                // Trees outlive a rectangle, as the next one mostly has the same bands.
                let mut trees = Lists::new();
                for units in rectangles {
                    for (index, cols) in panes.iter().enumerate() {
                        if panes.len() > 1 {
                            trees.clear();
                        }
                        let delivery = Delivery {
                            load: load(layout, Pane::new(&units, cuts, cols), &crew, &mut trees)?,
                            units: units.iter().map(|unit| unit.number).collect(),
                            ends_rectangle: index + 1 == panes.len(),
                        };
                        // The cards hang up only on an error, which is the one that is reported.
                        cards.send(delivery).map_err(|_| Error::Stopped(Stop::Cancelled))?;
                    }
                }
            }
        }
        Ok(())
    }

    fn count_deliveries(
        &self,
        desk: &Desk,
        deliveries: Receiver<Delivery>,
        finished: &mut dyn FnMut(usize, u128) -> Result<()>,
    ) -> Result<()> {
        let (count, mut cards) = (self.cards.len(), self.cards.iter());
        let pool =
            (count > 1).then(|| self.control.clone().with_threads(count).pool()).transpose()?;
        let crew = Crew::new(self.control, pool.as_ref(), count, || cards.next().unwrap());
        let mut values = Vec::new();
        for Delivery { load, units, ends_rectangle } in deliveries {
            let counted = crew.share(&desk.batches(&load.patches), |card, &batch| {
                let parts = desk.values(card.as_ref(), &load, batch)?;
                self.control.advance(batch.iter().map(|patch| patch.cost).sum());
                Ok(batch.iter().zip(parts))
            })?;
            values.resize(units.len(), 0);
            counted.into_iter().flatten().for_each(|(patch, part)| values[patch.unit] += part);
            if ends_rectangle {
                let mut done = units.into_iter().zip(values.drain(..));
                done.try_for_each(|(unit, value)| finished(unit, value))?;
            }
        }
        Ok(())
    }
}

/// Builds and stores a pane's streams, and those of its trees that are not yet among `trees`.
fn load<'a>(
    layout: &'a Layout,
    mut pane: Pane,
    crew: &Crew<Porter<'a>>,
    trees: &mut Lists<'a, job::Tree>,
) -> Result<Load<'a>> {
    pane.trees.retain(|side| !trees.contains_key(&side.name()));
    let tree = |porter: &mut Porter<'a>, side: &Side| Ok((side.name(), porter.tree(side)?.into()));
    let stream =
        |porter: &mut Porter<'a>, side: &Side| Ok((side.name(), porter.stream(side)?.into()));
    trees.extend(crew.share(&pane.trees, tree)?);
    let streams = Lists::from_iter(crew.share(&pane.streams, stream)?);
    Ok(Load { layout, patches: pane.patches, trees: trees.clone(), streams })
}
