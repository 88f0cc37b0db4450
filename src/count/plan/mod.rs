//! The plan: a count as a numbered sequence of units.
//!
//! A *tile* fixes Re and Ro. A *unit* is a rectangle of tiles: a *band* of consecutive Re by a few
//! consecutive Ro. Its value is the weighted sum over its tiles, which the mathematics alone
//! defines. Checkpoints store values by unit number, so any change to the numbering or the values,
//! here or in `term`, needs a new [`Plan::VERSION`].

pub mod lines;
mod open;
mod pieces;
pub mod term;

use std::ops::Range;

use crate::count::lists::list::cell_size;
use crate::{Error, Puzzle, Result};
use lines::{Colour, Parity};
use open::Open;
use pieces::Pieces;
use term::{Term, WEIGHT_SCALE};

/// The largest board whose diagonals of one colour fit a word.
pub const MAX_N: usize = 32;
/// The number of Re in a band.
pub const BAND: usize = 8;
/// The number of Ro in a unit.
pub const UNIT_WIDTH: usize = 4;
/// With fewer free rows than this, plain search is as fast as the joins.
const FEWEST_ROWS_TO_JOIN: usize = 12;
/// Plain search finds a solution in about the time that the joins spend on this many empty entries.
const ENTRIES_PER_SOLUTION: f64 = 100.0;

#[derive(Debug)]
pub struct Plan {
    puzzle: Puzzle,
    /// `None` where the count is by plain search, with a unit for each of the pieces.
    terms: Option<Vec<Term>>,
    bands: Vec<Band>,
    pieces: Pieces,
}

#[derive(Debug)]
struct Band {
    term: usize,
    re: Range<usize>,
    units: Range<usize>,
    cost_per_ro: u64,
}

/// A unit of a count that uses the joins.
#[derive(Clone, Debug)]
pub struct Unit<'a> {
    pub number: usize,
    pub term: &'a Term,
    pub re: Range<usize>,
    pub ro: Range<usize>,
    /// See [`Plan::cost`].
    pub cost: u64,
}

impl Plan {
    pub const VERSION: u32 = 1;

    pub fn new(puzzle: &Puzzle) -> Result<Plan> {
        let n = puzzle.n();
        if n > MAX_N && puzzle.is_empty() {
            return Err(Error::TooLarge(format!(
                "count stops at n = {MAX_N} on an empty board; `queens find {n}` gives one solution"
            )));
        }
        let free_rows = n.saturating_sub(puzzle.placed().len());
        let joins =
            (n <= MAX_N && free_rows >= FEWEST_ROWS_TO_JOIN).then(|| Plan::of_joins(puzzle));
        let plain = || Plan {
            puzzle: puzzle.clone(),
            terms: None,
            bands: Vec::new(),
            pieces: Pieces::of(puzzle),
        };
        Ok(joins.filter(Plan::beats_plain_search).unwrap_or_else(plain))
    }

    /// The joins visit every entry, which is a waste where few squares are open.
    fn beats_plain_search(&self) -> bool {
        let tiles = self.terms().iter().flat_map(|term| term.re_ranks().map(move |re| (term, re)));
        let entries: usize =
            tiles.map(|(term, re)| term.ro_ranks(re).len() * entries(term, re)).sum();
        entries as f64 <= ENTRIES_PER_SOLUTION * Open::of(&self.puzzle).likely_solutions()
    }

    /// The plan that uses the joins, for any puzzle from 6×6 to 32×32.
    pub(super) fn of_joins(puzzle: &Puzzle) -> Plan {
        let terms = Term::all(puzzle);
        let (mut bands, mut next) = (Vec::new(), 0);
        for (index, term) in terms.iter().enumerate() {
            // From the top, so that the one short band is the cheapest.
            for top in term.re_ranks().rev().step_by(BAND) {
                let units = next..next + term.ro_ranks(top).len().div_ceil(UNIT_WIDTH);
                next = units.end;
                let re = (top + 1).saturating_sub(BAND)..top + 1;
                let cost_per_ro =
                    re.clone().map(|re| tile_cost(term, re)).sum::<f64>().ceil() as u64;
                bands.push(Band { term: index, re, units, cost_per_ro });
            }
        }
        Plan { puzzle: puzzle.clone(), terms: Some(terms), bands, pieces: Pieces::default() }
    }

