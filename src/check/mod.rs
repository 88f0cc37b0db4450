//! Says whether boards are solutions, why not, and what the bug may be.
//!
//! Boards are judged one at a time as they are read, in time linear in the text and in memory
//! linear in n. Only [`Options::all`] and [`Checker::with_unique`] keep them.

mod collection;
mod diagnosis;
mod report;
mod words;

use std::io::Read;

pub use diagnosis::Diagnosis;
pub use report::{Example, Fault, Missing, Problem, Report};

use self::{collection::Collection, diagnosis::Symptoms};
use crate::format::{self, Hints, NamedSquares};
use crate::{Conflict, Control, Error, Line, Position, Puzzle, Result, Square};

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
#[derive(Clone)]
pub struct Checker {
    all: bool,
    hints: Hints,
    /// What the boards must solve. Without one, they may have any sizes.
    puzzle: Option<Puzzle>,
    /// The squares of the puzzle that were given by name.
    squares: NamedSquares,
    control: Control,
    report: Report,
    symptoms: Symptoms,
    /// The solutions so far, if repeats are looked for.
    collection: Collection,
}

impl Checker {
    /// A checker that has seen no board.
    pub fn new(options: &Options, control: &Control) -> Checker {
        Checker {
            all: options.all,
            hints: Hints { n: options.n, ..Hints::default() },
            puzzle: options.n.map(Puzzle::new),
            squares: NamedSquares::default(),
            control: control.clone(),
            report: Report { n: options.n, ..Report::default() },
            symptoms: Symptoms::default(),
            collection: Collection::default(),
        }
    }

    /// Asks that the boards solve `puzzle`, and with [`Options::all`] that they are all that do.
    pub fn with_puzzle(mut self, puzzle: &Puzzle) -> Result<Checker> {
        if let Some(n) = self.hints.n.filter(|&n| n != puzzle.n()) {
            return Err(Error::Invalid(format!("the puzzle is for n = {}, not {n}", puzzle.n())));
        }
        self.hints.n = Some(puzzle.n());
        self.set_puzzle(puzzle.clone())?;
        Ok(self)
    }

    /// Adds squares to the puzzle. Its size, unless it is given, is that of the first board.
    pub fn with_squares(mut self, squares: NamedSquares) -> Result<Checker> {
        self.squares = squares;
        self.puzzle.take().map_or(Ok(()), |puzzle| self.set_puzzle(puzzle))?;
        Ok(self)
    }

    /// Counts the rotations and reflections of a board as that board, so one of each class will do.
    pub fn with_unique(mut self) -> Result<Checker> {
        self.report.unique = true;
        self.puzzle.take().map_or(Ok(()), |puzzle| self.set_puzzle(puzzle))?;
        Ok(self)
    }

    /// Reads with the shape and the symbols of `hints`. The size is that of the [`Options`].
    pub fn with_hints(mut self, hints: Hints) -> Checker {
        self.hints = Hints { n: self.hints.n, ..hints };
        self
    }

    /// What texts and lists are read with.
    pub fn hints(&self) -> &Hints {
        &self.hints
    }

    /// Checks the boards of a text. A text that is malformed, or has no board, is an error.
    pub fn read(&mut self, text: impl Read) -> Result<()> {
        let (hints, control) = (self.hints.clone(), self.control.clone());
        let mut add = |line, position: &Position| self.add(position, Some(line));
        self.report.reading = Some(format::read_boards(text, &hints, &control, &mut add)?);
        Ok(())
    }

    /// Checks the board that has these rows, such as `".Q.."`.
    pub fn rows(&mut self, rows: impl IntoIterator<Item = impl AsRef<str>>) -> Result<()> {
        let board = self.report.boards + 1;
        let position = format::read_rows(&Vec::from_iter(rows), &self.hints);
        self.position(&position.map_err(|error| Error::Invalid(format!("board {board}: {error}")))?)
    }

    /// Checks the board that has these columns for its rows, counted from 0 or from 1.
    pub fn columns(&mut self, columns: impl IntoIterator<Item = impl TryInto<u32>>) -> Result<()> {
        self.position(&format::read_columns(columns))
    }

    /// Checks one board.
    pub fn position(&mut self, position: &Position) -> Result<()> {
        self.control.check()?;
        self.add(position, None)
    }

