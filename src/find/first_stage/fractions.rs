//! Looks for the lightest [weights](super::weights), by linear programming.
//!
//! Put a fraction of a queen on each square, at most one queen in all on each line, and as many as
//! possible on the board. The dual of that program is the lightest cover of the squares by weights
//! on the lines. An interior-point method solves both at once, in some dozens of steps however
//! nearly the queens fit. Each step solves its equations, one for each line, by conjugate
//! gradients, which need only passes over the squares and no matrix.
//!
//! Nothing here is trusted: the weights are checked in whole numbers. The arithmetic is the kind
//! that IEEE 754 makes the same on every machine, since a seed's board depends on it.

use std::iter::zip;

use super::super::graph::Graph;
use crate::{Control, Result};

/// The search ends once the weights are this near to the lightest, or after this many steps.
const SETTLED_GAP: f64 = 1e-5;
const MAX_STEPS: usize = 100;
/// A step goes this share of the way to the nearest bound.
const STRIDE: f64 = 0.95;
/// A step's equations are solved until the square of the error has fallen to this share.
const TOLERANCE: f64 = 1e-3;
const MAX_PASSES: usize = 500;

/// All four lists stay positive. At the optimum, a square has no share or no excess, and a line
/// has no room or no weight. Each step aims to make all these products equal, and smaller.
pub struct Fractions {
    /// For each square, its fraction of a queen, and by how much its lines weigh more than 1.
    shares: Vec<f64>,
    excesses: Vec<f64>,
    /// For each line, the fraction of a queen that it lacks, and its weight.
    rooms: Vec<f64>,
    weights: Vec<f64>,
    /// How much of its way the last step could go.
    last_length: f64,
    steps: usize,
}

impl Fractions {
    pub fn new(graph: &Graph) -> Fractions {
        let mean = f64::from(graph.required() / 2) / f64::from(graph.squares());
        let is_required = (0..graph.lines() as u32).map(|line| line < graph.required());
        let (rooms, weights): (Vec<f64>, Vec<f64>) =
            is_required.map(|required| if required { (mean, 1.0) } else { (1.0, mean) }).unzip();
        let length = |line: u32| graph.squares_on(line).len() as f64;
        let share = |&[row, col, ..]: &[u32; 4]| 2.0 / (length(row) + length(col));
        let shares = graph.all_lines_of().iter().map(share).collect();
        let excesses = covers(graph, &weights).map(|cover| cover - 1.0).collect();
        Fractions { shares, excesses, rooms, weights, last_length: 1.0, steps: 0 }
    }

    pub fn into_shares(self) -> Vec<f64> {
        self.shares
    }

    pub fn weights(&self) -> &[f64] {
        &self.weights
    }

    pub fn is_settled(&self) -> bool {
        self.gap() < SETTLED_GAP || self.steps == MAX_STEPS
    }

    /// The total weight less the queens placed.
    fn gap(&self) -> f64 {
        dot(&self.shares, &self.excesses) + dot(&self.rooms, &self.weights)
    }

    /// Takes one of Newton's steps, and tells how many squares that has looked at.
    pub fn improve(&mut self, graph: &Graph, control: &Control) -> Result<u64> {
        // After a step that a bound cut short, the next is less ambitious.
        let shrinkage = 0.05 + 0.6 * (1.0 - self.last_length) * (1.0 - self.last_length);
        let product = shrinkage * self.gap() / (self.shares.len() + self.rooms.len()) as f64;

        let mut overfill: Vec<f64> = self.weights.iter().map(|w| product / w - 1.0).collect();
        add_to_lines(graph, &mut overfill, &self.excesses, |_, excess| product / excess);
        let equations = Equations {
            graph,
            per_square: zip(&self.shares, &self.excesses).map(|(a, b)| a / b).collect(),
            per_line: zip(&self.rooms, &self.weights).map(|(a, b)| a / b).collect(),
        };
        let (to_weights, passes) = equations.solve(overfill, control)?;
        let to_excesses: Vec<f64> = covers(graph, &to_weights).collect();
        let to_shares = partner_changes(product, &self.shares, &self.excesses, &to_excesses);
        let to_rooms = partner_changes(product, &self.rooms, &self.weights, &to_weights);

        let primal = advance([(&mut self.shares, to_shares), (&mut self.rooms, to_rooms)]);
        let dual = advance([(&mut self.excesses, to_excesses), (&mut self.weights, to_weights)]);
        self.last_length = primal.min(dual);
        self.steps += 1;
        Ok((passes as u64 + 10) * u64::from(graph.squares()))
    }
}

