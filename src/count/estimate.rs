//! Projects the time of a count by timing a miniature of it.
//!
//! Timing scattered units would overstate it several times over, since a real count builds a band's
//! trees once for all its units. So each term is shrunk to a few bands, each with many units, and
//! only a large board's units are cropped too. The miniature grows round by round until it takes long
//! enough, which needs no knowledge of the device's speed. [`Plan::cost`] scales it up again, term
//! by term, so it need only be right within a term.

use std::time::{Duration, Instant};

use super::engine::{Device, Engine};
use super::lines::Parity;
use super::memory;
use super::plan::{Plan, Unit};
use super::schedule::{ALL_COLS, Cols};
use super::shard::Shard;
use crate::{Error, Result, Stop};

/// The cost of the first round.
const FIRST_COST: f64 = 200_000.0;
/// Unless told otherwise, a count of t seconds gets a sample of this many times √t seconds.
const SECONDS_PER_ROOT: f64 = 0.3;
const MOST_SECONDS: f64 = 8.0;
/// Where a unit takes longer than this, measuring the memory would too.
const QUICK_UNIT_SECONDS: f64 = 0.1;
/// Bands differ in speed, so a miniature has this many if it can afford them.
const ENOUGH_BANDS: f64 = 3.0;
/// With this many units in a band, its trees take a small part of the time.
const ENOUGH_UNITS: f64 = 12.0;
/// With fewer ranks of Ce or Co than this, the joins lose speed.
const ENOUGH_SIDE: f64 = 128.0;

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

/// Projects what `engine` takes to count `units`, which ascend.
pub fn project(
    plan: &Plan,
    engine: &Engine,
    units: &[usize],
    sampling: Sampling,
) -> Result<Estimate> {
    let terms: Vec<Vec<Band>> = plan
        .terms()
        .iter()
        .map(|term| {
            let units = units.iter().filter_map(|&number| plan.unit(number));
            bands(units.filter(|unit| unit.is_of(term)))
        })
        .filter(|bands| !bands.is_empty())
        .collect();
    let cost = plan.cost(units) as f64;
    let mut share = FIRST_COST / cost;
    let (seconds, sampled) = loop {
        if share > 0.5 {
            break (time(|| engine.count(units, &mut |_, _| Ok(())))?, 1.0);
        }
        let mut rng = fastrand::Rng::with_seed(sampling.seed);
        let (mut projected, mut timed_cost) = (0.0, 0.0);
        for bands in &terms {
            let sample = Miniature::new(plan, bands, share, &mut rng);
            let seconds =
                time(|| engine.count_within(&sample.units, &sample.cols, &mut |_, _| Ok(())))?;
            projected += seconds * total_cost(bands) / sample.cost;
            timed_cost += sample.cost;
        }
        let usual = (SECONDS_PER_ROOT * f64::sqrt(projected)).min(MOST_SECONDS);
        let affordable = sampling.time.map_or(usual, |time| time.as_secs_f64()) / projected;
        if affordable < 2.0 * share {
            break (projected, timed_cost / cost);
        }
        share = affordable;
    };
    let (device, mut memory) = (engine.device(), engine.memory());
    if device == Device::Cpu && seconds < QUICK_UNIT_SECONDS * units.len() as f64 {
        memory = measure_memory(engine, &terms)?.map_or(memory, |peak| peak.min(memory));
    }
    Ok(Estimate { seconds, memory, device, units: units.len(), sampled })
}

