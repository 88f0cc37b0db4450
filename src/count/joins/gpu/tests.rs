//! Tests of everything but the driver, on emulated cards, against the CPU.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::card::{Command, Queue};
use super::emulator::Emulator;
use super::job::Kernel;
use super::layout::shared_bytes;
use super::*;
use crate::count::joins::backend::WHOLE;
use crate::count::joins::backend::{Backend, Window};
use crate::count::joins::cpu::Cpu;
use crate::count::joins::tests::values;
use crate::count::joins::threads::Threads;
use crate::count::joins::windows::{self, Case};
use crate::count::plan::MAX_N;
use crate::count::plan::lines::Colour;
use crate::count::plan::lines::Parity;
use crate::{Control, Puzzle, Square, Stop};

const KIB: u32 = 1 << 10;
const H100: Limits =
    Limits { memory: 79 << 30, threads: 1024, shared: 227 * KIB, shared_in_pairs: 113 * KIB };
const TURING: Limits =
    Limits { memory: 7 << 30, threads: 1024, shared: 64 * KIB, shared_in_pairs: 32 * KIB };
/// Few threads and little memory are quick to emulate.
const SMALL: Limits = Limits { memory: 64 * MIB, threads: 64, ..H100 };

fn emulated(terms: &Terms, limits: Limits) -> Gpus<'_> {
    Gpus::new(terms, vec![Box::new(Emulator::new(limits))], usize::MAX, 1).unwrap()
}

/// An emulator whose batches `meddle` sees once they are done.
struct Watched<Meddle>(Emulator, Meddle);

impl<Meddle: Fn(&mut [Command]) -> Result<()> + Send + Sync> Card for Watched<Meddle> {
    fn name(&self) -> &str {
        "the watched card"
    }

    fn limits(&self) -> Limits {
        self.0.limits()
    }

    fn reserve(&mut self, bytes: usize) -> Result<()> {
        self.0.reserve(bytes)
    }

    fn execute(&self, queue: Queue, commands: &mut [Command]) -> Result<()> {
        self.0.execute(queue, commands)?;
        if let Queue::Batches = queue { self.1(commands) } else { Ok(()) }
    }
}

fn watched(
    limits: Limits,
    meddle: impl Fn(&mut [Command]) -> Result<()> + Send + Sync + 'static,
) -> Box<dyn Card> {
    Box::new(Watched(Emulator::new(limits), meddle))
}

fn cpu(terms: &Terms) -> Cpu<'_> {
    Cpu::fit(terms, 1, usize::MAX).unwrap()
}

/// Gives the sum of the values.
fn assert_agree(gpus: &Gpus, units: &[usize], window: &Window) -> u128 {
    let (terms, control) = (gpus.terms, Control::new());
    let expected = values(&cpu(terms), terms, units, window, &control);
    assert_eq!(values(gpus, terms, units, window, &control), expected);
    expected.values().sum()
}

fn all_units(terms: &Terms) -> Vec<usize> {
    terms.units().collect()
}

#[test]
fn every_unit_has_the_value_that_the_cpu_gives() {
    for n in 6..=15 {
        let terms = Terms::of(&Puzzle::new(n));
        assert_agree(&emulated(&terms, SMALL), &all_units(&terms), &WHOLE);
    }
}

/// What tells the unrolled copies of the kernels apart.
fn variants(layout: &Layout) -> [(Kernel, u32); 2] {
    Colour::BOTH.map(|colour| (layout.kernel(colour), layout.table_size(colour).queens.div_ceil(2)))
}

/// The card has the shared memory of a real one, and so its size of teams.
fn assert_has_plain_value(case: &Case, card: Limits) -> [(Kernel, u32); 2] {
    let gpus = emulated(&case.terms, Limits { memory: 4 << 30, threads: 64, ..card });
    case.assert_counted_by(&gpus, &Control::new());
    variants(&gpus.layouts[case.run().term.index])
}

#[test]
fn every_variant_of_every_kernel_gives_plain_values_that_are_not_zero() {
    let mut checked = Vec::new();
    for (case, card) in windows::of_puzzles().iter().zip([H100, TURING].into_iter().cycle()) {
        checked.extend(assert_has_plain_value(case, card));
    }
    for n in 6..=MAX_N {
        let terms = Terms::of(&Puzzle::new(n));
        for term in terms.iter() {
            let layout = Layout::fit(term, Budget::new(H100, usize::MAX, 1)).unwrap();
            for variant in variants(&layout) {
                assert!(checked.contains(&variant), "n = {n} has {variant:?}");
            }
        }
    }
}

