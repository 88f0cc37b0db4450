//! Tests of `count`.

use std::time::Duration;

use proptest::prelude::*;
use queens::count::Counter;
use queens::{Control, Error, InstructionSet, Puzzle, Square, Stop};

use crate::common::{oracle, puzzles, queens, seeded};

/// n, all solutions, and their classes.
pub fn published() -> impl Iterator<Item = (usize, u128, u128)> {
    include_str!("../published-counts.tsv").lines().skip(2).map(|line| {
        let fields: Vec<u128> = line.split('\t').map(|field| field.parse().unwrap()).collect();
        (fields[0] as usize, fields[1], fields[2])
    })
}

fn count(puzzle: &Puzzle) -> u128 {
    Counter::new(puzzle.clone()).run(&Control::new()).unwrap().count
}

#[test]
fn counts_are_the_published_ones() {
    for (n, all, _) in published().take_while(|&(n, ..)| n <= 19) {
        assert_eq!(queens::count(n).unwrap(), all, "n = {n}");
    }
}

#[test]
fn classes_are_the_published_ones_on_every_instruction_set() {
    for set in InstructionSet::available() {
        for (n, _, unique) in published().take_while(|&(n, ..)| n <= 16) {
            let tally = Counter::new(n).unique(true).run(&Control::new().with_instruction_set(set));
            assert_eq!(tally.unwrap().count, unique, "n = {n}, {set}");
        }
    }
}

#[test]
fn each_solution_has_a_queen_on_a_square_or_not() {
    for (n, square) in [(13, Square::new(6, 6)), (14, Square::new(3, 8)), (16, Square::new(0, 5))] {
        let (mut with, mut without) = (Puzzle::new(n), Puzzle::new(n));
        let parts = count(with.place(square).unwrap()) + count(without.block(square).unwrap());
        assert_eq!(parts, queens::count(n).unwrap());
    }
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn small_puzzles_agree_with_the_oracle(puzzle in puzzles(9)) {
        prop_assert_eq!(count(&puzzle), oracle(&puzzle).len() as u128);
    }
}

#[test]
fn a_long_count_stops_when_told() {
    let control = Control::new().with_time_limit(Duration::from_millis(50));
    assert!(matches!(Counter::new(30).run(&control), Err(Error::Stopped(Stop::TimeLimit))));
    let run = queens("count 26 --time-limit 0.05");
    assert_eq!((run.code, run.out.as_str()), (3, ""));
}

#[test]
fn the_binary_prints_one_bare_integer() {
    for (args, expected) in [
        ("0", "1"),
        ("2", "0"),
        ("8 --unique", "12"),
        ("15 --threads 3 --device cpu --memory 32M", "2279184"),
        ("8 --place 0,0", "4"),
        ("6 --place 0,0", "0"),
        ("8 --place b4 --place d5", "2"),
    ] {
        let run = queens(&format!("count {args}"));
        assert_eq!(
            (run.code, run.out, run.err),
            (0, format!("{expected}\n"), String::new()),
            "{args}"
        );
    }
}

#[test]
fn json_has_the_count_as_a_string() {
    let report: serde_json::Value = serde_json::from_str(&queens("count 12 --json").out).unwrap();
    assert_eq!(
        (&report["n"], &report["count"], &report["device"]),
        (&12.into(), &"14200".into(), &"cpu".into())
    );
    assert!(report["seconds"].is_f64());
}

#[test]
fn queens_that_attack_each_other_are_named() {
    let run = queens("count 20 --place 0,0 --place 5,5");
    assert_eq!((run.code, run.out.as_str()), (0, "0\n"));
    assert!(run.err.contains("0,0 and 5,5"), "{}", run.err);
}

#[test]
fn bad_requests_name_their_cause() {
    for (args, cause) in [
        ("-1", "whole number"),
        ("33", "queens find 33"),
        ("8 --unique --block 0,0", "--unique"),
        ("8 --place 8,0", "off the 8×8 board"),
        ("8 --memory lots", "512M"),
        ("30 --memory 13M", "MiB of memory"),
        ("8 --threads 0", "--threads"),
    ] {
        let run = queens(&format!("count {args}"));
        assert_eq!((run.code, run.out.as_str()), (2, ""), "{args}");
        assert!(run.err.contains(cause), "{args}: {}", run.err);
    }
}
