//! The value of a unit by plain backtracking, one placement at a time.
//!
//! It shares the sets and their weights with the joins, and nothing else, so a fault in the joins
//! cannot confirm itself. For a tile and a Ce, it places all the queens of one colour, those of the
//! other class in any columns, and counts the placements by those columns.

use std::ops::Range;

use super::backend::{Backend, Finished, Window, below};
use super::cost;
use super::threads::Threads;
use crate::count::plan::lines::{Class, Colour, Lines, Parity};
use crate::count::plan::term::Term;
use crate::count::plan::units::{Run, Unit};
use crate::{Control, Result};

/// A search of this many rows is long enough to look at the clock before it.
const ROWS_BETWEEN_CHECKS: usize = 11;

/// What the process takes at most, with a thread's counts for each Co.
const BASE_BYTES: usize = 32 << 20;
const THREAD_BYTES: usize = 1 << 20;

pub struct Plain {
    threads: usize,
}

impl Plain {
    pub fn new(threads: usize) -> Plain {
        Plain { threads }
    }
}

impl Backend for Plain {
    fn threads(&self) -> usize {
        self.threads
    }

    fn bytes(&self) -> usize {
        BASE_BYTES + self.threads * THREAD_BYTES
    }

    fn count(
        &self,
        runs: &[Run],
        window: &Window,
        threads: &Threads,
        finished: Finished,
    ) -> Result<()> {
        let (control, workers) = (threads.control(), threads.workers(self.threads, || ()));
        for unit in runs.iter().flat_map(Run::units) {
            let (rows, cost) = (rows_of(&unit, window), cost::of_unit(&unit));
            let cost_before = |row: usize| cost * row as u64 / rows.len() as u64;
            let parts = workers.share(&Vec::from_iter(0..rows.len()), |(), &row| {
                let part = rows[row].value(control)?;
                control.advance(cost_before(row + 1) - cost_before(row));
                Ok(part)
            })?;
            finished(unit.number, parts.into_iter().sum())?;
        }
        Ok(())
    }
}

fn rows_of<'a>(unit: &Unit<'a>, window: &Window) -> Vec<MatrixRow<'a>> {
    let (term, mut rows) = (unit.term, Vec::new());
    for re in unit.re.clone() {
        let [ces, cos] = Parity::BOTH
            .map(|parity| below(&window[parity as usize], term.col_ranks(re, parity).end));
        for ro in below(&unit.ro, term.ro_ranks(re).end) {
            rows.extend(ces.clone().map(|ce| MatrixRow { term, re, ro, ce, cos: cos.clone() }));
        }
    }
    rows
}

/// The entries of a tile that have one Ce.
struct MatrixRow<'a> {
    term: &'a Term,
    re: usize,
    ro: usize,
    ce: usize,
    cos: Range<usize>,
}

impl MatrixRow<'_> {
    fn value(&self, control: &Control) -> Result<u128> {
        let MatrixRow { term, re, ro, ce, .. } = *self;
        let black = self.placements(Colour::Black, control)?;
        let white = self.placements(Colour::White, control)?;
        let standing = term.tile_standing(re, ro).and(term.standing(re, Parity::Even, ce));
        let weights = self
            .cos
            .clone()
            .map(|co| term.weight(standing.and(term.standing(re, Parity::Odd, co))));
        let products = black.into_iter().zip(white).map(|(black, white)| black * white);
        Ok(products.zip(weights).map(|(product, weight)| product * u128::from(weight)).sum())
    }

    /// For each Co, the ways to place the queens of one colour.
    fn placements(&self, colour: Colour, control: &Control) -> Result<Vec<u128>> {
        let term = self.term;
        let mut classes = [colour.sliced(), colour.streamed()];
        classes.sort_by_key(|class| class.cols as usize);
        let [on_ce, on_co] = classes;
        let any_co = Lines(self.cos.clone().fold(0, |any, co| any | term.cols(on_co, co).0));
        let rows = |class: Class, cols: Lines| {
            let rows = term.rows(class, [self.re, self.ro][class.rows as usize]).iter();
            rows.map(move |row| (row, term.open.by_row[row].0 & cols.0))
        };
        let rows: Vec<_> =
            rows(on_ce, term.cols(on_ce, self.ce)).chain(rows(on_co, any_co)).collect();
        let half = term.n.div_ceil(2).next_multiple_of(2);
        let mut search = Search { found: vec![0; 1 << half], half, control };
        search.place(&rows, Attacks::default())?;
        let ways = |co| u128::from(search.found[odd_columns(term.cols(on_co, co).0, half)]);
        Ok(self.cos.clone().map(ways).collect())
    }
}

/// The columns and diagonals that have a queen.
#[derive(Clone, Copy, Default)]
struct Attacks {
    cols: u32,
    sums: u64,
    differences: u64,
}

impl Attacks {
    fn on_row(self, row: usize) -> u32 {
        self.cols | (self.sums >> row | self.differences >> (31 - row)) as u32
    }

    fn with_queen(self, row: usize, col: usize) -> Attacks {
        Attacks {
            cols: self.cols | 1 << col,
            sums: self.sums | 1 << (col + row),
            differences: self.differences | 1 << (col + 31 - row),
        }
    }
}

struct Search<'a> {
    /// The placements found, by their [`odd_columns`].
    found: Vec<u64>,
    half: usize,
    control: &'a Control,
}

impl Search<'_> {
    /// Counts the ways to take one of the given squares in each row.
    fn place(&mut self, rows: &[(usize, u32)], attacks: Attacks) -> Result<()> {
        let Some((&(row, squares), rest)) = rows.split_first() else {
            self.found[odd_columns(attacks.cols, self.half)] += 1;
            return Ok(());
        };
        if rows.len() == ROWS_BETWEEN_CHECKS {
            self.control.check()?;
        }
        for col in Lines(squares & !attacks.on_row(row)).iter() {
            let attacks = attacks.with_queen(row, col);
            if rest.iter().all(|&(row, squares)| squares & !attacks.on_row(row) != 0) {
                self.place(rest, attacks)?;
            }
        }
        Ok(())
    }
}

/// Packs the odd ones of `cols` into `half` bits, which is even: the upper fill the gaps of the lower.
fn odd_columns(cols: u32, half: usize) -> usize {
    let odd = cols & 0xaaaa_aaaa;
    (odd | odd >> (half + 1)) as usize % (1 << half)
}
