//! The board in the course of a search.

use super::Step;
use crate::find::ones;
use crate::{Conflict, Error, Line, Puzzle, Result, Square};

/// The largest board that the methods take.
pub const MAX_N: usize = 32;

/// The queens and the blocked squares at one moment. It follows a search through
/// [`apply`](State::apply), and tells what `forward` and `repair` look at.
///
/// ```
/// use queens::{Square, explain::State};
///
/// let state = State::new(&4.into())?.with(Square::new(0, 0));
/// assert!(state.remaining(2).eq([1, 3]));
/// assert_eq!(state.clashes(Square::new(2, 2)), 1);
/// # Ok::<(), queens::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct State {
    n: usize,
    /// In these two, bit c of a row stands for column c.
    queens: [u32; MAX_N],
    blocked: [u32; MAX_N],
    /// The rows of the puzzle's own queens.
    given_rows: u32,
    free_rows: u32,
    /// The taken lines, by col, by col − row + 31 and by row + col.
    cols: u32,
    diagonals: u64,
    antidiagonals: u64,
}

impl State {
    /// The start of a search. A board past [`MAX_N`] is refused.
    pub fn new(puzzle: &Puzzle) -> Result<State> {
        let n = puzzle.n();
        if n > MAX_N {
            return Err(Error::TooLarge(format!(
                "explain stops at n = {MAX_N}: `queens find` gives a solution on a larger board"
            )));
        }
        let (mut blocked, mut given_rows) = ([0; MAX_N], 0);
        for square in puzzle.blocked() {
            blocked[square.row as usize] |= 1 << square.col;
        }
        for queen in puzzle.placed() {
            given_rows |= 1 << queen.row;
        }
        Ok(State::of(n, blocked, given_rows, puzzle.placed().iter().copied()))
    }

    fn of(
        n: usize,
        blocked: [u32; MAX_N],
        given_rows: u32,
        queens: impl Iterator<Item = Square>,
    ) -> State {
        let (cols, diagonals, antidiagonals) = (0, 0, 0);
        let (none, free_rows) = ([0; MAX_N], first_bits(n));
        let empty = State {
            n,
            queens: none,
            blocked,
            given_rows,
            free_rows,
            cols,
            diagonals,
            antidiagonals,
        };
        queens.fold(empty, State::with)
    }

    /// The number of rows and columns.
    pub fn n(&self) -> usize {
        self.n
    }

    /// The queens, in reading order.
    pub fn queens(&self) -> impl Iterator<Item = Square> + Clone + '_ {
        let in_row = |row| ones(self.queens[row as usize]).map(move |col| Square::new(row, col));
        (0..self.n as u32).flat_map(in_row)
    }

    /// Whether a queen stands on `square`.
    pub fn has_queen(&self, square: Square) -> bool {
        self.queens[square.row as usize] >> square.col & 1 == 1
    }

    /// Whether the puzzle keeps queens off `square`.
    pub fn is_blocked(&self, square: Square) -> bool {
        self.blocked[square.row as usize] >> square.col & 1 == 1
    }

    /// Whether the puzzle itself has a queen in `row`.
    pub fn is_given(&self, row: u32) -> bool {
        self.given_rows >> row & 1 == 1
    }

    /// The rows without a queen, from the top.
    pub fn free_rows(&self) -> impl Iterator<Item = u32> + use<> {
        ones(self.free_rows)
    }

    /// The columns of `row` that are neither blocked nor attacked from another row.
    pub fn remaining(&self, row: u32) -> impl Iterator<Item = u32> + use<> {
        ones(self.open(row))
    }

    /// The queens of other rows that attack `square`.
    pub fn attackers(&self, square: Square) -> impl Iterator<Item = (Square, Line)> + '_ {
        let others = self.queens().filter(move |queen| queen.row != square.row);
        others.filter_map(move |queen| Some((queen, Line::between(queen, square)?)))
    }

    /// How many queens of other rows attack `square`.
    pub fn clashes(&self, square: Square) -> u32 {
        self.attackers(square).count() as u32
    }

    /// The squares of `row` on a taken column, diagonal and antidiagonal. Bit c is column c.
    pub fn masks(&self, row: u32) -> [u32; 3] {
        let masks =
            [self.cols, (self.diagonals >> (31 - row)) as u32, (self.antidiagonals >> row) as u32];
        masks.map(|mask| mask & first_bits(self.n))
    }

    /// This board with one more queen, whose square must be on it.
    #[inline]
    pub fn with(mut self, Square { row, col }: Square) -> State {
        self.queens[row as usize] |= 1 << col;
        self.free_rows &= !(1 << row);
        self.cols |= 1 << col;
        self.diagonals |= 1 << (col + 31 - row);
        self.antidiagonals |= 1 << (row + col);
        self
    }

    /// This board without the queen on `square`.
    pub fn without(self, square: Square) -> State {
        self.keeping(|&queen| queen != square)
    }

    /// Does what a step does to the board.
    pub fn apply(&mut self, step: &Step) {
        *self = match *step {
            Step::Place(square) | Step::Move { square, .. } => self.with(square),
            Step::Backtrack(square) | Step::Lift { square, .. } => self.without(square),
            Step::Restart => self.keeping(|queen| self.is_given(queen.row)),
            _ => return,
        };
    }

    fn keeping(&self, keep: impl FnMut(&Square) -> bool) -> State {
        State::of(self.n, self.blocked, self.given_rows, self.queens().filter(keep))
    }

    pub(super) fn is_full(&self) -> bool {
        self.free_rows == 0
    }

    pub(super) fn unblocked(&self, row: u32) -> u32 {
        first_bits(self.n) & !self.blocked[row as usize]
    }

    #[inline]
    pub(super) fn open(&self, row: u32) -> u32 {
        let [cols, diagonals, antidiagonals] = self.masks(row);
        self.unblocked(row) & !(cols | diagonals | antidiagonals)
    }

    pub(super) fn conflict(&self) -> Option<Conflict> {
        Conflict::among(self.n, self.queens())
    }

    /// The step that reports this board as solved.
    pub(super) fn solution(&self) -> Step {
        Step::Solution { columns: self.queens().map(|queen| queen.col).collect() }
    }
}

fn first_bits(count: usize) -> u32 {
    ((1u64 << count) - 1) as u32
}
