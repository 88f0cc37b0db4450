//! Chooses among the methods, the cheapest first, and keeps them from repeating a board.

use std::collections::HashSet;
use std::sync::Arc;

use super::{FirstStage, Graph, Halt, Random, Solver};
use super::{closed_form, exact, first_stage, greedy};
use super::{local::LocalSearch, partial::Partial, remainder::Remainder};
use crate::{Board, Control, Puzzle, Square};

const LARGE_GAP: usize = 24;
/// So many queens do not agree with the closed form by chance, so seeds keep their variety.
const TELLING_QUEENS: usize = 8;
/// The squares that local search looks at for each turn of the exact search, on a huge board.
const HUGE_TURN: u64 = 1 << 18;

/// Gives different solutions of a puzzle.
pub struct Strategy<'a> {
    puzzle: &'a Puzzle,
    control: &'a Control,
    random: Random,
    method: Method,
    seen: Seen,
}

enum Method {
    NotBegun,
    /// It goes on for as long as it gives new boards.
    Greedy,
    /// Greedy filling has ended with this attempt, and the open squares are not yet listed.
    Unlisted(Partial, Arc<Remainder>),
    Whole(Box<Solver>, Arc<Remainder>),
    /// There are too many open squares to list. Local search runs, and the exact search tries to
    /// prove that the short lines which it has met cannot all be filled.
    Huge {
        local: Box<LocalSearch>,
        remainder: Arc<Remainder>,
        turns: u64,
    },
}

impl<'a> Strategy<'a> {
    pub fn new(puzzle: &'a Puzzle, seed: u64, control: &'a Control) -> Strategy<'a> {
        let (random, seen) = (Random::new(seed), Seen::default());
        Strategy { puzzle, control, random, method: Method::NotBegun, seen }
    }

    /// Keeps `board`, which the caller has from elsewhere or from here, out of later answers.
    pub fn exclude(&mut self, board: &Board) {
        let is_free = |queen: &Square| !self.puzzle.placed().contains(queen);
        self.seen.0.insert(fingerprint(board.queens().filter(is_free)));
    }

    /// A solution that has not been excluded.
    pub fn next(&mut self) -> Result<Board, Halt> {
        loop {
            self.control.check()?;
            if let Some(board) = self.attempt()? {
                debug_assert!(self.puzzle.is_solved_by(&board));
                return Ok(board);
            }
        }
    }

    /// The first stage, if the search has got as far as to begin it.
    pub fn into_first_stage(self) -> Option<FirstStage> {
        let Method::Whole(solver, _) = self.method else { return None };
        Some(solver.into_first_stage())
    }

    fn attempt(&mut self) -> Result<Option<Board>, Halt> {
        let (puzzle, control) = (self.puzzle, self.control);
        match &mut self.method {
            Method::NotBegun if puzzle.contradiction().is_some() => Err(Halt::Exhausted(None)),
            Method::NotBegun => {
                self.method = Method::Greedy;
                Ok(None)
            }
            Method::Greedy => {
                let mut attempt = Partial::new(puzzle);
                if greedy::fill(&mut attempt, puzzle, &mut self.random, control)?
                    && !self.seen.has_board(attempt.queens(), puzzle)
                {
                    return Ok(Some(attempt.into_board()));
                }
                let remainder = Arc::new(Remainder::new(puzzle, &mut self.random));
                // The closed form packs its diagonals so tightly that no search can refill a large
                // gap in it.
                let may_fit =
                    remainder.rows().len() >= LARGE_GAP && puzzle.placed().len() >= TELLING_QUEENS;
                self.method = Method::Unlisted(attempt, remainder);
                let board = may_fit.then(|| closed_form::fitting(puzzle)).flatten();
                Ok(board.filter(|board| !self.seen.has_board(board.queens(), puzzle)))
            }
            Method::Unlisted(attempt, remainder) => {
                let (remainder, random) = (Arc::clone(remainder), Random::new(self.random.next()));
                self.method = match Graph::whole(&remainder, &mut self.random, control)? {
                    Some(graph) => {
                        Method::Whole(Box::new(Solver::new(graph, random, control)?), remainder)
                    }
                    None => {
                        let local = LocalSearch::resume(Arc::clone(&remainder), attempt, random);
                        Method::Huge { local: Box::new(local), remainder, turns: 1 }
                    }
                };
                Ok(None)
            }
            Method::Whole(solver, remainder) => {
                Ok(self.seen.new_board(solver.turn(control)?, remainder))
            }
            Method::Huge { local, remainder, turns } => {
                let queens = local.run(*turns * HUGE_TURN, control)?;
                if queens.is_none() {
                    refute(&Graph::part(puzzle.n(), local.short_lines()), *turns, control)?;
                    *turns *= 2;
                }
                Ok(self.seen.new_board(queens, remainder))
            }
        }
    }
}

/// Fails if the exact search proves within `turns` that `part` has no solution.
fn refute(part: &Graph, turns: u64, control: &Control) -> Result<(), Halt> {
    first_stage::expect_enough_lines(part, control)?;
    let mut search = exact::start(part, control.instruction_set())?;
    for _ in 0..turns {
        control.check()?;
        if search.turn(part)?.is_some() {
            break;
        }
    }
    Ok(())
}

/// The fingerprints of the excluded boards.
#[derive(Default)]
struct Seen(HashSet<u128>);

impl Seen {
    fn has(&self, free_queens: impl Iterator<Item = Square>) -> bool {
        !self.0.is_empty() && self.0.contains(&fingerprint(free_queens))
    }

    fn has_board(&self, queens: impl Iterator<Item = Square>, puzzle: &Puzzle) -> bool {
        self.has(queens.filter(|queen| !puzzle.placed().contains(queen)))
    }

    fn new_board(&self, queens: Option<Vec<Square>>, remainder: &Remainder) -> Option<Board> {
        let queens = queens.filter(|queens| !self.has(queens.iter().copied()))?;
        Some(remainder.board_with(queens))
    }
}

/// A sum of 128 random bits for each queen that the puzzle does not place, so order plays no part.
fn fingerprint(free_queens: impl Iterator<Item = Square>) -> u128 {
    let mut sum = 0u128;
    for queen in free_queens {
        let mut random = Random::new(u64::from(queen.row) << 32 | u64::from(queen.col));
        sum = sum.wrapping_add(u128::from(random.next()) << 64 | u128::from(random.next()));
    }
    sum
}
