//! The ways that people name squares.

use crate::Square;

/// How squares are named.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Notation {
    /// `0,1`: row and column, counted from 0 at the top left.
    #[default]
    FromZero,
    /// `(1,2)`: row and column, counted from 1.
    FromOne,
    /// `b4`: file and rank, with a1 at the bottom left. It stops at [`Square::MAX_CHESS_N`].
    Chess,
}

impl Notation {
    /// The notation of a square as [`Square::parse`] takes it.
    pub fn of(name: &str) -> Notation {
        if name.contains(',') { Notation::FromZero } else { Notation::Chess }
    }

    /// The number of a row of an `n`×`n` board.
    pub(crate) fn row(self, row: usize, n: usize) -> usize {
        match self {
            Notation::Chess if n <= Square::MAX_CHESS_N => n - row,
            Notation::FromOne => row + 1,
            _ => row,
        }
    }

    /// The name of a square of an `n`×`n` board.
    ///
    /// ```
    /// use queens::{Notation, Square};
    ///
    /// assert_eq!(Notation::Chess.name(Square::new(0, 1), 4), "b4");
    /// ```
    pub fn name(self, square: Square, n: usize) -> String {
        let Square { row, col } = square;
        match self {
            Notation::Chess if n <= Square::MAX_CHESS_N => {
                format!("{}{}", char::from(b'a' + col as u8), n - row as usize)
            }
            Notation::FromOne => format!("({},{})", row + 1, col + 1),
            _ => square.to_string(),
        }
    }
}
