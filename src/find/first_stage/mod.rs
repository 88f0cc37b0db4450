//! What follows from a puzzle without any guess. `find`, `solve` and `count` all start here.
//!
//! Backtracking is exponentially slow to see that there are too few lines for the queens. So this
//! stage counts: first by matchings between two directions, which is quick, and then by weights on
//! all four, which takes some steps. Each either proves that there is no solution, or closes
//! squares that no solution can use.

mod fractions;
mod matching;
mod weights;

use self::{fractions::Fractions, matching::Matching, weights::Weights};
use super::{Halt, exact, graph::Graph};
use crate::Line::{Antidiagonal, Column, Diagonal, Row};
use crate::{Control, Square};

/// Each round takes linear time, and few puzzles gain from more than a handful.
const MAX_ROUNDS: usize = 32;

/// A whole graph, on its way to being as narrow as counting can make it.
pub struct FirstStage {
    /// The queens that every solution has.
    pub forced: Vec<Square>,
    /// What they leave, less the squares that no solution can use.
    pub graph: Graph,
    /// Once the stage is finished, each square's share in the most even fractional placement.
    pub shares: Option<Vec<f64>>,
    /// The search for weights, once it has begun.
    fractions: Option<Fractions>,
    /// The squares that the steps have looked at.
    work: u64,
}

impl FirstStage {
    /// Does the quick part.
    pub fn new(graph: Graph, control: &Control) -> Result<FirstStage, Halt> {
        let mut stage =
            FirstStage { forced: Vec::new(), graph, shares: None, fractions: None, work: 0 };
        stage.simplify(control)?;
        Ok(stage)
    }

    pub fn is_finished(&self) -> bool {
        self.shares.is_some() || self.graph.required() == 0
    }

    pub fn work(&self) -> u64 {
        self.work
    }

    /// Takes a step towards the best weights, and tells whether that has changed the graph.
    pub fn step(&mut self, control: &Control) -> Result<bool, Halt> {
        let fractions = self.fractions.get_or_insert_with(|| Fractions::new(&self.graph));
        self.work += fractions.improve(&self.graph, control)?;
        let weights = Weights::round(&self.graph, fractions.weights());
        let spare = weights.spare()?;
        if !fractions.is_settled() {
            return Ok(false);
        }
        let shares = self.fractions.take().map(Fractions::into_shares);
        let is_usable = |square| weights.excess(square) <= spare;
        if (0..self.graph.squares()).all(is_usable) {
            self.shares = shares;
            return Ok(false);
        }
        self.graph = self.graph.retain(|_| true, is_usable);
        self.simplify(control)?;
        Ok(true)
    }

    /// Takes all the steps that are left.
    pub fn finish(&mut self, control: &Control) -> Result<(), Halt> {
        while !self.is_finished() {
            self.step(control)?;
        }
        Ok(())
    }

    /// Places forced queens and closes the squares that fit no matching of rows with columns.
    fn simplify(&mut self, control: &Control) -> Result<(), Halt> {
        for _ in 0..MAX_ROUNDS {
            if let Some((queens, rest)) = exact::place_forced(&self.graph)? {
                self.forced.extend(queens);
                self.graph = rest;
            }
            let matching = Matching::new(&self.graph, Row, Column, control)?;
            let is_usable = matching.usable_squares();
            if (0..self.graph.squares()).all(&is_usable) {
                break;
            }
            self.graph = self.graph.retain(|_| true, is_usable);
        }
        expect_enough_lines(&self.graph, control)
    }
}

/// Fails unless each set of required rows, or of required columns, is crossed by as many other
/// lines of each direction.
pub fn expect_enough_lines(graph: &Graph, control: &Control) -> Result<(), Halt> {
    for (along, straight) in [(Row, Column), (Column, Row)] {
        for across in [straight, Diagonal, Antidiagonal] {
            Matching::new(graph, along, across, control)?;
        }
    }
    Ok(())
}
