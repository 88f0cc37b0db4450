//! One square, and the two ways to name it.

use std::fmt;

use crate::{Error, Result};

/// A square, counted from 0 at the top left.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, serde::Serialize)]
pub struct Square {
    /// The row, from the top.
    pub row: u32,
    /// The column, from the left.
    pub col: u32,
}

impl Square {
    /// The largest board whose columns all have a letter.
    pub const MAX_CHESS_N: usize = 26;

    /// The square in this row and column.
    pub const fn new(row: u32, col: u32) -> Square {
        Square { row, col }
    }

    /// Reads a square of an `n`×`n` board: `ROW,COL`, or a chess name with a1 at the bottom left.
    ///
    /// ```
    /// use queens::Square;
    ///
    /// assert_eq!(Square::parse("b4", 8)?, Square::parse("4,1", 8)?);
    /// # Ok::<(), queens::Error>(())
    /// ```
    pub fn parse(text: &str, n: usize) -> Result<Square> {
        let text = text.trim();
        let unreadable = || {
            Error::Invalid(format!(
                "{text:?} is no square: write ROW,COL, counted from 0, or a chess square such as b4"
            ))
        };
        let number = |digits: &str| digits.trim().parse::<u32>().map_err(|_| unreadable());
        if let Some((row, col)) = text.split_once(',') {
            return Square::new(number(row)?, number(col)?).on_board(n);
        }
        let file = text.bytes().next().filter(u8::is_ascii_alphabetic).ok_or_else(unreadable)?;
        let (col, rank) = (u32::from(file.to_ascii_lowercase() - b'a'), number(&text[1..])?);
        if n > Self::MAX_CHESS_N {
            let max = Self::MAX_CHESS_N;
            Err(Error::Invalid(format!(
                "chess squares such as {text} stop at n = {max}: write ROW,COL"
            )))
        } else if col as usize >= n || !(1..=n).contains(&(rank as usize)) {
            Err(Error::Invalid(format!("square {text} is off the {n}×{n} board")))
        } else {
            Ok(Square::new(n as u32 - rank, col))
        }
    }

    /// This square, if an `n`×`n` board has it.
    pub(crate) fn on_board(self, n: usize) -> Result<Square> {
        let fits = (self.row.max(self.col) as usize) < n;
        if fits { Ok(self) } else { Err(Error::OffBoard { square: self, n }) }
    }
}

impl fmt::Display for Square {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{},{}", self.row, self.col)
    }
}
