//! Tests of `find`.

use std::collections::HashSet;
use std::time::Duration;

use proptest::prelude::*;
use queens::find::{Obstacle, closed_form, find, find_up_to, obstacle};
use queens::{Board, Control, Error, InstructionSet, Puzzle, Square, Stop};

use crate::common::{command, oracle, puzzles, queens, run, seeded};

/// The answer for `puzzle`, checked. The limit turns a search that would never end into a failure.
fn answer(puzzle: &Puzzle, seed: Option<u64>) -> Option<Board> {
    let control = Control::new().with_time_limit(Duration::from_secs(300));
    let board = find(puzzle, seed, &control).unwrap();
    assert!(board.iter().all(|board| puzzle.is_solved_by(board)));
    board
}

fn different_answers(puzzle: &Puzzle, limit: usize, seed: Option<u64>) -> Vec<Board> {
    let control = Control::new().with_time_limit(Duration::from_secs(300));
    let boards = find_up_to(puzzle, limit, seed, &control).unwrap();
    assert!(boards.iter().all(|board| puzzle.is_solved_by(board)));
    assert_eq!(HashSet::<_>::from_iter(&boards).len(), boards.len());
    boards
}

fn placed(n: usize, queens: impl IntoIterator<Item = Square>) -> Puzzle {
    let mut puzzle = Puzzle::new(n);
    queens.into_iter().for_each(|queen| _ = puzzle.place(queen).unwrap());
    puzzle
}

pub fn blocked(n: u32, is_open: impl Fn(u32, u32) -> bool) -> Puzzle {
    let mut puzzle = Puzzle::new(n as usize);
    let squares = (0..n * n).map(|index| Square::new(index / n, index % n));
    squares.filter(|s| !is_open(s.row, s.col)).for_each(|s| _ = puzzle.block(s).unwrap());
    puzzle
}

/// A number below `bound` that looks random.
pub fn scatter(a: u32, b: u32, bound: u32) -> u32 {
    use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
    BuildHasherDefault::<DefaultHasher>::default().hash_one((a, b)) as u32 % bound
}

/// A blocked board with one known solution, and about `extra` more open squares in each row.
fn planted(n: u32, extra: u32) -> Puzzle {
    let solution = answer(&Puzzle::new(n as usize), Some(1)).unwrap();
    blocked(n, |row, col| solution.columns()[row as usize] == col || scatter(row, col, n) < extra)
}

proptest! {
    #![proptest_config(seeded(1000))]

    #[test]
    fn agrees_with_the_oracle(puzzle in puzzles(8), seed: Option<u64>) {
        prop_assert_eq!(answer(&puzzle, seed).is_some(), !oracle(&puzzle).is_empty());
    }

    #[test]
    fn agrees_with_the_oracle_where_half_are_solvable(n in 9..14u32, salt in 0..1u32 << 20) {
        let puzzle = blocked(n, |row, col| scatter(row * n + col, salt, n) < 5);
        prop_assert_eq!(answer(&puzzle, None).is_some(), !oracle(&puzzle).is_empty());
    }

    #[test]
    fn a_limit_gives_that_many_of_the_oracle_or_all(
        puzzle in puzzles(8),
        limit in 0..100usize,
        seed: Option<u64>,
    ) {
        let (all, found) = (oracle(&puzzle), different_answers(&puzzle, limit, seed));
        prop_assert_eq!(found.len(), all.len().min(limit));
        prop_assert!(limit == 0 || found.first() == answer(&puzzle, seed).as_ref());
    }
}

#[test]
fn all_the_solutions_come_once_across_restarts() {
    assert_eq!(different_answers(&Puzzle::new(11), usize::MAX, None).len(), 2680);
    // Its lines are too many for vector lanes.
    let puzzle = planted(80, 3);
    let all = different_answers(&puzzle, usize::MAX, None);
    assert_eq!(different_answers(&puzzle, usize::MAX, Some(5)).len(), all.len());
}

