//! Deals the units of a count to K shards, evenly and without any talk between them.
//!
//! Dealing unit by unit would be even, but then every shard would build every band's trees. So each
//! term is cut into stretches of units with as many matrix entries each, and the stretches are
//! dealt there and back, which cancels a drift in the cost of an entry.

use std::{fmt, str::FromStr};

use super::lines::Parity;
use super::ranges::Ranges;
use super::units::{Run, Terms, Unit, by_term};
use super::{Plan, Split};
use crate::{Error, Result};

/// More stretches even out the bands' speeds, but each builds one more band's trees.
const MOST_ROUND_TRIPS: u128 = 4;
/// A second round trip and any more must leave a stretch this many units.
const SHORTEST_STRETCH: u128 = 6;

/// One of K even shares of a count, written `I/K` with I from 0.
///
/// ```
/// use queens::count::Shard;
///
/// assert_eq!("3/16".parse::<Shard>()?, Shard::new(3, 16)?);
/// assert!(Shard::new(16, 16).is_err());
/// # Ok::<(), queens::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shard {
    index: usize,
    count: usize,
}

impl Shard {
    /// Shard number `index`, from 0, of `count`.
    pub fn new(index: usize, count: usize) -> Result<Shard> {
        (index < count).then_some(Shard { index, count }).ok_or_else(|| {
            Error::Invalid(format!("there is no shard {index}/{count}: I runs from 0 to K − 1"))
        })
    }

    /// I, from 0.
    pub fn index(self) -> usize {
        self.index
    }

    /// K, the number of shards.
    pub fn count(self) -> usize {
        self.count
    }

    /// This shard's units of `pool`.
    pub(crate) fn units(self, plan: &Plan, pool: &Ranges) -> Ranges {
        let mut units = Ranges::default();
        deal(plan, pool, self.count, |unit, index| {
            if index == self.index {
                units.push(unit);
            }
        });
        units
    }
}

/// Calls `give` with each unit of `pool`, ascending, and the index of the shard that gets it.
pub(crate) fn deal(plan: &Plan, pool: &Ranges, shards: usize, give: impl FnMut(usize, usize)) {
    match plan.split() {
        Split::Joins(terms) => deal_runs(terms, pool, shards as u128, give),
        Split::Pieces(_) => deal_pieces(pool, shards as u128, give),
    }
}

/// Steps of the golden ratio fall evenly, and in step with no pattern in the pieces.
fn deal_pieces(pool: &Ranges, shards: u128, mut give: impl FnMut(usize, usize)) {
    for (place, unit) in (0u64..).zip(pool.iter()) {
        let fraction = u128::from(place.wrapping_mul(0x9e37_79b9_7f4a_7c15));
        give(unit, ((fraction * shards) >> 64) as usize);
    }
}

fn deal_runs(terms: &Terms, pool: &Ranges, shards: u128, mut give: impl FnMut(usize, usize)) {
    let entries = |unit: &Unit| {
        let [even, odd] = Parity::BOTH.map(|parity| unit.cols(parity).len() as u128);
        (unit.re.len() * unit.ro.len()) as u128 * even * odd
    };
    for runs in by_term(&terms.runs(pool)) {
        let (term, units) = (runs[0].term, runs.iter().flat_map(Run::units));
        let total: u128 = units.clone().map(|unit| entries(&unit)).sum();
        let round_trips = units.clone().count() as u128 / (2 * shards * SHORTEST_STRETCH);
        let laps = 2 * round_trips.clamp(1, MOST_ROUND_TRIPS);
        // Each term starts at another shard, so that no shard gets all the odd ends.
        let first = shards * term.index as u128 / terms.iter().len() as u128;
        let mut before = 0;
        for unit in units {
            let entries = entries(&unit);
            let stretch = (before + entries / 2) * laps * shards / total;
            let (lap, place) = (stretch / shards, stretch % shards);
            let place = if lap % 2 == 0 { place } else { shards - 1 - place };
            give(unit.number, ((first + place) % shards) as usize);
            before += entries;
        }
    }
}

impl fmt::Display for Shard {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}/{}", self.index, self.count)
    }
}

impl FromStr for Shard {
    type Err = Error;

    fn from_str(text: &str) -> Result<Shard> {
        let numbers = text.split_once('/').and_then(|(index, count)| {
            Some((index.trim().parse().ok()?, count.trim().parse().ok()?))
        });
        let (index, count) = numbers.ok_or_else(|| {
            Error::Invalid(format!("a shard is I/K with I from 0, such as 3/16, not {text:?}"))
        })?;
        Shard::new(index, count)
    }
}
