//! The methods, their totals and their timelines, against the rules of the game.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use queens::explain::{self, Language, Method, Node, Step, Timeline, Totals};
use queens::{Board, Control, Error, Line, Puzzle, Square};

use crate::common::oracle;

fn backtrackers() -> impl Iterator<Item = Method> {
    Method::ALL.into_iter().filter(|&method| method != Method::Repair)
}

fn steps(method: Method, puzzle: &Puzzle, seed: u64) -> (Vec<Step>, Vec<Vec<String>>) {
    let mut steps = Vec::new();
    let record = |step| {
        steps.push(step);
        Ok(())
    };
    let boards = match method {
        Method::Repair => explain::repair(puzzle.clone(), seed, record),
        _ => method.run(puzzle.clone(), record),
    };
    (steps, boards.unwrap())
}

fn drawn(solutions: Vec<Vec<u32>>) -> Vec<Vec<String>> {
    solutions.into_iter().map(|columns| Board::new(columns).unwrap().rows()).collect()
}

/// Follows steps with no help from the library, and panics at one that is untrue.
struct Referee<'a> {
    method: Method,
    puzzle: &'a Puzzle,
    queens: Vec<Square>,
    tried: Option<Square>,
}

impl Referee<'_> {
    fn clashes(&self, square: Square) -> u32 {
        self.queens.iter().filter(|&&queen| Line::between(queen, square).is_some()).count() as u32
    }

    fn unblocked(&self, row: u32) -> impl Iterator<Item = Square> {
        let squares = (0..self.puzzle.n() as u32).map(move |col| Square::new(row, col));
        squares.filter(|square| !self.puzzle.blocked().contains(square))
    }

    /// The number of safe squares of each empty row, and the row.
    fn rows_left(&self) -> Vec<(usize, u32)> {
        let rows =
            (0..self.puzzle.n() as u32).filter(|&row| self.queens.iter().all(|q| q.row != row));
        let safe = |row| self.unblocked(row).filter(|&square| self.clashes(square) == 0).count();
        rows.map(|row| (safe(row), row)).collect()
    }

    fn judge(&mut self, step: &Step) {
        let (method, rows) = (self.method, self.rows_left());
        match *step {
            Step::Try(square) => {
                let next = if method == Method::Fewest { rows.iter().min() } else { rows.first() };
                assert_eq!(square.row, next.unwrap().1);
                assert!(!method.looks_ahead() || rows.iter().all(|&(safe, _)| safe > 0));
                assert_eq!(self.tried.replace(square), None);
            }
            Step::Reject { square, attacker, line } => {
                assert!(self.queens.contains(&attacker) && attacker.row != square.row);
                assert_eq!(Line::between(attacker, square), Some(line));
                match method {
                    Method::Loops => assert!(rows.is_empty() && self.queens.contains(&square)),
                    Method::Scan | Method::Sets => assert_eq!(self.tried.take(), Some(square)),
                    _ => panic!("{method} tries only safe squares"),
                }
            }
            Step::Place(square) => {
                let is_untested = matches!(method, Method::Loops | Method::Repair);
                assert!(is_untested || self.clashes(square) == 0);
                assert!(method == Method::Repair || self.tried.take() == Some(square));
                assert!(!self.puzzle.blocked().contains(&square));
                self.queens.push(square);
            }
            Step::Wipeout { row } => assert!(method.looks_ahead() && rows.contains(&(0, row))),
            Step::Backtrack(square) => assert_eq!(self.queens.pop(), Some(square)),
            Step::Solution { ref columns } => {
                let board = Board::new(columns.clone()).unwrap();
                assert!(self.puzzle.is_solved_by(&board));
                assert!(board.queens().all(|queen| self.queens.contains(&queen)));
            }
            Step::Lift { square, ref clashes } => {
                assert!(rows.is_empty() && !self.puzzle.placed().contains(&square));
                self.queens.remove(self.queens.iter().position(|&q| q == square).unwrap());
                assert!(self.clashes(square) > 0);
                let counts = self.unblocked(square.row).map(|to| self.clashes(to));
                assert!(counts.eq(clashes.iter().flatten().copied()));
            }
            Step::Move { square, clashes } => {
                let fewest = self.unblocked(square.row).map(|to| self.clashes(to)).min();
                assert_eq!((rows.len(), rows[0].1), (1, square.row));
                assert_eq!((self.clashes(square), fewest), (clashes, Some(clashes)));
                self.queens.push(square);
            }
            Step::Restart => self.queens = self.puzzle.placed().iter().copied().collect(),
            Step::GiveUp => assert_eq!(method, Method::Repair),
        }
    }
}

/// Checks a search's boards, steps and totals, and gives the steps.
fn check_search(method: Method, puzzle: &Puzzle, seed: u64) -> Vec<Step> {
    let (steps, boards) = steps(method, puzzle, seed);
    let queens = puzzle.placed().iter().copied().collect();
    let mut referee = Referee { method, puzzle, queens, tried: None };
    let mut totals = Totals::default();
    for step in &steps {
        referee.judge(step);
        totals.add(step);
    }
    assert_eq!(totals.solutions, boards.len() as u64);
    assert_eq!(Timeline::new(method, puzzle.clone(), seed).unwrap().totals(), totals);
    if method != Method::Repair {
        assert_eq!(boards, drawn(oracle(puzzle)), "{method}");
        assert_eq!(Totals::of(method, puzzle.clone()).unwrap(), totals);
        assert!(referee.queens.iter().eq(puzzle.placed()));
    }
    steps
}

