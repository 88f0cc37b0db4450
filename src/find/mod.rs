//! One solution, for a board of any size, with or without placed queens and blocked squares.
//!
//! [`find()`] is the way in, and [`find_up_to`] gives more than one. [`closed_form`] streams a
//! solution of an empty board without storing it.

mod bits;
mod closed_form;
mod exact;
mod first_stage;
mod graph;
mod greedy;
mod local;
mod obstacle;
mod partial;
mod random;
mod remainder;
mod several;
mod solver;
mod strategy;

pub use closed_form::{ClosedForm, closed_form};
pub use obstacle::Obstacle;
pub use several::Several;
pub(crate) use {bits::ones, first_stage::FirstStage, graph::Graph, obstacle::Halt};
pub(crate) use {random::Random, solver::Solver};

use crate::{Board, Control, Puzzle, Result};
use {partial::Partial, remainder::Remainder};

/// The largest empty board.
pub const MAX_N: usize = 1_000_000_000;
/// The largest board that a seed can be given for.
pub const MAX_N_SEEDED: usize = 100_000_000;

/// One solution of `puzzle`, or `None` once it is proved that there is none.
///
/// An empty board without a seed gets the [`closed_form`]. A seed picks a random solution, though
/// not each with the same chance. Within a release, the same puzzle and seed give the same board on
/// every machine. The search uses one thread.
///
/// ```
/// use queens::{Control, Puzzle, Square, find::find};
///
/// let control = Control::new();
/// let random = find(&Puzzle::new(1000), Some(7), &control)?.unwrap();
/// assert!(random.is_solution());
///
/// let mut cornered = Puzzle::new(6);
/// cornered.place(Square::new(0, 0))?;
/// assert_eq!(find(&cornered, None, &control)?, None);
/// # Ok::<(), queens::Error>(())
/// ```
///
/// # Errors
/// [`TooLarge`](crate::Error::TooLarge) past [`MAX_N`], or with a seed past [`MAX_N_SEEDED`].
/// [`Stopped`](crate::Error::Stopped) when `control` ends the search: a hard puzzle can take longer
/// than anyone can wait.
pub fn find(puzzle: &Puzzle, seed: Option<u64>, control: &Control) -> Result<Option<Board>> {
    several(puzzle, 1, seed, control).next().transpose()
}

/// `limit` different solutions in no particular order, or all if there are fewer.
///
/// ```
/// use queens::{Control, Puzzle, Square, find::find_up_to};
///
/// let mut puzzle = Puzzle::new(6);
/// puzzle.place(Square::new(0, 1))?;
/// let is_unique = find_up_to(&puzzle, 2, None, &Control::new())?.len() == 1;
/// assert!(is_unique);
/// # Ok::<(), queens::Error>(())
/// ```
///
/// # Errors
/// Those of [`find()`]. A limit above 1 needs n to be at most [`MAX_N_SEEDED`].
pub fn find_up_to(
    puzzle: &Puzzle,
    limit: usize,
    seed: Option<u64>,
    control: &Control,
) -> Result<Vec<Board>> {
    several(puzzle, limit, seed, control).collect()
}

/// The boards of [`find_up_to`], each as soon as it is found. The first is what [`find()`] gives.
///
/// It keeps a fingerprint of 16 bytes for each board that it has given.
pub fn several<'a>(
    puzzle: &'a Puzzle,
    limit: usize,
    seed: Option<u64>,
    control: &'a Control,
) -> Several<'a> {
    Several::new(puzzle, limit, seed, control)
}

/// A short reason why `puzzle` has no solution, if counting its lines shows one without a search.
///
/// `None` does not mean that there is a solution. [`Puzzle::contradiction`] has the plainest
/// reasons, and they are not repeated here.
///
/// ```
/// use queens::{Control, Puzzle, Square, find::obstacle};
///
/// let mut one_colour = Puzzle::new(31);
/// for index in (1..31 * 31).step_by(2) {
///     one_colour.block(Square::new(index / 31, index % 31))?;
/// }
/// let reason = obstacle(&one_colour, &Control::new())?.unwrap();
/// assert!(reason.to_string().starts_with("not even fractions of queens fit"));
/// # Ok::<(), queens::Error>(())
/// ```
pub fn obstacle(puzzle: &Puzzle, control: &Control) -> Result<Option<Obstacle>> {
    let mut random = Random::new(0);
    if puzzle.is_empty()
        || puzzle.contradiction().is_some()
        || greedy::fill(&mut Partial::new(puzzle), puzzle, &mut random, control)?
    {
        return Ok(None);
    }
    let remainder = Remainder::new(puzzle, &mut random);
    let Some(graph) = Graph::whole(&remainder, &mut random, control)? else { return Ok(None) };
    match FirstStage::finished(graph, control) {
        Ok(_) => Ok(None),
        Err(Halt::Exhausted(obstacle)) => Ok(obstacle),
        Err(Halt::Failed(error)) => Err(error),
    }
}
