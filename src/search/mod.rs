//! The one plain search, over a puzzle's free rows and their open squares.

mod problem;
mod tree;

pub(crate) use problem::Problem;
pub(crate) use tree::{Node, Order, Walk};

use crate::{Control, Puzzle, Result};

/// The most rows without a placed queen.
pub(crate) const MAX_FREE_ROWS: usize = 32;
/// The largest board.
pub(crate) const MAX_N: usize = 1_000;

/// A rotation of the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Turn {
    Half,
    Quarter,
}

/// The number of solutions of `puzzle`.
pub(crate) fn count(puzzle: &Puzzle, control: &Control) -> Result<u128> {
    count_problem(&Problem::new(puzzle, "count")?, control)
}

/// The number of solutions of size `n` that `turn` leaves as they are.
pub(crate) fn count_symmetric(n: usize, turn: Turn, control: &Control) -> Result<u128> {
    count_problem(&Problem::symmetric(n, turn)?, control)
}

fn count_problem(problem: &Problem, control: &Control) -> Result<u128> {
    let mut walk = Walk::new(Node::root(problem), Order::Any);
    let mut total = 0;
    while next_board(problem, &mut walk, control)?.is_some() {
        total += 1;
    }
    Ok(total)
}

pub(crate) fn next_board(
    problem: &Problem,
    walk: &mut Walk,
    control: &Control,
) -> Result<Option<Vec<u32>>> {
    while let Some(node) = walk.pop() {
        control.check()?;
        if node.undecided == 0 {
            let mut board: Vec<u32> = problem.placed.iter().map(|&col| col.into()).collect();
            for (&row, open) in problem.rows.iter().zip(node.open) {
                board[usize::from(row)] = problem.cols[open.trailing_zeros() as usize].into();
            }
            return Ok(Some(board));
        }
        walk.split(problem, &node);
    }
    Ok(None)
}

/// The members of a set, in ascending order.
fn bits(mut set: u32) -> impl Iterator<Item = usize> + Clone {
    std::iter::from_fn(move || {
        let member = (set != 0).then(|| set.trailing_zeros() as usize);
        set &= set.wrapping_sub(1);
        member
    })
}
