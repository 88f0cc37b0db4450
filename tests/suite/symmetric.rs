//! `queens count --symmetry`.

use std::time::Duration;

use proptest::prelude::*;
use queens::symmetric::{Turn, count};
use queens::{Control, Error, Puzzle, Square};

use crate::common::{oracle, puzzles, queens, seeded};

/// OEIS A032522 and A033148, from n = 0.
const HALF: [u128; 23] = [
    1, 1, 0, 0, 2, 2, 4, 8, 4, 16, 12, 48, 80, 136, 420, 1240, 3000, 8152, 18104, 44184, 144620,
    375664, 1250692,
];
const QUARTER: [u128; 30] = [
    1, 1, 0, 0, 2, 2, 0, 0, 0, 0, 0, 0, 8, 8, 0, 0, 64, 128, 0, 0, 480, 704, 0, 0, 3328, 3264, 0,
    0, 32896, 43776,
];

fn is_fixed(columns: &[u32], turn: Turn) -> bool {
    let last = columns.len() as u32 - 1;
    (0..).zip(columns).all(|(row, &col)| match turn {
        Turn::Half => columns[(last - row) as usize] == last - col,
        Turn::Quarter => columns[col as usize] == last - row,
    })
}

#[test]
fn counts_are_the_published_ones() {
    for threads in [1, 3] {
        let control = Control::new().with_threads(threads);
        for (turn, counts) in [(Turn::Half, &HALF[..]), (Turn::Quarter, &QUARTER[..])] {
            for (n, &expected) in counts.iter().enumerate() {
                assert_eq!(count(&n.into(), turn, &control).unwrap(), expected, "{turn}, n = {n}");
            }
        }
    }
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn a_puzzle_has_those_of_its_solutions_that_are_fixed(puzzle in puzzles(9)) {
        let solutions = oracle(&puzzle);
        for turn in [Turn::Half, Turn::Quarter] {
            let fixed = solutions.iter().filter(|columns| is_fixed(columns, turn)).count();
            prop_assert_eq!(count(&puzzle, turn, &Control::new()).unwrap(), fixed as u128);
        }
    }
}

/// Random small puzzles seldom have a symmetric solution.
#[test]
fn each_square_is_placed_and_blocked_as_on_the_listed_boards() {
    for n in [12, 13] {
        let all = queens::solutions(n).unwrap().map(|board| board.unwrap().columns().to_vec());
        let half: Vec<_> = all.filter(|columns| is_fixed(columns, Turn::Half)).collect();
        for turn in [Turn::Half, Turn::Quarter] {
            let fixed: Vec<_> = half.iter().filter(|columns| is_fixed(columns, turn)).collect();
            for (row, col) in (0..n * n).map(|index| (index / n, (index % n) as u32)) {
                let with = fixed.iter().filter(|columns| columns[row] == col).count() as u128;
                let (square, control) = (Square::new(row as u32, col), Control::new());
                let placed = count(Puzzle::new(n).place(square).unwrap(), turn, &control).unwrap();
                let blocked = count(Puzzle::new(n).block(square).unwrap(), turn, &control).unwrap();
                assert_eq!((placed, blocked), (with, fixed.len() as u128 - with), "{square}");
            }
        }
    }
}

#[test]
fn the_largest_counts_start_and_can_be_stopped() {
    for turn in [Turn::Half, Turn::Quarter] {
        let control = Control::new().with_time_limit(Duration::from_millis(20));
        assert!(matches!(count(&turn.max_n().into(), turn, &control), Err(Error::Stopped(_))));
    }
}

#[test]
fn the_command_prints_the_count_or_names_what_is_wrong() {
    assert_eq!(queens("count 12 --symmetry half").out, "80\n");
    assert_eq!(queens("count 4 --symmetry quarter --place b4").out, "1\n");
    let json = queens("count 12 --symmetry quarter --json").out;
    let report: serde_json::Value = serde_json::from_str(&json).unwrap();
    assert_eq!([&report["count"], &report["symmetry"]], ["8", "quarter"]);
    for (args, cause) in [
        ("33 --symmetry half", "n = 32"),
        ("65 --symmetry quarter", "n = 64"),
        ("8 --symmetry mirror", "half, quarter"),
        ("8 --symmetry half --unique", "--unique"),
        ("8 --symmetry half --checkpoint 8.ckpt", "--checkpoint"),
        ("8 --symmetry half --device gpu", "CPU"),
    ] {
        let run = queens(&format!("count {args}"));
        assert!(run.code == 2 && run.out.is_empty() && run.err.contains(cause), "{args}: {run:?}");
    }
}
