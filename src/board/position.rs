//! A board as it was written, before anyone asks whether it is a solution.

use serde::ser::{Serialize, SerializeStruct, Serializer};

use crate::{Board, Conflict, Line, Notation, Puzzle, Result, Square};

/// Any number of queens and blocked squares on a square board.
///
/// ```
/// use queens::{Board, Position};
///
/// let position = Position::from(&Board::new(vec![0, 1, 2])?);
/// assert_eq!(position.queens().count(), 3);
/// assert_eq!(position.conflicts().len(), 2);
/// # Ok::<(), queens::Error>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Position {
    /// The column of each row's first queen, which may be off the board, or [`Self::NO_QUEEN`].
    pub(crate) columns: Vec<u32>,
    /// The queens that are not the first of their row.
    pub(crate) surplus: Vec<Square>,
    blocked: Vec<Square>,
    pub(crate) notation: Notation,
}

impl Position {
    /// The largest board that is read.
    pub const MAX_N: usize = 1_000_000_000;
    /// The column of a row without a queen.
    pub(crate) const NO_QUEEN: u32 = u32::MAX;
    /// The column that stands for a negative or an enormous one.
    pub(crate) const OFF_BOARD: u32 = u32::MAX - 1;
    /// No puzzle can use more surplus queens or blocked squares, so no more are kept.
    const MAX_SQUARES: usize = Puzzle::MAX_N_BLOCKED.pow(2);

    /// The position with these columns, from 0, for its rows.
    pub(crate) fn from_columns(columns: Vec<u32>) -> Position {
        Position { columns, ..Position::default() }
    }

    /// Why a board past [`Self::MAX_N`] is refused.
    pub(crate) fn too_large() -> String {
        format!("boards stop at n = {}", Self::MAX_N)
    }

    /// The empty `n`×`n` board.
    pub(crate) fn empty(n: usize) -> Position {
        Position::from_columns(vec![Self::NO_QUEEN; n])
    }

    /// The empty board for so many queens that are given square by square.
    pub(crate) fn sparse(n: usize, queens: usize, notation: Notation) -> Result<Position, String> {
        // A few bytes of input must not take gigabytes.
        if n > Puzzle::MAX_N_PLACED.max(2 * queens) {
            return Err(format!("these squares are too few for n = {n}"));
        }
        Ok(Position { notation, ..Position::empty(n) })
    }

    /// Adds a queen to a row that the position has.
    pub(crate) fn place(&mut self, square: Square) {
        let first = &mut self.columns[square.row as usize];
        if *first == Self::NO_QUEEN {
            *first = square.col;
        } else if self.surplus.len() < Self::MAX_SQUARES {
            self.surplus.push(square);
        }
    }

    pub(crate) fn block(&mut self, square: Square) {
        if self.blocked.len() < Self::MAX_SQUARES {
            self.blocked.push(square);
        }
    }

    /// The number of rows and columns.
    pub fn n(&self) -> usize {
        self.columns.len()
    }

    /// The queens that stand on the board: the first of each row, and then any others.
    pub fn queens(&self) -> impl Iterator<Item = Square> + Clone + '_ {
        let queens = self.firsts().chain(self.surplus.iter().copied());
        queens.filter(|queen| (queen.col as usize) < self.n())
    }

    /// The blocked squares.
    pub fn blocked(&self) -> &[Square] {
        &self.blocked
    }

    /// How the text that it came from names squares.
    pub fn notation(&self) -> Notation {
        self.notation
    }

    /// For each row, its first queen or what stands for none.
    pub(crate) fn firsts(&self) -> impl Iterator<Item = Square> + Clone + '_ {
        self.columns.iter().enumerate().map(|(row, &col)| Square::new(row as u32, col))
    }

    /// Each two queens that are neighbours on a line, so at most four conflicts for each queen.
    pub fn conflicts(&self) -> Vec<Conflict> {
        let mut queens: Vec<_> = self.queens().collect();
        let mut conflicts = Vec::new();
        for line in Line::ALL {
            let index = |queen| line.index(queen, self.n());
            queens.sort_unstable_by_key(|&queen| (index(queen), queen));
            for pair in queens.windows(2) {
                if index(pair[0]) == index(pair[1]) {
                    conflicts.push(Conflict { first: pair[0], second: pair[1], line });
                }
            }
        }
        conflicts.sort_by_key(|conflict| (conflict.second, conflict.first));
        conflicts
    }

    /// The puzzle that has these queens placed and these squares blocked.
    pub fn puzzle(&self) -> Result<Puzzle> {
        let mut puzzle = Puzzle::new(self.n());
        let firsts = self.firsts().filter(|queen| queen.col != Self::NO_QUEEN);
        for queen in firsts.chain(self.surplus.iter().copied()) {
            puzzle.place(queen)?;
        }
        for &square in &self.blocked {
            puzzle.block(square)?;
        }
        Ok(puzzle)
    }
}

impl From<&Board> for Position {
    fn from(board: &Board) -> Position {
        Position::from_columns(board.columns().to_vec())
    }
}

impl From<&Puzzle> for Position {
    fn from(puzzle: &Puzzle) -> Position {
        let mut position = Position::empty(puzzle.n());
        puzzle.placed().iter().for_each(|&queen| position.place(queen));
        position.blocked.extend(puzzle.blocked());
        position
    }
}

impl Serialize for Position {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut fields = serializer.serialize_struct("Position", 3)?;
        fields.serialize_field("n", &self.n())?;
        fields.serialize_field("queens", &Vec::from_iter(self.queens()))?;
        fields.serialize_field("blocked", &self.blocked)?;
        fields.end()
    }
}
