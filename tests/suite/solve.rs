//! `solve`, the iterator and the output formats.

use std::io::{BufRead, BufReader};
use std::{process::Stdio, time::Duration};

use proptest::prelude::*;
use queens::count::Counter;
use queens::find::{find, find_up_to};
use queens::format::{BoardWriter, Format};
use queens::solve::{Listing, Options};
use queens::{Board, Control, Error, InstructionSet, Puzzle, Square, Stop, Symmetry};

use crate::common::{command, oracle, puzzles, queens, seeded};
use crate::find::{blocked, scatter};

const ALL: Options = Options { unique: false, limit: None };

fn list(puzzle: &Puzzle, options: Options, control: &Control) -> Vec<Vec<u32>> {
    let listing = Listing::new(puzzle, &options, control).unwrap();
    listing.into_iter().map(|board| board.unwrap().columns().to_vec()).collect()
}

fn each_instruction_set() -> impl Iterator<Item = Control> {
    InstructionSet::available().map(|set| Control::new().with_instruction_set(set))
}

/// A solution for even n that is not 2 more than a multiple of 6.
fn staircase(n: u32) -> Board {
    Board::new((1..n).step_by(2).chain((0..n).step_by(2)).collect()).unwrap()
}

/// `board` with the queens of some rows taken off.
fn without_rows(board: &Board, is_free: impl Fn(u32) -> bool) -> Puzzle {
    let mut puzzle = Puzzle::new(board.n());
    for queen in board.queens().filter(|queen| !is_free(queen.row)) {
        puzzle.place(queen).unwrap();
    }
    puzzle
}

#[test]
fn leetcode_answers() {
    let solve = |n| queens::solve_n_queens(n).unwrap();
    assert_eq!(solve(4), [[".Q..", "...Q", "Q...", "..Q."], ["..Q.", "Q...", "...Q", ".Q.."]]);
    assert_eq!(solve(1), [["Q"]]);
    assert_eq!(solve(0), [Vec::<String>::new()]);
    assert!(solve(2).is_empty() && solve(3).is_empty());
    assert!(queens::solve_n_queens(16).unwrap_err().to_string().contains("`solutions`"));
}

#[test]
fn every_instruction_set_lists_what_the_oracle_does() {
    for puzzle in (0..=12).map(Puzzle::new) {
        let expected = oracle(&puzzle);
        for control in each_instruction_set() {
            assert_eq!(list(&puzzle, ALL, &control), expected, "{control:?}");
        }
    }
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn puzzles_match_the_oracle(puzzle in puzzles(9)) {
        let expected = oracle(&puzzle);
        for control in each_instruction_set() {
            prop_assert_eq!(&list(&puzzle, ALL, &control), &expected);
        }
    }
}

#[test]
fn puzzles_with_more_rows_than_the_lanes_hold_match_the_oracle() {
    let board = staircase(22);
    let mut puzzle = Puzzle::new(22);
    for queen in board.queens() {
        let is_kept =
            |col: u32| col == queen.col || (col * col + 3 * queen.row * (col + 1)) % 11 < 2;
        for col in (0..22).filter(|&col| !is_kept(col)) {
            puzzle.block(Square::new(queen.row, col)).unwrap();
        }
    }
    let expected = oracle(&puzzle);
    assert!(expected.len() > 1);
    for control in each_instruction_set() {
        assert_eq!(list(&puzzle, ALL, &control), expected);
    }
}

/// Scouts skip most of these trees.
#[test]
fn crowded_puzzles_list_all_that_find_gives() {
    let mut boards = 0;
    for (n, salt) in [20, 26, 32].into_iter().flat_map(|n| (0..3).map(move |salt| (n, salt))) {
        let puzzle = blocked(n, |row, col| scatter(row * n + col, salt, 2 * n) < 14);
        let mut expected = find_up_to(&puzzle, usize::MAX, None, &Control::new()).unwrap();
        expected.sort();
        for threads in [1, 3] {
            let listed = list(&puzzle, ALL, &Control::new().with_threads(threads));
            assert!(listed.iter().eq(expected.iter().map(Board::columns)), "n = {n}");
        }
        boards += expected.len();
    }
    assert!(boards > 100, "{boards}");
}

/// Where boards are scarce they are sorted, and a subtree with too many for that starts again.
#[test]
fn scarce_and_plentiful_boards_come_in_order_and_in_full() {
    let board = find(&Puzzle::new(1000), Some(1), &Control::new()).unwrap().unwrap();
    let wide = without_rows(&board, |row| row % 39 == 0);
    let crowded = blocked(20, |row, col| scatter(row, col, 20) < 9);
    for puzzle in [wide, crowded] {
        let count = Counter::new(puzzle.clone()).run(&Control::new()).unwrap().count;
        let listed = list(&puzzle, ALL, &Control::new().with_threads(2));
        assert!(listed.len() as u128 == count && count > 500, "{} of {count}", listed.len());
        assert!(listed.is_sorted_by(|a, b| a < b));
        assert!(listed.into_iter().all(|found| Board::new(found).unwrap().is_solution()));
    }
}

