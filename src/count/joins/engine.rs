//! The one driver. Every count, shard, audit and estimate has its units computed here.

use std::time::Duration;

use super::backend::{Backend, Finished, WHOLE, Window};
use super::cpu::Cpu;
use super::device::Device;
use super::merging::{self, Merging};
use super::plain::Plain;
use super::threads::Threads;
use super::{gpu, memory};
use crate::count::plan::pieces::Pieces;
use crate::count::plan::ranges::Ranges;
use crate::count::plan::term::WEIGHT_SCALE;
use crate::count::plan::units::{Run, Terms};
use crate::count::plan::{Plan, Split};
use crate::{Control, Result, search};

/// Below this cost, starting threads takes longer than they save.
const LEAST_COST_FOR_THREADS: u64 = 20_000;
/// Beside the merging join, the table joins get only low ranks, whose lists need no more than this.
const BYTES_FOR_LOW_RANKS: usize = 2048 * memory::MIB;

/// What a count may use, besides the threads that its [`Control`] gives it.
#[derive(Clone, Copy, Debug, Default)]
pub struct Resources {
    pub device: Device,
    pub memory: Option<usize>,
}

/// In order of preference. The last takes every run.
type Backends<'a> = Vec<Box<dyn Backend + 'a>>;

pub struct Engine<'a> {
    plan: &'a Plan,
    device: Device,
    /// Pieces need none.
    backends: Backends<'a>,
    threads: Threads,
}

/// Some runs, and the back end that counts them.
#[derive(Clone)]
pub struct Share<'a> {
    backend: &'a dyn Backend,
    pub runs: Vec<Run<'a>>,
    threads: &'a Threads,
}

impl<'a> Share<'a> {
    /// The same back end, with other runs of the same terms.
    pub fn with(&self, runs: Vec<Run<'a>>) -> Share<'a> {
        Share { runs, ..*self }
    }

    pub fn cost(&self) -> u64 {
        self.runs.iter().map(|run| self.backend.cost(run)).sum()
    }

    /// See [`Backend::count`].
    pub fn count(&self, window: &Window, finished: Finished) -> Result<()> {
        self.backend.count(&self.runs, window, self.threads, finished)
    }

    /// See [`Backend::guess_seconds`].
    pub fn guess_seconds(&self, time: Duration, seed: u64) -> Option<Result<Vec<f64>>> {
        self.backend.guess_seconds(&self.runs, time, seed, self.threads)
    }
}

impl<'a> Engine<'a> {
    /// Picks the device for about `cost` of work, and refuses at once if the plan does not fit.
    pub fn new(
        plan: &'a Plan,
        resources: Resources,
        cost: u64,
        control: &Control,
    ) -> Result<Engine<'a>> {
        let (device, backends) = match plan.split() {
            Split::Joins(terms) => fastest_backends(terms, resources, cost, control)?,
            Split::Pieces(_) => {
                if resources.device == Device::Gpu {
                    gpu::require()?;
                }
                (Device::Cpu, Vec::new())
            }
        };
        Engine::with(plan, device, backends, control)
    }

    /// An engine that enumerates placements one by one, instead of joining them.
    pub fn plain(plan: &'a Plan, control: &Control) -> Result<Engine<'a>> {
        Engine::with(plan, Device::Cpu, vec![Box::new(Plain::new(control.threads()))], control)
    }

    fn with(
        plan: &'a Plan,
        device: Device,
        backends: Backends<'a>,
        control: &Control,
    ) -> Result<Engine<'a>> {
        let threads = backends.iter().map(|backend| backend.threads()).max().unwrap_or(1);
        Ok(Engine { plan, device, backends, threads: Threads::start(threads, control)? })
    }

    /// The device that counts: never [`Device::Auto`].
    pub fn device(&self) -> Device {
        self.device
    }

    /// The most bytes of the machine's memory that the process takes while it counts.
    pub fn memory(&self) -> usize {
        self.backends.iter().map(|backend| backend.bytes()).max().unwrap_or(0)
    }

    /// Counts the units with these numbers, and advances the progress by their cost.
    /// They may finish in any order.
    pub fn count(&self, units: &Ranges, finished: Finished) -> Result<()> {
        match self.plan.split() {
            Split::Joins(terms) => {
                let shares = self.shares(terms.runs(units));
                self.threads.control().begin(shares.iter().map(Share::cost).sum());
                shares.iter().try_for_each(|share| share.count(&WHOLE, finished))
            }
            Split::Pieces(pieces) => self.search(pieces, units, finished),
        }
    }

    /// Gives each run to the first back end that takes it.
    pub fn shares<'r>(&'r self, mut runs: Vec<Run<'r>>) -> Vec<Share<'r>> {
        let mut shares = Vec::new();
        for backend in &self.backends {
            let taken = runs.extract_if(.., |run| backend.takes(run)).collect();
            shares.push(Share { backend: &**backend, runs: taken, threads: &self.threads });
        }
        assert!(runs.is_empty(), "the last back end takes every run");
        shares
    }

    fn search(&self, pieces: &Pieces, units: &Ranges, finished: Finished) -> Result<()> {
        let whole = self.threads.control();
        // A lone search reports its own progress. Of several, each is a step.
        let part = if units.len() > 1 { &whole.without_progress() } else { whole };
        whole.begin(units.len() as u64);
        for unit in units.iter() {
            whole.check()?;
            let solutions = search::count(&pieces.piece(self.plan.puzzle(), unit)?, part)?;
            whole.advance(1);
            finished(unit, u128::from(WEIGHT_SCALE) * solutions)?;
        }
        Ok(())
    }
}

fn fastest_backends<'a>(
    terms: &'a Terms,
    resources: Resources,
    cost: u64,
    control: &Control,
) -> Result<(Device, Backends<'a>)> {
    let threads = if cost < LEAST_COST_FOR_THREADS { 1 } else { control.threads() };
    let memory = resources.memory.unwrap_or_else(memory::default_allowance);
    let tables = Cpu::fit(terms, threads, memory)?;
    if let Some(gpus) = gpu::choose(terms, resources.device, cost, memory, control)? {
        return Ok((Device::Gpu, vec![gpus]));
    }
    if terms.iter().all(|term| term.n < merging::LEAST_N) {
        return Ok((Device::Cpu, vec![Box::new(tables)]));
    }
    let merging = Merging::fit(terms, threads, memory);
    let tables = Cpu::fit(terms, threads, memory.min(merging.bytes() + BYTES_FOR_LOW_RANKS))?;
    Ok((Device::Cpu, vec![Box::new(merging), Box::new(tables)]))
}
