//! Tests of the joins' insides. Whole counts are tested from outside, in `tests/suite/count.rs`.

use std::collections::BTreeMap;

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::cpu::Layout;
use super::engine::{Device, Engine, Resources};
use super::plain;
use super::plan::lines::Parity;
use super::plan::{MAX_N, Plan};
use super::schedule::{ALL_COLS, Cols};
use crate::search;
use crate::{Control, InstructionSet, Puzzle, Square};

const MIB: usize = 1 << 20;

fn values(
    plan: &Plan,
    units: &[usize],
    cols: &Cols,
    memory: usize,
    control: &Control,
) -> BTreeMap<usize, u128> {
    let resources = Resources { device: Device::Cpu, memory: Some(memory) };
    let mut values = BTreeMap::new();
    let mut finished = |unit, value| {
        assert_eq!(values.insert(unit, value), None);
        Ok(())
    };
    Engine::new(plan, resources, u64::MAX, control)
        .unwrap()
        .count_within(units, cols, &mut finished)
        .unwrap();
    values
}

fn all_values(plan: &Plan, memory: usize, control: &Control) -> BTreeMap<usize, u128> {
    values(plan, &Vec::from_iter(plan.units()), &ALL_COLS, memory, control)
}

fn plain_value(plan: &Plan, unit: usize, cols: &Cols) -> u128 {
    plain::value(&plan.unit(unit).unwrap(), cols, &Control::new()).unwrap()
}

#[test]
fn every_unit_has_its_plain_value_on_every_instruction_set() {
    for n in 6..=14 {
        let plan = Plan::of_joins(&Puzzle::new(n));
        let expected: BTreeMap<_, _> =
            plan.units().map(|unit| (unit, plain_value(&plan, unit, &ALL_COLS))).collect();
        for set in InstructionSet::available() {
            let control = Control::new().with_instruction_set(set);
            assert_eq!(all_values(&plan, usize::MAX, &control), expected, "n = {n}, {set}");
        }
    }
}

#[test]
fn values_do_not_depend_on_memory_or_threads() {
    for n in [16, 17] {
        let plan = Plan::new(&Puzzle::new(n)).unwrap();
        let expected = all_values(&plan, usize::MAX, &Control::new().with_threads(1));
        let fits =
            |memory: &usize| plan.terms().iter().all(|term| Layout::fit(term, 1, *memory).is_ok());
        let least = (0..).step_by(1 << 14).find(fits).unwrap();
        for (memory, threads) in [(least, 1), (least + MIB, 3), (64 * MIB, 128)] {
            assert_eq!(all_values(&plan, memory, &Control::new().with_threads(threads)), expected);
        }
    }
}

#[test]
fn corners_of_large_tiles_have_their_plain_values() {
    for (n, side) in [(20, 24), (23, 12), (24, 8), (27, 3), (30, 2), (32, 1)] {
        let plan = Plan::new(&Puzzle::new(n)).unwrap();
        let mut nonzero = 0;
        // The plain search is too slow for the heaviest terms of the largest boards.
        for term in
            plan.terms().iter().filter(|term| 2 * term.queens_on(term.heavy()) <= (n + 4).max(32))
        {
            let units: Vec<_> = plan
                .units()
                .filter_map(|unit| plan.unit(unit))
                .filter(|unit| unit.is_of(term))
                .map(|unit| unit.number)
                .collect();
            let unit = plan.unit(units[units.len() / 3]).unwrap();
            // The last ranks, where the weights vary.
            let cols = Parity::BOTH
                .map(|parity| unit.cols(parity).end)
                .map(|end| end.saturating_sub(side + 4)..end.saturating_sub(4));
            let expected = plain_value(&plan, unit.number, &cols);
            nonzero += usize::from(expected > 0);
            for set in InstructionSet::available() {
                let control = Control::new().with_instruction_set(set);
                let value =
                    values(&plan, &[unit.number], &cols, usize::MAX, &control)[&unit.number];
                assert_eq!(value, expected, "n = {n}, unit {}, {set}", unit.number);
            }
        }
        assert!(nonzero > 0, "n = {n}");
    }
}

#[test]
fn no_class_outgrows_a_code() {
    for n in 6..=MAX_N {
        let mut puzzle = Puzzle::new(n);
        puzzle.block(Square::new(0, 0)).unwrap();
        for term in Plan::of_joins(&puzzle).terms() {
            let (heavy, light) = (term.heavy(), term.heavy().other());
            assert!(
                term.queens(heavy.sliced()) <= 12 && term.queens(light.streamed()) >= 1,
                "n = {n}"
            );
        }
    }
}

#[test]
fn the_first_unknown_count_fits_small_machines() {
    let plan = Plan::new(&Puzzle::new(30)).unwrap();
    assert!(plan.units().len() < 2_000_000);
    for term in plan.terms() {
        assert_eq!(Layout::fit(term, 128, 16 << 30).unwrap().threads, 128);
        assert!(Layout::fit(term, 128, 256 * MIB).unwrap().bytes() <= 256 * MIB);
    }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 60, rng_seed: RngSeed::Fixed(51), failure_persistence: None, ..Default::default() })]

    #[test]
    fn the_joins_count_small_puzzles(
        n in 6..=11u32,
        placed in prop::collection::vec((0..99u32, 0..99u32), 0..3),
        blocked in prop::collection::vec((0..99u32, 0..99u32), 0..20),
    ) {
        let mut puzzle = Puzzle::new(n as usize);
        for (row, col) in placed {
            puzzle.place(Square::new(row % n, col % n)).unwrap();
        }
        for (row, col) in blocked {
            puzzle.block(Square::new(row % n, col % n)).unwrap();
        }
        let (plan, control) = (Plan::of_joins(&puzzle), Control::new().with_threads(1));
        let sum = all_values(&plan, usize::MAX, &control).values().sum();
        prop_assert_eq!(plan.total(sum).unwrap(), search::count(&puzzle, &control).unwrap());
    }
}
