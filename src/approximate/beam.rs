//! One sample of the count: a breadth-first search that keeps about a thousand boards.
//!
//! Each board has a weight, the number of boards that it stands for. One that is kept by chance has
//! its weight divided by that chance, so the finished boards weigh as much as all solutions do, on
//! average. That holds however the chances are set. The error is small where they follow the
//! solutions that a board leads to, and the product of its rows' open squares predicts those well.
//!
//! That product takes a look at every row. So while rows are roomy, a board leaps over a quarter of
//! them between looks, at random. Once they are tight, it steps into its tightest row.

use fastrand::Rng;

use super::partial::Partial;
use crate::open::OpenSquares;

/// The boards that are kept. They fit a core's own cache.
const WIDTH: usize = 1024;
/// A leap fills one in this many of the empty rows.
const LEAP_DIVISOR: usize = 4;
/// Rows are tight with at most this many open squares, on average. So a leap is never empty.
const TIGHT: usize = 5;

/// One estimate of the count.
#[derive(Clone, Copy)]
pub struct Sample {
    pub value: f64,
    /// Whether nothing was left to chance.
    pub is_exact: bool,
}

#[derive(Clone, Copy)]
struct Node {
    board: Partial,
    weight: f64,
    /// The weight times the guess at the solutions below, up to a factor that all boards share.
    score: f64,
    /// The row to fill next.
    row: u32,
}

pub struct Beam {
    /// The puzzle's open columns in each row.
    open: Vec<u128>,
    /// The order of the rows, until they are tight.
    order: Vec<u32>,
    nodes: Vec<Node>,
    parents: Vec<Node>,
    random: Rng,
}

impl Beam {
    pub fn new(squares: &OpenSquares, random: Rng) -> Beam {
        let n = squares.n();
        let mut open = vec![0u128; n];
        for square in squares.iter() {
            open[square.row as usize] |= 1 << square.col;
        }
        // Crowded rows go first, and central ones: those at the edge keep the most squares open.
        let mut order = Vec::from_iter(0..n as u32);
        order.sort_by_key(|&row| {
            let from_centre = (2 * row as usize + 1).abs_diff(n);
            open[row as usize].count_ones() as usize * (n + from_centre)
        });
        Beam { open, order, nodes: Vec::new(), parents: Vec::new(), random }
    }

    #[inline(always)]
    pub fn sample(&mut self) -> Sample {
        let n = self.order.len();
        self.nodes.clear();
        self.nodes.push(Node { board: Partial::new(n), weight: 1.0, score: 1.0, row: 0 });
        let (mut filled, mut is_tight, mut is_exact) = (0, false, true);
        while filled < n {
            let open_squares = self.assess((!is_tight).then(|| self.order[filled]));
            is_tight |= open_squares <= TIGHT * (n - filled) * self.nodes.len();
            let kept_all = self.branch();
            is_exact &= kept_all;
            let rows = if is_tight || kept_all { 1 } else { (n - filled) / LEAP_DIVISOR };
            for step in 1..rows {
                self.place_at_random(self.order[filled + step]);
            }
            filled += rows;
        }
        Sample { value: self.nodes.iter().fold(0.0, |sum, node| sum + node.weight), is_exact }
    }

    /// Scores the boards, drops the dead ones, and points the rest at `next_row` or else at their
    /// tightest row. Returns the number of open squares on the rest.
    #[inline(always)]
    fn assess(&mut self, next_row: Option<u32>) -> usize {
        let mut total = 0;
        for node in &mut self.nodes {
            let (mut score, mut squares, mut reached) = (node.weight, 0, 0);
            // The number of open squares in the high bits, and the row in the low eight.
            let mut tightest = u32::MAX;
            for row in node.board.empty_rows() {
                let open = node.board.safe_columns(row) & self.open[row as usize];
                let count = open.count_ones();
                score *= f64::from(count);
                squares += count as usize;
                reached |= open;
                tightest = tightest.min(count << 8 | row);
            }
            let is_alive = score > 0.0 && reached == node.board.empty_columns();
            node.score = if is_alive { score } else { 0.0 };
            node.row = next_row.unwrap_or(tightest & 0xff);
            total += squares * usize::from(is_alive);
        }
        self.nodes.retain(|node| node.score > 0.0);
        total
    }

    /// Replaces the boards by about [`WIDTH`] of their children. Returns whether it kept all.
    ///
    /// The boards' shares of the width are laid end to end and cut at every whole number from a
    /// random start. Each cut keeps a child, so none is kept twice, and they are evenly spread.
    #[inline(always)]
    fn branch(&mut self) -> bool {
        std::mem::swap(&mut self.nodes, &mut self.parents);
        self.nodes.clear();
        let moves = |node: &Node| node.board.safe_columns(node.row) & self.open[node.row as usize];
        let (mut total_score, mut total_moves) = (0.0, 0);
        for parent in &self.parents {
            total_score += parent.score;
            total_moves += moves(parent).count_ones() as usize;
        }
        let keeps_all = total_moves <= WIDTH;
        let share_per_score = if keeps_all { f64::INFINITY } else { WIDTH as f64 / total_score };

        let mut cut = if keeps_all { 0.0 } else { self.random.f64() };
        for parent in &self.parents {
            let columns = moves(parent);
            let count = columns.count_ones();
            let share = (parent.score * share_per_score).min(count.into());
            let stands_for = f64::from(count) / share;
            while cut < share {
                let index = ((cut * stands_for) as u32).min(count - 1);
                self.nodes.push(*parent);
                let child = self.nodes.last_mut().expect("it was just added");
                child.board.place(parent.row, nth_column(columns, index));
                child.weight *= stands_for;
                cut += 1.0;
            }
            cut -= share;
        }
        keeps_all
    }

    #[inline(always)]
    fn place_at_random(&mut self, row: u32) {
        for node in &mut self.nodes {
            let columns = node.board.safe_columns(row) & self.open[row as usize];
            let count = columns.count_ones();
            node.weight *= f64::from(count);
            if count > 0 {
                let column = nth_column(columns, self.random.u32(..count));
                node.board.place(row, column);
            }
        }
    }
}

/// The member of `columns` that has `index` others below it, by halving, with no branches.
#[inline(always)]
fn nth_column(columns: u128, index: u32) -> u32 {
    let in_low_half = (columns as u64).count_ones();
    let (word, first, index) = std::hint::select_unpredictable(
        index < in_low_half,
        (columns as u64, 0, index),
        ((columns >> 64) as u64, 64, index.wrapping_sub(in_low_half)),
    );
    let mut column = 0;
    for step in [32, 16, 8, 4, 2, 1] {
        let below = (word & ((1 << (column + step)) - 1)).count_ones();
        column += step * u32::from(below <= index);
    }
    first + column
}
