//! Any position as a picture, partial and wrong ones too.

use std::collections::BTreeSet;

use super::{pretty, svg};
use crate::{Conflict, Contradiction, Error, Notation, Position, Puzzle, Result, Square};

/// A board to look at: its coordinates, queens and blocked squares, and a line for each clash.
///
/// ```
/// use queens::{Square, format::Drawing};
///
/// let drawing = Drawing::new(3)?.with_queens([Square::new(0, 0), Square::new(2, 2)])?;
/// assert_eq!(drawing.clashes().len(), 1);
/// assert_eq!(drawing.pretty(false), concat!(" 3  ♛! ·  · \n",
///                                           " 2  ·  ╲  · \n",
///                                           " 1  ·  ·  ♛!\n",
///                                           "    a  b  c\n"));
/// assert!(drawing.svg().starts_with("<svg"));
/// # Ok::<(), queens::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Drawing {
    /// Every queen, given or not, and the blocked squares.
    pub(super) board: Puzzle,
    given: BTreeSet<Square>,
    /// The rows whose queen was given a column that the board lacks.
    pub(super) rows_off_board: Vec<usize>,
    pub(super) labels: Labels,
    pub(super) caption: Option<String>,
}

impl Drawing {
    /// The largest board.
    pub const MAX_N: usize = 100;

    /// A puzzle with its given queens and blocked squares, or the empty board of a size.
    pub fn new(puzzle: impl Into<Puzzle>) -> Result<Drawing> {
        let board: Puzzle = puzzle.into();
        let (n, max) = (board.n(), Drawing::MAX_N);
        if n > max {
            return Err(Error::TooLarge(format!("drawings stop at n = {max}, not {n}")));
        }
        let (given, labels) = (board.placed().clone(), Labels::new(n));
        Ok(Drawing { board, given, rows_off_board: Vec::new(), labels, caption: None })
    }

    /// Adds queens. Where the puzzle has given queens, these are white and the given ones black.
    pub fn with_queens(mut self, queens: impl IntoIterator<Item = Square>) -> Result<Drawing> {
        for queen in queens {
            self.board.place(queen)?;
        }
        Ok(self)
    }

    /// Adds the queens and the blocked squares of a position of the same size.
    pub fn with_position(mut self, position: &Position) -> Result<Drawing> {
        let (n, other) = (self.n(), position.n());
        if n != other {
            return Err(Error::Invalid(format!("the board is for n = {other}, not {n}")));
        }
        for &square in position.blocked() {
            self.board.block(square)?;
        }
        for Square { row, col } in position.firsts() {
            if col != Position::NO_QUEEN && col as usize >= n {
                self.rows_off_board.push(row as usize);
            }
        }
        self.with_queens(position.queens())
    }

    /// Labels the board in this notation. The default is chess names up to n = 26, then from 0.
    pub fn with_notation(self, notation: Notation) -> Drawing {
        Drawing { labels: Labels::in_notation(self.n(), notation), ..self }
    }

    /// Writes `caption` above the board in an SVG picture.
    pub fn with_caption(self, caption: impl Into<String>) -> Drawing {
        Drawing { caption: Some(caption.into()), ..self }
    }

    /// The number of rows and columns.
    pub fn n(&self) -> usize {
        self.board.n()
    }

    /// Each two queens that are neighbours on a line.
    pub fn clashes(&self) -> Vec<Conflict> {
        Position::from(&self.board).conflicts()
    }

    /// The rows as strings of `Q`, `#` and `.`.
    pub fn rows(&self) -> Vec<String> {
        let mut rows = vec![vec!['.'; self.n()]; self.n()];
        for (squares, symbol) in [(self.board.blocked(), '#'), (self.board.placed(), 'Q')] {
            for square in squares {
                rows[square.row as usize][square.col as usize] = symbol;
            }
        }
        rows.into_iter().map(String::from_iter).collect()
    }

    /// The labelled board for a terminal, with or without its colours.
    pub fn pretty(&self, colour: bool) -> String {
        pretty::draw(self, colour)
    }

    /// The board as an SVG picture. [`sheet`](super::sheet) puts many in one.
    pub fn svg(&self) -> String {
        svg::sheet(std::slice::from_ref(self))
    }

    /// A sentence for each clash and each queen that is out of place, in the board's own labels.
    pub fn faults(&self) -> Vec<String> {
        let name = |square| self.labels.notation.name(square, self.n());
        let attacks = self.clashes().into_iter().map(Contradiction::Attack);
        let on_blocked = self.queens_on_blocked().map(Contradiction::QueenOnBlocked);
        let mut faults =
            Vec::from_iter(attacks.chain(on_blocked).map(|fault| fault.describe(name)));
        for &row in &self.rows_off_board {
            faults.push(format!("the queen of row {} is off the board", self.labels.row(row)));
        }
        faults
    }

    fn queens_on_blocked(&self) -> impl Iterator<Item = Square> {
        self.board.placed().intersection(self.board.blocked()).copied()
    }

    /// The queens that are in one of `clashes`, or on a blocked square.
    pub(super) fn wrong_queens(&self, clashes: &[Conflict]) -> BTreeSet<Square> {
        let clashing = clashes.iter().flat_map(|clash| [clash.first, clash.second]);
        clashing.chain(self.queens_on_blocked()).collect()
    }

    /// Whether a queen is drawn white, to tell her from the given ones.
    pub(super) fn is_white(&self, queen: Square) -> bool {
        !self.given.is_empty() && !self.given.contains(&queen)
    }
}

/// The names of a board's rows and columns.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Labels {
    pub n: usize,
    pub notation: Notation,
}

impl Labels {
    /// What `--place` takes: chess names while the letters last, then numbers from 0.
    pub fn new(n: usize) -> Labels {
        Labels::in_notation(n, Notation::Chess)
    }

    fn in_notation(n: usize, notation: Notation) -> Labels {
        let lacks_letters = notation == Notation::Chess && n > Square::MAX_CHESS_N;
        Labels { n, notation: if lacks_letters { Notation::FromZero } else { notation } }
    }

    pub fn row(self, row: usize) -> usize {
        match self.notation {
            Notation::FromZero => row,
            Notation::FromOne => row + 1,
            Notation::Chess => self.n - row,
        }
    }

    pub fn column(self, col: usize) -> String {
        match self.notation {
            Notation::Chess => char::from(b'a' + col as u8).into(),
            _ => self.row(col).to_string(),
        }
    }

    /// Whether a square is dark. On a chessboard a1, at the bottom left, is.
    pub fn is_dark(self, row: usize, col: usize) -> bool {
        (self.n + row + col) % 2 == 1
    }
}