#[test]
fn whole_cells_of_record_boards_give_plain_values_that_are_not_zero() {
    for case in windows::of_empty_boards() {
        assert_has_plain_value(case, H100);
    }
}

#[test]
fn bands_share_the_chunks_of_a_stream_as_far_as_their_cells_go() {
    let terms = Terms::of(&Puzzle::new(22));
    let term = terms.iter().find(|term| term.excess() == 6).unwrap();
    let firsts = terms.units_of(term).filter(|&unit| terms.unit(unit).ro.start == 100);
    let units = Vec::from_iter(firsts.skip(10).take(3));
    let end = terms.unit(units[0]).cols(Parity::Odd).end;
    let gpus = emulated(&terms, Limits { memory: 1 << 30, ..SMALL });
    assert!(assert_agree(&gpus, &units, &[100..103, end - 40..end]) > 0);
}

#[test]
fn values_do_not_depend_on_the_size_of_teams() {
    let terms = Terms::of(&Puzzle::new(13));
    for (shared, team_log) in [(14 * KIB, 2), (9 * KIB, 1), (7 * KIB, 0)] {
        let gpus = emulated(&terms, Limits { shared, shared_in_pairs: 0, ..SMALL });
        let mut sizes = gpus.layouts.iter().map(|layout| layout.table_size(layout.term.heavy()));
        assert!(sizes.any(|table_size| table_size.team_log == team_log));
        assert_agree(&gpus, &all_units(&terms), &WHOLE);
    }
}

#[test]
fn values_do_not_depend_on_memory() {
    let terms = Terms::of(&Puzzle::new(14));
    let units = Vec::from_iter(terms.units().step_by(11));
    for (memory, host) in [(2 * MIB, usize::MAX), (4 * MIB, 2 * MIB + MIB / 2)] {
        let card = Box::new(Emulator::new(Limits { memory, ..SMALL }));
        let gpus = Gpus::new(&terms, vec![card], host, 2).unwrap();
        let panes = |layout: &Layout| layout.cuts.panes(layout.term, &WHOLE).len();
        assert!(gpus.layouts.iter().any(|layout| panes(layout) > 1));
        assert_agree(&gpus, &units, &WHOLE);
    }
}

#[test]
fn too_little_memory_is_refused_at_once() {
    let terms = Terms::of(&Puzzle::new(15));
    for (memory, host, cause) in [(MIB / 2, usize::MAX, "the card's"), (8 * MIB, MIB, "the host's")]
    {
        let card = Box::new(Emulator::new(Limits { memory, ..SMALL }));
        let refusal = Gpus::new(&terms, vec![card], host, 2).err().unwrap();
        assert!(refusal.to_string().contains(cause), "{refusal}");
    }
}

#[test]
fn every_board_fits_a_small_card_and_a_small_host() {
    for n in 12..=MAX_N {
        let terms = Terms::of(&Puzzle::new(n));
        for (limits, host) in [(TURING, 2 << 30), (H100, 2 << 30), (H100, 64 << 30)] {
            let budget = Budget::new(limits, host, 64);
            for term in terms.iter() {
                let layout = Layout::fit(term, budget).unwrap();
                assert!(layout.list_bytes() + budget.matrices < limits.memory);
                assert!(layout.host_bytes() <= host);
                let sizes = Colour::BOTH.map(|colour| layout.table_size(colour));
                assert!(
                    sizes.into_iter().all(|table_size| shared_bytes(table_size) <= limits.shared)
                );
            }
        }
    }
}

#[test]
fn unlike_cards_share_the_work() {
    let terms = Terms::of(&Puzzle::new(15));
    let cheap = Limits { memory: 8 * MIB, shared: 16 * KIB, shared_in_pairs: 0, ..SMALL };
    let batches = [(); 2].map(|()| Arc::new(AtomicUsize::new(0)));
    let cards = [SMALL, cheap].into_iter().zip(batches.clone()).map(|(limits, batches)| {
        watched(limits, move |_| {
            batches.fetch_add(1, Relaxed);
            Ok(())
        })
    });
    let gpus = Gpus::new(&terms, cards.collect(), usize::MAX, 2).unwrap();
    assert_agree(&gpus, &all_units(&terms), &WHOLE);
    assert!(batches.iter().all(|batches| batches.load(Relaxed) > 0));
}