    /// Gives the verdict. For [`Options::all`], this is where missing boards are searched for.
    ///
    /// Without a board or a size there is nothing to judge, which is an error.
    pub fn finish(mut self) -> Result<Report> {
        if self.report.boards == 0 && self.puzzle.is_none() {
            return Err(Error::Invalid(
                "the list is empty, which is the whole answer only for n = 2 and n = 3: give \
                 --all and --size N to mark it"
                    .into(),
            ));
        } else if self.report.boards == 1 && self.report.n.is_none() {
            // Alone, a board without rows is the solution for n = 0.
            self.report = Report { boards: 0, invalid: 0, problems: Vec::new(), ..self.report };
            self.set_puzzle(Puzzle::new(0))?;
            self.add(&Position::default(), None)?;
        }
        let mut report = self.report;
        let solutions = self.collection.sorted(&mut report);
        if let Some(puzzle) = self.puzzle.as_ref().filter(|_| self.all) {
            report.missing = Some(solutions.missing(puzzle, report.unique, &self.control)?);
        }
        report.diagnoses = self.symptoms.diagnoses(&report);
        report.puzzle = self.puzzle.filter(|puzzle| !puzzle.is_empty());
        Ok(report)
    }

    fn set_puzzle(&mut self, mut puzzle: Puzzle) -> Result<()> {
        self.squares.add_to(&mut puzzle)?;
        if self.report.unique && !puzzle.is_empty() {
            return Err(Error::Invalid(
                "--unique needs an empty board: turning or mirroring a puzzle changes it".into(),
            ));
        }
        (self.report.n, self.puzzle) = (Some(puzzle.n()), Some(puzzle));
        Ok(())
    }

    fn add(&mut self, position: &Position, line: Option<usize>) -> Result<()> {
        let (board, n) = (self.report.boards + 1, position.n());
        let keeps_boards = self.all || self.report.unique;
        if self.puzzle.is_none() && n > 0 {
            if keeps_boards || !self.squares.is_empty() {
                self.set_puzzle(Puzzle::new(n))?;
            } else if board == 1 {
                self.report.n = Some(n);
            }
            self.report.n.take_if(|&mut common| common != n);
        }
        self.report.boards = board;
        let fault = fault(position, self.puzzle.as_ref());
        self.symptoms.add(position, fault);
        let Some(fault) = fault else {
            if keeps_boards {
                self.collection.push(board, line, &position.columns, self.report.unique);
            }
            return Ok(());
        };
        if might_use_hash_for_queens(position) {
            let cause =
                "# could be a queen or a blocked square: write Q, or give --symbol '#=queen'";
            return Err(Error::Invalid(format!("board {board}: {cause}")));
        }
        let notation = match fault {
            Fault::LacksQueen(square) | Fault::OnBlocked(square) => {
                self.squares.notation(square, n)
            }
            _ => None,
        };
        let notation = notation.unwrap_or(position.notation());
        self.report.add_invalid(Problem { board, line, fault, n, notation }, position);
        Ok(())
    }
}

/// Why `position` is no solution, or none of `puzzle`.
fn fault(position: &Position, puzzle: Option<&Puzzle>) -> Option<Fault> {
    let n = position.n();
    match puzzle.map(Puzzle::n) {
        Some(expected) if n == expected => {}
        _ if n == 0 => return Some(Fault::NoRows),
        Some(expected) => return Some(Fault::WrongSize { n, expected }),
        None => {}
    }
    if let Some(&second) = position.surplus.first() {
        let first = Square::new(second.row, position.columns[second.row as usize]);
        return Some(Fault::Attack(Conflict { first, second, line: Line::Row }));
    }
    match position.firsts().find(|queen| queen.col as usize >= n) {
        Some(Square { row, col: Position::NO_QUEEN }) => return Some(Fault::EmptyRow { row }),
        Some(Square { row, .. }) => return Some(Fault::OffBoard { row, n }),
        None => {}
    }
    if let Some(conflict) = Conflict::among(n, position.firsts()) {
        return Some(Fault::Attack(conflict));
    }
    let puzzle = puzzle.filter(|puzzle| !puzzle.is_empty())?;
    let is_absent = |square: &&Square| position.columns[square.row as usize] != square.col;
    let on_blocked = || position.firsts().find(|queen| puzzle.blocked().contains(queen));
    let lacking = puzzle.placed().iter().find(is_absent);
    lacking.map(|&square| Fault::LacksQueen(square)).or_else(|| on_blocked().map(Fault::OnBlocked))
}

/// Whether the board has no queen, but one `#` in each row.
fn might_use_hash_for_queens(position: &Position) -> bool {
    let rows = position.blocked().iter().map(|square| square.row as usize);
    position.n() > 1 && rows.eq(0..position.n()) && position.queens().next().is_none()
}
