//! Makes puzzles that have exactly one solution, and no clue to spare.
//!
//! A puzzle starts as a random solution with every clue that agrees with it. Each clue in turn is
//! dropped, unless some solution breaks that clue alone. Dropping more only adds solutions, so a
//! clue that was needed once stays needed.

use std::collections::HashSet;

use crate::find::{Random, find};
use crate::open::OpenSquares;
use crate::{Board, Control, Error, Puzzle, Result, Square};

/// The search for a new puzzle ends after this many repeats for each one that has been made.
const REPEATS_PER_PUZZLE: usize = 100;

/// What a puzzle gives away.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Clues {
    /// Some of the solution's queens.
    Queens,
    /// Squares where no queen may stand.
    Blocks,
}

impl Clues {
    /// The largest board for such clues.
    pub fn max_n(self) -> usize {
        match self {
            Clues::Queens => 100,
            Clues::Blocks => 40,
        }
    }

    fn add_to(self, puzzle: &mut Puzzle, square: Square) -> Result<&mut Puzzle> {
        match self {
            Clues::Queens => puzzle.place(square),
            Clues::Blocks => puzzle.block(square),
        }
    }

    fn opposite(self) -> Clues {
        match self {
            Clues::Queens => Clues::Blocks,
            Clues::Blocks => Clues::Queens,
        }
    }
}

/// A puzzle and its only solution.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Made {
    /// The puzzle.
    pub puzzle: Puzzle,
    /// Its solution.
    pub solution: Board,
}

/// Makes one different puzzle after another, on one thread.
///
/// Within a release, a seed gives the same puzzles in the same order on every machine.
///
/// ```
/// use queens::Control;
/// use queens::make::{Clues, Maker};
///
/// let made = Maker::new(8, Clues::Queens, 7)?.next_puzzle(&Control::new())?.unwrap();
/// let solutions: Vec<_> = queens::solutions(made.puzzle)?.collect::<Result<_, _>>()?;
/// assert_eq!(solutions, [made.solution]);
/// # Ok::<(), queens::Error>(())
/// ```
pub struct Maker {
    base: Puzzle,
    clues: Clues,
    random: Random,
    made: HashSet<Puzzle>,
}

impl Maker {
    /// Makes puzzles of a size, or adds clues to a `base` puzzle, whose own always stay.
    pub fn new(base: impl Into<Puzzle>, clues: Clues, seed: u64) -> Result<Maker> {
        let base: Puzzle = base.into();
        let (n, max) = (base.n(), clues.max_n());
        if n > max {
            let what = if clues == Clues::Queens { "given queens" } else { "blocked squares" };
            return Err(Error::TooLarge(format!(
                "making puzzles with {what} stops at n = {max}, not {n}"
            )));
        }
        Ok(Maker { base, clues, random: Random::new(seed), made: HashSet::new() })
    }

    /// A puzzle that differs from all earlier ones.
    ///
    /// `None` at first proves that the board has no solution. Later it means that a hundred tries
    /// for each earlier puzzle gave nothing new, as happens on the smallest boards.
    pub fn next_puzzle(&mut self, control: &Control) -> Result<Option<Made>> {
        for _ in 0..=REPEATS_PER_PUZZLE * self.made.len() {
            let seed = self.random.below(u32::MAX as usize) as u64;
            let Some(solution) = find(&self.base, Some(seed), control)? else { break };
            let puzzle = self.pin_down(&solution, control)?;
            if self.made.insert(puzzle.clone()) {
                return Ok(Some(Made { puzzle, solution }));
            }
        }
        Ok(None)
    }

    /// The base, with just enough clues to leave only `solution`.
    fn pin_down(&mut self, solution: &Board, control: &Control) -> Result<Puzzle> {
        let is_clue = |square: &Square| {
            let has_queen = solution.columns()[square.row as usize] == square.col;
            has_queen == (self.clues == Clues::Queens) && !self.base.placed().contains(square)
        };
        let mut clues: Vec<Square> = OpenSquares::new(&self.base).iter().filter(is_clue).collect();
        self.random.shuffle(&mut clues);
        let mut puzzle = self.base.clone();
        for &clue in &clues {
            self.clues.add_to(&mut puzzle, clue)?;
        }
        for &clue in &clues {
            let broken = self.clues.opposite().add_to(puzzle.clear(clue), clue)?;
            let is_needed = find(broken, None, control)?.is_some();
            puzzle.clear(clue);
            if is_needed {
                self.clues.add_to(&mut puzzle, clue)?;
            }
        }
        Ok(puzzle)
    }
}
