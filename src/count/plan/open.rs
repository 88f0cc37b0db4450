//! The squares of a puzzle on which a queen may stand.

use super::lines::{Class, Lines, Parity};
use crate::{Line, Puzzle, Square};

/// The open squares, by row and by column. A placed queen's square is the only one in its row.
#[derive(Clone, Debug)]
pub struct Open {
    pub by_row: Vec<Lines>,
    pub by_col: Vec<Lines>,
}

impl Open {
    pub fn of(puzzle: &Puzzle) -> Open {
        let is_open = |row: usize, col: usize| {
            let square = Square::new(row as u32, col as u32);
            let attacks =
                |&queen: &Square| queen != square && Line::between(queen, square).is_some();
            !puzzle.blocked().contains(&square) && !puzzle.placed().iter().any(attacks)
        };
        let lines = || 0..puzzle.n();
        Open {
            by_row: lines().map(|row| lines().filter(|&col| is_open(row, col)).collect()).collect(),
            by_col: lines().map(|col| lines().filter(|&row| is_open(row, col)).collect()).collect(),
        }
    }

    /// A rough guess at the number of solutions. Plans depend on it, so it keeps to arithmetic that
    /// IEEE 754 makes the same on every machine.
    pub fn likely_solutions(&self) -> f64 {
        let choices = self.by_row.iter().map(|open| open.len() as f64).filter(|&open| open != 1.0);
        let (rows, n) = (choices.clone().count() as f64, self.by_row.len() as f64);
        let (mut solutions, mut columns_left, mut off_diagonals) = (1.0, rows, 1.0);
        for open in choices {
            solutions *= open * columns_left / rows * off_diagonals;
            columns_left -= 1.0;
            off_diagonals *= 1.0 - 1.75 / n;
        }
        solutions
    }

    /// The number of squares of a class that are the only open ones in their rows.
    pub fn forced(&self, class: Class) -> usize {
        let is_forced = |open: Lines| open.len() == 1 && open.0.ilog2() % 2 == class.cols as u32;
        self.by_row
            .iter()
            .skip(class.rows as usize)
            .step_by(2)
            .filter(|&&open| is_forced(open))
            .count()
    }
}

/// The sets of `size` lines of one parity that can hold the black queens, and leave the other
/// lines to the white ones. `open` is [`Open::by_row`] or [`Open::by_col`].
pub fn black_sets(open: &[Lines], parity: Parity, size: usize) -> Vec<Lines> {
    let all = Lines::all(open.len(), parity);
    let lacking = |squares: Lines| all.iter().filter(|&line| !open[line].meets(squares)).collect();
    let (no_black, no_white): (Lines, Lines) = (lacking(all), lacking(Lines(!all.0)));
    all.subsets(size)
        .filter(|&set| !set.meets(no_black) && !no_white.meets(all.without(set)))
        .collect()
}
