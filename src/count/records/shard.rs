//! Deals the units of a count to K shards, evenly and without any talk between them.
//!
//! Dealing unit by unit would be even, but then every shard would build every band's trees. So each
//! term is cut into runs of consecutive units with as many matrix entries each, and the runs are
//! dealt there and back, which cancels a drift in the cost of an entry.
//!
//! Shards of one count may run on different machines and releases. The deal therefore uses whole
//! numbers that the plan defines, never [`Plan::cost`], and a change needs a new [`Plan::VERSION`].

use std::{fmt, str::FromStr};

use super::ranges::Ranges;
use crate::count::plan::Plan;
use crate::count::plan::lines::Parity;
use crate::{Error, Result};

/// More runs even out the bands' speeds, but each run builds one more band's trees.
const MOST_ROUND_TRIPS: u128 = 4;
/// A second round trip and any more must leave a run this many units.
const SHORTEST_RUN: u128 = 6;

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
        let mut units = Vec::new();
        deal(plan, pool, self.count, |unit, index| {
            units.extend((index == self.index).then_some(unit));
        });
        units.into_iter().collect()
    }
}

/// Calls `give` with each unit of `pool`, ascending, and the index of the shard that gets it.
pub(crate) fn deal(plan: &Plan, pool: &Ranges, shards: usize, mut give: impl FnMut(usize, usize)) {
    let shards = shards as u128;
    if plan.is_plain() {
        // Steps of the golden ratio fall evenly, and in step with no pattern in the pieces.
        let seat =
            |place: u64| (u128::from(place.wrapping_mul(0x9e37_79b9_7f4a_7c15)) * shards) >> 64;
        return (0..).zip(pool.iter()).for_each(|(place, unit)| give(unit, seat(place) as usize));
    }
    for (turn, term) in plan.terms().iter().enumerate() {
        let units = pool.iter().filter_map(|unit| plan.unit(unit)).filter(|unit| unit.is_of(term));
        let weighed = units.map(|unit| {
            let [even, odd] = Parity::BOTH.map(|parity| unit.cols(parity).len() as u128);
            (unit.number, (unit.re.len() * unit.ro.len()) as u128 * even * odd)
        });
        let total: u128 = weighed.clone().map(|(_, entries)| entries).sum();
        let round_trips = weighed.clone().count() as u128 / (2 * shards * SHORTEST_RUN);
        let laps = 2 * round_trips.clamp(1, MOST_ROUND_TRIPS);
        // Each term starts at another shard, so that no shard gets all the odd ends.
        let first = shards * turn as u128 / plan.terms().len() as u128;
        let mut before = 0;
        for (unit, entries) in weighed {
            let run = (before + entries / 2) * laps * shards / total;
            let (lap, seat) = (run / shards, run % shards);
            let seat = if lap % 2 == 0 { seat } else { shards - 1 - seat };
            give(unit, ((first + seat) % shards) as usize);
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
