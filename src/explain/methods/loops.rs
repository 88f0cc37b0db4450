//! The naive way: n nested loops, written as a recursion because n varies.

use super::{Drawing, draw};
use crate::explain::step::{OnStep, Trace};
use crate::{Line, Result};

/// Tries every choice of one column per row, and tests each full board.
///
/// There are nⁿ such boards: 256 for n = 4, and 16,777,216 for n = 8.
pub fn loops(n: usize, mut on_step: impl OnStep) -> Result<Vec<Drawing>> {
    let trace = Trace::new(n, &mut on_step)?;
    let mut search = Search { n, queens: vec![], found: vec![], trace };
    search.fill(0)?;
    Ok(search.found)
}

struct Search<'a> {
    n: usize,
    queens: Vec<usize>,
    found: Vec<Drawing>,
    trace: Trace<'a>,
}

impl Search<'_> {
    fn fill(&mut self, row: usize) -> Result<()> {
        if row == self.n {
            return self.test();
        }
        for col in 0..self.n {
            self.trace.try_square(row, col)?;

            self.queens.push(col);
            self.trace.place(row, col)?;
            self.fill(row + 1)?;

            self.queens.pop();
            self.trace.backtrack()?;
        }
        Ok(())
    }

    fn test(&mut self) -> Result<()> {
        for row in 0..self.n {
            let col = self.queens[row];
            if let Some(line) = self.attack(row, col) {
                return self.trace.reject(row, col, line);
            }
        }

        self.found.push(draw(&self.queens));
        self.trace.solution()
    }

    fn attack(&self, row: usize, col: usize) -> Option<Line> {
        for (r, &c) in self.queens[..row].iter().enumerate() {
            if c == col {
                return Some(Line::Column);
            } else if c + (row - r) == col {
                return Some(Line::Diagonal);
            } else if c == col + (row - r) {
                return Some(Line::Antidiagonal);
            }
        }
        None
    }
}