#[test]
fn empty_ranges_of_columns_give_zero() {
    let terms = Terms::of(&Puzzle::new(12));
    assert_eq!(assert_agree(&emulated(&terms, SMALL), &all_units(&terms), &[99..200, 0..5]), 0);
}

#[test]
fn the_self_check_proves_a_value_that_is_not_zero_in_every_term() {
    let threads = Threads::start(1, &Control::new()).unwrap();
    let mut puzzle = Puzzle::new(20);
    puzzle.place(Square::new(3, 8)).unwrap();
    for puzzle in [12, 13, 24, 27, 30, 32].map(Puzzle::new).into_iter().chain([puzzle]) {
        let terms = Terms::of(&puzzle);
        let gpus = emulated(&terms, Limits { memory: 4 << 30, threads: 64, ..TURING });
        for layout in &gpus.layouts {
            let (found, expected) = self_check::values(&gpus, 0, layout, &threads).unwrap();
            assert!(found == expected && found > 0, "n = {}: {found}, {expected}", puzzle.n());
        }
    }
}

#[test]
fn the_self_check_finds_the_one_faulty_card() {
    let terms = Terms::of(&Puzzle::new(13));
    let faulty = watched(SMALL, |commands| {
        if let Some(Command::Read { bytes, .. }) = commands.last_mut() {
            bytes[0] ^= 1;
        }
        Ok(())
    });
    let gpus = Gpus::new(&terms, vec![Box::new(Emulator::new(SMALL)), faulty], usize::MAX, 1);
    let failure = self_check::run(&gpus.unwrap(), &Control::new()).unwrap_err().to_string();
    assert!(failure.contains("the watched card failed its self-check"), "{failure}");
}

#[test]
fn a_failure_or_a_stop_ends_the_count_and_keeps_the_finished_units() {
    let terms = Terms::of(&Puzzle::new(14));
    for is_failure in [true, false] {
        let (control, batches) = (Control::new(), AtomicUsize::new(0));
        let remote = control.clone();
        let card = watched(SMALL, move |_| {
            match batches.fetch_add(1, Relaxed) {
                1 if is_failure => return Err(Error::Gpu("it fell off the bus".into())),
                1 => remote.cancel(),
                _ => {}
            }
            Ok(())
        });
        let (gpus, mut done) = (Gpus::new(&terms, vec![card], usize::MAX, 1).unwrap(), 0);
        let (units, threads) = (all_units(&terms), Threads::start(1, &control).unwrap());
        let expected = values(&cpu(&terms), &terms, &units, &WHOLE, &Control::new());
        let ended =
            gpus.count(&terms.runs(&terms.units().into()), &WHOLE, &threads, &mut |unit, value| {
                assert_eq!(value, expected[&unit]);
                done += 1;
                Ok(())
            });
        match ended {
            Err(Error::Gpu(cause)) => assert!(is_failure && cause.contains("--device cpu")),
            Err(Error::Stopped(Stop::Cancelled)) => assert!(!is_failure),
            other => panic!("{other:?}"),
        }
        assert!((1..terms.units().len()).contains(&done));
    }
}

#[test]
#[should_panic(expected = "range")]
fn a_panic_in_an_emulated_thread_ends_the_test() {
    let terms = Terms::of(&Puzzle::new(14));
    let card = watched(SMALL, |commands| {
        // A card with no memory, on which each thread's first load is out of bounds.
        let mut launches =
            commands.iter_mut().filter(|command| matches!(command, Command::Launch(_)));
        Emulator::new(SMALL).execute(Queue::Batches, std::slice::from_mut(launches.next().unwrap()))
    });
    let gpus = Gpus::new(&terms, vec![card], usize::MAX, 1).unwrap();
    assert_agree(&gpus, &all_units(&terms), &WHOLE);
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 30, rng_seed: RngSeed::Fixed(51), failure_persistence: None, ..Default::default() })]

    #[test]
    fn puzzles_agree(
        n in 6..=12u32,
        placed in prop::collection::vec((0..99u32, 0..99u32), 0..3),
        blocked in prop::collection::vec((0..99u32, 0..99u32), 0..40),
    ) {
        let mut puzzle = Puzzle::new(n as usize);
        for (row, col) in placed {
            puzzle.place(Square::new(row % n, col % n)).unwrap();
        }
        for (row, col) in blocked {
            puzzle.block(Square::new(row % n, col % n)).unwrap();
        }
        let terms = Terms::of(&puzzle);
        assert_agree(&emulated(&terms, SMALL), &all_units(&terms), &WHOLE);
    }
}