#[test]
fn the_first_board_is_the_one_that_find_gives_row_by_row() {
    let mut puzzle = blocked(24, |row, col| !(6..18).contains(&row) || !(6..18).contains(&col));
    let first = queens::solutions(puzzle.clone()).unwrap().next().unwrap().unwrap();
    assert!(puzzle.is_solved_by(&first));
    for queen in first.queens() {
        let mut earlier = puzzle.clone();
        (queen.col..24).for_each(|col| _ = earlier.block(Square::new(queen.row, col)).unwrap());
        assert_eq!(find(&earlier, None, &Control::new()).unwrap(), None);
        puzzle.place(queen).unwrap();
    }
}

#[test]
fn shapes_without_a_solution_end_at_once() {
    let control = Control::new().with_time_limit(Duration::from_secs(300));
    let last_rows_in_a_corner = blocked(31, |row, col| row < 29 || col < 2);
    let one_colour = blocked(31, |row, col| (row + col) % 2 == 0);
    for puzzle in [last_rows_in_a_corner, one_colour, blocked(32, |row, col| row <= col)] {
        assert!(list(&puzzle, ALL, &control).is_empty());
    }
}

#[test]
fn the_largest_puzzles_are_solved() {
    let board = staircase(1000);
    assert_eq!(list(&without_rows(&board, |_| false), ALL, &Control::new()), [board.columns()]);

    let puzzle = without_rows(&board, |row| row % 31 == 0 && row > 0);
    let listed = list(&puzzle, Options { limit: Some(200), ..ALL }, &Control::new());
    assert!(!listed.is_empty() && listed.is_sorted_by(|a, b| a < b));
    assert!(listed.into_iter().all(|found| puzzle.is_solved_by(&Board::new(found).unwrap())));

    let refusal = queens::solutions(without_rows(&board, |row| row < 33)).unwrap_err();
    assert!(refusal.to_string().contains("32 rows without a queen, not 33"));
}

#[test]
fn the_first_board_of_a_large_size_comes_without_the_rest() {
    let first = queens::solutions(28).unwrap().next().unwrap().unwrap();
    assert!(first.is_solution());
    assert_eq!(first.columns()[..10], [0, 2, 4, 1, 3, 8, 10, 12, 14, 16]);
}

#[test]
fn unique_keeps_the_first_board_of_each_class() {
    let is_first = |columns: &Vec<u32>| {
        let board = Board::new(columns.clone()).unwrap();
        Symmetry::all().all(|symmetry| {
            let mut image: Vec<_> = board.queens().map(|q| symmetry.apply(q, board.n())).collect();
            image.sort();
            board.queens().le(image)
        })
    };
    for puzzle in (0..=12).map(Puzzle::new) {
        let mut expected = list(&puzzle, ALL, &Control::new());
        expected.retain(is_first);
        assert_eq!(list(&puzzle, Options { unique: true, ..ALL }, &Control::new()), expected);
    }
}

#[test]
fn order_and_bytes_do_not_depend_on_threads() {
    let boards = list(&Puzzle::new(13), ALL, &Control::new().with_threads(3));
    assert_eq!(boards.len(), 73_712);
    assert!(boards.is_sorted_by(|a, b| a < b));
    let boards = boards.into_iter().map(|columns| Board::new(columns).unwrap());
    let grids: Vec<_> =
        boards.filter(Board::is_solution).map(|board| format!("{board}\n")).collect();
    for threads in [1, 2, 7, 200] {
        assert!(queens(&format!("solve 13 --threads {threads}")).out == grids.join("\n"));
        let some = queens(&format!("solve 13 --threads {threads} --limit 54321"));
        assert!(some.out == grids[..54_321].join("\n"));
    }
}

#[test]
fn the_flat_buffer_holds_what_the_iterator_gives() {
    let columns = |n| Listing::new(&Puzzle::new(n), &ALL, &Control::new()).unwrap().into_columns();
    let (nine, expected) = (columns(9).unwrap(), oracle(&Puzzle::new(9)));
    assert_eq!(nine.boards, expected.len());
    assert!(nine.columns.into_iter().map(u32::from).eq(expected.concat()));
    assert_eq!(columns(0).unwrap().boards, 1);
    assert!(matches!(columns(18), Err(Error::TooLarge(_))));
}

#[test]
fn another_thread_can_stop_the_iterator() {
    let control = Control::new().with_threads(3);
    let listing = Listing::new(&Puzzle::new(24), &ALL, &control).unwrap();
    let mut boards = listing.into_iter();
    let reader = std::thread::spawn(move || (boards.find_map(Result::err), boards.next()));
    std::thread::sleep(Duration::from_millis(20));
    control.cancel();
    assert!(matches!(reader.join().unwrap(), (Some(Error::Stopped(Stop::Cancelled)), None)));
}

