//! A depth-first walk through the top of the tree, which cuts it into pieces.

use super::scout::{Branch, Report, Scout};
use super::{Node, Order, Problem};
use crate::Control;

/// Hands out subtrees as pieces, numbered from 0, and skips those that its scout proves empty.
pub(crate) struct Walk {
    pub(super) order: Order,
    /// The nodes still to visit, the next one last, each with its share of the whole tree.
    pending: Vec<(Node, f64)>,
    passed: f64,
    pieces: u64,
    scout: Scout,
}

/// What [`Walk::let_scout_work`] came to.
#[derive(PartialEq)]
pub(super) enum Scouting {
    Resting,
    Busy,
    /// The walk has left a subtree that is empty. The latest piece is in it.
    Skipped,
}

impl Walk {
    /// A walk through `roots`, one after the other.
    pub fn new(roots: impl IntoIterator<Item = Node>, order: Order, control: &Control) -> Walk {
        let scout = Scout::new(control);
        let mut walk = Walk { order, pending: Vec::new(), passed: 0.0, pieces: 0, scout };
        walk.push(roots, 1.0);
        walk
    }

    /// Abandons what is left, and walks through `root` instead.
    pub(super) fn restart(&mut self, root: Node, order: Order) {
        self.pending.clear();
        self.scout.leave(0);
        self.order = order;
        self.push([root], 1.0);
    }

    /// Gives the scout a turn, or visits one node. The node is handed out if it `fits`, and is
    /// otherwise split into its children.
    pub fn step(&mut self, problem: &Problem, fits: impl Fn(&Node) -> bool) -> Option<Node> {
        self.scout.leave(self.pending.len());
        if self.let_scout_work(problem) != Scouting::Resting {
            return None;
        }
        let (node, share) = self.pending.pop()?;
        let (pending, passed) = (self.pending.len(), self.passed + share);
        self.scout.enter(Branch { root: node, pending, passed, first_piece: self.pieces });
        self.scout.note_drought(1);
        if node.undecided == 0 || fits(&node) {
            (self.passed, self.pieces) = (passed, self.pieces + 1);
            return Some(node);
        }
        self.push(node.children(problem, self.order), share);
        None
    }

    pub(super) fn let_scout_work(&mut self, problem: &Problem) -> Scouting {
        match self.scout.turn(problem) {
            Report::Resting => Scouting::Resting,
            Report::Busy => Scouting::Busy,
            Report::Empty(branch) => {
                self.pending.truncate(branch.pending);
                self.passed = branch.passed;
                Scouting::Skipped
            }
        }
    }

    /// How many pieces have been handed out.
    pub fn pieces(&self) -> u64 {
        self.pieces
    }

    /// Hears whether some `steps` of work on a piece have given a board.
    pub fn note_work(&mut self, piece: u64, steps: usize, has_board: bool) {
        if has_board { self.scout.note_board(piece) } else { self.scout.note_drought(steps) }
    }

    pub fn is_finished(&self) -> bool {
        self.pending.is_empty()
    }

    /// The share of the tree that lies behind, from 0 to 1, as if siblings were of one size.
    pub fn passed(&self) -> f64 {
        self.passed
    }

    /// Makes `nodes` the next to visit, with `share` between them.
    fn push(&mut self, nodes: impl IntoIterator<Item = Node>, share: f64) {
        let first = self.pending.len();
        self.pending.extend(nodes.into_iter().map(|node| (node, share)));
        let added = &mut self.pending[first..];
        let siblings = added.len() as f64;
        added.reverse();
        added.iter_mut().for_each(|(_, share)| *share /= siblings);
        if added.is_empty() {
            self.passed += share;
        }
    }
}
