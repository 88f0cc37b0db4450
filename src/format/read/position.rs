//! A board as it was written, before anyone asks whether it is a solution.

use crate::{Puzzle, Result, Square};

/// What a text is read for. A finished board settles some doubts that a puzzle leaves open.
#[derive(Clone, Copy, PartialEq)]
pub enum Purpose {
    Check,
    Puzzle,
}

/// Any number of queens and blocked squares on a square board.
#[derive(Default)]
pub struct Position {
    /// The column of each row's first queen, which may be off the board, or [`Self::NO_QUEEN`].
    pub columns: Vec<u32>,
    /// The queens that are not the first of their row.
    pub surplus: Vec<Square>,
    blocked: Vec<Square>,
}

impl Position {
    /// The largest board that is read.
    pub const MAX_N: usize = 1_000_000_000;
    /// The column of a row without a queen.
    pub const NO_QUEEN: u32 = u32::MAX;
    /// The column that stands for a negative or an enormous one.
    pub const OFF_BOARD: u32 = u32::MAX - 1;
    /// No puzzle can use more surplus queens or blocked squares, so no more are kept.
    const MAX_SQUARES: usize = Puzzle::MAX_N_BLOCKED.pow(2);

    /// The position with these columns, which count from 1 if they reach n and lack 0.
    pub fn from_list(mut columns: Vec<u32>) -> Position {
        let n = columns.len();
        if !columns.contains(&0) && columns.iter().any(|&col| col as usize >= n) {
            columns.iter_mut().for_each(|col| *col -= 1);
        }
        Position { columns, ..Position::default() }
    }

    /// Why a board past [`Self::MAX_N`] is refused.
    pub(super) fn too_large() -> String {
        format!("boards stop at n = {}", Self::MAX_N)
    }

    /// The empty `n`×`n` board.
    pub(super) fn empty(n: usize) -> Position {
        Position { columns: vec![Self::NO_QUEEN; n], ..Position::default() }
    }

    /// Adds a queen to a row that the position has.
    pub(super) fn place(&mut self, square: Square) {
        let first = &mut self.columns[square.row as usize];
        if *first == Self::NO_QUEEN {
            *first = square.col;
        } else if self.surplus.len() < Self::MAX_SQUARES {
            self.surplus.push(square);
        }
    }

    pub(super) fn block(&mut self, square: Square) {
        if self.blocked.len() < Self::MAX_SQUARES {
            self.blocked.push(square);
        }
    }

    /// For each row, its first queen or what stands for none.
    pub fn firsts(&self) -> impl Iterator<Item = Square> + Clone + '_ {
        self.columns.iter().enumerate().map(|(row, &col)| Square::new(row as u32, col))
    }

    pub(super) fn puzzle(&self) -> Result<Puzzle> {
        let mut puzzle = Puzzle::new(self.columns.len());
        let firsts = self.firsts().filter(|queen| queen.col != Self::NO_QUEEN);
        for queen in firsts.chain(self.surplus.iter().copied()) {
            puzzle.place(queen)?;
        }
        for &square in &self.blocked {
            puzzle.block(square)?;
        }
        Ok(puzzle)
    }
}
