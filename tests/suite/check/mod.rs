//! Tests of `check`.

mod diagnosis;
mod marking;

use proptest::prelude::*;
use queens::check::{Checker, Fault, Options, Report};
use queens::format::{Format, read_puzzle};
use queens::{Board, Control, Error, Puzzle};

use crate::common::{Run, command, oracle, queens, run, seeded};

const TEXT_FORMATS: [Format; 5] =
    [Format::Grid, Format::Json, Format::Columns, Format::Fen, Format::Pretty];

fn check(args: &str, input: &str) -> Run {
    run(&mut command(&format!("check {args}")), input.as_bytes())
}

fn check_all(n: usize, boards: &[Vec<u32>]) -> Report {
    let mut checker = Checker::new(&Options { all: true, n: Some(n) }, &Control::new());
    boards.iter().for_each(|board| checker.columns(board.iter().copied()).unwrap());
    checker.finish().unwrap()
}

/// The knight's-move solution, for an even `n` that is not 2 more than a multiple of 6.
fn staircase(n: u32) -> Vec<u32> {
    (1..n).step_by(2).chain((0..n).step_by(2)).collect()
}

#[test]
fn verdicts_name_the_board_and_the_cause() {
    for (input, code, message) in [
        ("1 3 0 2", 0, "valid: the board is a solution for n = 4"),
        ("0", 0, "solution for n = 1"),
        ("1", 0, "solution for n = 1"),
        ("[[]]", 0, "solution for n = 0"),
        ("[[], []]", 1, "board 1 (line 1): it is an empty list"),
        (",0,1,2,3\n\n0,1,3,0,2\n1,2,0,3,1", 0, "all 2 boards"),
        ("Q\n\n1 3 0 2", 0, "valid: all 2 boards are solutions\n"),
        (".Q..\n...Q\nQ...\n..Q.\n..Q.\nQ...\n...Q\n.Q..", 0, "all 2 boards"),
        ("2 1 3 0", 1, "board 1 (line 1): the queens on 0,2 and 1,1 share a diagonal"),
        ("0 1 2 3", 1, "0,0 and 1,1 share a diagonal"),
        ("0 1 2 3\n\n.Q..\n...Q\nQ...\n..Q.", 1, "invalid: 1 of 2 boards is no solution"),
        ("1 3 0 2\n\n1 1 1 1", 1, "board 2 (line 3): the queens on 0,1 and 1,1 share a column"),
        ("0 1", 1, "share a diagonal"),
        ("2", 1, "off the 1×1 board"),
        ("0 2 4 1", 1, "row 2 has no queen: its column is off the 4×4 board"),
        ("1 3 -1 99999999999999999999", 1, "row 2 has no queen"),
        (".Q..\n...Q\n....\n..Q.", 1, "row 2 has no queen"),
        (".Q.Q\n....\nQ...\n..Q.", 1, "0,1 and 0,3 share a row"),
        ("b4 d3 c1", 1, "row 2 has no queen"),
    ] {
        let run = check("", input);
        assert!(run.code == code && run.out.contains(message), "{input}: {run:?}");
        assert!(run.err.starts_with("queens: read as ") && run.err.lines().count() == 1, "{run:?}");
    }
}

#[test]
fn bad_input_is_exit_code_2_with_the_file_and_line() {
    for input in ["", "\n\n", "hello world", "// 1 3 0 2"] {
        let run = check("", input);
        assert!(run.code == 2 && run.out.is_empty() && run.err.contains("no board"), "{run:?}");
    }
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("answer.txt");
    let check_file = || run(command("check").arg(&path), b"");
    assert!(matches!(check_file(), Run { code: 2, err, .. } if err.contains("answer.txt: ")));
    std::fs::write(&path, "1 3 0 2\n1 3 zero 2\n").unwrap();
    assert!(matches!(check_file(), Run { code: 2, err, .. } if err.contains("answer.txt: line 2")));
}

#[test]
fn what_solve_prints_is_a_whole_answer() {
    for format in ["grid", "json", "columns", "fen", "pretty"] {
        for (n, verdict) in [(1, "the only solution"), (4, "all 2 solutions"), (9, "all 352")] {
            let run = check("--all", &queens(&format!("solve {n} --format {format}")).out);
            assert!(run.code == 0 && run.out.contains(verdict), "{n} as {format}: {run:?}");
        }
    }
}

#[test]
fn all_names_repeated_missing_and_misfit_boards() {
    let run = check("--all", "1 3 0 2\n0\n2 4 1 3\n");
    let expected = "board 2 (line 2): its size is 1, not 4\n   0  ♛\n      0\n\
                    board 3 (line 3): it repeats board 1\n\
                    missing: 2 0 3 1\n\
                    invalid: 1 of 3 boards is no solution; 1 board is a repeat; 1 solution is missing\n";
    assert_eq!((run.code, &run.out[..]), (1, expected));
    assert_eq!(check("--all --size 3", "[]").code, 0);
    assert_eq!(check("--all --size 4", "[]").code, 1);
    assert_eq!(check("--all", "[[]]").code, 0);
    for args in ["", "--all"] {
        assert!(matches!(check(args, "[]"), Run { code: 2, err, .. } if err.contains("--size")));
    }
}

