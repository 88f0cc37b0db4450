//! Joins the top and the bottom of the tree into one search that can pause anywhere.

use super::walk::Scouting;
use super::{Node, Order, Problem, Walk, bottom::Bottom, level::LINES};
use crate::{Control, InstructionSet};

/// One thread's search of one subtree after another, in steps of a few microseconds.
pub(crate) struct Search {
    top: Walk,
    bottom: Bottom,
    instruction_set: InstructionSet,
}

impl Search {
    pub fn new(problem: &Problem, control: &Control) -> Search {
        let (top, bottom) = (Walk::new([], Order::Any, control), Bottom::new(problem));
        Search { top, bottom, instruction_set: control.instruction_set() }
    }

    /// Begins on the subtree of `node`, and abandons what is left of the last one.
    pub fn start(&mut self, node: Node, order: Order) {
        self.bottom.clear();
        self.top.restart(node, order);
    }

    /// Searches on, unless boards are waiting to be taken. False once the subtree is finished.
    pub fn step(&mut self, problem: &Problem) -> bool {
        if self.bottom.has_boards() {
            return true;
        } else if self.bottom.is_busy() {
            match self.top.let_scout_work(problem) {
                Scouting::Resting => self.bottom.advance(self.instruction_set),
                Scouting::Busy => return true,
                Scouting::Skipped => self.bottom.clear(),
            }
        } else if self.top.is_finished() {
            return false;
        } else {
            let fits_lanes = |node: &Node| node.rows_to_fill() <= LINES;
            let Some(node) = self.top.step(problem, fits_lanes) else { return true };
            self.bottom.start(problem, &node, self.top.order);
        }
        self.top.note_work(self.top.pieces() - 1, 1, self.bottom.has_boards());
        true
    }

    /// Appends the columns of up to `most` of the boards found, and tells how many they were.
    pub fn take_boards(&mut self, most: usize, columns: &mut Vec<u16>) -> usize {
        if self.bottom.has_boards() { self.bottom.take_boards(most, columns) } else { 0 }
    }

    /// Drops the boards found, and tells how many they were.
    pub fn skip_boards(&mut self) -> usize {
        self.bottom.skip_boards()
    }
}
