//! `queens puzzle`.

use std::collections::HashSet;

use proptest::prelude::*;
use queens::format::read_puzzle;
use queens::make::{Clues, Made, Maker};
use queens::{Control, Puzzle, Square};

use crate::common::{oracle, puzzles, queens, seeded};

fn make(base: impl Into<Puzzle>, clues: Clues, seed: u64) -> Option<Made> {
    Maker::new(base, clues, seed).unwrap().next_puzzle(&Control::new()).unwrap()
}

fn without(puzzle: &Puzzle, clue: Square) -> Puzzle {
    let mut rest = Puzzle::new(puzzle.n());
    for &queen in puzzle.placed().iter().filter(|&&queen| queen != clue) {
        rest.place(queen).unwrap();
    }
    for &square in puzzle.blocked().iter().filter(|&&square| square != clue) {
        rest.block(square).unwrap();
    }
    rest
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn a_puzzle_has_one_solution_and_needs_every_added_clue(
        base in prop_oneof![puzzles(8), (0..=8usize).prop_map(Puzzle::new)],
        clues in prop_oneof![Just(Clues::Queens), Just(Clues::Blocks)],
        seed: u64,
    ) {
        let Some(Made { puzzle, solution }) = make(base.clone(), clues, seed) else {
            prop_assert!(oracle(&base).is_empty());
            return Ok(());
        };
        prop_assert_eq!(oracle(&puzzle), [solution.columns()]);
        prop_assert!(puzzle.placed().is_superset(base.placed()));
        prop_assert!(puzzle.blocked().is_superset(base.blocked()));
        let (placed, blocked) = (puzzle.placed() - base.placed(), puzzle.blocked() - base.blocked());
        let (added, others) = if clues == Clues::Queens { (placed, blocked) } else { (blocked, placed) };
        prop_assert!(others.is_empty());
        for clue in added {
            prop_assert!(oracle(&without(&puzzle, clue)).len() > 1);
        }
    }
}

#[test]
fn the_listing_agrees_on_larger_puzzles() {
    let first_two = |puzzle: Puzzle| queens::solutions(puzzle).unwrap().take(2).count();
    for (n, clues) in [(30, Clues::Queens), (16, Clues::Blocks)] {
        let puzzle = make(n, clues, 1).unwrap().puzzle;
        assert_eq!(first_two(puzzle.clone()), 1);
        for &clue in puzzle.placed().union(puzzle.blocked()) {
            assert_eq!(first_two(without(&puzzle, clue)), 2);
        }
    }
}

#[test]
fn the_command_prints_the_puzzles_of_its_seed() {
    for (flag, clues) in [("", Clues::Queens), ("--blocks", Clues::Blocks)] {
        let out = queens(&format!("puzzle 9 --seed 7 --count 20 {flag}")).out;
        let read = |text: &str| read_puzzle(text.as_bytes(), None).unwrap();
        let printed: Vec<_> = out.split("\n\n").map(read).collect();
        let made = make(9, clues, 7).unwrap();
        assert_eq!(printed[0], made.puzzle);
        assert_eq!(HashSet::<_>::from_iter(printed).len(), 20);
        let answer = read(&queens(&format!("puzzle 9 --seed 7 --answers {flag}")).out);
        assert!(answer.placed().iter().copied().eq(made.solution.queens()));
    }
    let unseeded = queens("puzzle 10");
    let seed = unseeded.err.split_whitespace().last().unwrap();
    assert_eq!(queens(&format!("puzzle 10 --seed {seed}")).out, unseeded.out);
}

#[test]
fn small_boards_give_what_they_have() {
    for args in ["2", "3 --blocks --format json", "3 --format svg", "6 --place a1"] {
        let run = queens(&format!("puzzle {args}"));
        assert!(run.code == 1 && run.out.is_empty() && run.err.contains("no solution"), "{run:?}");
    }
    assert_eq!(queens("puzzle 1").out, ".\n");
    // Either solution, by any one of its four queens.
    let run = queens("puzzle 4 --seed 1 --count 50 --format json");
    assert_eq!(serde_json::from_str::<HashSet<Vec<String>>>(&run.out).unwrap().len(), 8);
    assert!(run.code == 0 && run.err.contains("than 8"), "{run:?}");
}

#[test]
fn the_command_names_what_is_wrong() {
    for (args, code, cause) in [
        ("1000", 2, "stops at n ="),
        ("1000 --blocks", 2, "stops at n ="),
        ("8 --count 0", 2, "--count"),
        ("8 --format columns", 2, "grid, json, pretty, svg"),
        ("8 --count 1001 --format svg", 2, "1000 boards"),
        ("40 --blocks --time-limit 0.01", 3, "time limit"),
    ] {
        let run = queens(&format!("puzzle {args}"));
        assert!(run.code == code && run.out.is_empty() && run.err.contains(cause), "{run:?}");
    }
}
