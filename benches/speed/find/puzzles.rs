//! Random puzzles.

use std::collections::HashSet;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::path::PathBuf;

use queens::{Puzzle, Square};

/// The row, column and two diagonals of `square`, each with its direction.
pub fn lines_through(square: Square) -> [(usize, u32); 4] {
    let Square { row, col } = square;
    [(0, row), (1, col), (2, row + col), (3, row.wrapping_sub(col))]
}

/// Queens put down one by one, each on a random square that none attacks.
pub fn scattered(n: u32, placed: usize, seed: u64) -> Puzzle {
    let mut draws = 0u64;
    let mut below = |bound: usize| {
        draws += 1;
        BuildHasherDefault::<DefaultHasher>::default().hash_one((seed, draws)) as usize % bound
    };
    // A placement that gets stuck starts again.
    loop {
        let (mut puzzle, mut taken) = (Puzzle::new(n as usize), HashSet::new());
        let (mut rows, mut cols) = (Vec::from_iter(0..n), Vec::from_iter(0..n));
        let mut misses = 0;
        while misses < 10 * rows.len().pow(2) {
            let (i, j) = (below(rows.len()), below(cols.len()));
            let lines = lines_through(Square::new(rows[i], cols[j]));
            if lines[2..].iter().any(|line| taken.contains(line)) {
                misses += 1;
                continue;
            }
            taken.extend(lines);
            puzzle.place(Square::new(rows.swap_remove(i), cols.swap_remove(j))).unwrap();
            if puzzle.placed().len() == placed {
                return puzzle;
            }
            misses = 0;
        }
    }
}

/// Writes the placed queens of `puzzle` as a CSPLib file.
pub fn save(puzzle: &Puzzle, path: PathBuf) -> PathBuf {
    let queens: Vec<_> = puzzle.placed().iter().map(|queen| [queen.row, queen.col]).collect();
    std::fs::write(&path, format!("letting n = {}\nletting init = {queens:?}\n", puzzle.n()))
        .unwrap();
    path
}
