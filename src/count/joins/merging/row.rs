//! The squares on which a growing class can put its next queen.

use super::columns::numbered;
use crate::count::joins::lists::list::first_diagonals;
use crate::count::plan::lines::{Lines, Parity};
use crate::count::plan::term::Term;

/// The squares of one row that lie in odd columns, which are [`numbered`] from 0.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Row {
    /// Its number among the rows of its parity.
    pub number: usize,
    /// The number, below 32, of the rising diagonal through its first square.
    /// Each step to the right adds one.
    pub sum: usize,
    /// The same for the falling diagonal.
    pub difference: usize,
    /// The squares that the puzzle leaves open.
    pub open: Lines,
}

impl Row {
    pub fn new(term: &Term, row: usize) -> Row {
        let [sum, difference] = first_diagonals(term.n, row, Parity::Odd);
        let open = term.open.by_row[row].without(Lines::all(term.n, Parity::Even));
        Row { number: row / 2, sum, difference: difference % 32, open: numbered(open) }
    }
}
