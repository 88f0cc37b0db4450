//! Says whether boards are solutions, and why not.
//!
//! Boards are judged one at a time as they are read, in time linear in the text and in memory
//! linear in n. Only [`Options::all`] keeps them.

mod collection;
mod report;

use std::io::Read;

pub use report::{Fault, Missing, Problem, Report};

use self::collection::Collection;
use crate::format::{Position, read_boards};
use crate::{Conflict, Control, Error, Line, Result, Square};

/// Checks the boards in `text`, which may be in any format but `svg`, or as people write them.
///
/// ```
/// assert!(queens::check("1 3 0 2")?.is_valid());
///
/// let report = queens::check("2 1 3 0")?;
/// assert_eq!(report.problems[0].fault.to_string(), "the queens on 0,2 and 1,1 share a diagonal");
/// # Ok::<(), queens::Error>(())
/// ```
pub fn check(text: impl AsRef<[u8]>) -> Result<Report> {
    let mut checker = Checker::new(&Options::default(), &Control::new());
    checker.read(text.as_ref())?;
    checker.finish()
}

/// What to ask of the boards, besides being solutions.
#[derive(Clone, Copy, Debug, Default)]
pub struct Options {
    /// They are all the solutions of one size, once each.
    pub all: bool,
    /// They have this size. Without it, `all` takes the size of the first board.
    pub n: Option<usize>,
}

/// Checks boards from any number of sources, and sums them up in one [`Report`].
///
/// ```
/// use queens::check::{Checker, Options};
///
/// let mut checker = Checker::new(&Options { all: true, n: None }, &queens::Control::new());
/// checker.rows([".Q..", "...Q", "Q...", "..Q."])?;
/// checker.columns([2, 0, 3, 1])?;
/// assert_eq!(checker.finish()?.to_string(), "valid: these are all 2 solutions for n = 4");
/// # Ok::<(), queens::Error>(())
/// ```
pub struct Checker {
    /// The size that the boards must have.
    n: Option<usize>,
    control: Control,
    report: Report,
    /// The solutions so far, if all are asked for.
    collection: Option<Collection>,
}

impl Checker {
    /// A checker that has seen no board.
    pub fn new(options: &Options, control: &Control) -> Checker {
        let report = Report { n: options.n, ..Report::default() };
        let collection = options.all.then(Collection::default);
        Checker { n: options.n, control: control.clone(), report, collection }
    }

    /// Checks the boards of a text. A text that is malformed, or has no board, is an error.
    pub fn read(&mut self, text: impl Read) -> Result<()> {
        read_boards(text, self.n, &self.control.clone(), |line, position| {
            self.add(&position, Some(line));
            Ok(())
        })
    }

    /// Checks the board that has these rows, such as `".Q.."`.
    pub fn rows(&mut self, rows: impl IntoIterator<Item = impl AsRef<str>>) -> Result<()> {
        let text = rows.into_iter().fold(String::new(), |text, row| text + row.as_ref() + "\n");
        let mut positions = Vec::new();
        let keep = |_, position| {
            positions.push(position);
            Ok(())
        };
        // Text has no other way to write the empty board.
        let board = if text.is_empty() { "[[]]" } else { &text };
        self.control.check()?;
        read_boards(board.as_bytes(), None, &Control::new(), keep)
            .map_err(|error| Error::Invalid(format!("board {}: {error}", self.next_board())))?;
        match &positions[..] {
            [position] if position.columns.len() == text.lines().count() => {
                self.add(position, None);
                Ok(())
            }
            _ => Err(Error::Invalid(format!("board {} is not a square grid", self.next_board()))),
        }
    }

    /// Checks the board that has these columns for its rows, counted from 0 or from 1.
    pub fn columns(&mut self, columns: impl IntoIterator<Item = impl TryInto<u32>>) -> Result<()> {
        self.control.check()?;
        let fitted = columns.into_iter().map(|col| col.try_into().unwrap_or(u32::MAX));
        self.add(
            &Position::from_list(fitted.map(|col| col.min(Position::OFF_BOARD)).collect()),
            None,
        );
        Ok(())
    }

    /// Gives the verdict. For [`Options::all`], this is where missing boards are searched for.
    pub fn finish(self) -> Result<Report> {
        let mut report = self.report;
        if let Some(collection) = self.collection {
            let (repeats, solutions) = collection.sorted();
            report.add_repeats(repeats);
            report.missing = self.n.map(|n| solutions.missing(n, &self.control)).transpose()?;
        }
        Ok(report)
    }

    fn next_board(&self) -> u64 {
        self.report.boards + 1
    }

    fn add(&mut self, position: &Position, line: Option<usize>) {
        let (board, n) = (self.next_board(), position.columns.len());
        if board == 1 && self.n.is_none() {
            self.report.n = Some(n);
            self.n = self.collection.as_ref().map(|_| n);
        } else if self.n.is_none() {
            self.report.n.take_if(|&mut common| common != n);
        }
        self.report.boards = board;
        let fault = match self.n {
            Some(expected) if n != expected => Some(Fault::WrongSize { n, expected }),
            _ => fault(position),
        };
        match (fault, &mut self.collection) {
            (Some(fault), _) => self.report.add_invalid(Problem { board, line, fault }),
            (None, Some(collection)) => collection.push(board, line, &position.columns),
            (None, None) => {}
        }
    }
}

/// Why `position` is no solution.
fn fault(position: &Position) -> Option<Fault> {
    let n = position.columns.len();
    if let Some(&second) = position.surplus.first() {
        let first = Square::new(second.row, position.columns[second.row as usize]);
        return Some(Fault::Attack(Conflict { first, second, line: Line::Row }));
    }
    match position.firsts().find(|queen| queen.col as usize >= n) {
        Some(Square { row, col: Position::NO_QUEEN }) => Some(Fault::EmptyRow { row }),
        Some(Square { row, .. }) => Some(Fault::OffBoard { row, n }),
        None => Conflict::among(n, position.firsts()).map(Fault::Attack),
    }
}
