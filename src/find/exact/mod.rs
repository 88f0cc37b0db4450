//! The complete search, which finds a solution or proves that there is none.
//!
//! It backtracks over rows and columns alike, and puts down every forced queen at once. It branches
//! on the line with the fewest open squares per dead end that the line has caused, so it homes in
//! on the hard part of a puzzle. It restarts a few times, to remake its first choices with what it
//! has learnt.

mod counters;
mod lanes;

use fearless_simd::Simd;

use self::{counters::Counters, lanes::Lanes};
use super::{Graph, Halt, Obstacle};
use crate::vector::vectorized;
use crate::{InstructionSet, Square};

/// The search pauses after this many moves, to learn and to let its caller work.
const MOVES_PER_PAUSE: u64 = 256;
/// It restarts after pauses 1, 2, 4 and so on up to this one.
const LAST_RESTART: u64 = 1 << 10;
/// The ease of a line that has caused no dead end. Times 32 squares, it fits a 16-bit lane.
const MAX_EASE: u16 = 2047;

/// Some queens on a graph, and the squares that they leave open.
trait Position: Send + Sync + 'static {
    /// Adds a queen and all that she forces. At a dead end it changes nothing, and fails with a
    /// line that would have no open square.
    fn place(&mut self, graph: &Graph, square: u32) -> Result<(), u32>;

    /// Takes back the last successful [`Self::place`].
    fn undo(&mut self, graph: &Graph);

    /// Of the lines that need a queen, the first with the least product of ease and open squares.
    fn tightest(&self, ease: &[u16]) -> Option<u32>;

    /// The first open square of `line` from the index `from` onwards, with its index.
    fn next_open(&self, graph: &Graph, line: u32, from: usize) -> Option<(usize, u32)>;

    /// The squares with a queen, once no line needs one.
    fn queens(&self, graph: &Graph) -> Vec<u32>;
}

/// A search under way, on whichever kind of position suits its graph.
pub trait Backtracking: Send + Sync {
    /// Searches on, up to the next solution or pause. After a restart it meets solutions again.
    fn turn(&mut self, graph: &Graph) -> Result<Option<Vec<Square>>, Halt>;
}

/// Begins a search of `graph`.
pub fn start(graph: &Graph, set: InstructionSet) -> Result<Box<dyn Backtracking>, Obstacle> {
    vectorized!(set, simd => {
        Ok(if let Some(position) = Lanes::<_, 2, 1>::new(simd, graph) {
            Search::start(simd, graph, position)
        } else if let Some(position) = Lanes::<_, 2, 2>::new(simd, graph) {
            Search::start(simd, graph, position)
        } else if let Some(position) = Lanes::<_, 4, 1>::new(simd, graph) {
            Search::start(simd, graph, position)
        } else if let Some(position) = Lanes::<_, 4, 2>::new(simd, graph) {
            Search::start(simd, graph, position)
        } else {
            Search::start(simd, graph, Counters::new(graph)?)
        })
    })
}

/// The queens that lines with one square force, if there are any, and the graph of what they leave.
pub fn place_forced(graph: &Graph) -> Result<Option<(Vec<Square>, Graph)>, Obstacle> {
    let position = Counters::new(graph)?;
    let queens = queens(graph, &position);
    Ok((!queens.is_empty()).then(|| (queens, position.rest(graph))))
}

struct Search<S, P> {
    simd: S,
    position: P,
    dead_ends: Vec<u64>,
    /// Padded to whole vectors.
    ease: Vec<u16>,
    /// The line that gets the next queen, and where to look for her square. The lines of the
    /// moves that are made come before it. It is empty at the end.
    path: Vec<(u32, usize)>,
    /// The start, if it needs no move to be a solution.
    solved_start: Option<Vec<Square>>,
    moves: u64,
}

impl<S: Simd, P: Position> Search<S, P> {
    #[inline(always)]
    fn start(simd: S, graph: &Graph, position: P) -> Box<dyn Backtracking> {
        let lines = graph.required() as usize;
        let (dead_ends, ease) = (vec![0; lines], vec![MAX_EASE; lines.next_multiple_of(128)]);
        let path = Vec::from_iter(position.tightest(&ease).map(|line| (line, 0)));
        let solved_start = path.is_empty().then(|| queens(graph, &position));
        Box::new(Search { simd, position, dead_ends, ease, path, solved_start, moves: 0 })
    }

    #[inline(always)]
    fn backtrack(&mut self, graph: &Graph) -> Result<Option<Vec<Square>>, Halt> {
        let Search { position, dead_ends, ease, path, .. } = self;
        let (mut line, mut from) = path.pop().ok_or(Halt::Exhausted(None))?;
        let mut solution = None;
        let pause = (self.moves + 1).next_multiple_of(MOVES_PER_PAUSE);
        while self.moves < pause && solution.is_none() {
            let Some((index, square)) = position.next_open(graph, line, from) else {
                (line, from) = path.pop().ok_or(Halt::Exhausted(None))?;
                position.undo(graph);
                continue;
            };
            from = index + 1;
            self.moves += 1;
            if let Err(dead) = position.place(graph, square) {
                dead_ends[dead as usize] += 1;
            } else if let Some(next) = position.tightest(ease) {
                path.push((line, from));
                (line, from) = (next, 0);
            } else {
                solution = Some(queens(graph, position));
                position.undo(graph);
            }
        }
        if self.moves == pause {
            learn(dead_ends, ease);
            let pauses = pause / MOVES_PER_PAUSE;
            if pauses <= LAST_RESTART && pauses.is_power_of_two() {
                path.drain(..).for_each(|_| position.undo(graph));
                (line, from) = (position.tightest(ease).expect("the start is unsolved"), 0);
            }
        }
        path.push((line, from));
        Ok(solution)
    }
}

impl<S: Simd, P: Position> Backtracking for Search<S, P> {
    fn turn(&mut self, graph: &Graph) -> Result<Option<Vec<Square>>, Halt> {
        if self.solved_start.is_some() {
            return Ok(self.solved_start.take());
        }
        self.simd.vectorize(
            #[inline(always)]
            || self.backtrack(graph),
        )
    }
}

fn queens(graph: &Graph, position: &impl Position) -> Vec<Square> {
    position.queens(graph).into_iter().map(|queen| graph.square(queen)).collect()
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
