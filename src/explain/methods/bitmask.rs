//! Backtracking with the attacked squares of a row as bits.

use super::{Drawing, draw};
use crate::Result;
use crate::explain::step::{OnStep, Trace};

/// Backtracks with three masks, in which bit c says that column c of this row is attacked.
///
/// The masks give a row's free squares all at once. It tries only those, so it rejects none.
pub fn bitmask(n: usize, mut on_step: impl OnStep) -> Result<Vec<Drawing>> {
    let trace = Trace::new(n, &mut on_step)?;
    let mut search = Search { n, queens: vec![], found: vec![], trace };
    search.fill(0, [0, 0, 0])?;
    Ok(search.found)
}

struct Search<'a> {
    n: usize,
    queens: Vec<usize>,
    found: Vec<Drawing>,
    trace: Trace<'a>,
}

impl Search<'_> {
    fn fill(&mut self, row: usize, masks: [u64; 3]) -> Result<()> {
        if row == self.n {
            self.found.push(draw(&self.queens));
            return self.trace.solution();
        }
        let [cols, diag, anti] = masks;
        let all = (1 << self.n) - 1;
        let mut free = all & !(cols | diag | anti);
        while free != 0 {
            let col = free.trailing_zeros() as usize;
            self.trace.try_square(row, col)?;

            let bit = 1 << col;
            let cols = cols | bit;
            let diag = (diag | bit) << 1;
            let anti = (anti | bit) >> 1;
            self.queens.push(col);
            self.trace.place(row, col)?;
            self.fill(row + 1, [cols, diag, anti])?;

            free &= !bit;
            self.queens.pop();
            self.trace.backtrack()?;
        }
        Ok(())
    }
}
