//! One solution, for a board of any size, with or without placed queens and blocked squares.
//!
//! [`find()`] is the way in. [`closed_form`] streams a solution of an empty board without storing it.

mod bits;
mod closed_form;
mod exact;
mod graph;
mod greedy;
mod local;
mod partial;
mod random;
mod remainder;
mod strategy;

pub use closed_form::{ClosedForm, closed_form};
pub(crate) use random::Random;

use crate::{Board, Control, Error, Puzzle, Result};

/// The largest empty board.
pub const MAX_N: usize = 1_000_000_000;
/// The largest board that a seed can be given for.
pub const MAX_N_SEEDED: usize = 100_000_000;

const ROWS_PER_CHECK: usize = 1 << 20;

/// One solution of `puzzle`, or `None` once it is proved that there is none.
///
/// An empty board without a seed gets the [`closed_form`]. A seed picks a random solution, though
/// not each with the same chance. Within a release, the same puzzle and seed give the same board on
/// every machine. The search uses one thread.
///
/// ```
/// use queens::{Control, Puzzle, Square, find::find};
///
/// let control = Control::new();
/// let random = find(&Puzzle::new(1000), Some(7), &control)?.unwrap();
/// assert!(random.is_solution());
///
/// let mut cornered = Puzzle::new(6);
/// cornered.place(Square::new(0, 0))?;
/// assert_eq!(find(&cornered, None, &control)?, None);
/// # Ok::<(), queens::Error>(())
/// ```
///
/// # Errors
/// [`Error::TooLarge`] past [`MAX_N`], or with a seed past [`MAX_N_SEEDED`]. [`Error::Stopped`] when
/// `control` ends the search: a hard puzzle can take longer than anyone can wait.
pub fn find(puzzle: &Puzzle, seed: Option<u64>, control: &Control) -> Result<Option<Board>> {
    let n = puzzle.n();
    if puzzle.is_empty() && seed.is_none() {
        return closed_form(n)?.map(|columns| collect(columns, control)).transpose();
    }
    if n > MAX_N_SEEDED {
        return Err(Error::TooLarge(format!(
            "random boards stop at n = {MAX_N_SEEDED}, not {n}; find without a seed reaches {MAX_N}"
        )));
    }
    control.check()?;
    if puzzle.contradiction().is_some() {
        return Ok(None);
    }
    let board = strategy::solve(puzzle, seed.unwrap_or(0), control)?;
    debug_assert!(board.iter().all(|board| puzzle.is_solved_by(board)));
    Ok(board)
}

fn collect(mut form: ClosedForm, control: &Control) -> Result<Board> {
    let (n, mut columns) = (form.len(), Vec::new());
    columns.try_reserve_exact(n).map_err(|_| {
        Error::TooLarge(format!(
            "{n} queens do not fit in memory; closed_form yields them one by one"
        ))
    })?;
    while columns.len() < n {
        control.check()?;
        columns.extend(form.by_ref().take(ROWS_PER_CHECK));
    }
    Ok(Board::from_search(columns))
}
