//! A whole count, from the puzzle to the total.

use std::path::PathBuf;
use std::time::{Duration, Instant};
use std::{fs, io};

use super::estimate::{self, Estimate, Sampling};
use super::joins::cost;
use super::joins::device::Device;
use super::joins::engine::{Engine, Resources};
use super::plan::Plan;
use super::plan::ranges::Ranges;
use super::plan::shard::Shard;
use super::records::format::Entry;
use super::records::reader::{Records, Source};
use super::records::saver::{Saver, Saving};
use super::route::{self, Route, Shortcut};
use crate::symmetric::{self, Turn};
use crate::{Control, Error, Puzzle, Result, Stop, search};

/// The number of solutions on an `n`×`n` board, counted on all cores or on a GPU.
///
/// ```
/// assert_eq!(queens::count(8)?, 92);
/// # Ok::<(), queens::Error>(())
/// ```
pub fn count(n: usize) -> Result<u128> {
    Ok(Counter::new(n).run(&Control::new())?.count)
}

/// A count and its options.
#[derive(Clone, Debug)]
pub struct Counter {
    puzzle: Puzzle,
    unique: bool,
    resources: Resources,
    saving: Saving,
}

/// The result of a count.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Tally {
    /// The number of solutions, or of their classes.
    pub count: u128,
    /// The device that counted: never [`Device::Auto`].
    pub device: Device,
    /// The file that [`Counter::autosave`] kept, if the count ran long enough to have one.
    pub autosave: Option<PathBuf>,
}

impl Tally {
    /// Removes the file that the count kept for itself, if any. Call it once the result is safe.
    pub fn remove_autosave(&self) -> Result<()> {
        let Some(file) = &self.autosave else { return Ok(()) };
        match fs::remove_file(file) {
            Err(error) if error.kind() != io::ErrorKind::NotFound => {
                Err(Error::from(error).in_file(file))
            }
            _ => Ok(()),
        }
    }
}

impl Counter {
    /// Counts the solutions of a puzzle, or of the empty board of a size.
    pub fn new(puzzle: impl Into<Puzzle>) -> Counter {
        Counter {
            puzzle: puzzle.into(),
            unique: false,
            resources: Resources::default(),
            saving: Saving::Never,
        }
    }

    /// Counts boards that are rotations or reflections of each other once. For empty boards only.
    pub fn unique(self, unique: bool) -> Counter {
        Counter { unique, ..self }
    }

    /// Counts on this device.
    pub fn device(mut self, device: Device) -> Counter {
        self.resources.device = device;
        self
    }

    /// Takes at most `bytes` of memory, instead of what the machine or the cgroup has.
    ///
    /// The allocator may keep some freed memory on top of that, a few MiB for each thread. On glibc,
    /// `MALLOC_TRIM_THRESHOLD_=131072` in the environment prevents it.
    pub fn memory(mut self, bytes: usize) -> Counter {
        self.resources.memory = Some(bytes);
        self
    }

    /// Records each finished unit of work in `file`, and resumes from what it already has.
    ///
    /// A file of another count, or in use, is refused and left as it is. A failed write ends the count.
    ///
    /// ```
    /// use queens::{Control, count::Counter};
    ///
    /// let folder = tempfile::tempdir()?;
    /// let counter = Counter::new(13).checkpoint(folder.path().join("13.ckpt"));
    /// assert_eq!(counter.run(&Control::new())?.count, 73_712);
    /// // This time every unit is on file.
    /// assert_eq!(counter.run(&Control::new())?.count, 73_712);
    /// # Ok::<(), queens::Error>(())
    /// ```
    pub fn checkpoint(self, file: impl Into<PathBuf>) -> Counter {
        Counter { saving: Saving::Checkpoint(file.into()), ..self }
    }

    /// Instead of a [checkpoint](Counter::checkpoint), keeps a file of the count's own in `folder`
    /// once it has run for `delay`, and resumes from such a file.
    ///
    /// If the file cannot be used, the count leaves a [notice](Control::take_notices) and goes on.
    /// The caller removes [`Tally::autosave`] once the result is safe.
    pub fn autosave(self, folder: impl Into<PathBuf>, delay: Duration) -> Counter {
        Counter { saving: Saving::Auto(folder.into(), delay), ..self }
    }

    /// Counts.
    pub fn run(&self, control: &Control) -> Result<Tally> {
        self.check_options(None)?;
        let route = self.route(None, control)?;
        if let Some(count) = self.try_shortcut(route.shortcut, control)? {
            return Ok(Tally { count, device: Device::Cpu, autosave: None });
        }
        let (mut saver, records) = Saver::new(&self.saving, &route.plan, control)?;
        let (sum, device) = self.finish(&route, records, None, &mut saver, control)?;
        let all = route.plan.total(sum)?;
        let count = if self.unique { classes(self.puzzle.n(), all, control)? } else { all };
        Ok(Tally { count, device, autosave: saver.into_autosave() })
    }

