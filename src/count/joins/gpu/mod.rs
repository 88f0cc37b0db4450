//! The joins on NVIDIA GPUs, as `docs/gpu.md` describes them.
//!
//! The host builds the same lists as for the CPU, and stores each on every card. The cards then
//! share out the patches in batches. Only `cuda` and `driver` need real hardware: the tests run all the rest,
//! and the kernels' own source, on an emulator.

mod batch;
mod card;
mod choice;
mod cuda;
mod driver;
mod heap;
mod job;
mod layout;
mod lists;
mod pipeline;
mod self_check;

#[cfg(test)]
mod emulator;
#[cfg(test)]
mod kernels;
#[cfg(test)]
mod tests;

use crate::count::plan::units::Terms;
use crate::{Error, Result};
use card::{Card, Limits};
pub use choice::{choose, names, require};
use layout::{BATCH_BYTES, Budget, Layout, MIB};

/// The host's memory that is set aside for the driver, for each card.
const DRIVER_BYTES: usize = 256 * MIB;
/// With less of the rest, the lists would be too short to keep a card busy.
const LEAST_HOST_BYTES: usize = 64 * MIB;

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
    /// Leaves the driver its share of the host's `memory`, and fits the terms to the rest.
    fn within_host(
        terms: &'a Terms,
        cards: Vec<Box<dyn Card>>,
        memory: usize,
        threads: usize,
    ) -> Result<Gpus<'a>> {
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
}

/// Tells how to get round a failure of the GPUs.
fn with_advice(error: Error) -> Error {
    match error {
        Error::Gpu(cause) => Error::Gpu(format!("{cause}; --device cpu counts without the GPU")),
        other => other,
    }
}
