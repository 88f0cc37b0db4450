//! Numbers the units of the sum over four classes.
//!
//! A *tile* fixes Re and Ro. A *unit* is a rectangle of tiles: a *band* of consecutive Re by a few
//! consecutive Ro. Its value is the weighted sum over its tiles, which the mathematics alone
//! defines. Units are numbered term by term, band by band from the highest Re, and by rising Ro.

use std::ops::Range;

use super::lines::Parity;
use super::ranges::Ranges;
use super::term::Term;
use crate::Puzzle;

/// The number of Re in a band.
pub const BAND: usize = 8;
/// The number of Ro in a unit.
pub const UNIT_WIDTH: usize = 4;

/// The terms of a count, and the numbers of their units.
#[derive(Debug)]
pub struct Terms {
    terms: Vec<Term>,
    bands: Vec<Band>,
}

#[derive(Debug)]
struct Band {
    term: usize,
    re: Range<usize>,
    units: Range<usize>,
}

/// One band by up to [`UNIT_WIDTH`] Ro.
#[derive(Clone, Debug)]
pub struct Unit<'a> {
    pub number: usize,
    pub term: &'a Term,
    pub re: Range<usize>,
    pub ro: Range<usize>,
}

/// Consecutive units of one band.
#[derive(Clone, Debug)]
pub struct Run<'a> {
    pub numbers: Range<usize>,
    pub term: &'a Term,
    pub re: Range<usize>,
    pub ro: Range<usize>,
}

impl Terms {
    /// The terms of any puzzle from 6×6 to 32×32.
    pub fn of(puzzle: &Puzzle) -> Terms {
        let terms = Term::all(puzzle);
        let (mut bands, mut next) = (Vec::new(), 0);
        for term in &terms {
            // From the top, so that the one short band is the cheapest.
            for top in term.re_ranks().rev().step_by(BAND) {
                let units = next..next + term.ro_ranks(top).len().div_ceil(UNIT_WIDTH);
                next = units.end;
                let re = (top + 1).saturating_sub(BAND)..top + 1;
                bands.push(Band { term: term.index, re, units });
            }
        }
        Terms { terms, bands }
    }

    pub fn iter(&self) -> std::slice::Iter<'_, Term> {
        self.terms.iter()
    }

    /// The number of entries in all the tiles.
    pub fn entries(&self) -> usize {
        let mut entries = 0;
        for term in &self.terms {
            for re in term.re_ranks() {
                entries += term.ro_ranks(re).len() * term.entries(re);
            }
        }
        entries
    }

    /// The numbers of the units.
    pub fn units(&self) -> Range<usize> {
        0..self.bands.last().map_or(0, |band| band.units.end)
    }

    /// The numbers of the units of one term.
    #[cfg(any(test, feature = "gpu"))]
    pub fn units_of(&self, term: &Term) -> Range<usize> {
        let first = self.bands.partition_point(|band| band.term < term.index);
        let end = self.bands.partition_point(|band| band.term <= term.index);
        self.bands[first].units.start..self.bands[end - 1].units.end
    }

    /// The unit with this number, which is one of [`Terms::units`].
    pub fn unit(&self, number: usize) -> Unit<'_> {
        let Run { term, re, ro, .. } = self.first_run(number..number + 1);
        Unit { number, term, re, ro }
    }

    /// The longest runs of the units with these numbers.
    pub fn runs(&self, numbers: &Ranges) -> Vec<Run<'_>> {
        let mut runs = Vec::new();
        for mut rest in numbers.ranges() {
            while !rest.is_empty() {
                let run = self.first_run(rest.clone());
                rest.start = run.numbers.end;
                runs.push(run);
            }
        }
        runs
    }

    /// Those of `numbers` that are in the same band as the first.
    fn first_run(&self, numbers: Range<usize>) -> Run<'_> {
        let band = &self.bands[self.bands.partition_point(|band| band.units.end <= numbers.start)];
        let term = &self.terms[band.term];
        let numbers = numbers.start..numbers.end.min(band.units.end);
        let all_ro = term.ro_ranks(band.re.end - 1).end;
        let first_ro = |number: usize| all_ro.min((number - band.units.start) * UNIT_WIDTH);
        let ro = first_ro(numbers.start)..first_ro(numbers.end);
        Run { numbers, term, re: band.re.clone(), ro }
    }
}

/// Cuts ascending runs where the term changes.
pub fn by_term<'r, 'a>(runs: &'r [Run<'a>]) -> impl Iterator<Item = &'r [Run<'a>]> {
    runs.chunk_by(|a, b| a.term.index == b.term.index)
}

impl Unit<'_> {
    /// The ranks of Ce or Co that any of its tiles keeps.
    pub fn cols(&self, parity: Parity) -> Range<usize> {
        self.term.col_ranks(self.re.end - 1, parity)
    }
}

impl<'a> Run<'a> {
    pub fn units(&self) -> impl Iterator<Item = Unit<'a>> + Clone {
        self.numbers.clone().zip(self.ro.clone().step_by(UNIT_WIDTH)).map(|(number, first)| {
            let ro = first..self.ro.end.min(first + UNIT_WIDTH);
            Unit { number, term: self.term, re: self.re.clone(), ro }
        })
    }
}
