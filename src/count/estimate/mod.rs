//! Projects the time and memory of a count from a sample, on whichever device the engine has.

mod timing;
mod windows;

use std::ops::RangeInclusive;
use std::time::{Duration, Instant};

use crate::count::joins::backend::WHOLE;
use crate::count::joins::device::Device;
use crate::count::joins::engine::{Engine, Share};
use crate::count::joins::{cost, memory};
use crate::count::plan::ranges::Ranges;
use crate::count::plan::shard::Shard;
use crate::count::plan::units::{Terms, by_term};
use crate::count::plan::{Plan, Split};
use crate::{Error, Result, Stop};
use timing::{Timing, time};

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
    /// The seconds between which the real time will very likely lie.
    pub range: RangeInclusive<f64>,
    /// The bytes of the machine's memory at its peak: measured on small boards, or else a bound.
    pub memory: usize,
    /// The device that would count: never [`Device::Auto`].
    pub device: Device,
    /// The number of units to count.
    pub units: usize,
    /// The share of the work that was timed, from 0 to 1.
    pub sampled: f64,
}

impl Estimate {
    /// The estimate of a count that first spends `setup` seconds on something else.
    pub(super) fn after(self, setup: f64) -> Estimate {
        let range = setup + self.range.start()..=setup + self.range.end();
        Estimate { seconds: setup + self.seconds, range, ..self }
    }
}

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
    let (timing, quick) = match plan.split() {
        Split::Joins(terms) => time_joins(terms, engine, units, sampling)?,
        Split::Pieces(_) => (time_pieces(engine, units, sampling)?, Some(Vec::new())),
    };
    let measured = quick.map(|shares| measure_memory(&shares)).transpose()?.flatten();
    Ok(Estimate {
        seconds: timing.seconds,
        range: timing.range(),
        memory: measured.unwrap_or(engine.memory()),
        device: engine.device(),
        units: units.len(),
        sampled: timing.sampled(),
    })
}

/// Times each back end's share, and gives the shares too if their first units finish quickly.
fn time_joins<'a>(
    terms: &'a Terms,
    engine: &'a Engine,
    units: &Ranges,
    sampling: Sampling,
) -> Result<(Timing, Option<Vec<Share<'a>>>)> {
    let shares = engine.shares(terms.runs(units));
    let cost = shares.iter().map(Share::cost).sum::<u64>().max(1) as f64;
    let (mut timing, mut is_quick) = (Timing::default(), engine.device() == Device::Cpu);
    for share in &shares {
        let mut others = Vec::new();
        for runs in by_term(&share.runs) {
            let of_term = share.with(runs.to_vec());
            let part = of_term.cost() as f64 / cost;
            let seconds = part * sampling.seconds(cost * cost::SECONDS);
            let (start, seed) = (Instant::now(), sampling.seed ^ runs[0].numbers.start as u64);
            match of_term.guess_seconds(Duration::from_secs_f64(seconds), seed).transpose()? {
                Some(guesses) => {
                    timing += Timing::of_guesses(&guesses, start.elapsed().as_secs_f64());
                    is_quick = false;
                }
                None => others.extend_from_slice(runs),
            }
        }
        let others = share.with(others);
        let part = others.cost() as f64 / cost;
        let affordable = |projected: f64| part * sampling.seconds(projected / part);
        timing += windows::time_share(terms, &others, sampling.seed, affordable)?;
    }
    is_quick &= units.is_empty() || timing.seconds < QUICK_UNIT_SECONDS * units.len() as f64;
    Ok((timing, is_quick.then_some(shares)))
}

/// The units of a plain search share nothing, so they are timed one by one, in random order.
fn time_pieces(engine: &Engine, units: &Ranges, sampling: Sampling) -> Result<Timing> {
    let mut shuffled = Vec::from_iter(units.iter());
    fastrand::Rng::with_seed(sampling.seed).shuffle(&mut shuffled);
    let (mut guesses, mut spent, all) = (Vec::new(), 0.0, units.len() as f64);
    for unit in shuffled {
        let projected = spent * all / guesses.len() as f64;
        if !guesses.is_empty() && spent >= sampling.seconds(projected) {
            return Ok(Timing::of_guesses(&guesses, spent));
        }
        let seconds = time(|| engine.count(&Ranges::from_iter([unit]), &mut |_, _| Ok(())))?;
        guesses.push(seconds * all);
        spent += seconds;
    }
    Ok(Timing::exact(spent))
}

/// The memory in use as the first unit of each term finishes, when its largest trees are all built.
fn measure_memory(shares: &[Share]) -> Result<Option<usize>> {
    let mut peak = memory::in_use();
    for share in shares {
        for runs in by_term(&share.runs) {
            let mut is_measured = false;
            let ending = share.with(runs.to_vec()).count(&WHOLE, &mut |_, _| {
                (peak, is_measured) = (peak.max(memory::in_use()), true);
                Err(Error::Stopped(Stop::Cancelled))
            });
            if !is_measured {
                ending?;
            }
        }
    }
    Ok(peak)
}
