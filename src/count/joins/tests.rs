//! Tests of the joins' insides. Whole counts are tested from outside, in `tests/suite/count.rs`.

use std::collections::BTreeMap;

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::backend::{Backend, WHOLE, Window};
use super::cpu::Cpu;
use super::plain::Plain;
use super::threads::Threads;
use crate::count::plan::MAX_N;
use crate::count::plan::lines::Parity;
use crate::count::plan::term::WEIGHT_SCALE;
use crate::count::plan::units::Terms;
use crate::search;
use crate::{Control, InstructionSet, Puzzle, Square};

const MIB: usize = 1 << 20;

pub type Values = BTreeMap<usize, u128>;

/// What a back end gives for the part of some units that lies in `window`.
pub fn values(
    backend: &dyn Backend,
    terms: &Terms,
    units: &[usize],
    window: &Window,
    control: &Control,
) -> Values {
    let (threads, mut values) =
        (Threads::start(backend.threads(), control).unwrap(), Values::new());
    let mut finished = |unit, value| {
        assert_eq!(values.insert(unit, value), None);
        Ok(())
    };
    backend
        .count(&terms.runs(&units.iter().copied().collect()), window, &threads, &mut finished)
        .unwrap();
    assert!(values.keys().eq(units));
    values
}

pub fn all_values(terms: &Terms, memory: usize, control: &Control) -> Values {
    let cpu = Cpu::fit(terms, control.threads(), memory).unwrap();
    values(&cpu, terms, &Vec::from_iter(terms.units()), &WHOLE, control)
}

fn plain_value(terms: &Terms, unit: usize, window: &Window) -> u128 {
    values(&Plain::new(1), terms, &[unit], window, &Control::new())[&unit]
}

#[test]
fn every_unit_has_its_plain_value_on_every_instruction_set() {
    for n in 6..=14 {
        let terms = Terms::of(&Puzzle::new(n));
        let expected: BTreeMap<_, _> =
            terms.units().map(|unit| (unit, plain_value(&terms, unit, &WHOLE))).collect();
        for set in InstructionSet::available() {
            let control = Control::new().with_instruction_set(set);
            assert_eq!(all_values(&terms, usize::MAX, &control), expected, "n = {n}, {set}");
        }
    }
}

#[test]
fn values_do_not_depend_on_memory_or_threads() {
    for n in [16, 17] {
        let terms = Terms::of(&Puzzle::new(n));
        let expected = all_values(&terms, usize::MAX, &Control::new().with_threads(1));
        let fits = |memory: &usize| Cpu::fit(&terms, 1, *memory).is_ok();
        let least = (0..).step_by(1 << 14).find(fits).unwrap();
        for (memory, threads) in [(least, 1), (least + MIB, 3), (64 * MIB, 128)] {
            assert_eq!(all_values(&terms, memory, &Control::new().with_threads(threads)), expected);
        }
    }
}

#[test]
fn corners_of_large_tiles_have_their_plain_values() {
    for (n, side) in [(20, 24), (23, 12), (24, 8), (27, 3), (30, 2), (32, 1)] {
        let terms = Terms::of(&Puzzle::new(n));
        let mut nonzero = 0;
        // The plain search is too slow for the heaviest terms of the largest boards.
        for term in terms.iter().filter(|term| 2 * term.queens_on(term.heavy()) <= (n + 4).max(32))
        {
            let units = terms.units_of(term);
            let unit = terms.unit(units.start + units.len() / 3);
            // The last ranks, where the weights vary.
            let cols = Parity::BOTH
                .map(|parity| unit.cols(parity).end)
                .map(|end| end.saturating_sub(side + 4)..end.saturating_sub(4));
            let expected = plain_value(&terms, unit.number, &cols);
            nonzero += usize::from(expected > 0);
            for set in InstructionSet::available() {
                let control = Control::new().with_instruction_set(set);
                let cpu = Cpu::fit(&terms, 2, usize::MAX).unwrap();
                let value = values(&cpu, &terms, &[unit.number], &cols, &control)[&unit.number];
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
        for term in Terms::of(&puzzle).iter() {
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
    let terms = Terms::of(&Puzzle::new(30));
    assert!(terms.units().len() < 2_000_000);
    let roomy = Cpu::fit(&terms, 128, 16 << 30).unwrap();
    assert!(roomy.layouts.iter().all(|layout| layout.threads == 128));
    assert!(Cpu::fit(&terms, 128, 256 * MIB).unwrap().bytes() <= 256 * MIB);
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
        let (terms, control) = (Terms::of(&puzzle), Control::new().with_threads(1));
        let sum: u128 = all_values(&terms, usize::MAX, &control).values().sum();
        prop_assert_eq!(sum, u128::from(WEIGHT_SCALE) * search::count(&puzzle, &control).unwrap());
    }
}