#[test]
fn each_format_is_spelled_as_documented() {
    let out = |args: &str| queens(&format!("solve {args}")).out;
    assert_eq!(out("4"), ".Q..\n...Q\nQ...\n..Q.\n\n..Q.\nQ...\n...Q\n.Q..\n");
    let json = r#"[[".Q..","...Q","Q...","..Q."],["..Q.","Q...","...Q",".Q.."]]"#;
    assert_eq!(out("4 --format json"), format!("{json}\n"));
    assert_eq!(out("4 --format columns"), "1 3 0 2\n2 0 3 1\n");
    assert_eq!(out("4 --format fen"), "1Q2/3Q/Q3/2Q1\n2Q1/Q3/3Q/1Q2\n");
    let pretty = out("4 --format pretty --limit 1");
    assert!(pretty.starts_with(" 4  ·  ♛  ·  · \n") && pretty.ends_with("\n    a  b  c  d\n"));
    let svg = out("4 --format svg");
    assert!(svg.starts_with("<svg ") && svg.ends_with("</svg>\n"));
    assert_eq!(svg.matches("#queen").count(), 8);

    assert_eq!([out("0 --format json"), out("0 --format columns")], ["[[]]\n", "\n"]);
    assert_eq!([out("3 --format json"), out("8 --limit 0 --format json")], ["[]\n", "[]\n"]);
    assert_eq!([out("0"), out("3")], ["", ""]);
}

#[test]
fn boards_are_spelled_alike_in_bulk_and_one_by_one() {
    let large = [28, 30, 34, 60, 64, 100].map(|n| without_rows(&staircase(n), |row| row % 7 == 0));
    for puzzle in [0, 1, 2, 6, 7].map(Puzzle::new).into_iter().chain(large) {
        for format in Format::ALL {
            let options = Options { limit: Some(5), ..ALL };
            let (mut bulk, mut single) = (Vec::new(), Vec::new());
            let writer = |out| BoardWriter::new(out, format, puzzle.n()).unwrap().with_colour(true);
            let listing = Listing::new(&puzzle, &options, &Control::new()).unwrap();
            listing.write(writer(&mut bulk)).unwrap();
            let mut writer = writer(&mut single);
            for columns in list(&puzzle, options, &Control::new()) {
                writer.write(columns).unwrap();
            }
            writer.finish().unwrap();
            assert!(bulk == single, "{format} at n = {}", puzzle.n());
        }
    }
}

#[test]
fn the_writer_refuses_what_is_no_board_of_its_size() {
    for format in Format::ALL {
        assert_eq!(format.to_string().parse::<Format>().unwrap(), format);
        for columns in [&[1, 3, 0][..], &[1, 3, 0, 4], &[1, 3, 0, 2, 2]] {
            let mut writer = BoardWriter::new(Vec::new(), format, 4).unwrap();
            assert!(writer.write(columns.iter().copied()).is_err());
        }
    }
    for (format, n) in [(Format::Json, 10_001), (Format::Pretty, 101), (Format::Svg, 101)] {
        assert!(matches!(BoardWriter::new(Vec::new(), format, n), Err(Error::TooLarge(_))));
    }
}

#[test]
fn refusals_name_the_cause_and_print_nothing() {
    for (args, cause) in [
        ("-1", "whole number"),
        ("33", "any K solutions, in no set order"),
        ("8 --format png", "png"),
        ("8 --limit -1", "--limit"),
        ("8 --threads 0", "--threads"),
        ("8 --place 8,0", "off the 8×8 board"),
        ("8 --unique --block a1", "empty board"),
        ("11 --format svg", "1000 boards"),
        ("11 --block a1 --format svg", "1000 boards"),
        ("32 --format svg", "1000 boards"),
    ] {
        let run = queens(&format!("solve {args}"));
        assert!(run.code == 2 && run.out.is_empty() && run.err.contains(cause), "{args}: {run:?}");
    }
    for args in ["10", "11 --unique", "11 --limit 1000"] {
        assert_eq!(queens(&format!("solve {args} --format svg")).code, 0);
    }
}

#[test]
fn attacking_queens_are_an_answer() {
    let run = queens("solve 8 --place a1 --place h8 --format json");
    assert!(run.code == 0 && run.out == "[]\n" && run.err.contains("diagonal"), "{run:?}");
}

#[test]
fn the_time_limit_leaves_whole_boards_and_exit_code_3() {
    let run = queens("solve 22 --format columns --time-limit 0.05");
    assert!(run.code == 3 && run.err.contains("time limit"));
    assert!(run.out.split_inclusive('\n').all(|line| line.len() == 56));
}

#[test]
fn a_closed_pipe_ends_quietly() {
    let mut command = command("solve 26 --format columns");
    let mut child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    let first = BufReader::new(child.stdout.take().unwrap()).lines().next().unwrap().unwrap();
    assert!(first.starts_with("0 2 4 1 3 "));
    let output = child.wait_with_output().unwrap();
    assert!(output.status.success() && output.stderr.is_empty());
}

#[test]
#[cfg(target_os = "linux")]
fn a_full_disk_is_exit_code_2() {
    for args in ["solve 4", "solve 4 --format svg", "solve 3 --format json", "solve 20"] {
        let full = std::fs::File::options().write(true).open("/dev/full").unwrap();
        let output = command(args).stdout(full).output().unwrap();
        assert_eq!(output.status.code(), Some(2));
        assert!(String::from_utf8(output.stderr).unwrap().contains("No space left"));
    }
}
