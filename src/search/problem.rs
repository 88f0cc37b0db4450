//! A puzzle as the search sees it: free rows, free columns, and which squares rule out which.

use std::array;

use super::{MAX_FREE_ROWS, MAX_N, Node, bits};
use crate::find::{FirstStage, Halt};
use crate::{Control, Error, Puzzle, Result, Square};

/// A tree of this [size](Node::size) is searched sooner than it is narrowed.
const SMALL_TREE: f64 = 1e11;

/// A set of free columns for each free row. Both are numbered from 0, skipping the taken ones.
pub(super) type Squares = [u32; MAX_FREE_ROWS];

/// What is left to decide once a puzzle's own queens stand.
pub(crate) struct Problem {
    /// The column of each row's placed queen. Free rows hold 0.
    pub(super) placed: Vec<u16>,
    /// Where the free rows and columns are on the board.
    pub(super) rows: Vec<u16>,
    pub(super) cols: Vec<u16>,
    /// Where a queen may stand at the start, or `None` if it is proved that there is no solution.
    pub(super) open: Option<Squares>,
    /// For each free square, the squares that a queen there leaves open, its own included.
    spared: Vec<Squares>,
}

impl Problem {
    /// Refuses a puzzle past the limits of the search. `job` is the command to name in the message.
    pub fn new(puzzle: &Puzzle, job: &str, control: &Control) -> Result<Problem> {
        let n = puzzle.n();
        if puzzle.contradiction().is_some() {
            let (placed, rows, cols, spared) = Default::default();
            return Ok(Problem { placed, rows, cols, spared, open: None });
        }
        admit(puzzle, job)?;

        let mut placed = vec![0; n];
        let (mut rows, mut cols): (Vec<_>, Vec<_>) = (0..n as u16).map(|line| (line, line)).unzip();
        for queen in puzzle.placed() {
            placed[queen.row as usize] = queen.col as u16;
            rows.retain(|&row| u32::from(row) != queen.row);
            cols.retain(|&col| u32::from(col) != queen.col);
        }
        let mut col_bit = vec![0; n];
        (0..).zip(&cols).for_each(|(index, &col)| col_bit[usize::from(col)] = 1u32 << index);
        let all_cols = col_bit.iter().sum::<u32>();
        let spared_by = |queen: Square| -> Squares {
            let bit = |col: u32| col_bit.get(col as usize).copied().unwrap_or(0);
            each_row(&rows, |row| match row.abs_diff(queen.row) {
                0 => bit(queen.col),
                gap => {
                    let diagonals = bit(queen.col + gap) | bit(queen.col.wrapping_sub(gap));
                    all_cols & !(bit(queen.col) | diagonals)
                }
            })
        };

        let square = |row: u32, col: usize| Square::new(row, cols[col].into());
        let unblocked = each_row(&rows, |row| {
            let is_open = |&col: &usize| !puzzle.blocked().contains(&square(row, col));
            bits(all_cols).filter(is_open).map(|col| 1 << col).sum()
        });
        let open = puzzle.placed().iter().map(|&queen| spared_by(queen)).fold(unblocked, intersect);
        let squares = rows.iter().flat_map(|&row| bits(all_cols).map(move |col| (row, col)));
        let spared = squares.map(|(row, col)| spared_by(square(row.into(), col))).collect();
        let mut problem = Problem { placed, rows, cols, open: Some(open), spared };
        if !puzzle.is_empty() {
            problem.narrow(control)?;
        }
        Ok(problem)
    }

    /// Closes the squares that the first stage of `find` rules out, which may be all.
    fn narrow(&mut self, control: &Control) -> Result<()> {
        let Some(root) = Node::root(self).filter(|root| root.size() > SMALL_TREE) else {
            return Ok(());
        };
        self.open = match FirstStage::finished(root.graph(self), control) {
            Ok(stage) => Some(root.narrowed(self, stage.into_squares()).open),
            Err(Halt::Exhausted(_)) => None,
            Err(Halt::Failed(error)) => return Err(error),
        };
        Ok(())
    }

    /// Where a free square is on the board.
    pub(super) fn square(&self, row: usize, col: usize) -> Square {
        Square::new(self.rows[row].into(), self.cols[col].into())
    }

    /// The squares that a queen on a free square leaves open.
    pub(super) fn spared(&self, row: usize, col: usize) -> &Squares {
        &self.spared[row * self.cols.len() + col]
    }
}

pub(super) fn intersect(a: Squares, b: Squares) -> Squares {
    array::from_fn(|row| a[row] & b[row])
}

fn each_row(rows: &[u16], columns: impl Fn(u32) -> u32) -> Squares {
    array::from_fn(|index| rows.get(index).map_or(0, |&row| columns(row.into())))
}

fn admit(puzzle: &Puzzle, job: &str) -> Result<()> {
    let (n, free_rows) = (puzzle.n(), puzzle.n() - puzzle.placed().len());
    let limit = if n <= MAX_N && free_rows <= MAX_FREE_ROWS {
        return Ok(());
    } else if puzzle.placed().is_empty() {
        format!("n = {MAX_FREE_ROWS}, not {n}")
    } else if n > MAX_N {
        format!("n = {MAX_N} on a puzzle, not {n}")
    } else {
        format!("{MAX_FREE_ROWS} rows without a queen, not {free_rows}")
    };
    Err(Error::TooLarge(format!(
        "{job} stops at {limit}; `queens find --limit K` gives any K solutions, in no set order"
    )))
}
