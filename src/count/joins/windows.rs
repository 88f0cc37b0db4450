//! Checks the joins against plain enumeration in every term, on windows that are not zero.
//!
//! Nearly every entry of a heavy term is zero, so a window at random would pass a join that finds
//! nothing. Each window here lies around a known solution with that term's number of black queens.

use std::sync::LazyLock;

use super::backend::{Backend, Window};
use super::cost::cell_size;
use super::cpu::Cpu;
use super::plain::Plain;
use super::threads::Threads;
use crate::count::plan::lines::{Colour, Lines, Parity};
use crate::count::plan::term::Term;
use crate::count::plan::units::{Run, Terms};
use crate::{Board, Control, InstructionSet, Puzzle, Square, Symmetry};

/// A puzzle blocks squares at random until its cells have about this many placements.
const SMALL_CELL: f64 = 150.0;

/// A window on some tiles, and its value by plain enumeration.
pub struct Case {
    pub terms: Terms,
    term: usize,
    /// The ranks of Re and Ro, and those of Ce and Co.
    rows: Window,
    window: Window,
    expected: u128,
}

/// A case for each term of each board that has a known solution, with a few cells each way.
pub fn of_puzzles() -> &'static [Case] {
    static CASES: LazyLock<Vec<Case>> = LazyLock::new(|| {
        solutions().map(|board| Case::around(&board, &puzzle_for(&board), 3)).collect()
    });
    &CASES
}

/// A case for each term of n = 27 and 30, with one entry: whole cells, and the weights of symmetry.
pub fn of_empty_boards() -> &'static [Case] {
    static CASES: LazyLock<Vec<Case>> = LazyLock::new(|| {
        // The mirror takes an even board with more white queens to one with more black.
        let is_chosen = |board: &Board| match board.n() {
            27 => true,
            30 => black_queens(board) > 15,
            _ => false,
        };
        let boards = solutions().filter(is_chosen);
        boards.map(|board| Case::around(&board, &Puzzle::new(board.n()), 1)).collect()
    });
    &CASES
}

fn solutions() -> impl Iterator<Item = Board> {
    let lines = include_str!("../../../tests/fixtures/a-solution-of-each-term.txt").lines();
    lines.filter(|line| !line.starts_with('#')).map(|line| {
        let board = Board::new(line.split(' ').map(|col| col.parse().unwrap()).collect()).unwrap();
        assert!(board.is_solution(), "{line}");
        board
    })
}

fn is_black(square: &Square) -> bool {
    (square.row + square.col).is_multiple_of(2)
}

fn black_queens(board: &Board) -> usize {
    board.queens().filter(is_black).count()
}

/// A puzzle that `board` solves, and that plain enumeration is quick on.
fn puzzle_for(board: &Board) -> Puzzle {
    let (n, black) = (board.n(), black_queens(board));
    let empty = Terms::of(&Puzzle::new(n));
    let heavy_queens = |term: &&Term| term.queens_on(term.heavy()) == black.max(n - black);
    let term = empty.iter().find(heavy_queens).unwrap();
    let class = term.heavy().sliced();
    let open_share = (SMALL_CELL / cell_size(term, class)).powf(1.0 / term.queens(class) as f64);

    let (mut puzzle, mut random) = (Puzzle::new(n), fastrand::Rng::with_seed(51));
    for queen in board.queens() {
        for col in (0..n as u32).filter(|&col| col != queen.col) {
            if random.f64() > open_share.min(0.9) {
                puzzle.block(Square::new(queen.row, col)).unwrap();
            }
        }
    }
    puzzle
}

