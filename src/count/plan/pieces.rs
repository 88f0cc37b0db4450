//! Cuts a long plain search into smaller puzzles, so that it can be saved and shared like the joins.
//!
//! A *piece* puts a queen on one open square of each of a few rows.

use super::MAX_N;
use super::lines::Lines;
use super::open::Open;
use crate::{Puzzle, Result, Square};

/// A piece has at least about this many solutions, which take far longer than setting up its search.
const SOLUTIONS_PER_PIECE: f64 = 1e5;
const MOST_PIECES: usize = 1 << 20;

#[derive(Debug, Default)]
pub struct Pieces {
    /// The rows that are cut, each with its open squares. The number of a piece has a digit for each.
    rows: Vec<(usize, Lines)>,
}

impl Pieces {
    /// A short search, and any on a board that the joins cannot take, stays in one piece.
    pub fn of(puzzle: &Puzzle) -> Pieces {
        if puzzle.n() > MAX_N {
            return Pieces::default();
        }
        let open = Open::of(puzzle);
        let worthwhile = (open.likely_solutions() / SOLUTIONS_PER_PIECE) as usize;
        Pieces::at_most(&open, worthwhile.min(MOST_PIECES))
    }

    /// Cuts the rows with the fewest choices first, as the search itself would.
    fn at_most(open: &Open, most: usize) -> Pieces {
        let mut rows: Vec<_> = open.by_row.iter().copied().enumerate().collect();
        rows.retain(|(_, open)| open.len() > 1);
        rows.sort_by_key(|(_, open)| open.len());
        let mut pieces = 1;
        let fits = |(_, open): &(usize, Lines)| {
            pieces *= open.len();
            pieces <= most
        };
        Pieces { rows: rows.into_iter().take_while(fits).collect() }
    }

    pub fn count(&self) -> usize {
        self.rows.iter().map(|(_, open)| open.len()).product()
    }

    /// The piece of `puzzle` with this number. Its queens may attack each other.
    pub fn piece(&self, puzzle: &Puzzle, mut number: usize) -> Result<Puzzle> {
        let mut piece = puzzle.clone();
        for &(row, open) in &self.rows {
            let cols: Vec<_> = open.iter().collect();
            piece.place(Square::new(row as u32, cols[number % cols.len()] as u32))?;
            number /= cols.len();
        }
        Ok(piece)
    }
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
            let pieces = Pieces::at_most(&Open::of(&puzzle), most);
            assert_eq!(pieces.count(), expected);
            let parts = (0..expected).map(|number| count(&pieces.piece(&puzzle, number).unwrap()));
            assert_eq!(parts.sum::<u128>(), count(&puzzle));
        }
    }
}
