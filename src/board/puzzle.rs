//! A board to complete.

use std::collections::BTreeSet;
use std::fmt;

use crate::{Board, Conflict, Error, Result, Square};

/// A board size, with queens already placed and squares where none may stand.
///
/// ```
/// use queens::{Puzzle, Square};
///
/// let mut puzzle = Puzzle::new(8);
/// puzzle.place(Square::new(0, 0))?.block(Square::new(1, 4))?;
/// assert!(puzzle.contradiction().is_none());
/// # Ok::<(), queens::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Puzzle {
    n: usize,
    placed: BTreeSet<Square>,
    blocked: BTreeSet<Square>,
}

/// What a puzzle states that no solution can meet.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Contradiction {
    /// Two placed queens attack each other.
    Attack(Conflict),
    /// A queen is placed on a blocked square.
    QueenOnBlocked(Square),
}

impl Puzzle {
    /// The largest board that can have placed queens.
    pub const MAX_N_PLACED: usize = 1_000_000;
    /// The largest board that can have blocked squares.
    pub const MAX_N_BLOCKED: usize = 1_000;

    /// The empty `n`×`n` board.
    pub fn new(n: usize) -> Puzzle {
        Puzzle { n, placed: BTreeSet::new(), blocked: BTreeSet::new() }
    }

    /// Requires a queen on `square`.
    pub fn place(&mut self, square: Square) -> Result<&mut Puzzle> {
        self.placed.insert(self.admit(square, Self::MAX_N_PLACED, "placed queens")?);
        Ok(self)
    }

    /// Forbids a queen on `square`.
    pub fn block(&mut self, square: Square) -> Result<&mut Puzzle> {
        self.blocked.insert(self.admit(square, Self::MAX_N_BLOCKED, "blocked squares")?);
        Ok(self)
    }

    /// Takes away the queen or the block on `square`.
    pub fn clear(&mut self, square: Square) -> &mut Puzzle {
        self.placed.remove(&square);
        self.blocked.remove(&square);
        self
    }

    fn admit(&self, square: Square, max_n: usize, what: &str) -> Result<Square> {
        if self.n > max_n {
            let n = self.n;
            return Err(Error::TooLarge(format!(
                "boards with {what} stop at n = {max_n}, not {n}"
            )));
        }
        square.on_board(self.n)
    }

    /// The number of rows and columns.
    pub fn n(&self) -> usize {
        self.n
    }

    /// The placed queens, in reading order.
    pub fn placed(&self) -> &BTreeSet<Square> {
        &self.placed
    }

    /// The blocked squares, in reading order.
    pub fn blocked(&self) -> &BTreeSet<Square> {
        &self.blocked
    }

    /// Whether nothing is placed or blocked.
    pub fn is_empty(&self) -> bool {
        self.placed.is_empty() && self.blocked.is_empty()
    }

    /// The reason why there is no solution, where it shows without a search.
    pub fn contradiction(&self) -> Option<Contradiction> {
        self.placed.first()?;
        let on_blocked = || self.placed.intersection(&self.blocked).next().copied();
        Conflict::among(self.n, self.placed.iter().copied())
            .map(Contradiction::Attack)
            .or_else(|| on_blocked().map(Contradiction::QueenOnBlocked))
    }

    /// Whether `board` is a solution with every placed queen and none on a blocked square.
    pub fn is_solved_by(&self, board: &Board) -> bool {
        let has_queen = |square: &Square| board.columns()[square.row as usize] == square.col;
        board.n() == self.n
            && self.placed.iter().all(has_queen)
            && !self.blocked.iter().any(has_queen)
            && board.is_solution()
    }
}

impl From<usize> for Puzzle {
    fn from(n: usize) -> Puzzle {
        Puzzle::new(n)
    }
}

impl Contradiction {
    /// The contradiction in words, with the names that `name` gives its squares.
    pub fn describe(&self, name: impl Fn(Square) -> String) -> String {
        match *self {
            Contradiction::Attack(conflict) => conflict.describe(name),
            Contradiction::QueenOnBlocked(square) => {
                format!("the queen on {} is on a blocked square", name(square))
            }
        }
    }
}

impl fmt::Display for Contradiction {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.describe(|square| square.to_string()))
    }
}
