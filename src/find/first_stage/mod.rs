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

    /// Does it all.
    pub fn finished(graph: Graph, control: &Control) -> Result<FirstStage, Halt> {
        let mut stage = FirstStage::new(graph, control)?;
        stage.finish(control)?;
        Ok(stage)
    }

    /// The squares that a solution may use.
    pub fn into_squares(mut self) -> Vec<Square> {
        self.forced.extend((0..self.graph.squares()).map(|square| self.graph.square(square)));
        self.forced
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

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::super::{Obstacle, Random};
    use super::*;
    use crate::Puzzle;

    /// A repeated tile makes the shortages that scattered blocks hardly ever do.
    fn tiled(random: &mut Random) -> (Puzzle, Graph) {
        let (n, tile) = (5 + random.below(5) as u32, random.next() | random.next());
        let [high, wide] = [(); 2].map(|()| 2 + random.below(4) as u32);
        let (mut puzzle, mut open) = (Puzzle::new(n as usize), Vec::new());
        for square in (0..n * n).map(|index| Square::new(index / n, index % n)) {
            if tile >> (square.row % high * wide + square.col % wide) & 1 == 1 {
                open.push(square);
            } else {
                puzzle.block(square).unwrap();
            }
        }
        (puzzle, Graph::between(n as usize, 0..n, 0..n, open))
    }

    /// Boards this small are listed without the first stage.
    #[test]
    fn no_solution_is_lost() {
        let (control, mut random) = (Control::new(), Random::new(51));
        let (mut proofs, mut narrowings) = (0, 0);
        for _ in 0..3000 {
            let (puzzle, graph) = tiled(&mut random);
            let boards: Vec<_> = crate::solutions(puzzle).unwrap().flatten().collect();
            let outcome = FirstStage::new(graph, &control).and_then(|mut stage| {
                while !stage.is_finished() {
                    narrowings += usize::from(stage.step(&control)? && !boards.is_empty());
                }
                Ok(BTreeSet::from_iter(stage.into_squares()))
            });
            match outcome {
                Ok(usable) => {
                    assert!(boards.iter().all(|board| board.queens().all(|q| usable.contains(&q))));
                }
                Err(halt) => {
                    assert!(boards.is_empty(), "{halt:?}");
                    proofs += usize::from(matches!(
                        halt,
                        Halt::Exhausted(Some(Obstacle::Weights { .. }))
                    ));
                }
            }
        }
        assert!(proofs > 20 && narrowings > 20, "{proofs} proofs, {narrowings} narrowings");
    }
}
