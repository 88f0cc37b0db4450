//! Computes units of a plan on a device. Every count, resumed count and audit goes through here.

use std::{fmt, str::FromStr};

use rayon::ThreadPool;

use super::cpu::{Cpu, Layout};
use super::memory;
use super::plan::Plan;
use super::schedule::{ALL_COLS, Cols};
use super::term::WEIGHT_SCALE;
use crate::search;
use crate::{Control, Error, Result};

/// Below this cost, starting threads takes longer than they save.
const LEAST_COST_FOR_THREADS: u64 = 20_000;

/// Where a count runs.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
pub enum Device {
    /// The GPUs if there are any and the job is large enough to gain, or else the CPU.
    #[default]
    Auto,
    /// The processor's cores.
    Cpu,
    /// Every visible NVIDIA GPU.
    Gpu,
}

impl fmt::Display for Device {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(["auto", "cpu", "gpu"][*self as usize])
    }
}

impl FromStr for Device {
    type Err = Error;

    fn from_str(name: &str) -> Result<Device> {
        let device = [Device::Auto, Device::Cpu, Device::Gpu]
            .into_iter()
            .find(|device| device.to_string() == name);
        device
            .ok_or_else(|| Error::Invalid(format!("the device is auto, cpu or gpu, not {name:?}")))
    }
}

/// What a count may use, besides the threads that its [`Control`] gives it.
#[derive(Clone, Copy, Debug, Default)]
pub struct Resources {
    pub device: Device,
    pub memory: Option<usize>,
}

pub struct Engine<'a> {
    plan: &'a Plan,
    control: &'a Control,
    /// One for each term.
    layouts: Vec<Layout<'a>>,
    pool: Option<ThreadPool>,
}

impl<'a> Engine<'a> {
    /// Picks the device for about `cost` of work, and refuses at once if the plan does not fit.
    pub fn new(
        plan: &'a Plan,
        resources: Resources,
        cost: u64,
        control: &'a Control,
    ) -> Result<Engine<'a>> {
        if resources.device == Device::Gpu {
            return Err(Error::Gpu("this build counts on the CPU only".into()));
        }
        let threads = if cost < LEAST_COST_FOR_THREADS { 1 } else { control.threads() };
        let memory = resources.memory.unwrap_or_else(memory::default_allowance);
        let layouts = plan
            .terms()
            .iter()
            .map(|term| Layout::fit(term, threads, memory))
            .collect::<Result<Vec<_>>>()?;
        memory::keep_within(memory, layouts.iter().map(Layout::bytes).max().unwrap_or(0));
        let threads = layouts.iter().map(|layout| layout.threads).max().unwrap_or(1);
        let pool =
            (threads > 1).then(|| control.clone().with_threads(threads).pool()).transpose()?;
        Ok(Engine { plan, control, layouts, pool })
    }

    /// The device that counts: never [`Device::Auto`].
    pub fn device(&self) -> Device {
        Device::Cpu
    }

    /// The most bytes of the machine's memory that the process takes while it counts.
    pub fn memory(&self) -> usize {
        self.layouts.iter().map(Layout::bytes).max().unwrap_or(0)
    }

    /// Counts the units with these ascending numbers. Calls `finished` with the number and value of
    /// each, in any order, and advances the progress by their cost.
    pub fn count(
        &self,
        units: &[usize],
        finished: &mut dyn FnMut(usize, u128) -> Result<()>,
    ) -> Result<()> {
        if !self.plan.is_plain() {
            return self.count_within(units, &ALL_COLS, finished);
        }
        units.iter().try_for_each(|&unit| {
            finished(
                unit,
                u128::from(WEIGHT_SCALE) * search::count(self.plan.puzzle(), self.control)?,
            )
        })
    }

    /// As [`Engine::count`], for the part of each unit that has its Ce and Co in `cols`.
    pub fn count_within(
        &self,
        units: &[usize],
        cols: &Cols,
        finished: &mut dyn FnMut(usize, u128) -> Result<()>,
    ) -> Result<()> {
        let mut units = units.iter().filter_map(|&number| self.plan.unit(number)).peekable();
        for layout in &self.layouts {
            let mut cpu = None;
            while let Some(rectangles) = layout.cuts.next_rectangles(layout.term, &mut units) {
                let cpu =
                    cpu.get_or_insert_with(|| Cpu::new(layout, self.control, self.pool.as_ref()));
                cpu.count(&rectangles, cols, finished)?;
            }
        }
        Ok(())
    }
}
