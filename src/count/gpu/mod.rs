//! The joins on NVIDIA GPUs, as `docs/gpu.md` describes them.
//!
//! The host builds the same lists as for the CPU, and stores each on every card. The cards then
//! share out the patches in batches. Only `cuda` needs real hardware: the tests run all the rest,
//! and the kernels' own source, on an emulator.

mod batch;
mod card;
mod cuda;
mod heap;
mod job;
mod layout;
mod lists;
mod pipeline;

#[cfg(test)]
mod emulator;
#[cfg(test)]
mod kernels;
#[cfg(test)]
mod tests;

use rayon::ThreadPool;

use crate::count::lists::list::cell_size;
use crate::count::plan::lines::Parity;
use crate::count::plan::{Plan, Unit};
use crate::count::schedule::Cols;
use crate::{Control, Error, Result};
use card::{Card, Limits};
use layout::{Budget, DESK_BYTES, Layout, MIB};
use pipeline::Pipeline;

/// The host's memory that is set aside for the driver, for each card.
const DRIVER_BYTES: usize = 256 * MIB;
/// With less of the rest, the lists would be too short to keep a card busy.
const LEAST_HOST_BYTES: usize = 64 * MIB;
/// A card with less memory free would only hold the others back.
const LEAST_CARD_BYTES: usize = 512 * MIB;
/// Starting the driver and checking a card take about as long as this cost does on one thread.
const START_COST: u64 = 10_000_000;
/// The self-check takes about this many placements from each list.
const CHECKED_PLACEMENTS: f64 = 3000.0;

/// The names of the GPUs that a count can use.
pub fn names() -> Vec<String> {
    cuda::find().into_iter().flatten().flatten().map(|found| found.name).collect()
}

/// Whether the GPUs would finish this cost of work before the CPU's threads.
pub fn would_gain(cost: u64, threads: usize) -> bool {
    // A multiprocessor joins about as fast as a thread.
    let gains_with = |multiprocessors: usize| {
        multiprocessors > threads
            && START_COST + cost / (multiprocessors as u64) < cost / threads as u64
    };
    let found = || cuda::find().into_iter().flatten().flatten();
    // The driver is left alone unless the fastest imaginable card would gain.
    gains_with(usize::MAX) && gains_with(found().map(|found| found.multiprocessors).sum())
}

/// Cards that are ready to count a plan.
pub struct Gpus<'a> {
    plan: &'a Plan,
    cards: Vec<Box<dyn Card>>,
    /// One for each term.
    layouts: Vec<Layout<'a>>,
    matrix_bytes: usize,
    heap_bytes: usize,
}

impl<'a> Gpus<'a> {
    /// Opens every usable GPU. The host gives `memory` bytes and `threads` threads.
    pub fn open(plan: &'a Plan, memory: usize, threads: usize) -> Result<Gpus<'a>> {
        let open = |found: Result<cuda::Found>| {
            let card = found?.open()?;
            let (name, free) = (card.name(), card.limits().memory);
            if free < LEAST_CARD_BYTES {
                return Err(Error::Gpu(format!("{name} has only {} MiB free", free / MIB)));
            }
            Ok(card)
        };
        let (mut cards, mut refusal) = (Vec::new(), Error::Gpu("no NVIDIA GPU is visible".into()));
        for card in cuda::find()?.into_iter().map(open) {
            match card {
                Ok(card) => cards.push(card),
                Err(error) => refusal = error,
            }
        }
        if cards.is_empty() {
            return Err(refusal);
        }
        let driver = cards.len() * DRIVER_BYTES;
        if memory < driver + LEAST_HOST_BYTES {
            let (need, have) = ((driver + LEAST_HOST_BYTES) / MIB, memory / MIB);
            return Err(Error::Gpu(format!(
                "the host needs at least {need} MiB of memory, and may use {have} MiB"
            )));
        }
        Gpus::new(plan, cards, memory - driver, threads)
    }

    fn new(
        plan: &'a Plan,
        mut cards: Vec<Box<dyn Card>>,
        host: usize,
        threads: usize,
    ) -> Result<Gpus<'a>> {
        let limits = cards.iter().map(|card| card.limits()).reduce(Limits::common);
        let limits = limits.expect("there is a card");
        let budget @ Budget { matrices, .. } = Budget::new(limits, host, threads);
        let layouts = plan.terms().iter().map(|term| Layout::fit(term, budget));
        let layouts = layouts.collect::<Result<Vec<_>>>()?;

        let lists = layouts.iter().map(Layout::list_bytes).fold(0, usize::max);
        // The estimates are least sure for small lists, which get some more room if there is any.
        let heap_bytes = DESK_BYTES + matrices + budget.lists.min(lists + matrices);
        cards.iter_mut().try_for_each(|card| card.reserve(heap_bytes))?;
        Ok(Gpus { plan, cards, layouts, matrix_bytes: matrices, heap_bytes })
    }

    /// The most bytes of the host's memory that the process takes.
    pub fn host_bytes(&self) -> usize {
        self.cards.len() * DRIVER_BYTES
            + self.layouts.iter().map(Layout::host_bytes).fold(0, usize::max)
    }

    /// Has each card count a corner of a unit of each term, with the kernels and tables that the
    /// term will use, and fails unless it gets what `on_cpu` does.
    pub fn check(&self, on_cpu: impl Fn(usize, &Cols) -> Result<u128>) -> Result<()> {
        for term in self.plan.terms() {
            let units = self.plan.units_of(term);
            let Some(unit) = self.plan.unit(units.start + units.len() / 3) else { continue };
            let cols = corner(&unit);
            let expected = on_cpu(unit.number, &cols)?;
            for cards in self.cards.chunks(1) {
                let (control, name) = (Control::new(), cards[0].name());
                let alone = Pipeline { cards, ..self.pipeline(&control, None) };
                alone.count(&[unit.number], &cols, &mut |_, value| {
                    if value == expected {
                        return Ok(());
                    }
                    Err(Error::Gpu(format!(
                        "{name} failed its self-check, with {value} where the CPU gets {expected}; \
                         count with --device cpu"
                    )))
                })?;
            }
        }
        Ok(())
    }

    /// The means to count on all the cards, with `pool` building their lists.
    pub fn pipeline<'b>(
        &'b self,
        control: &'b Control,
        pool: Option<&'b ThreadPool>,
    ) -> Pipeline<'b> {
        let Gpus { plan, ref cards, ref layouts, matrix_bytes, heap_bytes } = *self;
        Pipeline { plan, cards, layouts, matrix_bytes, heap_bytes, control, pool }
    }
}

/// The last few ranks of a unit's Ce and Co, where the weights vary.
fn corner(unit: &Unit) -> Cols {
    let term = unit.term;
    let cell = cell_size(term, term.heavy().sliced());
    let side = (CHECKED_PLACEMENTS / cell).ceil() as usize;
    Parity::BOTH.map(|parity| unit.cols(parity).end).map(|end| end.saturating_sub(side)..end)
}
