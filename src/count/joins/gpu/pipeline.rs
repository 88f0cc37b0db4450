//! Keeps the host and the cards busy at once: the host builds a pane while the cards count the last.

use std::sync::mpsc::{self, Receiver, SyncSender};
use std::{panic, thread};

use super::Gpus;
use super::batch::{BatchBuffers, StoredPane};
use super::card::Card;
use super::heap::Heap;
use super::layout::Layout;
use super::lists::Uploader;
use crate::count::joins::backend::{Finished, Window};
use crate::count::joins::schedule::{Sums, build_panes};
use crate::count::joins::threads::Threads;
use crate::count::plan::units::{Run, by_term};
use crate::{Control, Error, Result, Stop};

impl Gpus<'_> {
    /// Counts on some of the cards, with `threads` building their lists.
    pub fn count_on(
        &self,
        cards: &[Box<dyn Card>],
        runs: &[Run],
        window: &Window,
        threads: &Threads,
        finished: Finished,
    ) -> Result<()> {
        let heap = Heap::new(cards, self.heap_bytes);
        let buffers = BatchBuffers::new(&heap, self.matrix_bytes)?;
        // The channel holds nothing, so the cards never hold more than two panes.
        let (sender, panes) = mpsc::sync_channel(0);
        thread::scope(|scope| {
            let build = || self.build(&heap, runs, window, threads, sender);
            let host = thread::Builder::new().spawn_scoped(scope, build)?;
            let counted = count_panes(cards, &buffers, panes, threads.control(), finished);
            counted.and(host.join().unwrap_or_else(|panic| panic::resume_unwind(panic)))
        })
    }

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
