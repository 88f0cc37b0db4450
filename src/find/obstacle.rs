//! Why a search ends without a further solution.

use std::fmt;

use crate::{Error, Line};

/// A short reason why a puzzle has no solution. It displays as a sentence.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Obstacle {
    /// A row or a column has no square left for its queen.
    ClosedLine {
        /// A row or a column.
        line: Line,
        /// Which one, from 0.
        index: usize,
    },
    /// The usable squares of some rows, or columns, lie on one line too few of another direction.
    Shortage {
        /// How many rows or columns.
        lines: usize,
        /// Rows or columns.
        along: Line,
        /// The direction that is short.
        across: Line,
    },
    /// Not even fractions of queens can be placed. There are weights on the lines that give each
    /// usable square at least `unit`, yet add up to less than a `unit` for each queen.
    Weights {
        /// The queens that are left to place.
        queens: usize,
        /// The sum of the weights.
        total: u64,
        /// The weight that stands for 1.
        unit: u64,
    },
}

impl fmt::Display for Obstacle {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match *self {
            Obstacle::ClosedLine { line, index } => {
                write!(f, "{} {index}, counted from 0, has no square left for a queen", name(line))
            }
            Obstacle::Shortage { lines, along, across } => {
                let (fewer, plural) = (lines - 1, if lines == 2 { "" } else { "s" });
                let (along, across) = (name(along), name(across));
                write!(f, "the usable squares of {lines} {along}s lie on {fewer} {across}{plural}")
            }
            Obstacle::Weights { queens, total, unit } => {
                // Rounded down, so that it never shows as the number of queens.
                let hundredths = 100 * u128::from(total) / u128::from(unit);
                write!(
                    f,
                    "not even fractions of queens fit: weights on the rows, columns and diagonals \
                     cover every usable square and total {}.{:02}, with {queens} queens to place",
                    hundredths / 100,
                    hundredths % 100
                )
            }
        }
    }
}

fn name(line: Line) -> &'static str {
    match line {
        Line::Row => "row",
        Line::Column => "column",
        Line::Diagonal => "falling diagonal",
        Line::Antidiagonal => "rising diagonal",
    }
}

/// What ends a search.
#[derive(Debug)]
pub enum Halt {
    /// It is proved that there is no further solution, and perhaps the proof is short.
    Exhausted(Option<Obstacle>),
    Failed(Error),
}

impl From<Obstacle> for Halt {
    fn from(obstacle: Obstacle) -> Halt {
        Halt::Exhausted(Some(obstacle))
    }
}

impl From<Error> for Halt {
    fn from(error: Error) -> Halt {
        Halt::Failed(error)
    }
}
