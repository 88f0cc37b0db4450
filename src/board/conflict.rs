//! Queens that attack each other.

use std::fmt;

use crate::Square;

/// A line along which a queen attacks.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, serde::Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Line {
    /// `—`
    Row,
    /// `|`
    Column,
    /// `\`, on which col − row is constant.
    Diagonal,
    /// `/`, on which row + col is constant.
    Antidiagonal,
}

impl Line {
    pub(crate) const ALL: [Line; 4] = [Line::Row, Line::Column, Line::Diagonal, Line::Antidiagonal];

    /// The line that two squares share.
    pub fn between(a: Square, b: Square) -> Option<Line> {
        let rows = i64::from(b.row) - i64::from(a.row);
        let cols = i64::from(b.col) - i64::from(a.col);
        Line::ALL.into_iter().find(|line| match line {
            Line::Row => rows == 0,
            Line::Column => cols == 0,
            Line::Diagonal => rows == cols,
            Line::Antidiagonal => rows == -cols,
        })
    }

    /// Which of the lines of this direction passes through `square`: a number below 2n.
    pub(crate) fn index(self, square: Square, n: usize) -> usize {
        let (row, col) = (square.row as usize, square.col as usize);
        match self {
            Line::Row => row,
            Line::Column => col,
            Line::Diagonal => n + col - row,
            Line::Antidiagonal => row + col,
        }
    }

    /// How many queens come before the first that shares such a line with an earlier one.
    pub(crate) fn first_repeat(
        self,
        n: usize,
        mut queens: impl Iterator<Item = Square>,
    ) -> Option<usize> {
        let mut taken = vec![0u64; (2 * n).div_ceil(64)];
        queens.position(|queen| {
            let index = self.index(queen, n);
            let (word, bit) = (&mut taken[index / 64], 1 << (index % 64));
            std::mem::replace(word, *word | bit) & bit != 0
        })
    }
}

/// Whether no two queens of a board up to n = 32 share a line. It allocates nothing.
fn are_at_peace(queens: impl Iterator<Item = Square>) -> bool {
    let (mut taken, mut shared) = ([0u64; 4], 0);
    for queen in queens {
        for (taken, line) in taken.iter_mut().zip(Line::ALL) {
            let bit = 1 << line.index(queen, 32);
            shared |= *taken & bit;
            *taken |= bit;
        }
    }
    shared == 0
}

/// Two queens on one line.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
pub struct Conflict {
    /// The queen that came first.
    pub first: Square,
    /// The queen that it attacks.
    pub second: Square,
    /// The line that they share.
    pub line: Line,
}

impl Conflict {
    /// The first queen that an earlier one attacks, in linear time and with two bits a row.
    pub(crate) fn among(
        n: usize,
        queens: impl Iterator<Item = Square> + Clone,
    ) -> Option<Conflict> {
        if n <= 32 && are_at_peace(queens.clone()) {
            return None;
        }
        // A pass for each direction keeps less in the cache than one pass for all four.
        let repeats = Line::ALL.into_iter().filter_map(|line| line.first_repeat(n, queens.clone()));
        let second = queens.clone().nth(repeats.min()?)?;
        queens.into_iter().find_map(|first| {
            Line::between(first, second).map(|line| Conflict { first, second, line })
        })
    }

    /// The conflict in words, with the names that `name` gives its squares.
    pub fn describe(&self, name: impl Fn(Square) -> String) -> String {
        let line = match self.line {
            Line::Row => "row",
            Line::Column => "column",
            Line::Diagonal | Line::Antidiagonal => "diagonal",
        };
        format!("the queens on {} and {} share a {line}", name(self.first), name(self.second))
    }
}

impl fmt::Display for Conflict {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.describe(|square| square.to_string()))
    }
}
