//! The complete search, which finds a solution or proves that there is none.
//!
//! It backtracks over rows and columns alike, and puts down every forced queen at once. It branches
//! on the line with the fewest open squares per dead end that the line has caused, so it homes in
//! on the hard part of a puzzle. It restarts a few times, to remake its first choices with what it
//! has learnt.

mod counters;
mod lanes;
mod matching;
mod simplify;

pub use simplify::{has_enough_lines, simplify};

use self::{counters::Counters, lanes::Lanes};
use super::graph::Graph;
use crate::vector::vectorized;
use crate::{Control, Result, Square};

/// The search pauses after this many moves, to learn and to let its caller work.
const MOVES_PER_PAUSE: usize = 256;
/// It restarts after pauses 1, 2, 4 and so on up to this one.
const LAST_RESTART: usize = 1 << 10;
/// The ease of a line that has caused no dead end. Times 32 squares, it fits a 16-bit lane.
const MAX_EASE: u16 = 2047;

/// How a search ended.
pub enum Verdict {
    Solved(Vec<Square>),
    Impossible,
    Undecided,
}

/// Some queens on a graph, and the squares that they leave open.
trait Position {
    /// Adds a queen and all that she forces. At a dead end it changes nothing, and fails with a
    /// line that would have no open square.
    fn place(&mut self, square: u32) -> Result<(), u32>;

    /// Takes back the last successful [`Self::place`].
    fn undo(&mut self);

    /// Of the lines that need a queen, the first with the least product of ease and open squares.
    fn tightest(&self, ease: &[u16]) -> Option<u32>;

    /// The first open square of `line` from the index `from` onwards, with its index.
    fn next_open(&self, line: u32, from: usize) -> Option<(usize, u32)>;

    /// The squares with a queen, once no line needs one.
    fn queens(&self) -> Vec<u32>;
}

/// Searches `graph` to the end, unless `pause`, which it calls at fixed intervals, has a verdict.
pub fn search(
    graph: &Graph,
    control: &Control,
    pause: &mut dyn FnMut() -> Result<Option<Verdict>>,
) -> Result<Verdict> {
    vectorized!(control.instruction_set(), simd => {
        if let Some(position) = Lanes::<_, 2, 2>::new(simd, graph) {
            backtrack(graph, position, control, pause)
        } else if let Some(position) = Lanes::<_, 4, 1>::new(simd, graph) {
            backtrack(graph, position, control, pause)
        } else if let Some(position) = Lanes::<_, 4, 2>::new(simd, graph) {
            backtrack(graph, position, control, pause)
        } else if let Some(position) = Counters::new(graph) {
            backtrack(graph, position, control, pause)
        } else {
            Ok(Verdict::Impossible)
        }
    })
}

#[inline(always)]
fn backtrack(
    graph: &Graph,
    mut position: impl Position,
    control: &Control,
    pause: &mut dyn FnMut() -> Result<Option<Verdict>>,
) -> Result<Verdict> {
    let lines = graph.required() as usize;
    let mut dead_ends = vec![0; lines];
    // Padded to whole vectors.
    let mut ease = vec![MAX_EASE; lines.next_multiple_of(128)];
    // For each move made, its line and where to look for that line's next square.
    let mut path = Vec::new();
    let Some(mut line) = position.tightest(&ease) else { return Ok(solved(graph, &position)) };
    let mut from = 0;
    let mut pauses = 0usize;
    loop {
        for _ in 0..MOVES_PER_PAUSE {
            let square = loop {
                if let Some((index, square)) = position.next_open(line, from) {
                    from = index + 1;
                    break square;
                }
                let Some(earlier) = path.pop() else { return Ok(Verdict::Impossible) };
                (line, from) = earlier;
                position.undo();
            };
            if let Err(dead) = position.place(square) {
                dead_ends[dead as usize] += 1;
            } else if let Some(next) = position.tightest(&ease) {
                path.push((line, from));
                (line, from) = (next, 0);
            } else {
                return Ok(solved(graph, &position));
            }
        }
        control.check()?;
        if let Some(verdict) = pause()? {
            return Ok(verdict);
        }
        pauses += 1;
        learn(&dead_ends, &mut ease);
        if pauses <= LAST_RESTART && pauses.is_power_of_two() {
            path.drain(..).for_each(|_| position.undo());
            (line, from) = (position.tightest(&ease).expect("the start is unsolved"), 0);
        }
    }
}

fn solved(graph: &Graph, position: &impl Position) -> Verdict {
    Verdict::Solved(position.queens().into_iter().map(|queen| graph.square(queen)).collect())
}

/// Sets each line's ease in inverse proportion to its dead ends, plus a share of the average that
/// keeps lines without any in play. IEEE arithmetic rounds alike on every machine.
#[inline(always)]
fn learn(dead_ends: &[u64], ease: &mut [u16]) {
    let prior = (dead_ends.iter().sum::<u64>() / dead_ends.len() as u64 / 8) as f32 + 1.0;
    for (ease, &dead_ends) in ease.iter_mut().zip(dead_ends) {
        *ease = ((f32::from(MAX_EASE) * prior / (prior + dead_ends as f32)) as u16).max(1);
    }
}
