//! The nouns of the problem: boards, squares, puzzles, conflicts and symmetries.

mod conflict;
mod notation;
mod position;
mod puzzle;
mod square;
mod symmetry;

pub use conflict::{Conflict, Line};
pub use notation::Notation;
pub use position::Position;
pub use puzzle::{Contradiction, Puzzle};
pub use square::Square;
pub use symmetry::Symmetry;

use std::fmt;

use crate::{Error, Result};

/// A square board with one queen in each row. Boards sort in the order that `solve` lists them.
///
/// ```
/// let board = queens::Board::new(vec![1, 3, 0, 2])?;
/// assert_eq!(board.rows(), [".Q..",
///                           "...Q",
///                           "Q...",
///                           "..Q."]);
/// assert!(board.is_solution());
/// # Ok::<(), queens::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Board {
    columns: Vec<u32>,
}

impl Board {
    /// The board with these columns for its rows, from 0. Its queens may attack each other.
    pub fn new(columns: Vec<u32>) -> Result<Board> {
        let board = Board { columns };
        let n = board.n();
        let stray = board.queens().find(|queen| queen.col as usize >= n);
        stray.map_or(Ok(board), |square| Err(Error::OffBoard { square, n }))
    }

    /// For searches, whose columns are on the board by construction.
    pub(crate) fn from_search(columns: Vec<u32>) -> Board {
        debug_assert!(columns.iter().all(|&col| (col as usize) < columns.len()));
        Board { columns }
    }

    /// The number of rows, columns and queens.
    pub fn n(&self) -> usize {
        self.columns.len()
    }

    /// The column of each row's queen.
    pub fn columns(&self) -> &[u32] {
        &self.columns
    }

    /// The queens, from the top row down.
    pub fn queens(&self) -> impl Iterator<Item = Square> + Clone + '_ {
        self.columns.iter().enumerate().map(|(row, &col)| Square::new(row as u32, col))
    }

    /// The rows as strings of `Q` and `.`.
    pub fn rows(&self) -> Vec<String> {
        let draw = |&col: &u32| {
            let mut row = ".".repeat(self.n());
            row.replace_range(col as usize..=col as usize, "Q");
            row
        };
        self.columns.iter().map(draw).collect()
    }

    /// The first two queens that attack each other.
    pub fn conflict(&self) -> Option<Conflict> {
        Conflict::among(self.n(), self.queens())
    }

    /// Whether no two queens attack each other.
    pub fn is_solution(&self) -> bool {
        self.conflict().is_none()
    }
}

impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.rows().join("\n"))
    }
}
