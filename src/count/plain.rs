//! The value of a unit by plain backtracking, one placement at a time.
//!
//! It shares the sets and their weights with the joins, and nothing else, so a fault in the joins
//! cannot confirm itself.

use std::collections::HashMap;

use rayon::prelude::*;

use super::lines::{Class, Colour, Lines, Parity};
use super::plan::Unit;
use super::schedule::{Cols, below};
use super::term::Term;
use crate::{Control, Result};

/// The part of a unit's value that has its Ce and Co in `cols`. It runs on the current thread pool.
pub fn value(unit: &Unit, cols: &Cols, control: &Control) -> Result<u128> {
    let tiles = unit.re.clone().flat_map(|re| unit.ro.clone().map(move |ro| (re, ro)));
    let tiles: Vec<_> = tiles.filter(|&(re, ro)| unit.term.ro_ranks(re).contains(&ro)).collect();
    tiles.into_par_iter().map(|(re, ro)| tile_value(unit.term, re, ro, cols, control)).sum()
}

fn tile_value(term: &Term, re: usize, ro: usize, cols: &Cols, control: &Control) -> Result<u128> {
    let [ces, cos] =
        Parity::BOTH.map(|parity| below(&cols[parity as usize], term.col_ranks(re, parity).end));
    let row_value = |ce| {
        control.check()?;
        let [black, white] = Colour::BOTH.map(|colour| {
            let mut classes = [colour.sliced(), colour.streamed()];
            classes.sort_by_key(|class| class.cols as usize);
            let [on_ce, on_co] = classes;
            let any_co = Lines(cos.clone().fold(0, |any, co| any | term.cols(on_co, co).0));
            let rows = |class: Class, cols: Lines| {
                let rows = term.rows(class, [re, ro][class.rows as usize]).iter();
                rows.map(move |row| (row, term.open.by_row[row].0 & cols.0))
            };
            let rows: Vec<_> =
                rows(on_ce, term.cols(on_ce, ce)).chain(rows(on_co, any_co)).collect();
            let mut tally = HashMap::new();
            place(&rows, 0, 0, 0, &mut tally);
            move |co| {
                tally.get(&(term.cols(on_ce, ce).0 | term.cols(on_co, co).0)).copied().unwrap_or(0)
            }
        });
        let standing = term.tile_standing(re, ro).and(term.standing(re, Parity::Even, ce));
        let weight = |co| u128::from(term.weight(standing.and(term.standing(re, Parity::Odd, co))));
        Ok(cos.clone().map(|co| black(co) * white(co) * weight(co)).sum::<u128>())
    };
    ces.into_par_iter().map(row_value).sum()
}

/// Tallies, by their set of columns, the ways to take one of the given squares in each row.
fn place(
    rows: &[(usize, u32)],
    cols: u32,
    sums: u64,
    differences: u64,
    tally: &mut HashMap<u32, u128>,
) {
    let Some((&(row, squares), rest)) = rows.split_first() else {
        return *tally.entry(cols).or_default() += 1;
    };
    let attacked = cols | (sums >> row | differences >> (31 - row)) as u32;
    for col in Lines(squares & !attacked).iter() {
        place(
            rest,
            cols | 1 << col,
            sums | 1 << (col + row),
            differences | 1 << (col + 31 - row),
            tally,
        );
    }
}
