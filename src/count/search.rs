//! Stands in for `crate::search` until that is in place.

use crate::{Control, Puzzle, Result};

pub enum Turn {
    Half,
    Quarter,
}

fn each(puzzle: &Puzzle, board: &mut Vec<u32>, found: &mut dyn FnMut(&[u32])) {
    let row = board.len() as u32;
    if board.len() == puzzle.n() {
        if puzzle.is_solved_by(&crate::Board::from_search(board.clone())) {
            found(board);
        }
        return;
    }
    for col in 0..puzzle.n() as u32 {
        if (0..).zip(&*board).all(|(r, &c)| c != col && c.abs_diff(col) != row - r) {
            board.push(col);
            each(puzzle, board, found);
            board.pop();
        }
    }
}

pub fn count(puzzle: &Puzzle, _: &Control) -> Result<u128> {
    let mut total = 0;
    each(puzzle, &mut Vec::new(), &mut |_| total += 1);
    Ok(total)
}

pub fn count_symmetric(n: usize, turn: Turn, _: &Control) -> Result<u128> {
    let (mut total, last) = (0, n as u32 - 1);
    each(&Puzzle::new(n), &mut Vec::new(), &mut |board| {
        total += u128::from((0..).zip(board).all(|(row, &col)| match turn {
            Turn::Half => board[(last - row) as usize] == last - col,
            Turn::Quarter => board[col as usize] == last - row,
        }))
    });
    Ok(total)
}
