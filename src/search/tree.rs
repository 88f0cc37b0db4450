//! The top of the search tree, one node at a time.

use super::bits;
use super::problem::{Problem, Squares, intersect};
use crate::Square;

/// A board in the making. A row with a queen has that one square open.
#[derive(Clone, Copy)]
pub(crate) struct Node {
    pub(super) open: Squares,
    /// The set of rows that have no queen yet.
    pub(super) undecided: u32,
}

impl Node {
    /// The start of the search, unless it is plain that there is no solution.
    pub fn root(problem: &Problem) -> Option<Node> {
        Node::root_within(problem, |_| true)
    }

    /// The start of a search that puts queens only on the squares that `allows` accepts.
    pub fn root_within(problem: &Problem, allows: impl Fn(Square) -> bool) -> Option<Node> {
        let mut open = problem.open?;
        for (open, &row) in open.iter_mut().zip(&problem.rows) {
            let is_allowed =
                |&col: &usize| allows(Square::new(row.into(), problem.cols[col].into()));
            *open = bits(*open).filter(is_allowed).map(|col| 1 << col).sum();
        }
        let undecided = ((1u64 << problem.rows.len()) - 1) as u32;
        Node { open, undecided }.settle(problem)
    }

    /// Places every queen that is forced, because her row or column has one square left.
    /// Fails if a row or column has none.
    fn settle(mut self, problem: &Problem) -> Option<Node> {
        loop {
            let (mut once, mut twice) = (0, 0);
            for row in bits(self.undecided) {
                twice |= once & self.open[row];
                once |= self.open[row];
            }
            if once.count_ones() < self.undecided.count_ones() {
                return None;
            }
            let before = self.undecided;
            for row in bits(before) {
                let (open, lone) = (self.open[row], self.open[row] & !twice);
                let choices = if lone == 0 { open } else { lone };
                if choices.is_power_of_two() {
                    self.place(problem, row, choices.trailing_zeros() as usize);
                } else if choices == 0 || lone != 0 {
                    return None;
                }
            }
            if self.undecided == before {
                return Some(self);
            }
        }
    }

    fn place(&mut self, problem: &Problem, row: usize, col: usize) {
        self.open = intersect(self.open, *problem.spared(row, col));
        self.undecided &= !(1 << row);
    }

    pub(super) fn rows_to_fill(&self) -> usize {
        self.undecided.count_ones() as usize
    }

    /// The number of ways to pick an open square in each row: a rough measure of the work below.
    pub fn size(&self) -> f64 {
        bits(self.undecided).map(|row| f64::from(self.open[row].count_ones())).product()
    }
}

/// Which row gets the next queen.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Order {
    /// The top one, so that boards come in ascending order.
    Ascending,
    /// The one with the fewest open squares, which makes a smaller tree.
    Any,
}

/// A depth-first walk that cuts a tree into subtrees.
pub(crate) struct Walk {
    pub(super) order: Order,
    /// The nodes still to visit, the next one last, each with its share of the whole tree.
    pending: Vec<(Node, f64)>,
    passed: f64,
}

impl Walk {
    /// A walk through `roots`, one after the other.
    pub fn new(roots: impl IntoIterator<Item = Node>, order: Order) -> Walk {
        let mut walk = Walk { order, pending: Vec::new(), passed: 0.0 };
        walk.push(roots, 1.0);
        walk
    }

    /// Visits one node. It is returned if it `fits`, and is otherwise split into its children.
    pub fn step(&mut self, problem: &Problem, fits: impl Fn(&Node) -> bool) -> Option<Node> {
        let (node, share) = self.pending.pop()?;
        if node.undecided == 0 || fits(&node) {
            self.passed += share;
            return Some(node);
        }
        self.split(problem, &node, share);
        None
    }

    /// Makes the children of `node` the next to visit.
    pub(super) fn split(&mut self, problem: &Problem, node: &Node, share: f64) {
        let mut rows = bits(node.undecided);
        let row = match self.order {
            Order::Ascending => rows.next(),
            Order::Any => rows.min_by_key(|&row| node.open[row].count_ones()),
        };
        let row = row.expect("a whole board is never split");
        let children = bits(node.open[row]).filter_map(|col| {
            let mut child = *node;
            child.place(problem, row, col);
            child.settle(problem)
        });
        self.push(children, share);
    }

    pub(super) fn clear(&mut self) {
        self.pending.clear();
    }

    pub fn is_finished(&self) -> bool {
        self.pending.is_empty()
    }

    /// The share of the tree that lies behind, from 0 to 1, as if siblings were of one size.
    pub fn passed(&self) -> f64 {
        self.passed
    }

    /// Makes `nodes` the next to visit, with `share` between them.
    pub(super) fn push(&mut self, nodes: impl IntoIterator<Item = Node>, share: f64) {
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