#[test]
fn large_puzzles_give_several_boards_or_prove_unique() {
    for puzzle in [Puzzle::new(100_000), planted(400, 25), crowded_first_row(60_000, 1)] {
        assert_eq!(different_answers(&puzzle, 3, None).len(), 3);
    }
    let solution = answer(&Puzzle::new(5000), Some(1)).unwrap();
    let without = |rows| different_answers(&placed(5000, solution.queens().skip(rows)), 2, None);
    assert!(without(2).iter().eq([&solution]) && without(100).len() == 2);
}

#[test]
fn weights_prove_that_plain_shapes_have_no_solution() {
    for n in [31, 41, 101] {
        let one_colour = blocked(n, |row, col| (row + col) % 2 == 0);
        let no_quadrant = blocked(n, |row, col| row.max(col) >= n / 2);
        let no_odd_crossings = blocked(n, |row, col| row % 2 == 0 || col % 2 == 0);
        for puzzle in [one_colour, no_quadrant, no_odd_crossings] {
            assert_eq!(answer(&puzzle, None), None);
            let reason = obstacle(&puzzle, &Control::new()).unwrap();
            assert!(matches!(reason, Some(Obstacle::Weights { .. })), "{reason:?}");
        }
    }
    assert_eq!(obstacle(&planted(30, 6), &Control::new()).unwrap(), None);
}

#[test]
fn queens_that_only_just_fit_are_found() {
    assert!(answer(&blocked(31, |row, col| row.max(col) >= 14), None).is_some());
    assert!(answer(&blocked(150, |row, col| row.abs_diff(col) >= 30), None).is_some());
}

#[test]
fn every_size_but_two_and_three_has_a_board() {
    for n in (0..200).chain(1000..1012).chain([300_000]) {
        for seed in [None, Some(n as u64)] {
            assert_eq!(answer(&Puzzle::new(n), seed).is_none(), n == 2 || n == 3, "n = {n}");
        }
    }
    assert_eq!(closed_form(1_000_000_000).unwrap().unwrap().len(), 1_000_000_000);
}

#[test]
fn seeds_reach_every_small_solution_and_nothing_else() {
    for puzzle in (0..=8).map(Puzzle::new) {
        let boards = (0..2000).filter_map(|seed| answer(&puzzle, Some(seed)));
        assert_eq!(boards.collect::<HashSet<_>>().len(), oracle(&puzzle).len());
    }
}

#[test]
fn a_seed_gives_one_board_on_every_instruction_set_and_thread_count() {
    for puzzle in [Puzzle::new(5000), planted(30, 6), planted(45, 6), planted(150, 2)] {
        let expected = answer(&puzzle, Some(3));
        assert!(expected.is_some());
        for (threads, set) in InstructionSet::available().enumerate() {
            let control = Control::new().with_threads(threads).with_instruction_set(set);
            assert_eq!(find(&puzzle, Some(3), &control).unwrap(), expected, "{set}");
        }
    }
}

#[test]
fn heavily_blocked_boards_are_solved() {
    for (n, extra) in [(90, 4), (400, 2), (400, 25)] {
        assert!(answer(&planted(n, extra), None).is_some());
    }
}

#[test]
fn shortages_of_lines_are_proved_at_once() {
    let too_few_columns = blocked(300, |row, col| row >= 40 || col < 39);
    let too_few_diagonals = blocked(300, |row, col| row >= 40 || (row..row + 39).contains(&col));
    let three_queens_in_a_corner = blocked(300, |row, col| row >= 3 || col < 3);
    let closed_column = blocked(300, |_, col| col != 123);
    for puzzle in [too_few_columns, too_few_diagonals, three_queens_in_a_corner, closed_column] {
        assert_eq!(answer(&puzzle, None), None);
    }
}

