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

use super::backend::{Backend, Finished, Window};
use super::cost::cell_size;
use super::device::Device;
use super::threads::Threads;
use crate::count::plan::lines::Parity;
use crate::count::plan::ranges::Ranges;
use crate::count::plan::units::{Run, Terms, Unit};
use crate::{Control, Error, Result};
use card::{Card, Limits};
use layout::{BATCH_BYTES, Budget, Layout, MIB};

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

/// Fails unless there is a usable GPU.
pub fn require() -> Result<()> {
    open_cards().map(drop)
}

/// The GPUs that are to count about `cost` of work, once they have agreed with `cpu` on a sample.
pub fn choose<'a>(
    terms: &'a Terms,
    device: Device,
    cost: u64,
    memory: usize,
    cpu: &dyn Backend,
    control: &Control,
) -> Result<Option<Box<dyn Backend + 'a>>> {
    let open = || Gpus::open(terms, memory, control.threads());
    let gpus = match device {
        Device::Gpu => Some(open()?),
        Device::Auto if would_gain(cost, control.threads()) => open().ok(),
        Device::Auto | Device::Cpu => None,
    };
    let Some(gpus) = gpus else { return Ok(None) };
    gpus.check(cpu, control)?;
    Ok(Some(Box::new(gpus)))
}

fn open_cards() -> Result<Vec<Box<dyn Card>>> {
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
    if cards.is_empty() { Err(refusal) } else { Ok(cards) }
}

/// Whether the GPUs would finish this cost of work before the CPU's threads.
fn would_gain(cost: u64, threads: usize) -> bool {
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
    terms: &'a Terms,
    cards: Vec<Box<dyn Card>>,
    /// One for each term.
    layouts: Vec<Layout<'a>>,
    matrix_bytes: usize,
    heap_bytes: usize,
}

impl<'a> Gpus<'a> {
    /// Opens every usable GPU. The host gives `memory` bytes and `threads` threads.
    pub fn open(terms: &'a Terms, memory: usize, threads: usize) -> Result<Gpus<'a>> {
        let cards = open_cards()?;
        let driver = cards.len() * DRIVER_BYTES;
        if memory < driver + LEAST_HOST_BYTES {
            let (need, have) = ((driver + LEAST_HOST_BYTES) / MIB, memory / MIB);
            return Err(Error::Gpu(format!(
                "the host needs at least {need} MiB of memory, and may use {have} MiB"
            )));
        }
        Gpus::new(terms, cards, memory - driver, threads)
    }

    fn new(
        terms: &'a Terms,
        mut cards: Vec<Box<dyn Card>>,
        host: usize,
        threads: usize,
    ) -> Result<Gpus<'a>> {
        let limits = cards.iter().map(|card| card.limits()).reduce(Limits::common);
        let limits = limits.expect("there is a card");
        let budget @ Budget { matrices, .. } = Budget::new(limits, host, threads);
        let layouts = terms.iter().map(|term| Layout::fit(term, budget));
        let layouts = layouts.collect::<Result<Vec<_>>>()?;

        let lists = layouts.iter().map(Layout::list_bytes).fold(0, usize::max);
        // The estimates are least sure for small lists, which get some more room if there is any.
        let heap_bytes = BATCH_BYTES + matrices + budget.lists.min(lists + matrices);
        cards.iter_mut().try_for_each(|card| card.reserve(heap_bytes))?;
        Ok(Gpus { terms, cards, layouts, matrix_bytes: matrices, heap_bytes })
    }

    /// Has each card count a corner of a unit of each term, with the kernels and tables that the
    /// term will use, and fails unless it gets what `cpu` does.
    fn check(&self, cpu: &dyn Backend, control: &Control) -> Result<()> {
        // The sample is no part of the count's progress.
        let threads = Threads::start(1, &control.without_progress())?;
        for term in self.terms.iter() {
            let units = self.terms.units_of(term);
            let unit = self.terms.unit(units.start + units.len() / 3);
            let (runs, window) =
                (self.terms.runs(&Ranges::from_iter([unit.number])), corner(&unit));
            let mut expected = 0;
            cpu.count(&runs, &window, &threads, &mut |_, value| {
                expected = value;
                Ok(())
            })?;
            for cards in self.cards.chunks(1) {
                let name = cards[0].name();
                self.count_on(cards, &runs, &window, &threads, &mut |_, value| {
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
}

impl Backend for Gpus<'_> {
    fn threads(&self) -> usize {
        self.layouts.iter().map(|layout| layout.threads).max().unwrap_or(1)
    }

    fn bytes(&self) -> usize {
        self.cards.len() * DRIVER_BYTES
            + self.layouts.iter().map(Layout::host_bytes).fold(0, usize::max)
    }

    fn count(
        &self,
        runs: &[Run],
        window: &Window,
        threads: &Threads,
        finished: Finished,
    ) -> Result<()> {
        self.count_on(&self.cards, runs, window, threads, finished)
    }
}

/// The last few ranks of a unit's Ce and Co, where the weights vary.
fn corner(unit: &Unit) -> Window {
    let term = unit.term;
    let cell = cell_size(term, term.heavy().sliced());
    let side = (CHECKED_PLACEMENTS / cell).ceil() as usize;
    Parity::BOTH.map(|parity| unit.cols(parity).end).map(|end| end.saturating_sub(side)..end)
}
