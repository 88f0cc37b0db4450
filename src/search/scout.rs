//! Asks `find`'s search whether the subtrees that a walk is in are empty.
//!
//! The walk's order is a poor one for finding that out, and on large or crowded boards most
//! subtrees are. But asking is a waste where boards come thick and fast. So the scout rests until
//! the walk has gone some way without a board. Then the two take turns, the scout's the more often
//! the longer that lasts, and it works on the highest subtree that is still in doubt.

use std::collections::VecDeque;

use super::{Node, Problem, problem::Squares};
use crate::Control;
use crate::find::{Halt, Random, Solver};

/// The scout rests until this many steps have given no board.
const PATIENCE: usize = 64;
/// It then gets a turn for this many steps, and in a long drought for each.
const STEPS_TO_EARN: usize = 16;
const LONG_DROUGHT: usize = 1 << 13;
/// It saves up at most this many turns.
const LONGEST_RUN: isize = 64;
/// To begin on a subtree takes about as long as this many turns.
const TURNS_TO_BEGIN: isize = 8;
/// A subtree with fewer rows to fill is searched sooner than it is scouted.
const FEWEST_ROWS: usize = 10;

/// A subtree that the walk is in, with what the walk needs to leave it.
pub(super) struct Branch {
    pub root: Node,
    /// How many nodes are pending, and what share of the tree is passed, once it is left.
    pub pending: usize,
    pub passed: f64,
    /// The number of the first piece that the walk hands out from it.
    pub first_piece: u64,
}

/// What a call of [`Scout::turn`] came to.
pub(super) enum Report {
    Resting,
    Busy,
    Empty(Branch),
}

pub(super) struct Scout {
    /// The subtrees that are not known to have a board, each within the one before it.
    doubted: VecDeque<Branch>,
    /// The search of the first of them.
    solver: Option<Solver>,
    /// The board that it found last.
    witness: Option<Squares>,
    /// The steps since the last board.
    drought: usize,
    /// The turns that it has earned and not yet taken.
    turns: isize,
    control: Control,
}

impl Scout {
    pub fn new(control: &Control) -> Scout {
        let control = control.clone();
        Scout {
            doubted: VecDeque::new(),
            solver: None,
            witness: None,
            drought: 0,
            turns: 0,
            control,
        }
    }

    pub fn enter(&mut self, branch: Branch) {
        if branch.root.rows_to_fill() >= FEWEST_ROWS && !self.has_witness(&branch.root) {
            self.doubted.push_back(branch);
        }
    }

    /// Forgets the subtrees that the walk has left, now that only so many nodes are `pending`.
    pub fn leave(&mut self, pending: usize) {
        while self.doubted.back().is_some_and(|branch| branch.pending >= pending) {
            self.doubted.pop_back();
        }
        if self.doubted.is_empty() {
            self.solver = None;
        }
    }

    pub fn note_drought(&mut self, steps: usize) {
        let earned_by = |drought: usize| {
            drought.saturating_sub(PATIENCE) / STEPS_TO_EARN + drought.saturating_sub(LONG_DROUGHT)
        };
        let before = earned_by(self.drought);
        self.drought = self.drought.saturating_add(steps);
        let earned = earned_by(self.drought) - before;
        self.turns = self.turns.saturating_add_unsigned(earned).min(LONGEST_RUN);
    }

    /// The piece with this number has a board.
    pub fn note_board(&mut self, piece: u64) {
        (self.drought, self.turns) = (0, self.turns.min(0));
        while self.doubted.front().is_some_and(|branch| branch.first_piece <= piece) {
            self.stop_doubting();
        }
    }

    /// Searches for some microseconds, if it is the scout's turn.
    pub fn turn(&mut self, problem: &Problem) -> Report {
        if self.turns <= 0 || self.doubted.is_empty() {
            return Report::Resting;
        }
        match self.search(problem) {
            Ok(()) => Report::Busy,
            Err(Halt::Exhausted(_)) => {
                let empty = self.doubted.pop_front().expect("a subtree was searched");
                self.leave(0);
                Report::Empty(empty)
            }
            // The job has been stopped, as the walk's owner is about to see.
            Err(Halt::Failed(_)) => Report::Resting,
        }
    }

    fn search(&mut self, problem: &Problem) -> Result<(), Halt> {
        let root = self.doubted[0].root;
        let Some(solver) = &mut self.solver else {
            self.turns -= TURNS_TO_BEGIN;
            self.solver = Some(Solver::new(root.graph(problem), Random::new(0), &self.control)?);
            return Ok(());
        };
        self.turns -= 1;
        if let Some(queens) = solver.turn(&self.control)? {
            self.witness = Some(root.narrowed(problem, queens).open);
            while self.doubted.front().is_some_and(|branch| self.has_witness(&branch.root)) {
                self.stop_doubting();
            }
        }
        Ok(())
    }

    fn has_witness(&self, node: &Node) -> bool {
        let is_open = |(queen, open): (&u32, u32)| queen & !open == 0;
        self.witness.is_some_and(|witness| witness.iter().zip(node.open).all(is_open))
    }

    fn stop_doubting(&mut self) {
        self.doubted.pop_front();
        self.solver = None;
    }
}