#[test]
fn rows_confined_to_as_many_columns_get_those_columns() {
    let stairs = |steps| blocked(30 * steps, |row, col| col % steps <= row * 3 % steps);
    assert!(answer(&stairs(11), None).is_some());
    // With ten steps, those columns put all 300 queens on the 299 even diagonals.
    assert_eq!(answer(&stairs(10), None), None);
}

#[test]
fn large_boards_that_are_nearly_full_are_completed() {
    let n = 50_000;
    for seed in [None, Some(1)] {
        let solution = answer(&Puzzle::new(n), seed).unwrap();
        for empty in [0, 1, 20, 300, 3000, 49_000] {
            let kept = solution.queens().filter(|queen| scatter(queen.row, 0, n as u32) >= empty);
            assert!(answer(&placed(n, kept), None).is_some());
        }
    }
}

#[test]
fn a_gap_in_the_closed_form_is_refilled() {
    let solution = answer(&Puzzle::new(5000), None).unwrap();
    for symmetry in queens::Symmetry::all() {
        let kept = solution.queens().skip(1000).map(|queen| symmetry.apply(queen, 5000));
        assert!(answer(&placed(5000, kept), Some(1)).is_some());
    }
}

/// Scattered queens that leave row 0 only its first `open` squares.
fn crowded_first_row(n: u32, open: usize) -> Puzzle {
    let mut puzzle = Puzzle::new(n as usize);
    let (mut lines, mut attacked) = (HashSet::new(), vec![false; 3 * n as usize]);
    for target in (open as u32..n).rev() {
        if attacked[target as usize] {
            continue;
        }
        let spares_the_corner = |row: u32, col: u32| {
            ![col, col + row, col.wrapping_sub(row)].iter().any(|&hit| (hit as usize) < open)
        };
        let lines_of =
            |row: u32, col: u32| [(0, row), (1, col), (2, row + col), (3, n + col - row)];
        let rows = (0..).map(|attempt| 1 + scatter(target, attempt, n - 1));
        let options =
            rows.flat_map(|r| [target, target + r, target.wrapping_sub(r)].map(|c| (r, c)));
        let (row, col) = options
            .filter(|&(row, col)| col < n && spares_the_corner(row, col))
            .find(|&(row, col)| !lines_of(row, col).iter().any(|line| lines.contains(line)))
            .unwrap();
        lines.extend(lines_of(row, col));
        for hit in [col, col + row, col.checked_sub(row).unwrap_or(n)] {
            attacked[hit as usize] = true;
        }
        puzzle.place(Square::new(row, col)).unwrap();
    }
    puzzle
}

#[test]
fn a_crowded_row_is_settled_on_a_board_too_large_to_list() {
    assert_eq!(answer(&crowded_first_row(60_000, 0), None), None);
    assert!(answer(&crowded_first_row(60_000, 1), None).is_some());
}

#[test]
fn a_stopped_search_is_not_a_no() {
    let control = Control::new().with_time_limit(Duration::from_millis(100));
    assert!(matches!(find(&planted(300, 7), None, &control), Err(Error::Stopped(Stop::TimeLimit))));
    control.cancel();
    for seed in [None, Some(1)] {
        let result = find(&Puzzle::new(1_000_000), seed, &control);
        assert!(matches!(result, Err(Error::Stopped(Stop::Cancelled))));
    }
}

#[test]
fn the_command_picks_its_format_by_size() {
    assert_eq!(queens("find 4").out, ".Q..\n...Q\nQ...\n..Q.\n");
    assert_eq!(queens("find 4 --format columns --block 0,1").out, "2 0 3 1\n");
    assert_eq!(queens("find 64").out.lines().count(), 64);
    assert_eq!(queens("find 65").out.lines().count(), 1);
    let piped = run(&mut command("find --from - --format fen"), b"..Q.\n....\n....\n....\n");
    assert_eq!(piped.out, "2Q1/Q3/3Q/1Q2\n");
}

