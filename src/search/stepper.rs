//! Joins the top and the bottom of the tree into one search that can pause anywhere.
//!
//! Filling rows from the top is a poor order for finding out that a subtree is empty, and on large
//! or crowded boards most are. So a listing first sends a scout into a tall subtree. The scout
//! fills the tightest row first, and turns back at the first board.

use super::{Node, Order, Problem, Walk, bottom::Bottom, level::LINES};
use crate::InstructionSet;

/// A subtree with fewer rows to fill is listed without a scout.
const SCOUTED_ROWS: usize = LINES + 2;

/// One thread's search of one subtree after another, in steps of a few microseconds.
pub(crate) struct Search {
    top: Walk,
    scout: Walk,
    /// The root of the subtree that the scout is in.
    scouted: Option<Node>,
    bottom: Bottom,
    instruction_set: InstructionSet,
}

impl Search {
    pub fn new(problem: &Problem, order: Order, instruction_set: InstructionSet) -> Search {
        let (top, scout) = (Walk::new([], order), Walk::new([], Order::Any));
        Search { top, scout, scouted: None, bottom: Bottom::new(problem), instruction_set }
    }

    /// Begins on the subtree of `node`, once the last one is finished.
    pub fn start(&mut self, node: Node) {
        self.top.push([node], 1.0);
    }

    /// Searches on, unless boards are waiting to be taken. False once the subtree is finished.
    pub fn step(&mut self, problem: &Problem) -> bool {
        let fits_lanes = |node: &Node| node.rows_to_fill() <= LINES;
        if self.bottom.has_boards() {
            if let Some(node) = self.scouted.take() {
                self.scout.clear();
                self.bottom.clear();
                self.top.split(problem, &node, 1.0);
            }
        } else if self.bottom.advance(self.instruction_set) {
            // One more level is filled.
        } else if !self.scout.is_finished() {
            if let Some(node) = self.scout.step(problem, fits_lanes) {
                self.bottom.start(problem, &node, Order::Any);
            }
        } else if self.top.is_finished() {
            self.scouted = None;
            return false;
        } else {
            let order = self.top.order;
            let is_tall =
                |node: &Node| order == Order::Ascending && node.rows_to_fill() >= SCOUTED_ROWS;
            let node = self.top.step(problem, |node| fits_lanes(node) || is_tall(node));
            self.scouted = node.filter(is_tall);
            match node {
                Some(node) if fits_lanes(&node) => self.bottom.start(problem, &node, order),
                tall => self.scout.push(tall, 1.0),
            }
        }
        true
    }

    /// Appends the columns of up to `most` of the boards found, and tells how many they were.
    pub fn take_boards(&mut self, most: usize, columns: &mut Vec<u16>) -> usize {
        let is_ready = self.scouted.is_none() && self.bottom.has_boards();
        if is_ready { self.bottom.take_boards(most, columns) } else { 0 }
    }

    /// Drops the boards found in [`Order::Any`], and tells how many they were.
    pub fn skip_boards(&mut self) -> usize {
        self.bottom.skip_boards()
    }
}
