//! Predicts how many partials a colour has, and so what its join costs.
//!
//! A square is spared by the queens so far with a chance that falls as they grow in number, and
//! rises towards the edge, where diagonals are short. Chances multiply, so a set of lines scales the
//! number of partials by its *spread*. Costs are nanoseconds on a Zen 3, for one base cell.

use crate::count::plan::lines::{Class, Colour, Lines};
use crate::count::plan::term::Term;

/// Once n/1.45 queens of a colour stand, hardly a central square is spared.
const CROWDING: f64 = 1.45;
/// How much more often a square of the first or last line is spared than a central one.
const EDGE_BONUS: f64 = 0.115;

/// The filter's cost for each partial that it reads, and for each list.
const FILTERING: [f64; 2] = [0.42, 8.0];
/// The cost of slicing, for each partial and for each list.
const SLICING: [f64; 2] = [0.7, 20.0];
/// The cost of an ending on two columns, for each partial and for each list.
const COUNTING: [f64; 2] = [0.0065, 0.22];
/// The cost of building a placement of a base cell.
const BUILDING: f64 = 40.0;
/// The cost of moving a finished entry.
const ENTRY: f64 = 1.5;

pub struct Model {
    /// The class on the even columns, whose cells the other grows on.
    pub base: Class,
    /// The class on the odd columns.
    pub grown: Class,
    /// The number of rows in a leaf of the tree of prefixes.
    pub leaf_depth: usize,
    columns: usize,
    /// By the number of grown queens.
    depths: Vec<Depth>,
}

struct Depth {
    /// The number of sets of columns.
    lists: f64,
    /// The partials in all those lists, for lines of average spread.
    partials: f64,
    /// For each line, the chance that a square of it is spared.
    chances: Vec<f64>,
    mean_chance: f64,
    /// The logarithm of the outermost line's chance over the mean.
    steepness: f64,
}

impl Model {
    /// The model of a colour, unless its grown class has too few queens for the join.
    pub fn new(term: &Term, colour: Colour) -> Option<Model> {
        let mut classes = [colour.sliced(), colour.streamed()];
        classes.sort_by_key(|class| class.cols as usize);
        let [base, grown] = classes;
        let leaf_depth = term.queens(grown).checked_sub(2).filter(|&depth| depth > 0)?;
        let (n, columns) = (term.n, term.n / 2);
        let chances = |placed: usize| Vec::from_iter((0..n).map(|line| chance(n, placed, line)));
        let mean = |chances: &[f64]| chances.iter().sum::<f64>() / n as f64;

        // A forced queen has no choice, and has closed the squares that it attacks.
        let (in_base, mut partials) = (term.queens(base), 1.0);
        let (forced, open) = (term.open.forced(base).min(in_base), open_share(term, base));
        for placed in 0..in_base - forced {
            partials *= (in_base - forced - placed) as f64 * mean(&chances(placed)) * open;
        }
        let (open, mut lists, mut depths) = (open_share(term, grown), 1.0, Vec::new());
        for depth in 0..=leaf_depth {
            let chances = chances(in_base - forced + depth);
            let (mean_chance, free) = (mean(&chances), (columns - depth) as f64);
            let steepness = (chances[0] / mean_chance).ln().max(f64::EPSILON);
            depths.push(Depth { lists, partials, chances, mean_chance, steepness });
            lists *= free / (depth + 1) as f64;
            partials *= free * mean_chance * open;
        }
        Some(Model { base, grown, leaf_depth, columns, depths })
    }

    /// By how much these rows or columns, rather than average ones, multiply the partials of a depth.
    fn spread_at(&self, depth: usize, lines: Lines) -> f64 {
        let Depth { chances, mean_chance, .. } = &self.depths[depth.saturating_sub(1)];
        lines.iter().map(|line| chances[line] / mean_chance).product()
    }

    /// By how much these lines multiply the partials of the leaves, and so most of the cost.
    pub fn spread(&self, lines: Lines) -> f64 {
        self.spread_at(self.leaf_depth, lines)
    }

    /// The partials of a depth, for average lines.
    pub fn partials_at(&self, depth: usize) -> f64 {
        self.depths[depth].partials
    }