#[test]
fn all_names_missing_boards_of_any_size() {
    for n in [16, 18, 22, 30, 1000] {
        let missing = check_all(n as usize, &[staircase(n)]).missing.unwrap();
        assert!(missing.count.is_none() && !missing.boards.is_empty());
        assert!(missing.boards.iter().all(|b| b.is_solution() && b.columns() != staircase(n)));
    }
    assert!(!check_all(1000, &[]).is_valid());
}

#[test]
fn lines_longer_than_the_read_buffer_are_one_board() {
    let board = Board::new(staircase(400_000)).unwrap();
    let (columns, fen) =
        (Format::Columns.render(&board).unwrap(), Format::Fen.render(&board).unwrap());
    let commented = format!("{:?} // {}\r\n", board.columns(), "a remark ".repeat(300_000));
    let report = queens::check(format!("{columns}{fen}{commented}0 0")).unwrap();
    assert_eq!((report.boards, report.invalid, report.problems[0].line), (4, 1, Some(4)));

    let json = Format::Json.render(&Board::new(staircase(2002)).unwrap()).unwrap();
    assert_eq!(
        queens::check(json).unwrap().to_string(),
        "valid: the board is a solution for n = 2002"
    );
}

#[test]
fn long_tables_are_read_across_blocks() {
    let pair = |(row, col)| format!("{row} {col}\n");
    let pairs = String::from_iter(staircase(60_000).into_iter().enumerate().map(pair));
    let numbered = |(index, line)| format!("{index} {line}\n");
    let lists = queens("solve 11 --format columns").out;
    let table = String::from_iter(lists.lines().enumerate().map(numbered));
    let grids = queens("solve 11").out.replace("\n\n", "\n").replace('.', "0").replace('Q', "1");
    for (text, boards) in [(pairs, 1), (table, 2680), (grids, 2680)] {
        let report = queens::check(&text).unwrap();
        assert_eq!((report.boards, report.is_valid()), (boards, true), "{text:.80}");
    }
}

#[test]
fn a_report_names_only_the_first_problems() {
    let report = queens::check("0 2 1\n".repeat(1000)).unwrap();
    assert_eq!((report.invalid, report.problems.len()), (1000, Report::MAX_PROBLEMS));
    assert!(report.to_string().contains("and 997 more"));
}

#[test]
fn rows_must_be_one_square_grid() {
    let mut checker = Checker::new(&Options::default(), &Control::new());
    checker.rows(["Q"]).unwrap();
    checker.rows(["Q.", ".."]).unwrap();
    for rows in [&["Q.", "."][..], &["1 3 0 2"], &["Q", "", "Q"]] {
        assert!(checker.rows(rows).unwrap_err().to_string().contains("board 3"));
    }
    assert_eq!(checker.finish().unwrap().problems[0].fault, Fault::EmptyRow { row: 1 });
}

#[test]
fn a_check_can_be_cancelled() {
    let control = Control::new();
    control.cancel();
    let mut checker = Checker::new(&Options::default(), &control);
    assert!(matches!(checker.read(&b"0"[..]), Err(Error::Stopped(_))));
    assert!(matches!(checker.columns([0]), Err(Error::Stopped(_))));
    assert!(matches!(checker.rows(["Q"]), Err(Error::Stopped(_))));
}

fn boards() -> impl Strategy<Value = Vec<u32>> {
    let sizes = || prop_oneof![1..7u32, 7..=100u32];
    let any_columns = sizes().prop_flat_map(|n| prop::collection::vec(0..n, n as usize));
    let permutation = sizes().prop_flat_map(|n| Just(Vec::from_iter(0..n)).prop_shuffle());
    prop_oneof![any_columns, permutation, (1..=16u32).prop_map(|k| staircase(6 * k))]
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn every_format_is_read_back_and_judged_as_the_oracle_does(columns in boards()) {
        let board = Board::new(columns.clone()).unwrap();
        let attack = |a: usize, b: usize| [0, (b - a) as u32].contains(&columns[a].abs_diff(columns[b]));
        let is_solution = (0..board.n()).all(|b| (0..b).all(|a| !attack(a, b)));
        for format in TEXT_FORMATS {
            let text = format.render(&board).unwrap();
            let report = queens::check(&text).unwrap();
            prop_assert_eq!((report.boards, report.is_valid()), (1, is_solution), "{}", text);
            if let Some(Fault::Attack(pair)) = report.problems.first().map(|problem| problem.fault) {
                prop_assert!(attack(pair.first.row as usize, pair.second.row as usize));
            }
            if format != Format::Columns || (0..board.n() as u32).all(|col| columns.contains(&col)) {
                let puzzle = read_puzzle(text.as_bytes(), None).unwrap();
                prop_assert!(puzzle.placed().iter().copied().eq(board.queens()), "{}", text);
            }
        }
    }

    #[test]
    fn all_counts_what_is_repeated_and_missing(
        n in 4..8usize,
        picks in prop::collection::vec(any::<prop::sample::Index>(), 0..30),
    ) {
        let solutions = oracle(&Puzzle::new(n));
        let given: Vec<_> = picks.iter().map(|pick| pick.get(&solutions).clone()).collect();
        let lacking: Vec<_> = solutions.iter().filter(|board| !given.contains(board)).collect();
        let report = check_all(n, &given);
        prop_assert_eq!(report.repeated as usize, given.len() + lacking.len() - solutions.len());
        let missing = report.missing.unwrap();
        prop_assert_eq!(missing.count, Some(lacking.len() as u64));
        prop_assert!(missing.boards.iter().zip(lacking).all(|(named, board)| named.columns() == board));
    }
}
