//! Cuts a long plain search into smaller puzzles, so that it can be saved and shared like the joins.
//!
//! A *piece* puts a queen on one open square of each of a few rows.

use std::collections::BTreeSet;

use super::MAX_N;
use super::open::Open;
use crate::{Line, Puzzle, Result, Square};

/// In plan 1, a piece has at least about this many solutions.
const SOLUTIONS_PER_PIECE: f64 = 1e5;
const MOST_PIECES: usize = 1 << 20;
/// Plan 2 cuts rows until there are this many pieces,
const ENOUGH_PIECES: usize = 2048;
/// or until the other rows leave only this many choices, which take about a millisecond to search.
const FEW_CHOICES: u128 = 10_000_000_000_000;

/// The open squares of one row.
type Row = Vec<Square>;

#[derive(Debug)]
pub struct Pieces {
    /// The rows that are cut. The number of a piece has a digit for each.
    rows: Vec<Row>,
    /// The blocked squares that matter. A large puzzle can have a million others.
    blocked: Vec<Square>,
}

impl Pieces {
    /// The pieces of plan 1. A search with few solutions stays in one.
    pub fn by_solutions(puzzle: &Puzzle, open: &Open) -> Pieces {
        let worthwhile = (open.likely_solutions() / SOLUTIONS_PER_PIECE) as usize;
        Pieces::at_most(puzzle, worthwhile.min(MOST_PIECES))
    }

    fn at_most(puzzle: &Puzzle, most: usize) -> Pieces {
        let (mut rows, mut pieces) = (Vec::new(), 1);
        for row in rows_with_choices(puzzle) {
            pieces *= row.len();
            if pieces > most {
                break;
            }
            rows.push(row);
        }
        Pieces::new(puzzle, rows)
    }

    /// The pieces of plan 2. They rest on no guess, so any long search has many.
    pub fn by_choices(puzzle: &Puzzle) -> Pieces {
        let choices = |rows: &[Row]| {
            rows.iter().fold(1u128, |product, row| product.saturating_mul(row.len() as u128))
        };
        let (mut rows, mut cut) = (rows_with_choices(puzzle), 0);
        while choices(&rows[..cut]) < ENOUGH_PIECES as u128 && choices(&rows[cut..]) > FEW_CHOICES {
            cut += 1;
        }
        rows.truncate(cut);
        Pieces::new(puzzle, rows)
    }

    fn new(puzzle: &Puzzle, rows: Vec<Row>) -> Pieces {
        let taken = Taken::by(puzzle);
        let matters = |square: &Square| taken.spares(*square) || puzzle.placed().contains(square);
        Pieces { rows, blocked: puzzle.blocked().iter().copied().filter(matters).collect() }
    }

    pub fn count(&self) -> usize {
        self.rows.iter().map(Row::len).product()
    }

    /// The piece of `puzzle` with this number. Its queens may attack each other.
    pub fn piece(&self, puzzle: &Puzzle, mut number: usize) -> Result<Puzzle> {
        let mut piece = Puzzle::new(puzzle.n());
        for &queen in puzzle.placed() {
            piece.place(queen)?;
        }
        for &square in &self.blocked {
            piece.block(square)?;
        }
        for row in &self.rows {
            piece.place(row[number % row.len()])?;
            number /= row.len();
        }
        Ok(piece)
    }
}

/// The rows and columns of a puzzle's placed queens.
struct Taken {
    rows: BTreeSet<u32>,
    cols: BTreeSet<u32>,
}

impl Taken {
    fn by(puzzle: &Puzzle) -> Taken {
        let (rows, cols) = puzzle.placed().iter().map(|queen| (queen.row, queen.col)).unzip();
        Taken { rows, cols }
    }

    fn spares(&self, square: Square) -> bool {
        !self.rows.contains(&square.row) && !self.cols.contains(&square.col)
    }
}

/// The rows with over one open square, those with the fewest first, as the search itself takes them.
fn rows_with_choices(puzzle: &Puzzle) -> Vec<Row> {
    let (n, taken) = (puzzle.n(), Taken::by(puzzle));
    // The search refuses such a puzzle, or sees at once that it contradicts itself.
    if n - taken.rows.len().min(taken.cols.len()) > MAX_N {
        return Vec::new();
    }
    let free =
        |taken: &BTreeSet<u32>| Vec::from_iter((0..n as u32).filter(|at| !taken.contains(at)));
    let is_open = |square: &Square| {
        let attacks = |&queen: &Square| Line::between(queen, *square).is_some();
        !puzzle.blocked().contains(square) && !puzzle.placed().iter().any(attacks)
    };
    let (mut rows, cols) = (Vec::<Row>::new(), free(&taken.cols));
    for row in free(&taken.rows) {
        rows.push(cols.iter().map(|&col| Square::new(row, col)).filter(is_open).collect());
    }
    rows.retain(|row| row.len() > 1);
    rows.sort_by_key(Row::len);
    rows
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Control, search};

    #[test]
    fn each_solution_is_in_one_piece() {
        let count = |puzzle: &Puzzle| search::count(puzzle, &Control::new()).unwrap();
        let mut puzzle = Puzzle::new(11);
        puzzle.place(Square::new(4, 2)).unwrap().block(Square::new(7, 7)).unwrap();
        for (most, expected) in [(7, 1), (8, 8), (600, 512)] {
            let pieces = Pieces::at_most(&puzzle, most);
            assert_eq!(pieces.count(), expected);
            let parts = (0..expected).map(|number| count(&pieces.piece(&puzzle, number).unwrap()));
            assert_eq!(parts.sum::<u128>(), count(&puzzle));
        }
    }
}
