//! Times the table joins, on a part of each term that runs much as the whole does.
//!
//! Timing scattered units would overstate a count several times over, since a real one builds a
//! band's trees once for all its units. So a term is shrunk to a few bands, each with many units, and
//! only a large board's units are cropped too. The sample grows round by round until it takes long
//! enough, which needs no knowledge of the device's speed. The [`cost`] scales it up again term by
//! term, so the cost need only be right within a term.

use super::timing::{Timing, time};
use crate::Result;
use crate::count::joins::backend::{WHOLE, Window};
use crate::count::joins::cost;
use crate::count::joins::engine::Share;
use crate::count::plan::lines::Parity;
use crate::count::plan::ranges::Ranges;
use crate::count::plan::units::{Run, Terms, Unit, by_term};

/// The cost of the first round.
const FIRST_COST: f64 = 200_000.0;
/// The standard error of a sample that has whole units, and of one that has less than a unit.
const ERRORS: [f64; 2] = [0.05, 0.3];
/// Bands differ in speed, so a sample has this many if it can afford them.
const ENOUGH_BANDS: f64 = 3.0;
/// With this many units in a band, its trees take a small part of the time.
const ENOUGH_UNITS: f64 = 12.0;
/// With fewer ranks of Ce or Co than this, the joins lose speed.
const ENOUGH_SIDE: f64 = 128.0;

/// Times a share. `affordable` gives the seconds to spend, from those that are projected.
pub fn time_share<'a>(
    terms: &'a Terms,
    share: &Share<'a>,
    seed: u64,
    affordable: impl Fn(f64) -> f64,
) -> Result<Timing> {
    let (cost, bands_by_term) = (share.cost() as f64, bands_by_term(&share.runs));
    let mut part = FIRST_COST / cost;
    while part < 0.5 {
        let mut rng = fastrand::Rng::with_seed(seed);
        let mut timing = Timing::default();
        for bands in &bands_by_term {
            let sample = Sample::new(terms, bands, part, &mut rng);
            let runs = share.with(terms.runs(&sample.units));
            let timed = time(|| runs.count(&sample.window, &mut |_, _| Ok(())))?;
            let seconds = timed * total_cost(bands) / sample.cost;
            let error =
                ERRORS[usize::from(sample.cost < runs.cost() as f64 / sample.units.len() as f64)];
            timing += Timing { seconds, variance: (error * seconds).powi(2), timed };
        }
        let next_part = affordable(timing.seconds) / timing.seconds;
        if next_part < 2.0 * part {
            return Ok(timing);
        }
        part = next_part;
    }
    time(|| share.count(&WHOLE, &mut |_, _| Ok(()))).map(Timing::exact)
}

/// The units of one band that are still to count.
struct BandUnits {
    units: Vec<usize>,
    cost: f64,
}

/// Groups ascending runs by term, and then by band.
fn bands_by_term(runs: &[Run]) -> Vec<Vec<BandUnits>> {
    let band = |runs: &[Run]| BandUnits {
        units: runs.iter().flat_map(|run| run.numbers.clone()).collect(),
        cost: runs.iter().map(cost::of_run).sum::<u64>() as f64,
    };
    by_term(runs).map(|runs| runs.chunk_by(|a, b| a.re == b.re).map(band).collect()).collect()
}

fn total_cost<'a>(bands: impl IntoIterator<Item = &'a BandUnits>) -> f64 {
    bands.into_iter().map(|band| band.cost).sum()
}

struct Sample {
    units: Ranges,
    window: Window,
    cost: f64,
}

impl Sample {
    /// About `part` of the cost of `bands`, and never nothing.
    fn new(terms: &Terms, bands: &[BandUnits], part: f64, rng: &mut fastrand::Rng) -> Sample {
        let budget = part * total_cost(bands);
        let chosen = choose_bands(bands, budget, rng.f64());
        let width = chosen.iter().map(|band| band.units.len()).max().unwrap_or(1) as f64;
        let units_worth = width * (budget / total_cost(chosen.iter().copied())).min(1.0);

        // A small budget first thins the band to enough units, then crops them to enough ranks,
        // then thins it to one unit, and only then crops that further.
        // The last band keeps the fewest ranks of Ce and Co, so a window on it fits them all.
        let unit = |number| terms.unit(number);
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
        let units: Ranges = units.copied().collect();
        if crop == 1.0 {
            let cost = terms.runs(&units).iter().map(cost::of_run).sum::<u64>() as f64;
            return Sample { units, window: WHOLE, cost };
        }
        let cropped_cost =
            |unit: Unit| cost::of_unit(&unit) as f64 * area / sides(&unit).iter().product::<f64>();
        let cost = units.iter().map(|number| cropped_cost(unit(number))).sum();
        Sample { units, window, cost }
    }
}

/// At least one band, each from the middle half of an equal slice of the cost. `phase` is from 0 to 1.
fn choose_bands(bands: &[BandUnits], budget: f64, phase: f64) -> Vec<&BandUnits> {
    let total = total_cost(bands);
    let typical = |measure: fn(&BandUnits) -> f64| {
        bands.iter().map(|band| measure(band) * band.cost).sum::<f64>() / total
    };
    // How many bands the budget buys, if they are whole and if they have just enough units.
    let whole = budget / typical(|band| band.cost);
    let thinned = whole * typical(|band| band.units.len() as f64) / ENOUGH_UNITS;
    let step = total / whole.ceil().max(thinned.floor().min(ENOUGH_BANDS)).max(1.0);
    let mut to_next_mark = step * (0.25 + phase / 2.0);
    let has_mark = |band: &&BandUnits| {
        let beyond = to_next_mark - band.cost;
        to_next_mark = beyond.rem_euclid(step);
        beyond < 0.0
    };
    bands.iter().filter(has_mark).collect()
}