/// How each of `values` must change, to first order, to make `product` with its changing partner.
fn partner_changes(product: f64, values: &[f64], partners: &[f64], changes: &[f64]) -> Vec<f64> {
    let change = |(value, (partner, change))| (product - value * change) / partner - value;
    zip(values, zip(partners, changes)).map(change).collect()
}

/// Makes as much of the changes as leaves every value positive, and tells what share that was.
fn advance(lists: [(&mut Vec<f64>, Vec<f64>); 2]) -> f64 {
    let mut steepest = STRIDE;
    for (values, changes) in &lists {
        steepest = zip(values.iter(), changes).fold(steepest, |most, (v, c)| most.max(-c / v));
    }
    let length = STRIDE / steepest;
    for (values, changes) in lists {
        add_multiple(values, length, &changes);
    }
    length
}

/// How the fill of each line responds to changes in the weights.
struct Equations<'g> {
    graph: &'g Graph,
    per_square: Vec<f64>,
    per_line: Vec<f64>,
}

impl Equations<'_> {
    fn response(&self, changes: &[f64]) -> Vec<f64> {
        let mut sums: Vec<f64> = zip(&self.per_line, changes).map(|(a, b)| a * b).collect();
        add_to_lines(self.graph, &mut sums, &self.per_square, |lines, per_square| {
            per_square * cover(lines, changes)
        });
        sums
    }

    /// The changes with about this response, and the number of passes made. Each equation is
    /// scaled by its line's response to its own weight.
    fn solve(&self, mut error: Vec<f64>, control: &Control) -> Result<(Vec<f64>, usize)> {
        let mut own = self.per_line.clone();
        add_to_lines(self.graph, &mut own, &self.per_square, |_, per_square| per_square);
        let scale = |error: &[f64]| Vec::from_iter(zip(error, &own).map(|(a, b)| a / b));
        let (mut changes, mut direction) = (vec![0.0; own.len()], scale(&error));
        let (mut size, mut passes) = (dot(&error, &direction), 0);
        let enough = TOLERANCE * size;
        while size > enough && passes < MAX_PASSES {
            control.check()?;
            let response = self.response(&direction);
            let length = size / dot(&direction, &response);
            add_multiple(&mut changes, length, &direction);
            add_multiple(&mut error, -length, &response);
            let mut next = scale(&error);
            let next_size = dot(&error, &next);
            add_multiple(&mut next, next_size / size, &direction);
            (direction, size, passes) = (next, next_size, passes + 1);
        }
        Ok((changes, passes))
    }
}

/// Adds to each line's sum an amount for each of its squares, given their lines and `values`.
fn add_to_lines(
    graph: &Graph,
    sums: &mut [f64],
    values: &[f64],
    amount: impl Fn([u32; 4], f64) -> f64,
) {
    // A row's squares follow each other, and its sum is several times faster in a register.
    let (mut row, mut row_sum) = (0, 0.0);
    for (&lines, &value) in zip(graph.all_lines_of(), values) {
        if lines[0] != row {
            sums[row as usize] += row_sum;
            (row, row_sum) = (lines[0], 0.0);
        }
        let amount = amount(lines, value);
        row_sum += amount;
        lines[1..].iter().for_each(|&line| sums[line as usize] += amount);
    }
    sums[row as usize] += row_sum;
}

/// For each square, the sum over its lines.
fn covers(graph: &Graph, of_line: &[f64]) -> impl Iterator<Item = f64> {
    graph.all_lines_of().iter().map(|&lines| cover(lines, of_line))
}

fn cover(lines: [u32; 4], of_line: &[f64]) -> f64 {
    let [a, b, c, d] = lines.map(|line| of_line[line as usize]);
    (a + b) + (c + d)
}

fn dot(a: &[f64], b: &[f64]) -> f64 {
    zip(a, b).map(|(a, b)| a * b).sum()
}

fn add_multiple(values: &mut [f64], factor: f64, of: &[f64]) {
    zip(values, of).for_each(|(value, of)| *value += factor * of);
}