    /// The length of a leaf's lists.
    pub fn list_length(&self, leaf: Lines) -> f64 {
        self.partials(leaf) / self.depths[self.leaf_depth].lists
    }

    fn partials(&self, prefix: Lines) -> f64 {
        self.partials_at(prefix.len()) * self.spread_at(prefix.len(), prefix)
    }

    /// The share of a depth's partials that spare some square of `row` in a free column.
    pub fn share_with_room(&self, depth: usize, row: usize) -> f64 {
        1.0 - (1.0 - self.depths[depth].chances[row]).powi((self.columns - depth) as i32)
    }

    /// The cost of growing a child of this prefix.
    pub fn child_cost(&self, prefix: Lines) -> f64 {
        self.filtering(prefix.len(), self.partials(prefix))
    }

    /// The cost of slicing a leaf's lists.
    pub fn leaf_cost(&self, leaf: Lines) -> f64 {
        self.over_lists(self.leaf_depth, self.partials(leaf), SLICING)
    }

    /// The cost of one ending of a leaf.
    pub fn ending_cost(&self, leaf: Lines) -> f64 {
        self.counting(self.partials(leaf))
    }

    /// The cost of an entry, if the class grows over this many consecutive sets of rows, of this spread.
    pub fn entry_cost(&self, sets: usize, spread: f64) -> f64 {
        // Covers have about this many leaves, and a tree widens ever faster on the way to them.
        let leaves = (0.6 * (sets as f64).powf(0.72)).max(1.0);
        // The more queens stand, the more the spread matters.
        let steepness = |depth: usize| self.depths[depth.saturating_sub(1)].steepness;
        let partials = |depth| {
            self.partials_at(depth) * spread.powf(steepness(depth) / steepness(self.leaf_depth))
        };
        let last = partials(self.leaf_depth);
        let mut cost =
            BUILDING * partials(0) + leaves * self.over_lists(self.leaf_depth, last, SLICING);
        for depth in 0..self.leaf_depth {
            let children =
                1.0 + (leaves - 1.0) * ((depth + 1) as f64 / self.leaf_depth as f64).powi(2);
            cost += children * self.filtering(depth, partials(depth));
        }
        ENTRY + (cost / sets as f64 + self.counting(last)) / self.entries()
    }

    /// The number of sets of columns that the grown class can end on.
    pub fn entries(&self) -> f64 {
        let (depth, free) = (self.leaf_depth as f64, (self.columns - self.leaf_depth) as f64);
        self.depths[self.leaf_depth].lists * free * (free - 1.0) / ((depth + 1.0) * (depth + 2.0))
    }

    fn filtering(&self, depth: usize, partials: f64) -> f64 {
        (self.columns - depth) as f64 * self.over_lists(depth, partials, FILTERING)
    }

    fn counting(&self, partials: f64) -> f64 {
        let free = (self.columns - self.leaf_depth) as f64;
        free * (free - 1.0) / 2.0 * self.over_lists(self.leaf_depth, partials, COUNTING)
    }

    fn over_lists(&self, depth: usize, partials: f64, [by_partial, by_list]: [f64; 2]) -> f64 {
        by_partial * partials + by_list * self.depths[depth].lists
    }
}

/// The chance that `placed` queens of a colour spare a square of this row or column.
fn chance(n: usize, placed: usize, line: usize) -> f64 {
    let central = (1.0 - CROWDING * placed as f64 / n as f64).max(0.08).powi(2);
    let off_centre = (2 * line + 1) as f64 / n as f64 - 1.0;
    (central + EDGE_BONUS * off_centre.powi(2)).min(1.0)
}

/// The share of a class's squares that the puzzle leaves open.
fn open_share(term: &Term, class: Class) -> f64 {
    let (rows, cols) = (Lines::all(term.n, class.rows), Lines::all(term.n, class.cols));
    let closed: usize = rows.iter().map(|row| cols.without(term.open.by_row[row]).len()).sum();
    (1.0 - closed as f64 / (rows.len() * cols.len()) as f64).max(0.01)
}
