//! The tree of prefixes: the order in which a class grows over many sets of rows.
//!
//! Sets that share a prefix share its lists. A leaf stops two rows short, and each of its *endings*
//! adds the two rows that make one of the sets:
//!
//! ```text
//! {} ── {7} ── {7, 9} ─┬─ {5, 7, 9}    endings {1, 3}, {1, 11}, {3, 11}
//!                      └─ {7, 9, 13}   endings {1, 3}, {1, 5}
//! ```

use std::collections::BTreeMap;

use super::columns::toggled;
use super::cover::{Price, cover};
use super::model::Model;
use super::row::Row;
use crate::count::plan::lines::Lines;
use crate::count::plan::term::Term;

/// What a new prefix costs with its new ancestors, as a multiple of what it costs alone.
const WITH_ANCESTORS: f64 = 2.0;
/// Looking ahead pays if it leaves no more than this share of the partials.
const MOST_LEFT: f64 = 0.75;
/// The rows that a partial is checked for room in, for each child.
pub const NEEDED_ROWS: usize = 3;

#[derive(Clone)]
pub struct Prefix {
    pub rows: Lines,
    /// Each child, with the row that it adds. A leaf has none.
    pub children: Vec<(Row, Prefix)>,
    pub endings: Vec<Ending>,
    /// The rows of all the endings.
    pub last_rows: Vec<Row>,
    /// If there are any: a partial is of use only if it has room in all the rows of one of these.
    pub needs: Vec<[Row; NEEDED_ROWS]>,
    /// How many prefixes like this one it stands for in a timing: one, unless the tree is a sample.
    pub weight: f64,
}

/// The last two rows of a set.
#[derive(Clone, Copy)]
pub struct Ending {
    /// The place of the set among those that the tree covers.
    pub set: usize,
    pub upper: Row,
    pub lower: Row,
}

impl Prefix {
    fn new(rows: Lines) -> Prefix {
        Prefix {
            rows,
            children: Vec::new(),
            endings: Vec::new(),
            last_rows: Vec::new(),
            needs: Vec::new(),
            weight: 1.0,
        }
    }

    /// The root of a cheap tree over `sets`. The search for it has `effort` tries for each.
    pub fn tree(term: &Term, model: &Model, sets: &[Lines], effort: f64) -> Prefix {
        let tries = |sets: &[Lines]| (effort * sets.len() as f64) as usize;
        let growing = |rows: Lines| {
            let costs = rows.iter().map(|row| model.child_cost(toggled(rows, row)));
            WITH_ANCESTORS * costs.reduce(f64::min).unwrap_or(0.0)
        };

        let mut prefixes = BTreeMap::new();
        let price = |rows| Price {
            once: growing(rows) + model.leaf_cost(rows),
            each: model.ending_cost(rows),
        };
        for (set, rows) in cover(sets, 2, tries(sets), price).into_iter().enumerate() {
            let last = sets[set].without(rows).0;
            let [upper, lower] =
                [last.trailing_zeros(), last.ilog2()].map(|row| Row::new(term, row as usize));
            let leaf = prefixes.entry(rows).or_insert_with(|| Prefix::new(rows));
            leaf.endings.push(Ending { set, upper, lower });
            for row in [upper, lower] {
                if !leaf.last_rows.contains(&row) {
                    leaf.last_rows.push(row);
                }
            }
        }

        for _ in 0..model.leaf_depth {
            let (sets, children): (Vec<_>, Vec<_>) =
                std::mem::take(&mut prefixes).into_iter().unzip();
            let price = |rows| Price { once: growing(rows), each: model.child_cost(rows) };
            for (child, rows) in children.into_iter().zip(cover(&sets, 1, tries(&sets), price)) {
                let row = Row::new(term, child.rows.without(rows).0.ilog2() as usize);
                let parent = prefixes.entry(rows).or_insert_with(|| Prefix::new(rows));
                parent.children.push((row, child));
            }
        }
        let mut root = prefixes.remove(&Lines(0)).expect("the last prefix is empty");
        root.look_ahead(term, model, sets);
        root
    }

    /// Works out the needs of this prefix and those below. Gives the rows that all their sets have.
    fn look_ahead(&mut self, term: &Term, model: &Model, sets: &[Lines]) -> Lines {
        let room = |row: usize| model.share_with_room(self.rows.len(), row);
        let mut common = self.endings.iter().fold(!0, |common, ending| common & sets[ending.set].0);
        let mut dropped = 1.0;
        for (_, child) in &mut self.children {
            let certain = child.look_ahead(term, model, sets);
            common &= certain.0;
            let mut rows: Vec<_> = certain.without(self.rows).iter().collect();
            rows.sort_by(|&a, &b| room(a).total_cmp(&room(b)));
            rows.truncate(NEEDED_ROWS);
            dropped *= 1.0 - rows.iter().map(|&row| room(row)).product::<f64>();
            self.needs.push(std::array::from_fn(|at| Row::new(term, rows[at % rows.len()])));
        }
        if 1.0 - dropped > MOST_LEFT {
            self.needs.clear();
        }
        Lines(common)
    }

    pub fn is_leaf(&self) -> bool {
        self.children.is_empty()
    }

    /// The sum of `measure` over the leaves from here down.
    pub fn sum_over_leaves(&self, measure: &impl Fn(&Prefix) -> f64) -> f64 {
        if self.is_leaf() {
            return measure(self);
        }
        self.children.iter().map(|(_, child)| child.sum_over_leaves(measure)).sum()
    }
}
