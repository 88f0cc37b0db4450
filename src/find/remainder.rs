//! What a puzzle leaves to do: the rows and columns that need a queen, and their open squares.

use super::partial::Partial;
use super::random::Random;
use crate::{Board, Line, Puzzle, Square};

/// One number for any line of a board: the rows, the columns, then both kinds of diagonal.
pub type LineId = u32;

/// The row, column, diagonal and antidiagonal of `square`, each below [`line_count`].
#[inline]
pub fn lines_through(square: Square, n: usize) -> [LineId; 4] {
    let first = [0, n, 2 * n, 4 * n];
    Line::ALL.map(|line| (first[line as usize] + line.index(square, n)) as LineId)
}

pub fn line_count(n: usize) -> usize {
    6 * n
}

pub struct Remainder {
    placed: Partial,
    rows: Vec<u32>,
    cols: Vec<u32>,
}

impl Remainder {
    pub fn new(puzzle: &Puzzle, random: &mut Random) -> Remainder {
        let placed = Partial::new(puzzle);
        let (mut rows, mut cols) = (placed.empty(Line::Row), placed.empty(Line::Column));
        // Every search meets the squares in this order, which is how the seed reaches them all.
        random.shuffle(&mut rows);
        random.shuffle(&mut cols);
        Remainder { placed, rows, cols }
    }

    pub fn n(&self) -> usize {
        self.placed.n()
    }

    /// The rows that need a queen. A row's number is also its [`LineId`].
    pub fn rows(&self) -> &[u32] {
        &self.rows
    }

    /// The rows and the columns that need a queen.
    pub fn lines(&self) -> impl Iterator<Item = LineId> {
        let cols = self.cols.iter().map(|col| self.n() as LineId + col);
        self.rows.iter().copied().chain(cols)
    }

    /// The square where a row and a column of [`Self::lines`] cross, if it is open.
    #[inline]
    pub fn crossing(&self, a: LineId, b: LineId) -> Option<Square> {
        let n = self.n() as LineId;
        let square = ((a < n) != (b < n)).then(|| Square::new(a.min(b), a.max(b) - n))?;
        self.placed.allows(square).then_some(square)
    }

    /// The open squares of one of [`Self::lines`], from a random one onwards.
    pub fn open_squares(
        &self,
        line: LineId,
        random: &mut Random,
    ) -> impl Iterator<Item = Square> + use<'_> {
        let n = self.n() as LineId;
        let (across, first) = if line < n { (&self.cols, n) } else { (&self.rows, 0) };
        random.rotated(across).filter_map(move |other| self.crossing(line, first + other))
    }

    /// The solution with these queens in the empty rows.
    pub fn board_with(&self, queens: Vec<Square>) -> Board {
        self.placed.board_with(queens)
    }
}
