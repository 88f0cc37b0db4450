//! Random puzzles.

use std::collections::HashSet;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::path::PathBuf;

use queens::{Puzzle, Square};

/// Draws that may fail in a row before a placement counts as stuck and starts again.
const PATIENCE: usize = 100_000;

/// The row, column and two diagonals of `square`, each with its direction.
pub fn lines_through(square: Square) -> [(usize, u32); 4] {
    let Square { row, col } = square;
    [(0, row), (1, col), (2, row + col), (3, row.wrapping_sub(col))]
}

/// Queens put down one by one, each on a random square that none attacks.
pub fn scattered(n: u32, placed: usize, seed: u64) -> Puzzle {
    let mut squares = (0u64..).map(|draw| {
        let bits = BuildHasherDefault::<DefaultHasher>::default().hash_one((seed, draw));
        Square::new(bits as u32 % n, (bits >> 32) as u32 % n)
    });
    let (mut puzzle, mut taken) = (Puzzle::new(n as usize), HashSet::new());
    while puzzle.placed().len() < placed {
        let is_safe = |&square: &Square| !lines_through(square).iter().any(|l| taken.contains(l));
        if let Some(queen) = squares.by_ref().take(PATIENCE).find(is_safe) {
            taken.extend(lines_through(queen));
            puzzle.place(queen).unwrap();
        } else {
            (puzzle, taken) = (Puzzle::new(n as usize), HashSet::new());
        }
    }
    puzzle
}

/// Writes the placed queens of `puzzle` as a CSPLib file.
pub fn save(puzzle: &Puzzle, path: PathBuf) -> PathBuf {
    let queens: Vec<_> = puzzle.placed().iter().map(|queen| [queen.row, queen.col]).collect();
    std::fs::write(&path, format!("letting n = {}\nletting init = {queens:?}\n", puzzle.n()))
        .unwrap();
    path
}
