//! Computes units of a plan on a device. Every count, resumed count and audit goes through here.

use std::{fmt, str::FromStr};

use rayon::ThreadPool;

use super::cpu::{Cpu, Layout};
#[cfg(feature = "gpu")]
use super::gpu::{self, Gpus};
use super::plan::Plan;
use super::plan::term::WEIGHT_SCALE;
use super::schedule::memory;
use super::schedule::{ALL_COLS, Cols};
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

/// The names of the GPUs that a count can use. Finding them starts the driver, if there is one.
pub fn gpus() -> Vec<String> {
    #[cfg(feature = "gpu")]
    return gpu::names();
    #[cfg(not(feature = "gpu"))]
    Vec::new()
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
    /// If there are any, they count instead of the CPU.
    #[cfg(feature = "gpu")]
    gpus: Option<Gpus<'a>>,
}

impl<'a> Engine<'a> {
    /// Picks the device for about `cost` of work, and refuses at once if the plan does not fit.
    pub fn new(
        plan: &'a Plan,
        resources: Resources,
        cost: u64,
        control: &'a Control,
    ) -> Result<Engine<'a>> {
        if resources.device == Device::Gpu && !cfg!(feature = "gpu") {
            return Err(Error::Gpu("this build lacks the `gpu` feature".into()));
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
        Ok(Engine {
            plan,
            control,
            layouts,
            pool,
            #[cfg(feature = "gpu")]
            gpus: trusted_gpus(plan, resources.device, cost, memory, control)?,
        })
    }

    /// The device that counts: never [`Device::Auto`].
    pub fn device(&self) -> Device {
        #[cfg(feature = "gpu")]
        if self.gpus.is_some() {
            return Device::Gpu;
        }
        Device::Cpu
    }

    /// The most bytes of the machine's memory that the process takes while it counts.
    pub fn memory(&self) -> usize {
        #[cfg(feature = "gpu")]
        if let Some(gpus) = &self.gpus {
            return gpus.host_bytes();
        }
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
        // A lone search reports its own progress. Of several, each is a step.
        let control = if units.len() > 1 { &self.control.without_progress() } else { self.control };
        self.control.begin(units.len() as u64);
        units.iter().try_for_each(|&unit| {
            let solutions = search::count(&self.plan.piece(unit)?, control)?;
            self.control.advance(1);
            finished(unit, u128::from(WEIGHT_SCALE) * solutions)
        })
    }

    /// As [`Engine::count`], for the part of each unit that has its Ce and Co in `cols`.
    pub fn count_within(
        &self,
        units: &[usize],
        cols: &Cols,
        finished: &mut dyn FnMut(usize, u128) -> Result<()>,
    ) -> Result<()> {
        #[cfg(feature = "gpu")]
        if let Some(gpus) = &self.gpus {
            return gpus.pipeline(self.control, self.pool.as_ref()).count(units, cols, finished);
        }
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

    /// The part of one unit's value that has its Ce and Co in `cols`.
    #[cfg(feature = "gpu")]
    pub fn value_within(&self, unit: usize, cols: &Cols) -> Result<u128> {
        let mut part = 0;
        self.count_within(&[unit], cols, &mut |_, value| {
            part = value;
            Ok(())
        })?;
        Ok(part)
    }
}

/// The GPUs that are to count, once they have agreed with the CPU on a sample.
#[cfg(feature = "gpu")]
fn trusted_gpus<'a>(
    plan: &'a Plan,
    device: Device,
    cost: u64,
    memory: usize,
    control: &Control,
) -> Result<Option<Gpus<'a>>> {
    let open = || Gpus::open(plan, memory, control.threads());
    let gpus = match device {
        Device::Gpu => Some(open()?),
        Device::Auto if gpu::would_gain(cost, control.threads()) => open().ok(),
        Device::Auto | Device::Cpu => None,
    };
    let Some(gpus) = gpus.filter(|_| !plan.is_plain()) else { return Ok(None) };
    memory::keep_within(memory, gpus.host_bytes());
    // The sample is no part of the count's progress.
    let aside = Control::new().with_instruction_set(control.instruction_set());
    let cpu =
        Engine::new(plan, Resources { device: Device::Cpu, memory: Some(memory) }, 0, &aside)?;
    gpus.check(|unit, cols| control.check().and_then(|()| cpu.value_within(unit, cols)))?;
    Ok(Some(gpus))
}
