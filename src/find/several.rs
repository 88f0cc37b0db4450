//! Different solutions of one puzzle, in no particular order.

use std::{fmt, iter::FusedIterator};

use super::strategy::Strategy;
use super::{Halt, MAX_N, MAX_N_SEEDED, Obstacle, closed_form};
use crate::{Board, Control, Error, Puzzle, Result};

const ROWS_PER_CHECK: usize = 1 << 20;
/// On up to this many squares, the first stage ends within milliseconds.
const FEW_SQUARES: u32 = 1 << 12;

/// The iterator that [`several`](super::several) returns. Nothing follows an error.
pub struct Several<'a> {
    puzzle: &'a Puzzle,
    control: &'a Control,
    /// Whether the next board is the closed form.
    wants_formula: bool,
    strategy: Strategy<'a>,
    /// The most boards still to give.
    left: usize,
    obstacle: Option<Obstacle>,
}

impl<'a> Several<'a> {
    pub(super) fn new(
        puzzle: &'a Puzzle,
        limit: usize,
        seed: Option<u64>,
        control: &'a Control,
    ) -> Self {
        Several {
            puzzle,
            control,
            wants_formula: puzzle.is_empty() && seed.is_none(),
            strategy: Strategy::new(puzzle, seed.unwrap_or(0), control),
            left: limit,
            obstacle: None,
        }
    }

    /// Once the iterator has ended without a board, a short reason for that, if one is known.
    /// [`Puzzle::contradiction`] has the plainest reasons, and they are not repeated here.
    pub fn into_obstacle(self) -> Option<Obstacle> {
        if self.obstacle.is_some() {
            return self.obstacle;
        }
        // The exact search may have ended before the weights were found.
        let stage = self.strategy.into_first_stage();
        match stage.filter(|stage| stage.graph.squares() <= FEW_SQUARES)?.finish(&Control::new()) {
            Err(Halt::Exhausted(obstacle)) => obstacle,
            _ => None,
        }
    }

    fn search(&mut self) -> Result<Option<Board>> {
        let n = self.puzzle.n();
        let wants_formula = std::mem::take(&mut self.wants_formula);
        if n > MAX_N_SEEDED && (!wants_formula || self.left > 1) {
            return Err(Error::TooLarge(format!(
                "random boards stop at n = {MAX_N_SEEDED}, not {n}; \
                 find without a seed gives one board up to {MAX_N}"
            )));
        } else if wants_formula {
            return formula(n, self.control);
        }
        match self.strategy.next() {
            Ok(board) => Ok(Some(board)),
            Err(Halt::Failed(error)) => Err(error),
            Err(Halt::Exhausted(obstacle)) => {
                self.obstacle = obstacle;
                Ok(None)
            }
        }
    }
}

impl Iterator for Several<'_> {
    type Item = Result<Board>;

    fn next(&mut self) -> Option<Result<Board>> {
        if self.left == 0 {
            return None;
        }
        let item = self.search().transpose();
        match &item {
            Some(Ok(board)) if self.left > 1 => {
                self.strategy.exclude(board);
                self.left -= 1;
            }
            _ => self.left = 0,
        }
        item
    }
}

impl FusedIterator for Several<'_> {}

impl fmt::Debug for Several<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_struct("Several").field("n", &self.puzzle.n()).finish_non_exhaustive()
    }
}

fn formula(n: usize, control: &Control) -> Result<Option<Board>> {
    let Some(mut form) = closed_form(n)? else { return Ok(None) };
    let mut columns = Vec::new();
    columns.try_reserve_exact(n).map_err(|_| {
        Error::TooLarge(format!(
            "{n} queens do not fit in memory; closed_form yields them one by one"
        ))
    })?;
    while columns.len() < n {
        control.check()?;
        columns.extend(form.by_ref().take(ROWS_PER_CHECK));
    }
    Ok(Some(Board::from_search(columns)))
}
