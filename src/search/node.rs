//! The top of the search tree, one node at a time.

use super::bits;
use super::problem::{Problem, Squares, intersect};
use crate::{Square, find::Graph};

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
        for (row, open) in open.iter_mut().enumerate() {
            let is_allowed = |&col: &usize| allows(problem.square(row, col));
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

    /// The row that gets the next queen, unless the board is whole.
    pub(super) fn next_row(&self, order: Order) -> Option<usize> {
        let mut rows = bits(self.undecided);
        match order {
            Order::Ascending => rows.next(),
            Order::Any => rows.min_by_key(|&row| self.open[row].count_ones()),
        }
    }

    pub(super) fn children(self, problem: &Problem, order: Order) -> impl Iterator<Item = Node> {
        let row = self.next_row(order).expect("a whole board is never split");
        bits(self.open[row]).filter_map(move |col| self.child(problem, row, col))
    }

    pub(super) fn child(mut self, problem: &Problem, row: usize, col: usize) -> Option<Node> {
        self.place(problem, row, col);
        self.settle(problem)
    }

    /// The rows still to fill and their open squares, as `find` sees them.
    pub(super) fn graph(&self, problem: &Problem) -> Graph {
        let (mut squares, mut cols) = (Vec::new(), 0);
        for row in bits(self.undecided) {
            squares.extend(bits(self.open[row]).map(|col| problem.square(row, col)));
            cols |= self.open[row];
        }
        let rows = bits(self.undecided).map(|row| problem.rows[row].into());
        let cols = bits(cols).map(|col| problem.cols[col].into());
        Graph::between(problem.placed.len(), rows, cols, squares)
    }

    /// The node with only these squares of its [graph](Node::graph) open.
    pub(super) fn narrowed(mut self, problem: &Problem, squares: Vec<Square>) -> Node {
        bits(self.undecided).for_each(|row| self.open[row] = 0);
        let index = |lines: &[u16], line| lines.partition_point(|&other| u32::from(other) < line);
        for Square { row, col } in squares {
            self.open[index(&problem.rows, row)] |= 1 << index(&problem.cols, col);
        }
        self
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
