//! A search just after one of its steps, and the sentence that tells that step.

use super::{Language, Method, State, Step, Totals, backtrack::Plan, search::Search};
use crate::Line;

/// A search just after one of its steps, or at its start.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Moment {
    /// The method that searches.
    pub method: Method,
    /// The step, or `None` at the start.
    pub step: Option<Step>,
    /// The board after it.
    pub state: State,
    /// The work so far, this step included.
    pub totals: Totals,
}

impl Moment {
    pub(super) fn start(search: &Search) -> Moment {
        Moment { method: search.method, step: None, state: search.start, totals: Totals::default() }
    }

    pub(super) fn advance(&mut self, step: Step) {
        self.state.apply(&step);
        self.totals.add(&step);
        self.step = Some(step);
    }

    /// The row whose lack of squares is the reason for this step.
    pub fn dead_row(&self) -> Option<u32> {
        match self.step {
            Some(Step::Wipeout { row }) => Some(row),
            Some(Step::Backtrack(queen)) => match Plan::of(self.method, &self.state.with(queen)) {
                Plan::Fill { row, placed: 0, .. } | Plan::Wipeout(row) => Some(row),
                _ => None,
            },
            _ => None,
        }
    }

    /// The step in words.
    pub fn sentence(&self, language: Language) -> String {
        let Some(step) = &self.step else { return language.say("start", &[]) };
        let (key, number) = self.message(step);
        let square = step.square().map(|square| square.to_string()).unwrap_or_default();
        match step {
            Step::Reject { attacker, .. } => {
                language.say(key, &[("square", &square), ("attacker", attacker)])
            }
            _ => language.say(key, &[("square", &square), ("number", &number)]),
        }
    }

    /// The key of a step's message, and the row or the count that it names, if any.
    fn message(&self, step: &Step) -> (&'static str, u64) {
        let Moment { method, state, .. } = *self;
        match *step {
            Step::Try(square) => match method {
                Method::Bitmask => ("try.free", 0),
                Method::Forward => ("try.remaining", 0),
                Method::Fewest => ("try.fewest", state.remaining(square.row).count() as u64),
                _ => ("try", 0),
            },
            Step::Reject { line, .. } => match (method, line) {
                (Method::Loops, Line::Column) => ("reject.board.column", 0),
                (Method::Loops, _) => ("reject.board.diagonal", 0),
                (_, Line::Column) => ("reject.column", 0),
                (_, Line::Diagonal) => ("reject.diagonal", 0),
                _ => ("reject.antidiagonal", 0),
            },
            Step::Place(queen) if method.looks_ahead() && !state.is_full() => {
                let before = state.without(queen);
                let lost = |row| before.remaining(row).count() - state.remaining(row).count();
                ("place.ahead", state.free_rows().map(lost).sum::<usize>() as u64)
            }
            Step::Place(_) => match method {
                Method::Loops => ("place.untested", 0),
                Method::Repair => ("place.random", 0),
                _ => ("place", 0),
            },
            Step::Wipeout { row } => ("wipeout", row.into()),
            Step::Backtrack(queen) => match Plan::of(method, &state.with(queen)) {
                Plan::Solution | Plan::Reject(_) => ("backtrack.full", 0),
                Plan::Wipeout(_) => ("backtrack.wipeout", 0),
                Plan::Fill { row, placed: 0, .. } => ("backtrack.dead_end", row.into()),
                Plan::Fill { row, .. } => ("backtrack.exhausted", row.into()),
            },
            Step::Solution { .. } if state.n() == 0 => ("solution.empty", self.totals.solutions),
            Step::Solution { .. } => ("solution", self.totals.solutions),
            Step::Lift { square, .. } => ("lift", state.clashes(square).into()),
            Step::Move { clashes, .. } => ("move", clashes.into()),
            Step::Restart => ("restart", 0),
            Step::GiveUp => ("give_up", 0),
        }
    }
}
