//! Counts the solutions that a half or a quarter turn leaves as they are.
//!
//! Such a board is folded twice, onto one quadrant, whose rows and columns count from the centre.
//! Each cell of the quadrant stands for two pairs of opposite squares, which are mirror images. Both
//! pairs take the same rows and columns, and diagonals at the same two *distances* from the centre.
//! They differ only in which distance goes to which direction of diagonal. So the search chooses
//! cells, and then counts the ways to choose the pairs: it visits far fewer boards than there are.

mod half;
mod quarter;

use std::{fmt, str::FromStr};

use rayon::prelude::*;

use crate::find::obstacle;
use crate::open::OpenSquares;
use crate::{Control, Error, Puzzle, Result, Square};

/// Quadrants up to this size take less time than starting threads does.
const SMALL_QUADRANT: usize = 8;
/// A search looks at its [`Control`] where it has this many rows of the quadrant left.
const ROWS_PER_CHECK: usize = 8;

/// A rotation of the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
pub enum Turn {
    /// By 180°.
    Half,
    /// By 90°.
    Quarter,
}

impl Turn {
    /// The largest board that is counted.
    pub fn max_n(self) -> usize {
        match self {
            Turn::Half => 32,
            Turn::Quarter => 64,
        }
    }
}

/// The number of solutions of `puzzle` that `turn` leaves as they are.
///
/// ```
/// use queens::Control;
/// use queens::symmetric::{Turn, count};
///
/// assert_eq!(count(&12.into(), Turn::Half, &Control::new())?, 80);
/// assert_eq!(count(&12.into(), Turn::Quarter, &Control::new())?, 8);
/// # Ok::<(), queens::Error>(())
/// ```
///
/// # Errors
/// [`Error::TooLarge`] past [`Turn::max_n`], and [`Error::Stopped`] if `control` ends the count.
pub fn count(puzzle: &Puzzle, turn: Turn, control: &Control) -> Result<u128> {
    let (n, max) = (puzzle.n(), turn.max_n());
    if n > max {
        return Err(Error::TooLarge(format!("{turn}-turn counts stop at n = {max}, not {n}")));
    }
    control.check()?;
    if puzzle.contradiction().is_some() || obstacle(puzzle, control)?.is_some() {
        return Ok(0);
    }
    let open = OpenSquares::new(puzzle);
    // The queen of a middle row is her own image.
    if n % 2 == 1 && !open.contains(Square::new(n as u32 / 2, n as u32 / 2)) {
        return Ok(0);
    }
    let quadrant = Quadrant::new(&open);
    match turn {
        _ if n <= 1 => Ok(1),
        Turn::Half => half::count(&quadrant, puzzle.is_empty(), control),
        Turn::Quarter => quarter::count(&quadrant, control),
    }
}

/// The board, folded onto its lower right quadrant.
struct Quadrant {
    size: usize,
    /// The far distance of the cell at the centre: 1, or 2 on a board with a middle row.
    gap: usize,
    /// For each cell, whether its own square and the opposite one are open, and the same for their
    /// mirror images.
    pairs: Vec<Vec<[bool; 2]>>,
}

impl Quadrant {
    fn new(open: &OpenSquares) -> Quadrant {
        let n = open.n();
        let (size, first) = (n / 2, n.div_ceil(2));
        let is_open = |row: usize, col: usize| open.contains(Square::new(row as u32, col as u32));
        let pair = |row, col| is_open(row, col) && is_open(n - 1 - row, n - 1 - col);
        // Opposite squares on a main diagonal attack each other.
        let cell = |row, col| [col, n - 1 - col].map(|either| row != col && pair(row, either));
        let pairs = (first..n).map(|row| (first..n).map(|col| cell(row, col)).collect()).collect();
        Quadrant { size, gap: 1 + n % 2, pairs }
    }

    /// How far a cell's diagonals are from the centre, the nearer first. Both are below n.
    #[inline]
    fn distances(&self, row: usize, col: usize) -> [usize; 2] {
        [row.abs_diff(col), row + col + self.gap]
    }

    /// The sum of `count` over `tasks`, with progress, and on all threads if that pays.
    fn sum<Task: Sync>(
        &self,
        tasks: &[Task],
        control: &Control,
        count: impl Fn(&Task) -> Result<u128> + Sync,
    ) -> Result<u128> {
        control.begin(tasks.len() as u64);
        let count = |task| count(task).inspect(|_| control.advance(1));
        if self.size <= SMALL_QUADRANT || control.threads() == 1 {
            return tasks.iter().map(count).sum();
        }
        control.pool()?.install(|| tasks.par_iter().with_max_len(1).map(count).sum())
    }
}

impl FromStr for Turn {
    type Err = Error;

    fn from_str(name: &str) -> Result<Turn> {
        match name {
            "half" => Ok(Turn::Half),
            "quarter" => Ok(Turn::Quarter),
            _ => Err(Error::Invalid(format!("the turns are half and quarter, not {name:?}"))),
        }
    }
}

impl fmt::Display for Turn {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(match self {
            Turn::Half => "half",
            Turn::Quarter => "quarter",
        })
    }
}