/// The term and the ranks of Re, Ro, Ce and Co of a solution's entry, if the terms keep it.
fn entry_of(terms: &Terms, queens: &[Square]) -> Option<(usize, [usize; 4])> {
    let black: Vec<_> = queens.iter().copied().filter(is_black).collect();
    let term = terms.iter().find(|term| term.queens_on(Colour::Black) == black.len())?;
    let rows: Lines = black.iter().map(|queen| queen.row as usize).collect();
    let cols: Lines = black.iter().map(|queen| queen.col as usize).collect();
    let is_in = |set: Lines, all: Lines| set.without(all).len() == 0;
    let (even, odd) = (Colour::Black.sliced(), Colour::Black.streamed());
    let re = term.re_ranks().find(|&re| is_in(term.rows(even, re), rows))?;
    let ro = term.ro_ranks(re).find(|&ro| is_in(term.rows(odd, ro), rows))?;
    let ce = term.col_ranks(re, Parity::Even).find(|&ce| is_in(term.cols(even, ce), cols))?;
    let co = term.col_ranks(re, Parity::Odd).find(|&co| is_in(term.cols(odd, co), cols))?;
    Some((term.index, [re, ro, ce, co]))
}

impl Case {
    /// The case with up to `side` ranks of each of the four sets, which end at those of `board`.
    fn around(board: &Board, puzzle: &Puzzle, side: usize) -> Case {
        let terms = Terms::of(puzzle);
        let image = |symmetry: Symmetry| {
            Vec::from_iter(board.queens().map(|queen| symmetry.apply(queen, board.n())))
        };
        let entry = Symmetry::all().find_map(|symmetry| entry_of(&terms, &image(symmetry)));
        let (term, ranks) = entry.expect("the terms keep an image of each solution");
        let [re, ro, ce, co] = ranks.map(|rank| (rank + 1).saturating_sub(side)..rank + 1);
        let mut case = Case { terms, term, rows: [re, ro], window: [ce, co], expected: 0 };
        case.expected = case.value(&Plain::new(1), &Control::new());
        assert!(case.expected > 0, "{board:?}");
        case
    }

    /// Its tiles, as if they were unit 0.
    pub fn run(&self) -> Run<'_> {
        let [re, ro] = self.rows.clone();
        Run { numbers: 0..1, term: &self.terms.iter().as_slice()[self.term], re, ro }
    }

    fn value(&self, backend: &dyn Backend, control: &Control) -> u128 {
        let (threads, mut values) = (Threads::start(1, control).unwrap(), Vec::new());
        let mut finished = |_, value| {
            values.push(value);
            Ok(())
        };
        backend.count(&[self.run()], &self.window, &threads, &mut finished).unwrap();
        assert_eq!(values.len(), 1);
        values[0]
    }

    #[track_caller]
    pub fn assert_counted_by(&self, backend: &dyn Backend, control: &Control) {
        let (term, set) = (self.run().term, control.instruction_set());
        let (n, black) = (term.n, term.queens_on(Colour::Black));
        assert_eq!(self.value(backend, control), self.expected, "n = {n}, {black} black, {set}");
    }
}

fn assert_table_joins_count(cases: &[Case]) {
    for case in cases {
        let cpu = Cpu::fit(&case.terms, 1, usize::MAX).unwrap();
        for set in InstructionSet::available() {
            case.assert_counted_by(&cpu, &Control::new().with_instruction_set(set));
        }
    }
}

#[test]
fn the_table_joins_give_plain_values_in_every_term() {
    assert_table_joins_count(of_puzzles());
}

#[test]
fn the_table_joins_give_plain_values_on_whole_cells_of_record_boards() {
    assert_table_joins_count(of_empty_boards());
}

/// The joins are unrolled for the queens of their classes, and chosen by those and by the excess.
#[test]
fn a_term_without_a_known_solution_joins_like_one_that_has_one() {
    let variant = |term: &Term| {
        let pairs = |colour: Colour| term.queens(colour.streamed()).div_ceil(2);
        [
            (true, pairs(term.heavy()), term.excess() > 3),
            (false, pairs(term.heavy().other()), false),
        ]
    };
    let checked = Vec::from_iter(of_puzzles().iter().flat_map(|case| variant(case.run().term)));
    for n in 12..=32 {
        for term in Terms::of(&Puzzle::new(n)).iter() {
            assert!(variant(term).iter().all(|variant| checked.contains(variant)), "n = {n}");
        }
    }
}
