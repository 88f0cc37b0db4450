//! Searches one subtree after another, and gives the boards of each in ascending order.
//!
//! Filling the rows from the top does that by itself. But where boards are scarce, it is several
//! times faster to fill the tightest rows first, and to sort the boards afterwards.

use crate::Control;
use crate::search::{Node, Order, Problem, Search};

/// The most columns that are held for sorting.
const MAX_HELD: usize = 1 << 16;
/// Boards wait to be sorted for at most this many steps.
const LONGEST_HOLD: usize = 1 << 14;
/// Sorting pays up to this many boards for each step of the search.
const BOARDS_PER_STEP: usize = 2;

pub(super) struct OrderedSearch {
    search: Search,
    n: usize,
    /// The subtree, while its boards are gathered for sorting.
    gathered: Option<Node>,
    held: Vec<u16>,
    /// Where the sorted boards that are not yet taken start in `held`, the next one last.
    sorted: Vec<usize>,
    /// What the subtree has given and taken so far. The next is likely to be like it.
    boards: usize,
    steps: usize,
}

impl OrderedSearch {
    pub fn new(problem: &Problem, n: usize, control: &Control) -> OrderedSearch {
        let (search, held, sorted) = (Search::new(problem, control), Vec::new(), Vec::new());
        // The first subtree goes in order, since a small job has no other.
        OrderedSearch { search, n, gathered: None, held, sorted, boards: MAX_HELD, steps: 0 }
    }

    pub fn start(&mut self, root: Node) {
        let is_scarce = self.boards <= self.steps.saturating_mul(BOARDS_PER_STEP)
            && self.boards <= MAX_HELD / 2 / self.n.max(1);
        self.start_in(if is_scarce { Order::Any } else { Order::Ascending }, root);
    }

    fn start_in(&mut self, order: Order, root: Node) {
        self.search.start(root, order);
        self.gathered = (order == Order::Any).then_some(root);
        self.held.clear();
        (self.boards, self.steps) = (0, 0);
    }

    /// Searches on, unless boards are waiting to be taken. False once the subtree is finished.
    pub fn step(&mut self, problem: &Problem) -> bool {
        self.steps = self.steps.saturating_add(1);
        let Some(root) = self.gathered else {
            return !self.sorted.is_empty() || self.search.step(problem);
        };
        if self.search.step(problem) {
            let room = (MAX_HELD - self.held.len()) / self.n;
            let is_full = self.search.take_boards(room, &mut self.held) == room;
            if is_full || self.steps > LONGEST_HOLD && !self.held.is_empty() {
                self.start_in(Order::Ascending, root);
            }
        } else {
            self.gathered = None;
            self.sorted.extend((0..self.held.len()).step_by(self.n));
            let board = |start: usize| &self.held[start..][..self.n];
            self.sorted.sort_unstable_by(|&a, &b| board(b).cmp(board(a)));
        }
        true
    }

    /// Appends the columns of up to `most` of the next boards, and tells how many they were.
    pub fn take_boards(&mut self, most: usize, columns: &mut Vec<u16>) -> usize {
        let mut taken = most.min(self.sorted.len());
        for start in self.sorted.drain(self.sorted.len() - taken..).rev() {
            columns.extend(&self.held[start..][..self.n]);
        }
        if taken == 0 && self.gathered.is_none() {
            taken = self.search.take_boards(most, columns);
        }
        self.boards = self.boards.saturating_add(taken);
        taken
    }
}