/// The memory in use as the first unit of each term finishes, when its largest trees are all built.
fn measure_memory(engine: &Engine, terms: &[Vec<Band>]) -> Result<Option<usize>> {
    let mut peak = memory::in_use();
    for bands in terms {
        let units: Vec<_> = bands.iter().flat_map(|band| &band.units).copied().collect();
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

/// The units of one band that are still to count.
struct Band {
    first_re: usize,
    units: Vec<usize>,
    cost: f64,
}

fn bands<'a>(units_of_term: impl Iterator<Item = Unit<'a>>) -> Vec<Band> {
    let mut bands: Vec<Band> = Vec::new();
    for unit in units_of_term {
        match bands.last_mut().filter(|band| band.first_re == unit.re.start) {
            Some(band) => {
                band.units.push(unit.number);
                band.cost += unit.cost as f64;
            }
            None => bands.push(Band {
                first_re: unit.re.start,
                units: vec![unit.number],
                cost: unit.cost as f64,
            }),
        }
    }
    bands
}

fn total_cost<'a>(bands: impl IntoIterator<Item = &'a Band>) -> f64 {
    bands.into_iter().map(|band| band.cost).sum()
}

/// A part of one term that runs much as the whole does.
struct Miniature {
    units: Vec<usize>,
    cols: Cols,
    cost: f64,
}

impl Miniature {
    /// About `share` of the cost of `bands`, and never nothing.
    fn new(plan: &Plan, bands: &[Band], share: f64, rng: &mut fastrand::Rng) -> Miniature {
        let budget = share * total_cost(bands);
        let chosen = choose_bands(bands, budget, rng.f64());
        let width = chosen.iter().map(|band| band.units.len()).max().unwrap_or(1) as f64;
        let units_worth = width * (budget / total_cost(chosen.iter().copied())).min(1.0);

        // The last band keeps the fewest ranks of Ce and Co, so a window on it fits them all.
        let unit = |number| plan.unit(number).expect("a band has units of joins");
        let sides = |unit: &Unit| Parity::BOTH.map(|parity| unit.cols(parity).len() as f64);
        let [height, breadth] = sides(&unit(chosen[chosen.len() - 1].units[0]));
        let least_crop = (ENOUGH_SIDE * ENOUGH_SIDE / (height * breadth)).min(units_worth);
        let crop = (units_worth / ENOUGH_UNITS).max(least_crop).min(1.0);
        let window = [height, breadth].map(|side| {
            let length = (side * crop.sqrt()).ceil();
            let start = ((side - length) * rng.f64()) as usize;
            start..start + length as usize
        });
        let area = window.iter().map(|ranks| ranks.len() as f64).product::<f64>();

        // Each band takes the same places, so that they share their streams.
        let (count, phase) = ((units_worth / crop).round().clamp(1.0, width), rng.f64());
        let places =
            (0..count as usize).map(|step| ((step as f64 + phase) * width / count) as usize);
        let units =
            chosen.iter().flat_map(|band| places.clone().filter_map(|place| band.units.get(place)));
        let units: Vec<usize> = units.copied().collect();
        if crop == 1.0 {
            return Miniature { cost: plan.cost(&units) as f64, units, cols: ALL_COLS };
        }
        let cropped_cost =
            |unit: Unit| unit.cost as f64 * area / sides(&unit).iter().product::<f64>();
        let cost = units.iter().map(|&number| cropped_cost(unit(number))).sum();
        Miniature { units, cols: window, cost }
    }
}

/// At least one band, each from the middle half of an equal slice of the cost. `phase` is from 0 to 1.
fn choose_bands(bands: &[Band], budget: f64, phase: f64) -> Vec<&Band> {
    let total = total_cost(bands);
    let typical = |measure: fn(&Band) -> f64| {
        bands.iter().map(|band| measure(band) * band.cost).sum::<f64>() / total
    };
    let whole = budget / typical(|band| band.cost);
    let thinned = whole * typical(|band| band.units.len() as f64) / ENOUGH_UNITS;
    let step = total / whole.ceil().max(thinned.floor().min(ENOUGH_BANDS)).max(1.0);
    let marks_within = |cost: f64| (cost / step + 0.25 + phase / 2.0).floor();
    let mut before = 0.0;
    let has_mark = |band: &&Band| {
        before += band.cost;
        marks_within(before) > marks_within(before - band.cost)
    };
    bands.iter().filter(has_mark).collect()
}