    pub fn puzzle(&self) -> &Puzzle {
        &self.puzzle
    }

    pub fn terms(&self) -> &[Term] {
        self.terms.as_deref().unwrap_or_default()
    }

    /// Whether the count is by plain search, rather than by the joins.
    pub fn is_plain(&self) -> bool {
        self.terms.is_none()
    }

    /// The numbers of the units. A puzzle that plainly has no solution may have none.
    pub fn units(&self) -> Range<usize> {
        let joined = self.bands.last().map_or(0, |band| band.units.end);
        0..if self.is_plain() { self.pieces.count() } else { joined }
    }

    /// The puzzle that a unit of a [plain](Plan::is_plain) plan counts.
    pub fn piece(&self, number: usize) -> Result<Puzzle> {
        self.pieces.piece(&self.puzzle, number)
    }

    /// The numbers of the units of one of its terms.
    #[cfg(feature = "gpu")]
    pub fn units_of(&self, term: &Term) -> Range<usize> {
        let bands = self.bands.iter().filter(|band| std::ptr::eq(&self.terms()[band.term], term));
        bands.map(|band| band.units.clone()).reduce(|all, next| all.start..next.end).unwrap_or(0..0)
    }

    /// The unit with this number, unless the plan [is plain](Plan::is_plain).
    pub fn unit(&self, number: usize) -> Option<Unit<'_>> {
        let band = self.bands.get(self.bands.partition_point(|band| band.units.end <= number))?;
        let term = &self.terms()[band.term];
        let first = (number - band.units.start) * UNIT_WIDTH;
        let ro = first..term.ro_ranks(band.re.end - 1).end.min(first + UNIT_WIDTH);
        Some(Unit {
            number,
            term,
            re: band.re.clone(),
            cost: band.cost_per_ro * ro.len() as u64,
            ro,
        })
    }

    /// The rough cost of some units, in tenths of a microsecond on one core. It serves for progress,
    /// and may change between releases. Plain search has no known cost, and gives 0.
    pub fn cost(&self, units: &[usize]) -> u64 {
        units.iter().filter_map(|&number| self.unit(number)).map(|unit| unit.cost).sum()
    }

    /// The number of solutions, from the sum of all the units' values.
    pub fn total(&self, sum: u128) -> Result<u128> {
        let scale = u128::from(WEIGHT_SCALE);
        sum.is_multiple_of(scale).then_some(sum / scale).ok_or_else(|| {
            Error::Disagreement("the units add up to a fraction, so one of them is wrong".into())
        })
    }
}

impl Unit<'_> {
    pub fn is_of(&self, term: &Term) -> bool {
        std::ptr::eq(self.term, term)
    }

    /// The ranks of Ce or Co that any of its tiles keeps.
    pub fn cols(&self, parity: Parity) -> Range<usize> {
        self.term.col_ranks(self.re.end - 1, parity)
    }
}

/// The entries in the matrix of a tile with this Re.
fn entries(term: &Term, re: usize) -> usize {
    Parity::BOTH.map(|parity| term.col_ranks(re, parity).len()).iter().product()
}

/// A tile costs a little for each entry of its matrix, and more for the pairs behind the entry, of
/// which pivots skip more the heavier a colour is. The constants are fitted to n = 16 to 28.
fn tile_cost(term: &Term, re: usize) -> f64 {
    let cell = |class| cell_size(term, class);
    let pairs =
        Colour::BOTH.map(|colour| (cell(colour.sliced()) * cell(colour.streamed())).powf(0.8));
    let unskipped = 0.65f64.powi(term.excess().clamp(3, 9) as i32 - 3);
    entries(term, re) as f64 * (45.0 + unskipped * (pairs[0] + pairs[1])) / 16_000.0
}
