//! One solution for every size, from a formula.
//!
//! The queens go down the board in knight's moves, first through the odd columns and then through
//! the even ones. Unless n mod 6 is 2 or 3, the two runs share no diagonal. For those sizes a few
//! queens change places.

use std::iter::FusedIterator;

use super::MAX_N;
use crate::{Board, Error, Puzzle, Result, Square, Symmetry};

/// The columns of one solution, row by row, in constant memory. `None` for n = 2 and n = 3, which
/// have no solution.
///
/// ```
/// let columns = queens::find::closed_form(1_000_000_000)?.unwrap();
/// assert!(columns.take(3).eq([1, 3, 5]));
/// # Ok::<(), queens::Error>(())
/// ```
///
/// # Errors
/// [`Error::TooLarge`] past [`MAX_N`].
pub fn closed_form(n: usize) -> Result<Option<ClosedForm>> {
    match n {
        2 | 3 => Ok(None),
        ..=MAX_N => Ok(Some(ClosedForm { n: n as u32, row: 0 })),
        _ => Err(Error::TooLarge(format!("find stops at n = {MAX_N}, not {n}"))),
    }
}

/// The rotation or reflection of the closed form that solves `puzzle`, if one does.
pub(super) fn fitting(puzzle: &Puzzle) -> Option<Board> {
    let n = puzzle.n();
    let form = closed_form(n).ok()??;
    Symmetry::all().find_map(|symmetry| {
        let mut columns = vec![0; n];
        for (row, col) in (0..).zip(form.clone()) {
            let queen = symmetry.apply(Square::new(row, col), n);
            columns[queen.row as usize] = queen.col;
        }
        Some(Board::from_search(columns)).filter(|board| puzzle.is_solved_by(board))
    })
}

/// The iterator that [`closed_form`] returns.
#[derive(Clone, Debug)]
pub struct ClosedForm {
    n: u32,
    row: u32,
}

impl ClosedForm {
    #[inline]
    fn column(&self, row: u32) -> u32 {
        let (odds, evens) = (self.n / 2, self.n.div_ceil(2));
        match (self.n % 6, row.checked_sub(odds)) {
            // 3 5 … 1, then 4 6 … 0 2
            (3, None) if row + 1 == odds => 1,
            (3, None) => 2 * row + 3,
            (3, Some(step)) if step + 2 >= evens => 2 * (step + 2 - evens),
            (3, Some(step)) => 2 * step + 4,
            // 1 3 …, then 2 0 6 8 … 4
            (2, Some(0)) => 2,
            (2, Some(1)) => 0,
            (2, Some(step)) if step + 1 == evens => 4,
            (2, Some(step)) => 2 * step + 2,
            // 1 3 …, then 0 2 …
            (_, None) => 2 * row + 1,
            (_, Some(step)) => 2 * step,
        }
    }
}

impl Iterator for ClosedForm {
    type Item = u32;

    #[inline]
    fn next(&mut self) -> Option<u32> {
        (self.row < self.n).then(|| {
            self.row += 1;
            self.column(self.row - 1)
        })
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        let left = (self.n - self.row) as usize;
        (left, Some(left))
    }
}

impl ExactSizeIterator for ClosedForm {}

impl FusedIterator for ClosedForm {}
