//! What to draw on the large board. `web/board.js` has a shape for each style.

use queens::explain::State;
use queens::{Line, Puzzle, Square};
use serde::Serialize;

#[derive(Serialize)]
pub struct Picture {
    n: usize,
    marks: Vec<(&'static str, Square)>,
    numbers: Vec<(u32, Square)>,
    attacks: Vec<[Square; 2]>,
    /// A row to outline.
    pub row: Option<u32>,
}

impl Picture {
    /// The queens and the blocked squares.
    pub fn new(puzzle: &Puzzle, state: &State) -> Picture {
        let style = |queen| if puzzle.placed().contains(&queen) { "given" } else { "queen" };
        let blocked = puzzle.blocked().iter().map(|&square| ("blocked", square));
        let marks = blocked.chain(state.queens().map(|queen| (style(queen), queen))).collect();
        Picture { n: state.n(), marks, numbers: Vec::new(), attacks: Vec::new(), row: None }
    }

    pub fn mark(&mut self, style: &'static str, squares: impl IntoIterator<Item = Square>) {
        self.marks.extend(squares.into_iter().map(|square| (style, square)));
    }

    pub fn attack(&mut self, attacker: Square, target: Square) {
        self.attacks.push([attacker, target]);
        self.mark("attacker", [attacker]);
    }

    /// Shades the attacked squares, and hatches those in the rows still to fill.
    pub fn shade(&mut self, state: &State) {
        for square in empty_squares(state) {
            if !state.free_rows().any(|row| row == square.row) {
                self.mark("passed", [square]);
            } else if state.clashes(square) > 0 {
                self.mark("attacked", [square]);
            }
        }
    }

    /// Hatches every square where no further queen may stand.
    pub fn cover(&mut self, state: &State) {
        let open: Vec<_> = open_squares(state).collect();
        self.mark("attacked", empty_squares(state).filter(|square| !open.contains(square)));
    }

    /// Writes on each empty square how many queens attack it.
    pub fn count_clashes(&mut self, state: &State) {
        self.numbers.extend(empty_squares(state).map(|square| (state.clashes(square), square)));
    }

    /// Draws a line between each two queens that attack each other.
    pub fn join_clashes(&mut self, state: &State) {
        for [first, second] in clashes(state) {
            self.attack(first, second);
            self.mark("attacker", [second]);
        }
    }
}

/// Each two queens on one line.
pub fn clashes(state: &State) -> Vec<[Square; 2]> {
    let mut pairs = Vec::new();
    for first in state.queens() {
        let attacked = |&other: &Square| first < other && Line::between(first, other).is_some();
        pairs.extend(state.queens().filter(attacked).map(|second| [first, second]));
    }
    pairs
}

/// The squares where a queen might still stand.
pub fn open_squares(state: &State) -> impl Iterator<Item = Square> + '_ {
    state.free_rows().flat_map(|row| state.remaining(row).map(move |col| Square::new(row, col)))
}

fn empty_squares(state: &State) -> impl Iterator<Item = Square> + '_ {
    let n = state.n() as u32;
    let all = (0..n * n).map(move |index| Square::new(index / n, index % n));
    all.filter(|&square| !state.has_queen(square) && !state.is_blocked(square))
}
