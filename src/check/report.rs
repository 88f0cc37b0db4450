//! The verdict of a check, as values and in words.

use std::fmt;

use crate::{Board, Conflict};

/// What a check found. It prints as a line for each problem, and then the verdict.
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
    /// The board has another size than was asked for.
    WrongSize {
        /// Its size.
        n: usize,
        /// The size that was asked for.
        expected: usize,
    },
    /// The board is the same as an earlier one.
    Repeat {
        /// The first of its kind, counted from 1.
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

    /// Whether the boards are all that was asked.
    pub fn is_valid(&self) -> bool {
        self.problems.is_empty() && self.missing.iter().all(|missing| missing.count == Some(0))
    }

    pub(super) fn add_invalid(&mut self, problem: Problem) {
        self.invalid += 1;
        if self.problems.len() < Self::MAX_PROBLEMS {
            self.problems.push(problem);
        }
    }

    pub(super) fn add_repeats(&mut self, repeats: Vec<Problem>) {
        self.repeated = repeats.len() as u64;
        self.problems.extend(repeats);
        self.problems.sort_by_key(|problem| problem.board);
        self.problems.truncate(Self::MAX_PROBLEMS);
    }

    fn praise(&self) -> String {
        let size = self.n.map_or(String::new(), |n| format!(" for n = {n}"));
        match (self.boards, &self.missing) {
            (0, None) => "the list is empty".into(),
            (0, Some(_)) => format!("there is no solution{size}"),
            (1, None) => format!("the board is a solution{size}"),
            (1, Some(_)) => format!("this is the only solution{size}"),
            (boards, None) => format!("all {boards} boards are solutions{size}"),
            (boards, Some(_)) => format!("these are all {boards} solutions{size}"),
        }
    }

    fn complaints(&self) -> Vec<String> {
        let say = |count, one: &str, many: &str| match count {
            0 => None,
            1 => Some(format!("1 {one}")),
            _ => Some(format!("{count} {many}")),
        };
        let boards = self.boards;
        let invalid = match boards {
            1 if self.invalid == 1 => Some("the board is no solution".into()),
            _ => say(
                self.invalid,
                &format!("of {boards} boards is no solution"),
                &format!("of {boards} boards are no solutions"),
            ),
        };
        let repeated = say(self.repeated, "board is a repeat", "boards are repeats");
        let missing = self.missing.as_ref().and_then(|missing| match missing.count {
            Some(count) => say(count, "solution is missing", "solutions are missing"),
            None => Some("solutions are missing, too many to name".into()),
        });
        [invalid, repeated, missing].into_iter().flatten().collect()
    }
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        /// Enough to recognise a board, and less than a screenful.
        const COLUMNS_SHOWN: usize = 1_000;

        if self.is_valid() {
            return write!(f, "valid: {}", self.praise());
        }
        for problem in &self.problems {
            writeln!(f, "{problem}")?;
        }
        let unnamed = self.invalid + self.repeated - self.problems.len() as u64;
        if unnamed > 0 {
            writeln!(f, "… and {unnamed} more")?;
        }
        for board in self.missing.iter().flat_map(|missing| &missing.boards) {
            f.write_str("missing:")?;
            board.columns().iter().take(COLUMNS_SHOWN).try_for_each(|col| write!(f, " {col}"))?;
            f.write_str(if board.n() > COLUMNS_SHOWN { " …\n" } else { "\n" })?;
        }
        write!(f, "invalid: {}", self.complaints().join("; "))
    }
}

impl fmt::Display for Problem {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let line = self.line.map_or(String::new(), |line| format!(" (line {line})"));
        write!(f, "board {}{line}: {}", self.board, self.fault)
    }
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Fault::Attack(conflict) => conflict.fmt(f),
            Fault::EmptyRow { row } => write!(f, "row {row} has no queen"),
            Fault::OffBoard { row, n } => {
                write!(f, "row {row} has no queen: its column is off the {n}×{n} board")
            }
            Fault::WrongSize { n, expected } => write!(f, "its size is {n}, not {expected}"),
            Fault::Repeat { of } => write!(f, "it repeats board {of}"),
        }
    }
}
