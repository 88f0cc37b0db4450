//! Projects the time and memory of a count from a sample, on whichever device the engine has.
//!
//! The sample is a small part of each term. It grows round by round until it takes long enough, which
//! needs no knowledge of the device's speed. The [`cost`] scales it up again term by term, so the
//! cost need only be right within a term.

mod sample;

use std::time::{Duration, Instant};

use crate::count::joins::device::Device;
use crate::count::joins::engine::Engine;
use crate::count::joins::{cost, memory};
use crate::count::plan::ranges::Ranges;
use crate::count::plan::shard::Shard;
use crate::count::plan::units::Terms;
use crate::count::plan::{Plan, Split};
use crate::{Error, Result, Stop};
use sample::{BandUnits, Sample, bands_by_term, total_cost};

/// The cost of the first round.
const FIRST_COST: f64 = 200_000.0;
/// Unless told otherwise, a count of t seconds gets a sample of this many times √t seconds.
const SECONDS_PER_ROOT: f64 = 0.4;
const MOST_SECONDS: f64 = 8.0;
/// Where a unit takes longer than this, measuring the memory would too.
const QUICK_UNIT_SECONDS: f64 = 0.1;

/// How an estimate takes its sample.
#[derive(Clone, Copy, Debug, Default)]
pub struct Sampling {
    /// Chooses the parts of the work that are timed.
    pub seed: u64,
    /// About how long the sample should take, not counting the smaller ones that find its size.
    /// By default a longer count gets a longer sample, of up to 8 seconds.
    pub time: Option<Duration>,
    /// The shard to project, instead of the whole count.
    pub shard: Option<Shard>,
}

/// What a count would take on this machine.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Estimate {
    /// The projected time.
    pub seconds: f64,
    /// The bytes of the machine's memory at its peak: measured on small boards, or else a bound.
    pub memory: usize,
    /// The device that would count: never [`Device::Auto`].
    pub device: Device,
    /// The number of units to count.
    pub units: usize,
    /// The share of the work that was timed, from 0 to 1.
    pub sampled: f64,
}

/// The seconds that a count would take, and the share of it that was timed.
type Timing = (f64, f64);

impl Sampling {
    /// The seconds to spend on the sample of a count that takes `projected` seconds.
    fn seconds(&self, projected: f64) -> f64 {
        let usual = (SECONDS_PER_ROOT * projected.sqrt()).min(MOST_SECONDS);
        self.time.map_or(usual, |time| time.as_secs_f64())
    }
}

/// Projects what `engine` takes to count `units`.
pub fn project(
    plan: &Plan,
    engine: &Engine,
    units: &Ranges,
    sampling: Sampling,
) -> Result<Estimate> {
    let ((seconds, sampled), terms) = match plan.split() {
        Split::Joins(terms) => {
            let bands = bands_by_term(&terms.runs(units));
            (time_joins(terms, engine, units, &bands, sampling)?, bands)
        }
        Split::Pieces(_) => (time_pieces(engine, units, sampling)?, Vec::new()),
    };
    let (device, bound) = (engine.device(), engine.memory());
    let is_quick = device == Device::Cpu && seconds < QUICK_UNIT_SECONDS * units.len() as f64;
    let measured =
        if is_quick || terms.is_empty() { measure_memory(engine, &terms)? } else { None };
    Ok(Estimate { seconds, memory: measured.unwrap_or(bound), device, units: units.len(), sampled })
}

fn time_joins(
    terms: &Terms,
    engine: &Engine,
    units: &Ranges,
    bands_by_term: &[Vec<BandUnits>],
    sampling: Sampling,
) -> Result<Timing> {
    let cost = terms.runs(units).iter().map(cost::of_run).sum::<u64>() as f64;
    let mut share = FIRST_COST / cost;
    while share < 0.5 {
        let mut rng = fastrand::Rng::with_seed(sampling.seed);
        let (mut projected, mut timed_cost) = (0.0, 0.0);
        for bands in bands_by_term {
            let sample = Sample::new(terms, bands, share, &mut rng);
            let runs = terms.runs(&sample.units);
            let seconds = time(|| engine.count_within(runs, &sample.window, &mut |_, _| Ok(())))?;
            projected += seconds * total_cost(bands) / sample.cost;
            timed_cost += sample.cost;
        }
        let affordable = sampling.seconds(projected) / projected;
        if affordable < 2.0 * share {
            return Ok((projected, timed_cost / cost));
        }
        share = affordable;
    }
    Ok((time(|| engine.count(units, &mut |_, _| Ok(())))?, 1.0))
}

/// The units of a plain search share nothing, so they are timed one by one, in random order.
fn time_pieces(engine: &Engine, units: &Ranges, sampling: Sampling) -> Result<Timing> {
    let mut shuffled = Vec::from_iter(units.iter());
    fastrand::Rng::with_seed(sampling.seed).shuffle(&mut shuffled);
    let mut spent = 0.0;
    for (timed, unit) in (1..).zip(shuffled) {
        spent += time(|| engine.count(&Ranges::from_iter([unit]), &mut |_, _| Ok(())))?;
        let share = f64::from(timed) / units.len() as f64;
        if spent >= sampling.seconds(spent / share) {
            return Ok((spent / share, share));
        }
    }
    Ok((spent, 1.0))
}

/// The memory in use as the first unit of each term finishes, when its largest trees are all built.
fn measure_memory(engine: &Engine, terms: &[Vec<BandUnits>]) -> Result<Option<usize>> {
    let mut peak = memory::in_use();
    for bands in terms {
        let units: Ranges = bands.iter().flat_map(|band| &band.units).copied().collect();
        let mut is_measured = false;
        let ending = engine.count(&units, &mut |_, _| {
            (peak, is_measured) = (peak.max(memory::in_use()), true);
            Err(Error::Stopped(Stop::Cancelled))
        });
        if !is_measured {
            ending?;
        }
    }
    Ok(peak)
}

fn time(job: impl FnOnce() -> Result<()>) -> Result<f64> {
    let start = Instant::now();
    job().map(|()| start.elapsed().as_secs_f64())
}
