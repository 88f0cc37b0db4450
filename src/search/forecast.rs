//! Tells a count whether it needs anything but the plain search.

use super::{Node, Order, Problem, Search, bits};
use crate::find::Random;
use crate::{Control, Puzzle, Result};

/// The search for a first board is given up after this many steps.
const STEPS_TO_FIND: usize = 1 << 17;
const STEPS_PER_CHECK: usize = 64;
/// The size of the tree is the mean of this many guesses.
const PROBES: usize = 256;
/// What the search takes with AVX2 for each node that a probe counts.
const SECONDS_PER_NODE: f64 = 1.3e-8;
/// No other method can so much as start in this time, so a count that seems to take less gets this
/// many steps to finish in.
const BRIEF_SECONDS: f64 = 2e-3;
const BRIEF_STEPS: usize = 1 << 13;
const SECONDS_PER_STEP: f64 = 5e-6;

/// What a short look at a puzzle tells about its count.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Forecast {
    Counted(u128),
    /// A rough guess at the time that [`count`](super::count()) takes on one core.
    Seconds(f64),
}

/// Counts the solutions if they are few, and above all if there are none.
pub(crate) fn forecast(puzzle: &Puzzle, control: &Control) -> Result<Forecast> {
    let problem = Problem::new(puzzle, "count", control)?;
    let Some(root) = Node::root(&problem) else { return Ok(Forecast::Counted(0)) };
    let mut random = Random::new(0);
    let nodes: f64 = (0..PROBES).map(|_| probe(&problem, root, &mut random)).sum();
    let seconds = SECONDS_PER_NODE * nodes / PROBES as f64;

    let mut search = Search::new(&problem, control);
    search.start(root, Order::Any);
    let steps_to_count = if seconds < BRIEF_SECONDS { BRIEF_STEPS } else { 0 };
    let (mut boards, mut steps) = (0, 0);
    while steps < if boards == 0 { STEPS_TO_FIND } else { steps_to_count } {
        if steps % STEPS_PER_CHECK == 0 {
            control.check()?;
        }
        if !search.step(&problem) {
            return Ok(Forecast::Counted(boards));
        }
        (boards, steps) = (boards + search.skip_boards() as u128, steps + 1);
    }
    Ok(Forecast::Seconds(seconds.max(SECONDS_PER_STEP * steps as f64)))
}

/// Knuth's guess at the number of nodes: it goes down one random path, and takes the nodes beside
/// each to be like it.
fn probe(problem: &Problem, root: Node, random: &mut Random) -> f64 {
    let (mut next, mut width, mut nodes) = (Some(root), 1.0, 0.0);
    while let Some(node) = next
        && let Some(row) = node.next_row(Order::Any)
    {
        let choices = node.open[row].count_ones();
        width *= f64::from(choices);
        nodes += width;
        let col = bits(node.open[row]).nth(random.below(choices as usize));
        next = col.and_then(|col| node.child(problem, row, col));
    }
    nodes
}
