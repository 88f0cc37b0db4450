//! The steps of a search, and the trace through which a method reports them.

use serde::Serialize;

use crate::{Error, Line, Result, Square};

/// The largest board that the methods take.
pub const MAX_N: usize = 32;

/// The most solutions that a method keeps, which is enough for n = 14.
const MAX_SOLUTIONS: usize = 500_000;

/// One thing that a search does.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum Step {
    /// It considers a square for the next queen.
    Try(Square),
    /// It finds that a square is attacked.
    Reject {
        /// The square just tried or, for [`loops`](super::loops), a queen of the full board.
        #[serde(flatten)]
        square: Square,
        /// The queen that attacks it.
        attacker: Square,
        /// The line of the attack.
        line: Line,
    },
    /// It puts a queen on a square.
    Place(Square),
    /// It takes the last queen back.
    Backtrack(Square),
    /// It has filled the board, and no queen attacks another.
    Solution {
        /// The column of each row's queen.
        columns: Vec<u32>,
    },
}

/// Receives the steps of a search. An error from it stops the search.
pub trait OnStep: FnMut(Step) -> Result<()> {}

impl<F: FnMut(Step) -> Result<()>> OnStep for F {}

/// Turns a method's one-line reports into steps.
///
/// It follows the queens by itself, so that a method keeps only what its search needs:
/// a hash set knows that a line is taken, but not by which queen.
pub(super) struct Trace<'a> {
    on_step: &'a mut dyn OnStep,
    queens: Vec<Square>,
    solutions: usize,
}

impl<'a> Trace<'a> {
    pub fn new(n: usize, on_step: &'a mut dyn OnStep) -> Result<Trace<'a>> {
        check_size(n)?;
        Ok(Trace { on_step, queens: Vec::new(), solutions: 0 })
    }

    pub fn try_square(&mut self, row: usize, col: usize) -> Result<()> {
        (self.on_step)(Step::Try(Square::new(row as u32, col as u32)))
    }

    pub fn reject(&mut self, row: usize, col: usize, line: Line) -> Result<()> {
        let square = Square::new(row as u32, col as u32);
        let attacks = |&&queen: &&Square| Line::between(queen, square) == Some(line);
        let attacker = *self.queens.iter().find(attacks).expect("a queen stands on the line");
        (self.on_step)(Step::Reject { square, attacker, line })
    }

    pub fn place(&mut self, row: usize, col: usize) -> Result<()> {
        let queen = Square::new(row as u32, col as u32);
        self.queens.push(queen);
        (self.on_step)(Step::Place(queen))
    }

    pub fn backtrack(&mut self) -> Result<()> {
        let queen = self.queens.pop().expect("a queen was placed");
        (self.on_step)(Step::Backtrack(queen))
    }

    pub fn solution(&mut self) -> Result<()> {
        self.solutions += 1;
        if self.solutions > MAX_SOLUTIONS {
            return Err(Error::TooLarge(format!(
                "the textbook methods keep at most {MAX_SOLUTIONS} solutions: \
                 `queens solve` and the iterator `solve::solutions` list any number"
            )));
        }
        let columns = self.queens.iter().map(|queen| queen.col).collect();
        (self.on_step)(Step::Solution { columns })
    }
}

pub(super) fn check_size(n: usize) -> Result<()> {
    if n > MAX_N {
        return Err(Error::TooLarge(format!(
            "explain stops at n = {MAX_N}: `queens find` gives a solution on a larger board"
        )));
    }
    Ok(())
}
