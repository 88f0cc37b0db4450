//! The textbook methods, by name.

use std::{fmt, str::FromStr};

use super::{OnStep, search::Search};
use crate::{Error, Puzzle, Result};

/// A board as rows of `Q` and `.`.
pub type Drawing = Vec<String>;

/// A textbook method, chosen at run time.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, serde::Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Method {
    /// See [`loops()`].
    Loops,
    /// See [`scan()`].
    #[default]
    Scan,
    /// See [`sets()`].
    Sets,
    /// See [`bitmask()`].
    Bitmask,
    /// See [`forward()`].
    Forward,
    /// See [`fewest()`].
    Fewest,
    /// See [`repair()`].
    Repair,
}

impl Method {
    /// Every method, in the order of the tutorial.
    pub const ALL: [Method; 7] = {
        use Method::*;
        [Loops, Scan, Sets, Bitmask, Forward, Fewest, Repair]
    };

    /// The name of the method's function.
    pub fn name(self) -> &'static str {
        match self {
            Method::Loops => "loops",
            Method::Scan => "scan",
            Method::Sets => "sets",
            Method::Bitmask => "bitmask",
            Method::Forward => "forward",
            Method::Fewest => "fewest",
            Method::Repair => "repair",
        }
    }

    /// Runs the method on a [`Puzzle`], or on the empty board of a size. `repair` gets seed 0.
    pub fn run(self, puzzle: impl Into<Puzzle>, on_step: impl OnStep) -> Result<Vec<Drawing>> {
        Search::new(self, puzzle.into(), 0)?.boards(on_step)
    }

    /// Whether it keeps each row's remaining squares.
    pub fn looks_ahead(self) -> bool {
        matches!(self, Method::Forward | Method::Fewest)
    }
}

/// Tries every choice of one column per row, and tests each full board.
///
/// There are nⁿ such boards: 256 for n = 4, and 16,777,216 for n = 8.
pub fn loops(puzzle: impl Into<Puzzle>, on_step: impl OnStep) -> Result<Vec<Drawing>> {
    Method::Loops.run(puzzle, on_step)
}

/// Backtracks row by row, and tests each square: its column, and then its two diagonals.
pub fn scan(puzzle: impl Into<Puzzle>, on_step: impl OnStep) -> Result<Vec<Drawing>> {
    Method::Scan.run(puzzle, on_step)
}

/// Takes the steps of [`scan`]. In the textbook, three sets make each test cheaper.
pub fn sets(puzzle: impl Into<Puzzle>, on_step: impl OnStep) -> Result<Vec<Drawing>> {
    Method::Sets.run(puzzle, on_step)
}

/// Gets a row's free squares all at once from three masks. It tries only those, and rejects none.
pub fn bitmask(puzzle: impl Into<Puzzle>, on_step: impl OnStep) -> Result<Vec<Drawing>> {
    Method::Bitmask.run(puzzle, on_step)
}

/// Forward checking: keeps each row's remaining squares, and turns back as soon as a row has none.
pub fn forward(puzzle: impl Into<Puzzle>, on_step: impl OnStep) -> Result<Vec<Drawing>> {
    Method::Forward.run(puzzle, on_step)
}

/// As [`forward`], but fills the row with the fewest squares next, or the topmost of several.
///
/// It meets the solutions in another order, and sorts them before it returns them.
pub fn fewest(puzzle: impl Into<Puzzle>, on_step: impl OnStep) -> Result<Vec<Drawing>> {
    Method::Fewest.run(puzzle, on_step)
}

/// Min-conflicts: fills the board at random, then moves attacked queens to squares with the fewest
/// clashes. The same seed gives the same steps.
///
/// It returns one solution. If it gives up it returns none, which does not prove that there is none.
pub fn repair(puzzle: impl Into<Puzzle>, seed: u64, on_step: impl OnStep) -> Result<Vec<Drawing>> {
    Search::new(Method::Repair, puzzle.into(), seed)?.boards(on_step)
}

impl fmt::Display for Method {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for Method {
    type Err = Error;

    fn from_str(name: &str) -> Result<Method> {
        Method::ALL.into_iter().find(|method| method.name() == name).ok_or_else(|| {
            let names = Method::ALL.map(Method::name).join(", ");
            Error::Invalid(format!("{name:?} is no method: choose from {names}"))
        })
    }
}
