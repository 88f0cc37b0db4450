//! Boards that anyone might draw.

use queens::{Puzzle, Square};

/// A square, with its distances from the middle row and the middle column in half squares.
#[derive(Clone, Copy)]
pub struct At {
    n: u32,
    row: u32,
    col: u32,
    down: u32,
    across: u32,
}

impl At {
    /// The square of the distance from the centre, as a share of that of the edges.
    fn radius(self) -> f64 {
        f64::from(self.down.pow(2) + self.across.pow(2)) / f64::from(self.n.pow(2))
    }

    /// Whether it is dark on a chessboard whose squares have this size.
    fn is_dark(self, size: u32) -> bool {
        (self.row / size + self.col / size) % 2 == 1
    }
}

/// Tells which squares are blocked.
pub type Shape = fn(At) -> bool;

pub const SHAPES: [(&str, Shape); 25] = [
    ("one colour", |at| at.is_dark(1)),
    ("the other colour", |at| !at.is_dark(1)),
    ("a chessboard of 2×2 blocks", |at| at.is_dark(2)),
    ("a chessboard of 3×3 blocks", |at| at.is_dark(3)),
    ("a chessboard of nine blocks", |at| at.is_dark(at.n.div_ceil(3))),
    ("odd rows × odd columns", |at| at.row % 2 == 1 && at.col % 2 == 1),
    ("every third row × every third column", |at| at.row % 3 == 0 && at.col % 3 == 0),
    ("every third diagonal", |at| (at.row + at.col) % 3 == 0),
    ("all but every fifth column, shifted by two a row", |at| (at.col + 3 * at.row) % 5 != 0),
    ("a quadrant", |at| at.row < at.n / 2 && at.col < at.n / 2),
    ("a corner, a third wide", |at| at.row < at.n / 3 && at.col < at.n / 3),
    ("four corners, a quarter wide", |at| 2 * at.down.min(at.across) > at.n),
    ("the centre, half as wide", |at| 2 * at.down.max(at.across) < at.n),
    ("the centre, a third as wide", |at| 3 * at.down.max(at.across) < at.n),
    ("a plus sign", |at| {
        4 * at.down.min(at.across) < at.n && 4 * at.down.max(at.across) < 3 * at.n
    }),
    ("a disc", |at| at.radius() < 0.3),
    ("all but a disc", |at| at.radius() > 1.0),
    ("a ring", |at| (0.25..0.55).contains(&at.radius())),
    ("a diamond", |at| 3 * (at.down + at.across) < 2 * at.n),
    ("all but a diamond", |at| at.down + at.across > at.n),
    ("a broad X", |at| 4 * at.down.abs_diff(at.across) < at.n),
    ("the lower triangle", |at| at.row > at.col),
    ("a band along the diagonal", |at| 5 * at.row.abs_diff(at.col) < at.n),
    ("all but a band along the diagonal", |at| 2 * at.row.abs_diff(at.col) > at.n),
    ("the last two rows, but for two columns", |at| at.row + 2 >= at.n && at.col >= 2),
];

/// The board of size `n` with the squares of `shape` blocked.
pub fn draw(n: u32, shape: impl Fn(At) -> bool) -> Puzzle {
    let mut puzzle = Puzzle::new(n as usize);
    let from_middle = |line: u32| (2 * line + 1).abs_diff(n);
    for (row, col) in (0..n * n).map(|index| (index / n, index % n)) {
        if shape(At { n, row, col, down: from_middle(row), across: from_middle(col) }) {
            puzzle.block(Square::new(row, col)).unwrap();
        }
    }
    puzzle
}
