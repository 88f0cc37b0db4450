//! Backtracking. Six of the methods are this one search, and differ only in their [`Plan`]s.
//!
//! A plan depends on nothing but the board. So the steps below any node can be made on their own,
//! which is how the page jumps into the middle of a search.

use super::{Method, OnStep, State, Step};
use crate::find::ones;
use crate::{Conflict, Result, Square};

/// What a method does on one board.
pub(super) enum Plan {
    Solution,
    /// The board is full, and wrong.
    Reject(Conflict),
    /// This row, however far ahead, has no square left.
    Wipeout(u32),
    /// It tries some columns of a row, and places a queen on some of those.
    Fill {
        row: u32,
        tried: u32,
        placed: u32,
    },
}

impl Plan {
    #[inline]
    pub fn of(method: Method, state: &State) -> Plan {
        let Some(mut row) = state.free_rows().next() else {
            let conflict = (method == Method::Loops).then(|| state.conflict()).flatten();
            return conflict.map_or(Plan::Solution, Plan::Reject);
        };
        if method.looks_ahead() {
            let squares_left = |&row: &u32| state.open(row).count_ones();
            let tightest = state.free_rows().min_by_key(squares_left).unwrap_or(row);
            if squares_left(&tightest) == 0 {
                return Plan::Wipeout(tightest);
            } else if method == Method::Fewest {
                row = tightest;
            }
        }
        let (unblocked, open) = (state.unblocked(row), state.open(row));
        let (tried, placed) = match method {
            Method::Loops => (unblocked, unblocked),
            Method::Scan | Method::Sets => (unblocked, open),
            _ => (open, open),
        };
        Plan::Fill { row, tried, placed }
    }
}

/// The steps on one board. The search of the next board comes in after each `Place`.
pub(super) fn steps(method: Method, state: &State) -> Vec<Step> {
    match Plan::of(method, state) {
        Plan::Solution => vec![state.solution()],
        Plan::Reject(Conflict { first, second, line }) => {
            vec![Step::Reject { square: second, attacker: first, line }]
        }
        Plan::Wipeout(row) => vec![Step::Wipeout { row }],
        Plan::Fill { row, tried, placed } => {
            let mut steps = Vec::new();
            for col in ones(tried) {
                let square = Square::new(row, col);
                steps.push(Step::Try(square));
                if placed >> col & 1 == 1 {
                    steps.extend([Step::Place(square), Step::Backtrack(square)]);
                } else {
                    steps.push(rejection(state, square));
                }
            }
            steps
        }
    }
}

/// The column is tested first, and then the two diagonals.
fn rejection(state: &State, square: Square) -> Step {
    let first = state.attackers(square).min_by_key(|&(_, line)| line as u8);
    let (attacker, line) = first.expect("the square is attacked");
    Step::Reject { square, attacker, line }
}

pub(super) fn run(method: Method, state: &State, on_step: &mut impl OnStep) -> Result<()> {
    for step in steps(method, state) {
        if let Step::Place(queen) = step {
            on_step(step)?;
            run(method, &state.with(queen), on_step)?;
        } else {
            on_step(step)?;
        }
    }
    Ok(())
}