    /// Counts one shard into the [checkpoint](Counter::checkpoint), for [`merge`](super::merge) to add up.
    pub fn run_shard(&self, shard: Shard, control: &Control) -> Result<()> {
        self.check_options(Some(shard))?;
        if !matches!(self.saving, Saving::Checkpoint(_)) {
            return Err(Error::Invalid(
                "a shard needs --checkpoint FILE to keep its results in".into(),
            ));
        }
        let route = self.route(Some(shard), control)?;
        let (mut saver, records) = Saver::new(&self.saving, &route.plan, control)?;
        self.finish(&route, records, Some(shard), &mut saver, control).map(drop)
    }

    /// Projects the time and memory of the count, or of one shard, from a short sample.
    ///
    /// It leaves out the units that the [checkpoint](Counter::checkpoint) has, and writes nothing.
    ///
    /// ```
    /// use queens::Control;
    /// use queens::count::{Counter, Sampling};
    ///
    /// let estimate = Counter::new(16).estimate(Sampling::default(), &Control::new())?;
    /// println!("{} s and {} bytes on the {}", estimate.seconds, estimate.memory, estimate.device);
    /// # Ok::<(), queens::Error>(())
    /// ```
    pub fn estimate(&self, sampling: Sampling, control: &Control) -> Result<Estimate> {
        self.check_options(sampling.shard)?;
        let start = Instant::now();
        let Route { plan, shortcut } = self.route(sampling.shard, control)?;
        let mut records = Records::new(&plan);
        if let Saving::Checkpoint(file) = &self.saving
            && file.exists()
            && let Some(source) = Source::open(file)?
        {
            records.add(source, control)?;
        }
        let units = units_to_do(&plan, &records, sampling.shard);
        let is_known = matches!(shortcut, Some(Shortcut::Total(_) | Shortcut::Zeros));
        let work = if is_known { &Ranges::default() } else { &units };
        let engine = Engine::new(&plan, self.resources, cost::of_units(&plan, work), control)?;
        let setup = start.elapsed().as_secs_f64();
        control.begin(0);
        let estimate = estimate::project(&plan, &engine, work, sampling)?;
        Ok(Estimate { units: units.len(), ..estimate.after(setup) })
    }

    fn check_options(&self, shard: Option<Shard>) -> Result<()> {
        if self.unique && !self.puzzle.is_empty() {
            return Err(Error::Invalid(
                "a puzzle is not symmetric, so --unique needs an empty board".into(),
            ));
        }
        if self.unique && shard.is_some() {
            return Err(Error::Invalid(
                "--unique cannot be sharded; shard the count without it, and then give --unique the merged checkpoint".into(),
            ));
        }
        Ok(())
    }

    fn route(&self, shard: Option<Shard>, control: &Control) -> Result<Route> {
        let needs_units = shard.is_some() || self.resources.device == Device::Gpu;
        route::choose(&self.puzzle, &self.saving, needs_units, control)
    }

    /// The total, if it can be had without the units.
    fn try_shortcut(&self, shortcut: Option<Shortcut>, control: &Control) -> Result<Option<u128>> {
        match shortcut {
            Some(Shortcut::Total(total)) => Ok(Some(total)),
            Some(Shortcut::Search(limit)) => {
                let limit = control.time_left().map_or(limit, |left| left.min(limit));
                match search::count(&self.puzzle, &control.clone().with_time_limit(limit)) {
                    Err(Error::Stopped(Stop::TimeLimit)) => control.check().map(|()| None),
                    total => total.map(Some),
                }
            }
            Some(Shortcut::Zeros) | None => Ok(None),
        }
    }

    /// Counts the units that `records` lack. Gives the sum of old and new values, and the device.
    fn finish(
        &self,
        Route { plan, shortcut }: &Route,
        records: Records,
        shard: Option<Shard>,
        saver: &mut Saver,
        control: &Control,
    ) -> Result<(u128, Device)> {
        let (units, mut sum) = (units_to_do(plan, &records, shard), records.sum());
        drop(records);
        let engine = Engine::new(plan, self.resources, cost::of_units(plan, &units), control)?;
        let mut finished = 0;
        saver.save_during(|save| {
            if !units.is_empty() || shard.is_some() {
                save(Entry::Run(engine.device(), shard))?;
            }
            let mut record = |unit, value| {
                (sum, finished) = (sum + value, finished + 1);
                save(Entry::Record(unit, value))
            };
            if *shortcut == Some(Shortcut::Zeros) {
                units.iter().try_for_each(|unit| control.check().and_then(|()| record(unit, 0)))
            } else {
                engine.count(&units, &mut record)
            }
        })?;
        assert_eq!(finished, units.len(), "the engine reports each unit once");
        Ok((sum, engine.device()))
    }
}

fn units_to_do(plan: &Plan, records: &Records, shard: Option<Shard>) -> Ranges {
    let share = shard.map_or(plan.units().into(), |shard| shard.units(plan, &records.pool));
    share.without(records.values.keys().copied())
}

/// Burnside's lemma: the classes are the mean number of boards that each symmetry leaves unchanged.
fn classes(n: usize, all: u128, control: &Control) -> Result<u128> {
    if n <= 1 {
        return Ok(all);
    }
    // A reflection moves each queen along a line that it attacks, so it leaves no solution unchanged.
    let half = symmetric::count(&n.into(), Turn::Half, control)?;
    let quarter = symmetric::count(&n.into(), Turn::Quarter, control)?;
    Ok((all + half + 2 * quarter) / 8)
}
