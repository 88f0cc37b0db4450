//! Tests of the merging join, forced on boards of any size.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::Merging;
use super::rectangle::Cutter;
use crate::count::joins::backend::{Backend, WHOLE};
use crate::count::joins::cpu::Cpu;
use crate::count::joins::memory::MIB;
use crate::count::joins::tests::{Values, all_values, values};
use crate::count::joins::threads::Threads;
use crate::count::joins::windows;
use crate::count::plan::term::WEIGHT_SCALE;
use crate::count::plan::units::{BAND, Terms, UNIT_WIDTH, by_term};
use crate::{Control, InstructionSet, Puzzle, Square};

/// The values of `units`. The table joins count only the terms whose classes are too small to grow.
fn forced(merging: &Merging, terms: &Terms, units: &[usize], control: &Control) -> Values {
    let can_grow = |unit: &usize| merging.layouts[terms.unit(*unit).term.index].is_some();
    let (merged, others): (Vec<_>, Vec<_>) = units.iter().copied().partition(can_grow);
    let mut all = values(merging, terms, &merged, &WHOLE, control);
    let tables = Cpu::fit(terms, control.threads(), usize::MAX).unwrap();
    all.extend(values(&tables, terms, &others, &WHOLE, control));
    all
}

fn assert_published(n: usize, control: &Control) {
    let terms = Terms::of(&Puzzle::new(n));
    let merging = Merging::fit(&terms, control.threads(), usize::MAX);
    assert!(merging.layouts.iter().any(Option::is_some));
    let sum: u128 =
        forced(&merging, &terms, &Vec::from_iter(terms.units()), control).values().sum();
    let line = include_str!("../../../../tests/published-counts.tsv").lines().nth(2 + n).unwrap();
    let published: u128 = line.split('\t').nth(1).unwrap().parse().unwrap();
    assert_eq!(sum, u128::from(WEIGHT_SCALE) * published, "n = {n}, {}", control.instruction_set());
}

#[test]
fn whole_counts_are_the_published_ones_on_every_instruction_set() {
    for set in InstructionSet::available() {
        (12..=16).for_each(|n| assert_published(n, &Control::new().with_instruction_set(set)));
    }
}

#[test]
#[ignore = "takes minutes; CI runs it"]
fn whole_counts_up_to_20_are_the_published_ones() {
    (17..=20).for_each(|n| assert_published(n, &Control::new()));
}

#[test]
#[ignore = "takes a quarter of an hour, in a release build"]
fn whole_counts_of_21_and_22_are_the_published_ones() {
    (21..=22).for_each(|n| assert_published(n, &Control::new()));
}

#[test]
fn it_gives_plain_values_in_every_term() {
    for case in windows::of_puzzles().iter().chain(windows::of_empty_boards()) {
        let merging = Merging::fit(&case.terms, 1, 1 << 30);
        let term = case.run().term;
        if merging.layouts[term.index].is_none() {
            assert!(
                term.n.div_ceil(2) - term.queens_on(term.heavy()).div_ceil(2) <= 3,
                "n = {}",
                term.n
            );
            continue;
        }
        for set in InstructionSet::available() {
            case.assert_counted_by(&merging, &Control::new().with_instruction_set(set));
        }
    }
}

#[test]
fn units_of_record_boards_have_the_values_of_the_first_release() {
    let lines = include_str!("../../../../tests/fixtures/large-units.tsv").lines().skip(2);
    let rows =
        Vec::from_iter(lines.map(|line| {
            Vec::from_iter(line.split('\t').map(|field| field.parse::<u128>().unwrap()))
        }));
    for rows in rows.chunk_by(|a, b| a[0] == b[0]) {
        let terms = Terms::of(&Puzzle::new(rows[0][0] as usize));
        let expected = Values::from_iter(rows.iter().map(|row| (row[1] as usize, row[2])));
        let (units, merging) =
            (Vec::from_iter(expected.keys().copied()), Merging::fit(&terms, 2, 1 << 30));
        assert_eq!(values(&merging, &terms, &units, &WHOLE, &Control::new()), expected);
    }
}

