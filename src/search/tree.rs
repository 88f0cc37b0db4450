//! The top of the search tree, one node at a time.

use super::problem::{Problem, Squares, intersect};
use super::{MAX_FREE_ROWS, bits};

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
        let undecided = ((1u64 << problem.rows.len()) - 1) as u32;
        Node { open: problem.open?, undecided }.settle(problem)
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
    order: Order,
    /// The nodes still to visit, the next one last.
    pending: Vec<Node>,
}

impl Walk {
    /// A walk through `roots`, one after the other.
    pub fn new(
        roots: impl IntoIterator<Item = Node, IntoIter: DoubleEndedIterator>,
        order: Order,
    ) -> Walk {
        let mut pending = Vec::with_capacity(MAX_FREE_ROWS);
        pending.extend(roots.into_iter().rev());
        Walk { order, pending }
    }

    /// The next node.
    pub fn pop(&mut self) -> Option<Node> {
        self.pending.pop()
    }

    /// Makes the children of `node` the next nodes.
    pub fn split(&mut self, problem: &Problem, node: &Node) {
        let mut rows = bits(node.undecided);
        let row = match self.order {
            Order::Ascending => rows.next(),
            Order::Any => rows.min_by_key(|&row| node.open[row].count_ones()),
        };
        let row = row.expect("a whole board is never split");
        let first_child = self.pending.len();
        self.pending.extend(bits(node.open[row]).filter_map(|col| {
            let mut child = *node;
            child.place(problem, row, col);
            child.settle(problem)
        }));
        self.pending[first_child..].reverse();
    }
}
