//! The steps of a search.

use serde::Serialize;

use crate::{Line, Result, Square};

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
    /// It looks ahead, and finds a row with no square left.
    Wipeout {
        /// The first such row.
        row: u32,
    },
    /// It takes the last queen back.
    Backtrack(Square),
    /// It has filled the board, and no queen attacks another.
    Solution {
        /// The column of each row's queen.
        columns: Vec<u32>,
    },
    /// [`repair`](super::repair) picks up a queen that is attacked, and weighs her row.
    Lift {
        /// Where she stood.
        #[serde(flatten)]
        square: Square,
        /// How many queens attack each square of the row. A blocked one has `None`.
        clashes: Vec<Option<u32>>,
    },
    /// `repair` puts her down on a square with the fewest clashes, which may be her old one.
    Move {
        /// Where she now stands.
        #[serde(flatten)]
        square: Square,
        /// How many queens attack her there.
        clashes: u32,
    },
    /// `repair` seems stuck, and takes all its queens off.
    Restart,
    /// `repair` stops without a solution, which does not prove that there is none.
    GiveUp,
}

impl Step {
    /// The square that the step is about.
    pub fn square(&self) -> Option<Square> {
        match *self {
            Step::Try(square) | Step::Place(square) | Step::Backtrack(square) => Some(square),
            Step::Reject { square, .. } | Step::Lift { square, .. } | Step::Move { square, .. } => {
                Some(square)
            }
            Step::Wipeout { .. } | Step::Solution { .. } | Step::Restart | Step::GiveUp => None,
        }
    }
}

/// Receives the steps of a search. An error from it stops the search.
pub trait OnStep: FnMut(Step) -> Result<()> {}

impl<F: FnMut(Step) -> Result<()>> OnStep for F {}