/// Checks that a node and all below it span the right steps and leaves.
fn check_node(timeline: &mut Timeline, node: &Node, steps: &[Step]) {
    let [placed, last] = node.steps.map(|number| number as usize);
    if let Some(queen) = node.queen {
        assert_eq!(
            [&steps[placed - 1], &steps[last]],
            [&Step::Place(queen), &Step::Backtrack(queen)]
        );
    }
    let solutions = steps[placed..last].iter().filter(|step| matches!(step, Step::Solution { .. }));
    assert_eq!(node.solutions, solutions.count() as u64);
    let mut leaf = node.leaves.start;
    for child in timeline.children(node) {
        assert_eq!(child.leaves.start, leaf);
        leaf = child.leaves.end;
        check_node(timeline, &child, steps);
    }
    assert_eq!(node.leaves.end, leaf.max(node.leaves.start + 1));
}

fn check_timeline(method: Method, puzzle: &Puzzle, seed: u64, steps: &[Step]) {
    let mut timeline = Timeline::new(method, puzzle.clone(), seed).unwrap();
    let mut expected = timeline.step(0);
    for (index, step) in steps.iter().enumerate() {
        expected.state.apply(step);
        expected.totals.add(step);
        expected.step = Some(step.clone());
        if index % (1 + steps.len() / 40) == 0 {
            assert_eq!(timeline.step(index as u64 + 1), expected);
            assert!(Language::ALL.iter().all(|&language| !expected.sentence(language).is_empty()));
        }
        if let Step::Solution { .. } = step {
            assert_eq!(timeline.solution(expected.totals.solutions), expected);
        }
    }
    assert_eq!(timeline.step(u64::MAX), expected);
    if let Some(root) = timeline.root() {
        check_node(&mut timeline, &root, steps);
    }
}

#[test]
fn every_method_is_right_on_empty_boards() {
    for method in Method::ALL {
        for n in 0..=if method == Method::Loops { 6 } else { 9 } {
            let steps = check_search(method, &n.into(), 0);
            check_timeline(method, &n.into(), 0, &steps);
        }
    }
    for method in backtrackers() {
        assert_eq!(method.run(5, |_| Ok(())).unwrap(), queens::solve_n_queens(5).unwrap());
    }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 60, rng_seed: RngSeed::Fixed(15), ..<_>::default() })]

    #[test]
    fn every_method_is_right_on_puzzles(
        n in 1..9u32,
        placed in prop::collection::vec((0..840u32, 0..840u32), 0..3),
        blocked in prop::collection::vec((0..840u32, 0..840u32), 0..12),
        seed: u64,
    ) {
        let mut puzzle = Puzzle::new(n as usize);
        for (row, col) in placed {
            puzzle.place(Square::new(row % n, col % n))?;
        }
        for (row, col) in blocked {
            puzzle.block(Square::new(row % n, col % n))?;
        }
        for method in Method::ALL.into_iter().filter(|&method| method != Method::Loops || n < 6) {
            let steps = check_search(method, &puzzle, seed);
            check_timeline(method, &puzzle, seed, &steps);
        }
    }
}

#[test]
fn scan_and_sets_take_the_same_steps() {
    assert!(steps(Method::Scan, &8.into(), 0) == steps(Method::Sets, &8.into(), 0));
}

#[test]
fn repair_follows_its_seed_and_solves_what_can_be_solved() {
    let run = |n: usize, seed| steps(Method::Repair, &n.into(), seed);
    assert!(run(8, 7) == run(8, 7) && run(8, 7) != run(8, 8));
    for n in (4..=12).chain([32]) {
        for seed in 0..5 {
            let columns =
                run(n, seed).1[0].iter().map(|row| row.find('Q').unwrap() as u32).collect();
            assert!(Board::new(columns).unwrap().is_solution(), "{n} {seed}");
        }
    }
    let (steps, boards) = run(3, 0);
    assert_eq!((steps.last(), boards.len()), (Some(&Step::GiveUp), 0));
}

#[test]
fn a_timeline_reaches_into_trillions_of_steps() {
    let mut timeline = Timeline::new(Method::Loops, 12, 0).unwrap();
    assert_eq!(timeline.totals().rejections + 14_200, 12u64.pow(12));
    let last = queens::solutions(12).unwrap().last().unwrap().unwrap();
    let found = timeline.solution(14_200);
    assert_eq!(found.step, Some(Step::Solution { columns: last.columns().into() }));
    assert_eq!(timeline.step(found.totals.steps()), found);
    assert!(matches!(Totals::of(Method::Scan, Totals::MAX_N + 1), Err(Error::TooLarge(_))));
}

#[test]
fn a_control_stops_a_method() {
    let control = Control::new();
    control.cancel();
    assert!(matches!(explain::loops(32, |_| control.check()), Err(Error::Stopped(_))));
    assert!(matches!(explain::bitmask(33, |_| Ok(())), Err(Error::TooLarge(_))));
}

#[test]
fn names_are_read_back() {
    for method in Method::ALL {
        assert_eq!(method.to_string().parse::<Method>().unwrap(), method);
    }
    assert_eq!("zh".parse::<Language>().unwrap(), Language::Chinese);
    assert!("fast".parse::<Method>().unwrap_err().to_string().contains("loops, scan"));
    assert!("fr".parse::<Language>().unwrap_err().to_string().contains("en, zh"));
}
