//! Backtracking on a board of characters.

use super::Drawing;
use crate::explain::step::{OnStep, Trace};
use crate::{Line, Result};

/// Backtracks row by row, and tests a square by scanning its column and its two upward diagonals.
pub fn scan(n: usize, mut on_step: impl OnStep) -> Result<Vec<Drawing>> {
    let trace = Trace::new(n, &mut on_step)?;
    let board = vec![vec!['.'; n]; n];
    let mut search = Search { n, board, found: vec![], trace };
    search.fill(0)?;
    Ok(search.found)
}

struct Search<'a> {
    n: usize,
    board: Vec<Vec<char>>,
    found: Vec<Drawing>,
    trace: Trace<'a>,
}

impl Search<'_> {
    fn fill(&mut self, row: usize) -> Result<()> {
        if row == self.n {
            let rows = self.board.iter().map(String::from_iter);
            self.found.push(rows.collect());
            return self.trace.solution();
        }
        for col in 0..self.n {
            self.trace.try_square(row, col)?;
            if let Some(line) = self.attack(row, col) {
                self.trace.reject(row, col, line)?;
                continue;
            }

            self.board[row][col] = 'Q';
            self.trace.place(row, col)?;
            self.fill(row + 1)?;

            self.board[row][col] = '.';
            self.trace.backtrack()?;
        }
        Ok(())
    }

    fn attack(&self, row: usize, col: usize) -> Option<Line> {
        let up = || self.board[..row].iter().rev();
        let (left, right) = ((0..col).rev(), col + 1..self.n);
        if up().any(|r| r[col] == 'Q') {
            Some(Line::Column)
        } else if up().zip(left).any(|(r, c)| r[c] == 'Q') {
            Some(Line::Diagonal)
        } else if up().zip(right).any(|(r, c)| r[c] == 'Q') {
            Some(Line::Antidiagonal)
        } else {
            None
        }
    }
}
