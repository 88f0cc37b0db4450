//! Play: how the user's queens stand, and what to do next.

use queens::explain::State;
use queens::make::{Clues, Maker};
use queens::{Board, Control, Puzzle, Result, Square};
use serde::Serialize;

use crate::picture::{Picture, clashes, open_squares};
use crate::setup::{Pair, Setup};
use crate::words::Words;

pub struct Game {
    puzzle: Puzzle,
    /// The user's own, in the order in which they went down.
    queens: Vec<Square>,
    state: State,
}

#[derive(Serialize)]
pub struct Status {
    board: Picture,
    words: Words,
    /// The colour of the words, by the kind of step that has it.
    kind: &'static str,
    queens: usize,
    solutions: usize,
}

#[derive(Serialize)]
pub struct Hint {
    /// The square to click.
    square: Option<Square>,
    words: Words,
}

/// A puzzle with one solution, if the size has any.
pub fn make(n: usize, blocks: bool, seed: u64) -> Result<Option<Setup>> {
    let mut maker = Maker::new(n, if blocks { Clues::Blocks } else { Clues::Queens }, seed)?;
    Ok(maker.next_puzzle(&Control::new())?.map(|made| Setup::of(&made.puzzle)))
}

impl Game {
    pub fn new(setup: &Setup, queens: &[Pair]) -> Result<Game> {
        let queens: Vec<_> = queens.iter().map(|&[row, col]| Square::new(row, col)).collect();
        let puzzle = setup.puzzle()?;
        let state = State::new(&with_queens(&puzzle, &queens)?)?;
        Ok(Game { puzzle, queens, state })
    }

    fn solutions(&self, queens: &[Square]) -> Result<Vec<Board>> {
        queens::solutions(with_queens(&self.puzzle, queens)?)?.collect()
    }

    pub fn status(&self) -> Result<Status> {
        let Game { puzzle, state, .. } = self;
        let mut board = Picture::new(puzzle, state);
        board.cover(state);
        board.join_clashes(state);
        let (queens, solutions) = (state.queens().count(), self.solutions(&self.queens)?.len());
        let (kind, words) = if let Some([first, second]) = clashes(state).first() {
            let words = Words::new("play.clash").with("first", first.to_string());
            ("reject", words.with("second", second.to_string()))
        } else if solutions == 0 {
            let is_own_fault = !self.queens.is_empty();
            ("backtrack", Words::new(if is_own_fault { "play.stuck" } else { "gallery.none" }))
        } else if queens == state.n() {
            board.mark("solved", state.queens());
            ("solution", Words::new("play.solved"))
        } else if self.queens.is_empty() {
            ("try", Words::new("play.start"))
        } else {
            ("try", Words::new("play.safe"))
        };
        Ok(Status { board, words, kind, queens, solutions })
    }

    pub fn hint(&self) -> Result<Hint> {
        let solutions = self.solutions(&self.queens)?;
        let (square, words) = match solutions.is_empty() {
            true => self.queen_to_take_off()?,
            false => self.queen_to_add(&solutions),
        };
        let name = square.map(|square| square.to_string());
        Ok(Hint { square, words: words.with("square", name) })
    }

    /// The latest queen that is in the way.
    fn queen_to_take_off(&self) -> Result<(Option<Square>, Words)> {
        if self.solutions(&[])?.is_empty() {
            return Ok((None, Words::new("gallery.none")));
        }
        let pairs = clashes(&self.state);
        for &queen in self.queens.iter().rev() {
            let pair = pairs.iter().find(|pair| pair.contains(&queen));
            if let Some(other) = pair.into_iter().flatten().find(|&&other| other != queen) {
                return Ok((
                    Some(queen),
                    Words::new("hint.clash").with("other", other.to_string()),
                ));
            }
        }
        for &queen in self.queens.iter().rev() {
            let others: Vec<_> = self.queens.iter().copied().filter(|&q| q != queen).collect();
            let count = self.solutions(&others)?.len();
            if count > 0 {
                return Ok((Some(queen), Words::new("hint.remove").with("count", count)));
            }
        }
        Ok((self.queens.last().copied(), Words::new("hint.undo")))
    }

    /// The queen with the simplest reason.
    fn queen_to_add(&self, solutions: &[Board]) -> (Option<Square>, Words) {
        let state = &self.state;
        let Some(row) = state.free_rows().min_by_key(|&row| state.remaining(row).count()) else {
            return (None, Words::new("play.solved"));
        };
        let safe: Vec<_> = state.remaining(row).map(|col| Square::new(row, col)).collect();
        if let [only] = safe[..] {
            return (Some(only), Words::new("hint.row").with("row", row));
        }
        let in_column = |col| open_squares(state).filter(|square| square.col == col).count();
        if let Some(only) = open_squares(state).find(|square| in_column(square.col) == 1) {
            return (Some(only), Words::new("hint.column").with("col", only.col));
        }

        let kept = |square: Square| {
            solutions.iter().filter(|board| board.columns()[row as usize] == square.col).count()
        };
        let best = *safe.iter().max_by_key(|&&square| kept(square)).expect("a solution uses one");
        let starves_a_row = |square| {
            let next = state.with(square);
            next.free_rows().any(|row| next.remaining(row).next().is_none())
        };
        let key = if kept(best) < solutions.len() {
            "hint.most"
        } else if safe.iter().all(|&square| square == best || starves_a_row(square)) {
            "hint.ahead"
        } else {
            "hint.only"
        };
        let words = Words::new(key).with("row", row).with("safe", safe.len());
        (Some(best), words.with("count", kept(best)).with("all", solutions.len()))
    }
}

fn with_queens(puzzle: &Puzzle, queens: &[Square]) -> Result<Puzzle> {
    let mut puzzle = puzzle.clone();
    for &queen in queens {
        puzzle.place(queen)?;
    }
    Ok(puzzle)
}
