//! Backtracking with the taken lines in hash sets.

use std::collections::HashSet;

use super::{Drawing, draw};
use crate::explain::step::{OnStep, Trace};
use crate::{Line, Result};

/// Backtracks with three hash sets: of columns, of col − row and of row + col.
///
/// It saves the positions of each solution, and draws the boards afterwards.
pub fn sets(n: usize, mut on_step: impl OnStep) -> Result<Vec<Drawing>> {
    let trace = Trace::new(n, &mut on_step)?;
    let (cols, diffs, sums, queens, saved) = Default::default();
    let mut search = Search { n, cols, diffs, sums, queens, saved, trace };
    search.fill(0)?;
    Ok(search.saved.iter().map(|queens| draw(queens)).collect())
}

struct Search<'a> {
    n: usize,
    cols: HashSet<usize>,
    diffs: HashSet<isize>,
    sums: HashSet<usize>,
    queens: Vec<usize>,
    saved: Vec<Vec<usize>>,
    trace: Trace<'a>,
}

impl Search<'_> {
    fn fill(&mut self, row: usize) -> Result<()> {
        if row == self.n {
            self.saved.push(self.queens.clone());
            return self.trace.solution();
        }
        for col in 0..self.n {
            self.trace.try_square(row, col)?;
            if let Some(line) = self.attack(row, col) {
                self.trace.reject(row, col, line)?;
                continue;
            }

            self.cols.insert(col);
            self.diffs.insert(diff(row, col));
            self.sums.insert(row + col);
            self.queens.push(col);
            self.trace.place(row, col)?;
            self.fill(row + 1)?;

            self.cols.remove(&col);
            self.diffs.remove(&diff(row, col));
            self.sums.remove(&(row + col));
            self.queens.pop();
            self.trace.backtrack()?;
        }
        Ok(())
    }

    fn attack(&self, row: usize, col: usize) -> Option<Line> {
        if self.cols.contains(&col) {
            Some(Line::Column)
        } else if self.diffs.contains(&diff(row, col)) {
            Some(Line::Diagonal)
        } else if self.sums.contains(&(row + col)) {
            Some(Line::Antidiagonal)
        } else {
            None
        }
    }
}

fn diff(row: usize, col: usize) -> isize {
    col as isize - row as isize
}
