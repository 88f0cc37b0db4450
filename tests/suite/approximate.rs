//! `queens count --approximate`.

use std::time::Duration;

use proptest::prelude::*;
use queens::approximate::{Approximation, approximate};
use queens::count::Counter;
use queens::make::{Clues, Made, Maker};
use queens::{Control, InstructionSet, Puzzle, Square};

use crate::common::{command, oracle, puzzles, queens, run, seeded};

/// With no time, the samples are the fewest, and depend on the seed alone.
fn briefly(puzzle: &Puzzle, seed: u64, threads: usize) -> Approximation {
    approximate(puzzle, Duration::ZERO, seed, &Control::new().with_threads(threads)).unwrap()
}

/// How many of its own standard errors each seed's estimate is from the count.
fn deviations(puzzle: &Puzzle, count: f64, seeds: std::ops::Range<u64>) -> Vec<f64> {
    let estimates = seeds.map(|seed| briefly(puzzle, seed, 1 + seed as usize % 2));
    estimates.map(|found| (found.value - count) / found.standard_error).collect()
}

/// Each bound is about three standard deviations from what normal errors would give.
fn assert_normal(deviations: &[f64]) {
    let count = deviations.len() as f64;
    let share_within =
        |errors| deviations.iter().filter(|z| z.abs() < errors).count() as f64 / count;
    let (one, two) = (share_within(1.0), share_within(2.0));
    let mean = deviations.iter().sum::<f64>() / count;
    assert!((one - 0.68).abs() < 1.4 / count.sqrt(), "{one} are within one error");
    assert!((two - 0.95).abs() < 0.7 / count.sqrt(), "{two} are within two errors");
    assert!(mean.abs() < 3.0 / count.sqrt(), "the estimates are {mean} errors too high");
}

#[test]
fn the_error_covers_the_published_counts_as_often_as_it_should() {
    let lines = include_str!("../published-counts.tsv").lines().skip(2);
    let counts =
        Vec::from_iter(lines.map(|line| line.split('\t').nth(1).unwrap().parse().unwrap()));
    let mut all = Vec::new();
    for n in 11..=24 {
        all.extend(deviations(&Puzzle::new(n as usize), counts[n as usize], 15 * n..15 * (n + 1)));
    }
    assert_normal(&all);
}

/// The rows and columns past 64 and the diagonals past 128 are in other machine words.
#[test]
fn the_error_covers_the_count_of_a_puzzle_of_the_largest_size() {
    let solution = queens::find::find(&128.into(), Some(1), &Control::new()).unwrap().unwrap();
    let mut puzzle = Puzzle::new(128);
    for queen in solution.queens().filter(|queen| queen.row % 5 != 2) {
        puzzle.place(queen).unwrap();
    }
    let count = Counter::new(puzzle.clone()).run(&Control::new()).unwrap().count;
    assert_normal(&deviations(&puzzle, count as f64, 0..12));
}

#[test]
fn the_error_covers_the_count_with_blocked_squares() {
    let mut puzzle = Puzzle::new(17);
    for index in (0..17 * 17).filter(|index| index % 7 < 2) {
        puzzle.block(Square::new(index / 17, index % 17)).unwrap();
    }
    let count = Counter::new(puzzle.clone()).run(&Control::new()).unwrap().count;
    assert_normal(&deviations(&puzzle, count as f64, 0..40));
}

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn a_small_search_is_finished_and_has_no_error(puzzle in puzzles(8)) {
        let found = briefly(&puzzle, 0, 1);
        prop_assert_eq!((found.value, found.standard_error), (oracle(&puzzle).len() as f64, 0.0));
    }
}

#[test]
fn the_instruction_set_changes_nothing() {
    for set in InstructionSet::available() {
        let control = Control::new().with_threads(1).with_instruction_set(set);
        let found = approximate(&70.into(), Duration::ZERO, 5, &control).unwrap();
        assert_eq!(found, briefly(&70.into(), 5, 1));
    }
}

#[test]
fn finding_nothing_is_not_passed_off_as_a_proof() {
    let control = Control::new().with_threads(1);
    // Without its one solution, such a puzzle has none, but no short search shows that.
    let made = Maker::new(22, Clues::Blocks, 1).unwrap().next_puzzle(&control).unwrap();
    let Made { mut puzzle, solution } = made.unwrap();
    puzzle.block(solution.queens().next().unwrap()).unwrap();
    let found = approximate(&puzzle, Duration::ZERO, 0, &control).unwrap();
    assert_eq!((found.value, found.standard_error), (0.0, f64::INFINITY));
    assert!(control.take_notices()[0].contains("no sample"));
}

#[test]
fn a_puzzle_with_too_few_lines_is_not_searched() {
    let row = |row: usize| String::from_iter((0..31).map(|col| ['#', '.'][(row + col) % 2])) + "\n";
    let one_colour = String::from_iter((0..31).map(row));
    for (option, answer) in [("--approximate=600", "about 0 ± 0 "), ("--symmetry half", "0\n")] {
        let run = run(&mut command(&format!("count --from - {option}")), one_colour.as_bytes());
        assert!(run.out.starts_with(answer) && run.err.contains("no solution"), "{run:?}");
    }
}

#[test]
fn the_command_never_prints_what_looks_like_an_exact_count() {
    for n in [0, 3, 8, 20, 128] {
        let run = queens(&format!("count {n} --approximate=0 --threads 1"));
        assert!(run.code == 0 && run.out.starts_with("about ") && run.out.contains('±'), "{run:?}");
    }
    let json = queens("count 20 --approximate=0 --seed 3 --threads 2 --json").out;
    let report: serde_json::Value = serde_json::from_str(&json).unwrap();
    let found = briefly(&20.into(), 3, 2);
    let is_close =
        |key: &str, value: f64| (report[key].as_f64().unwrap() / value - 1.0).abs() < 1e-9;
    assert!(
        is_close("approximate", found.value) && is_close("standard_error", found.standard_error)
    );
    assert!(report.get("count").is_none());
}

#[test]
fn the_command_names_what_is_wrong() {
    for (args, code, cause) in [
        ("129 --approximate", 2, "n = 128"),
        ("20 --approximate=-1", 2, "seconds"),
        ("20 --approximate --unique", 2, "--unique"),
        ("20 --approximate --symmetry half", 2, "--symmetry"),
        ("20 --approximate --shard 0/2", 2, "--shard"),
        ("20 --seed 1", 2, "--approximate"),
        ("20 --approximate=600 --time-limit 0.05", 3, "time limit"),
    ] {
        let run = queens(&format!("count {args}"));
        assert!(run.code == code && run.out.is_empty() && run.err.contains(cause), "{run:?}");
    }
}
