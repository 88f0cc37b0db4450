//! What follows from a puzzle without any guess.

use super::super::graph::Graph;
use super::{Position, counters::Counters, matching::Matching};
use crate::Line::{Antidiagonal, Column, Diagonal, Row};
use crate::{Control, Result, Square};

/// Each round takes linear time, and few puzzles gain from more than a handful.
const MAX_ROUNDS: usize = 32;

/// The queens that every solution of a whole graph has, and the graph of what they leave, without
/// the squares that no solution can use. `None` proves that there is no solution.
pub fn simplify(mut graph: Graph, control: &Control) -> Result<Option<(Vec<Square>, Graph)>> {
    let mut forced = Vec::new();
    for _ in 0..MAX_ROUNDS {
        let Some(position) = Counters::new(&graph) else { return Ok(None) };
        let queens = position.queens();
        if !queens.is_empty() {
            forced.extend(queens.into_iter().map(|queen| graph.square(queen)));
            graph = position.rest();
        }
        let Some(matching) = Matching::new(&graph, Row, Column, control)? else { return Ok(None) };
        let usable = matching.usable_squares();
        if (0..graph.squares()).all(&usable) {
            break;
        }
        graph = graph.retain(|_| true, usable);
    }
    Ok(has_enough_lines(&graph, control)?.then_some((forced, graph)))
}

/// Whether each set of required rows, or of required columns, is crossed by as many other lines of
/// each direction.
pub fn has_enough_lines(graph: &Graph, control: &Control) -> Result<bool> {
    for (along, straight) in [(Row, Column), (Column, Row)] {
        for across in [straight, Diagonal, Antidiagonal] {
            if Matching::new(graph, along, across, control)?.is_none() {
                return Ok(false);
            }
        }
    }
    Ok(true)
}
