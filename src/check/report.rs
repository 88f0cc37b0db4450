//! The verdict of a check, as values.

use super::Diagnosis;
use crate::format::{Drawing, Reading};
use crate::{Board, Conflict, Notation, Position, Puzzle, Square};

/// What a check found. It prints as the diagnosis, examples of what is wrong, and the verdict.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Report {
    /// The number of boards.
    pub boards: u64,
    /// The size that the boards must have, or else the size that they all have.
    pub n: Option<usize>,
    /// The number of boards that are no solutions.
    pub invalid: u64,
    /// The number of solutions that repeat an earlier one, if all were asked for.
    pub repeated: u64,
    /// The first [`Report::MAX_PROBLEMS`] of the invalid and the repeated boards, in order.
    pub problems: Vec<Problem>,
    /// The solutions that are missing, if all were asked for and the size is known.
    pub missing: Option<Missing>,
    /// What the problems have in common, if anything.
    pub diagnoses: Vec<Diagnosis>,
    /// The first [`Report::MAX_EXAMPLES`] invalid boards that are small enough to draw.
    pub examples: Vec<Example>,
    /// How the last text was read.
    pub reading: Option<Reading>,
    /// The puzzle that the boards must solve, if it is more than a size.
    pub puzzle: Option<Puzzle>,
    /// Whether a board stood for its whole class of rotations and reflections.
    pub unique: bool,
}

/// A board that is invalid or repeated.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Problem {
    /// Which board, counted from 1.
    pub board: u64,
    /// The line where it starts, if it came from a text.
    pub line: Option<usize>,
    /// What is wrong with it.
    pub fault: Fault,
    /// Its size.
    pub(super) n: usize,
    /// How the user named the squares of the fault.
    pub(super) notation: Notation,
}

/// An invalid board in full.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Example {
    /// Which board it is, and its first fault.
    pub problem: Problem,
    /// Its queens and blocked squares.
    pub position: Position,
}

/// What is wrong with a board. Rows and columns count from 0, however the board was written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Fault {
    /// Two queens attack each other.
    Attack(Conflict),
    /// A row has no queen.
    EmptyRow {
        /// The row.
        row: u32,
    },
    /// A list gives a row a column that the board lacks.
    OffBoard {
        /// The row.
        row: u32,
        /// The size of the board, which is the length of the list.
        n: usize,
    },
    /// The board is an empty list.
    NoRows,
    /// The board has another size than was asked for.
    WrongSize {
        /// Its size.
        n: usize,
        /// The size that was asked for.
        expected: usize,
    },
    /// The board lacks a queen that the puzzle gives.
    LacksQueen(Square),
    /// A queen stands on a square that the puzzle blocks.
    OnBlocked(Square),
    /// The board is the same as an earlier one.
    Repeat {
        /// The first of its kind, counted from 1.
        of: u64,
    },
    /// The board is an earlier one, or its rotation or reflection, where one of each class is due.
    SameClass {
        /// The first of its class, counted from 1.
        of: u64,
    },
}

/// The solutions that an answer lacks.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Missing {
    /// Up to [`Missing::MAX_BOARDS`] of them.
    pub boards: Vec<Board>,
    /// How many there are. `None` means more than are named, and too many to count.
    pub count: Option<u64>,
}

impl Missing {
    /// The most missing boards that are named.
    pub const MAX_BOARDS: usize = 20;
}

impl Report {
    /// The most problems that are named.
    pub const MAX_PROBLEMS: usize = 100;
    /// The most invalid boards that are kept in full.
    pub const MAX_EXAMPLES: usize = 12;

    /// Whether the boards are all that was asked.
    pub fn is_valid(&self) -> bool {
        self.problems.is_empty() && self.missing.iter().all(|missing| missing.count == Some(0))
    }

    pub(super) fn add_invalid(&mut self, problem: Problem, position: &Position) {
        self.invalid += 1;
        if self.problems.len() < Self::MAX_PROBLEMS {
            self.problems.push(problem);
        }
        if self.examples.len() < Self::MAX_EXAMPLES && position.n() <= Drawing::MAX_N {
            self.examples.push(Example { problem, position: position.clone() });
        }
    }

    /// Adds a repeat, which may come before the problems so far.
    pub(super) fn add_repeat(&mut self, problem: Problem) {
        self.repeated += 1;
        let place = self.problems.partition_point(|earlier| earlier.board < problem.board);
        self.problems.insert(place, problem);
        self.problems.truncate(Self::MAX_PROBLEMS);
    }
}
