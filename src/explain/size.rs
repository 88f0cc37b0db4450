//! The size of any part of a search tree, without its steps.

use std::collections::HashMap;

use super::{Method, State, Totals, backtrack::Plan};
use crate::find::ones;
use crate::{Error, Result, Square};

/// Sizes are kept for this many levels. At n = 12 that is 5,000 of them, with 200 nodes below each.
const KEPT_LEVELS: usize = 4;

#[derive(Clone, Copy, Debug)]
pub(super) struct Size {
    pub totals: Totals,
    pub leaves: u64,
}

#[derive(Debug)]
pub(super) struct Sizes {
    method: Method,
    /// The number of free rows from which on a board's size is kept.
    kept_from: usize,
    known: HashMap<State, Size>,
}

impl Sizes {
    pub fn new(method: Method, start: &State) -> Result<Sizes> {
        if start.n() > Totals::MAX_N {
            return Err(Error::TooLarge(format!(
                "the totals of a search stop at n = {}: `queens count` counts its solutions",
                Totals::MAX_N
            )));
        }
        let kept_from = start.free_rows().count().saturating_sub(KEPT_LEVELS);
        Ok(Sizes { method, kept_from, known: HashMap::new() })
    }

    /// The size of the search from a board on.
    pub fn below(&mut self, state: &State) -> Size {
        let free_rows = state.free_rows().count();
        if self.method != Method::Loops {
            return self.walk(self.method, state, free_rows);
        }
        // `loops` prunes nothing, so only its solutions need a search.
        let solutions = match state.conflict() {
            Some(_) => 0,
            None => self.walk(Method::Bitmask, state, free_rows).totals.solutions,
        };
        let (mut tries, mut boards, mut leaves) = (0, 1, 1);
        for row in state.free_rows() {
            boards *= u64::from(state.unblocked(row).count_ones());
            tries += boards;
            leaves = leaves.max(boards);
        }
        Size { totals: Totals::of_tree(tries, boards - solutions, tries, solutions), leaves }
    }

    fn walk(&mut self, method: Method, state: &State, free_rows: usize) -> Size {
        let is_kept = free_rows >= self.kept_from;
        if is_kept && let Some(&size) = self.known.get(state) {
            return size;
        }
        let leaf = |rejections, solutions| Size {
            totals: Totals::of_tree(0, rejections, 0, solutions),
            leaves: 1,
        };
        let (row, tried, placed) = match Plan::of(method, state) {
            Plan::Solution => return leaf(0, 1),
            Plan::Reject(_) | Plan::Wipeout(_) => return leaf(1, 0),
            Plan::Fill { row, tried, placed } => (row, tried, placed),
        };
        let [tries, placements] = [tried, placed].map(|columns| u64::from(columns.count_ones()));
        let totals = Totals::of_tree(tries, tries - placements, placements, 0);
        let mut size = Size { totals, leaves: u64::from(placed == 0) };
        for col in ones(placed) {
            let below = self.walk(method, &state.with(Square::new(row, col)), free_rows - 1);
            size.totals += below.totals;
            size.leaves += below.leaves;
        }
        if is_kept {
            self.known.insert(*state, size);
        }
        size
    }
}
