//! Lists every solution, in order.

use crate::search::{self, Node, Order, Problem, Walk};
use crate::{Board, Control, Error, Puzzle, Result, Square, Symmetry};

/// LeetCode 51's answer.
pub fn solve_n_queens(n: usize) -> Result<Vec<Vec<String>>> {
    solutions(n)?.map(|board| Ok(board?.rows())).collect()
}

/// The solutions of a puzzle or of an empty board, lazily and in order.
pub fn solutions(puzzle: impl Into<Puzzle>) -> Result<Solutions> {
    Ok(Listing::new(&puzzle.into(), &Options::default(), &Control::new())?.into_iter())
}

/// Which solutions to list.
#[derive(Clone, Copy, Debug, Default)]
pub struct Options {
    /// Keep only the first board of each class under rotation and reflection.
    pub unique: bool,
    /// Stop after this many boards.
    pub limit: Option<u64>,
}

/// A list of solutions, not yet searched for.
pub struct Listing(Solutions);

impl Listing {
    /// Refuses what is past the limits.
    pub fn new(puzzle: &Puzzle, options: &Options, control: &Control) -> Result<Listing> {
        if options.unique && !puzzle.is_empty() {
            return Err(Error::Invalid("--unique needs an empty board".into()));
        }
        let problem = Problem::new(puzzle, "solve")?;
        let walk = Walk::new(Node::root(&problem), Order::Ascending);
        Ok(Listing(Solutions { problem, walk, options: *options, control: control.clone() }))
    }

    /// Every board's columns in one buffer, n to a board.
    pub fn into_columns(self) -> Result<Columns> {
        let mut all = Columns { boards: 0, columns: Vec::new() };
        for board in self {
            all.boards += 1;
            all.columns.extend(board?.columns().iter().map(|&col| col as u16));
        }
        Ok(all)
    }
}

/// Many boards in one buffer.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Columns {
    /// The number of boards.
    pub boards: usize,
    /// The column of each row's queen, board after board.
    pub columns: Vec<u16>,
}

impl IntoIterator for Listing {
    type Item = Result<Board>;
    type IntoIter = Solutions;

    fn into_iter(self) -> Solutions {
        self.0
    }
}

/// A lazy iterator over solutions. An error means that its [`Control`] stopped it.
pub struct Solutions {
    problem: Problem,
    walk: Walk,
    options: Options,
    control: Control,
}

impl Iterator for Solutions {
    type Item = Result<Board>;

    fn next(&mut self) -> Option<Result<Board>> {
        while self.options.limit != Some(0) {
            let board = match search::next_board(&self.problem, &mut self.walk, &self.control) {
                Ok(columns) => Board::from_search(columns?),
                Err(error) => {
                    self.options.limit = Some(0);
                    return Some(Err(error));
                }
            };
            let is_no_earlier = |symmetry: Symmetry| {
                let mut image: Vec<Square> =
                    board.queens().map(|queen| symmetry.apply(queen, board.n())).collect();
                image.sort();
                board.queens().le(image)
            };
            if !self.options.unique || Symmetry::all().all(is_no_earlier) {
                self.options.limit = self.options.limit.map(|limit| limit - 1);
                return Some(Ok(board));
            }
        }
        None
    }
}
