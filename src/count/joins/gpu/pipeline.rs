//! Keeps the host and the cards busy at once: the host builds a pane while the cards count the last.

use std::sync::mpsc::{self, Receiver, SyncSender};
use std::{panic, thread};

use super::batch::{BatchBuffers, StoredPane};
use super::card::Card;
use super::heap::Heap;
use super::layout::Layout;
use super::lists::Uploader;
use super::{DRIVER_BYTES, Gpus, with_advice};
use crate::count::joins::backend::{Backend, Finished, Window};
use crate::count::joins::schedule::{Sums, build_panes};
use crate::count::joins::threads::Threads;
use crate::count::plan::units::{Run, by_term};
use crate::{Control, Error, Result, Stop};

impl Backend for Gpus<'_> {
    fn threads(&self) -> usize {
        self.layouts.iter().map(|layout| layout.threads).max().unwrap_or(1)
    }

    fn bytes(&self) -> usize {
        self.cards.len() * DRIVER_BYTES
            + self.layouts.iter().map(Layout::host_bytes).max().unwrap_or(0)
    }

    fn count(
        &self,
        runs: &[Run],
        window: &Window,
        threads: &Threads,
        finished: Finished,
    ) -> Result<()> {
        let heap = Heap::new(&self.cards, self.heap_bytes);
        let buffers = BatchBuffers::new(&heap, self.matrix_bytes)?;
        // The channel holds nothing, so the cards never hold more than two panes.
        let (sender, panes) = mpsc::sync_channel(0);
        let ending = thread::scope(|scope| {
            let build = || self.build(&heap, runs, window, threads, sender);
            let host =
                thread::Builder::new().spawn_scoped(scope, build).map_err(Error::no_threads)?;
            let counted = count_panes(&self.cards, &buffers, panes, threads.control(), finished);
            counted.and(host.join().unwrap_or_else(|panic| panic::resume_unwind(panic)))
        });
        ending.map_err(with_advice)
    }
}

impl Gpus<'_> {
    fn build<'a>(
        &'a self,
        heap: &'a Heap,
        runs: &[Run],
        window: &Window,
        threads: &Threads,
        cards: SyncSender<(&'a Layout<'a>, StoredPane<'a>)>,
    ) -> Result<()> {
        let set = threads.control().instruction_set();
        for runs in by_term(runs) {
            let layout = &self.layouts[runs[0].term.index];
            let uploaders = threads.workers(layout.threads, || Uploader::new(layout, heap, set));
            build_panes(runs, &layout.cuts, window, &uploaders, |pane| {
                // The cards hang up only on an error, which is the one that is reported.
                cards.send((layout, pane)).map_err(|_| Error::Stopped(Stop::Cancelled))
            })?;
        }
        Ok(())
    }
}

fn count_panes(
    cards: &[Box<dyn Card>],
    buffers: &BatchBuffers,
    panes: Receiver<(&Layout, StoredPane)>,
    control: &Control,
    finished: Finished,
) -> Result<()> {
    let (threads, mut each_card) = (Threads::start(cards.len(), control)?, cards.iter());
    let workers = threads.workers(cards.len(), || each_card.next().unwrap());
    let mut sums = Sums::default();
    for (layout, pane) in panes {
        let parts = workers.share(&buffers.batches(&pane.patches), |card, &batch| {
            let parts = buffers.values(card.as_ref(), layout, &pane, batch)?;
            control.advance(batch.iter().map(|patch| patch.cost).sum());
            Ok(batch.iter().map(|patch| patch.unit).zip(parts))
        })?;
        sums.add(&pane, parts.into_iter().flatten(), finished)?;
    }
    Ok(())
}