#[test]
fn the_command_tells_when_it_has_printed_every_solution() {
    let both = queens("find 4 --limit 3 --format json");
    assert_eq!(both.out, queens("solve 4 --format json").out);
    assert!(both.code == 0 && both.err.contains("those 2 are all"), "{both:?}");
    let one = queens("find 4 --limit 2 --block 0,1 --format columns");
    assert!(one.code == 0 && one.out == "2 0 3 1\n" && one.err.contains("the only"), "{one:?}");
    let some = queens("find 100 --limit 7");
    assert!(some.code == 0 && some.out.lines().count() == 7 && some.err.is_empty(), "{some:?}");
}

#[test]
fn find_and_solve_say_what_is_in_the_way() {
    let grid = |n: u32, is_open: fn(u32, u32) -> bool| {
        let row = |row| (0..n).map(move |col| if is_open(row, col) { '.' } else { '#' });
        (0..n).flat_map(|index| row(index).chain(['\n'])).collect::<String>()
    };
    for (grid, reason) in [
        (grid(31, |row, col| (row + col) % 2 == 0), "with 31 queens to place"),
        (grid(9, |row, col| (row + col) % 2 == 0), "with 9 queens to place"),
        (grid(24, |row, col| row > 3 || col < 3), "4 rows lie on 3 columns"),
        (grid(24, |_, col| col != 5), "column 5"),
    ] {
        for (job, code) in [("find", 1), ("find --limit 2", 1), ("solve", 0)] {
            let run = run(&mut command(&format!("{job} --from -")), grid.as_bytes());
            assert!(run.code == code && run.out.is_empty() && run.err.contains(reason), "{run:?}");
        }
    }
}

#[test]
fn the_command_reports_a_random_seed() {
    let random = queens("find 100 --random");
    let seed = random.err.split_whitespace().last().unwrap();
    assert_eq!(queens(&format!("find 100 --seed {seed}")).out, random.out);
}

#[test]
fn the_command_says_why_it_prints_no_board() {
    for (args, code, message) in [
        ("3", 1, "no solution"),
        ("6 --place 0,0", 1, "no solution"),
        ("8 --place a1 --place c3", 1, "share a diagonal"),
        ("8 --place a1 --block a1", 1, "blocked"),
        ("8 --place 8,0", 2, "off the"),
        ("8 --seed 1 --random", 2, "cannot be used with"),
        ("1000000001", 2, "1000000000"),
        ("100000001 --seed 1", 2, "without a seed"),
        ("100000001 --limit 2", 2, "one board"),
        ("8 --limit -1", 2, "--limit"),
        ("3 --limit 2 --format json", 1, "no solution"),
        ("1000001 --place 0,0", 2, "1000000"),
        ("1001 --block 0,0", 2, "1000"),
        ("100000000 --seed 1 --format grid", 2, "columns"),
        ("100000000 --seed 1 --time-limit 0", 3, "time limit"),
        ("1000000000 --time-limit 0", 3, "time limit"),
    ] {
        let run = queens(&format!("find {args}"));
        assert!(run.code == code && run.out.is_empty() && run.err.contains(message), "{run:?}");
    }
}

#[test]
#[ignore = "needs QUEENS_CSPLIB, a folder of .param files with their verdicts.tsv"]
fn csplib_verdicts_are_right() {
    let folder = std::path::PathBuf::from(std::env::var_os("QUEENS_CSPLIB").unwrap());
    let verdicts = std::fs::read_to_string(folder.join("verdicts.tsv")).unwrap();
    assert!(verdicts.lines().count() > 1);
    for (name, solvable) in verdicts.lines().skip(1).map(|line| line.split_once('\t').unwrap()) {
        let file = std::fs::File::open(folder.join(name)).unwrap();
        let puzzle = queens::format::read_puzzle(file, None).unwrap();
        assert_eq!(answer(&puzzle, None).is_some(), solvable == "yes", "{name}");
    }
}
