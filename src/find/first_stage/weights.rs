//! The proof that not even fractions of queens fit, in whole numbers.
//!
//! Give each line a weight, so that the four lines through any open square weigh at least 1. No
//! two queens share a line, so k queens use up at least k of the weight. If all the lines together
//! weigh less than that, there is no solution. If they weigh only a little more, no queen can stand
//! on a square that would use up more than is to spare.

use super::super::{Obstacle, graph::Graph};

/// The weight that stands for 1.
const UNIT: u64 = 1 << 36;

/// Weights that cover every square of a whole graph.
pub struct Weights<'g> {
    graph: &'g Graph,
    of_line: Vec<u64>,
}

impl<'g> Weights<'g> {
    /// Rounds `guess`, and gives each row just what its squares then lack. So the guess may be
    /// poor or even wrong, and what follows from the result is still true.
    pub fn round(graph: &'g Graph, guess: &[f64]) -> Weights<'g> {
        let whole = |weight: f64| ((weight * UNIT as f64) as u64).min(UNIT);
        let mut of_line: Vec<u64> = guess.iter().copied().map(whole).collect();
        graph.rows().for_each(|row| of_line[row as usize] = 0);
        for &[row, others @ ..] in graph.all_lines_of() {
            let cover: u64 = others.iter().map(|&line| of_line[line as usize]).sum();
            of_line[row as usize] = of_line[row as usize].max(UNIT.saturating_sub(cover));
        }
        Weights { graph, of_line }
    }

    /// How much more the lines weigh than the queens need. Less is a proof that they do not fit.
    pub fn spare(&self) -> Result<u64, Obstacle> {
        let (queens, total) = (self.graph.rows().count(), self.of_line.iter().sum::<u64>());
        total.checked_sub(queens as u64 * UNIT).ok_or(Obstacle::Weights {
            queens,
            total,
            unit: UNIT,
        })
    }

    /// How much more than her share a queen on `square` would use up.
    pub fn excess(&self, square: u32) -> u64 {
        let lines = self.graph.lines_of(square);
        lines.iter().map(|&line| self.of_line[line as usize]).sum::<u64>() - UNIT
    }
}