#[test]
fn the_first_unknown_count_keeps_to_its_memory() {
    let terms = Terms::of(&Puzzle::new(30));
    let run = &terms.runs(&terms.units().into())[0];
    for threads in [1, 16, 128] {
        let (best, memory) =
            (Merging::fit(&terms, threads, usize::MAX), (4096 + 128 * threads) * MIB);
        let merging = Merging::fit(&terms, threads, memory);
        assert!(merging.bytes() <= memory && merging.takes(run));
        for term in terms.iter() {
            let (layout, best) = (merging.layout(term), best.layout(term));
            assert_eq!(
                (layout.threads, layout.tiles, &layout.levels),
                (threads, best.tiles, &best.levels)
            );
        }
        for memory in [64 * MIB, 1024 * MIB] {
            assert!(Merging::fit(&terms, threads, memory).bytes() <= memory);
        }
    }
    assert!(Merging::fit(&terms, 16, 1024 * MIB).takes(run));
}

#[test]
fn rectangles_have_each_unit_once_and_fit_the_time_left() {
    let terms = Terms::of(&Puzzle::new(26));
    let (merging, runs) = (Merging::fit(&terms, 16, usize::MAX), terms.runs(&terms.units().into()));
    for seconds_left in [f64::INFINITY, 60.0, 0.0] {
        let mut units = Vec::new();
        for runs in by_term(&runs) {
            let layout = merging.layout(runs[0].term);
            let mut cutter = Cutter::new(layout, runs);
            while let Some(rectangle) = cutter.peek(seconds_left) {
                let tiles = rectangle.re.len() * rectangle.ro.len();
                let is_in_time = rectangle.seconds(layout) < seconds_left.min(600.0);
                assert!(tiles <= layout.tiles && (is_in_time || tiles <= BAND * UNIT_WIDTH));
                units.extend(rectangle.runs.iter().flat_map(|run| run.numbers.clone()));
                cutter.remove(&rectangle);
            }
        }
        units.sort_unstable();
        assert!(units.into_iter().eq(terms.units()));
    }
}

#[test]
fn a_sample_gives_a_guess_from_each_thread() {
    let terms = Terms::of(&Puzzle::new(18));
    let (merging, runs) = (Merging::fit(&terms, 3, usize::MAX), terms.runs(&(5..40).into()));
    let threads = Threads::start(3, &Control::new()).unwrap();
    let guesses = merging.guess_seconds(&runs, Default::default(), 7, &threads).unwrap().unwrap();
    assert!(guesses.len() == 3 && guesses.iter().all(|&guess| guess > 0.0), "{guesses:?}");
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 40, rng_seed: RngSeed::Fixed(28), failure_persistence: None, ..Default::default() })]

    /// Small levels go down in parts, and few tiles make many rectangles.
    #[test]
    fn any_units_of_any_puzzle_in_any_memory_have_the_values_of_the_table_joins(
        n in 12..=15u32,
        placed in prop::collection::vec((0..99u32, 0..99u32), 0..2),
        blocked in prop::collection::vec((0..99u32, 0..99u32), 0..4),
        gaps in prop::collection::vec(0..999usize, 0..12),
        (level, tiles, threads, set) in (0..3000usize, 32..600usize, 1..4usize, 0..6usize),
    ) {
        let mut puzzle = Puzzle::new(n as usize);
        for (row, col) in placed {
            puzzle.place(Square::new(row % n, col % n)).unwrap();
        }
        for (row, col) in blocked {
            puzzle.block(Square::new(row % n, col % n)).unwrap();
        }
        let sets = Vec::from_iter(InstructionSet::available());
        let control = Control::new().with_instruction_set(sets[set % sets.len()]);
        let terms = Terms::of(&puzzle);
        let mut expected = all_values(&terms, usize::MAX, &control);
        for gap in gaps {
            expected.remove(&(gap % terms.units().len().max(1)));
        }
        let mut merging = Merging::fit(&terms, threads, usize::MAX);
        for layout in merging.layouts.iter_mut().flatten() {
            layout.tiles = tiles;
            layout.levels.iter_mut().for_each(|bytes| *bytes = level * level / 100);
        }
        let units = Vec::from_iter(expected.keys().copied());
        prop_assert_eq!(forced(&merging, &terms, &units, &control), expected);
    }
}
