//! `queens draw`.

use proptest::prelude::*;
use queens::format::{Drawing, read_puzzle, sheet};
use queens::{Line, Notation, Square};

use crate::common::{Run, command, puzzles, queens, run, seeded};

fn draw(args: &str, input: &str) -> Run {
    run(&mut command(&format!("draw {args}")), input.as_bytes())
}

#[test]
fn a_wrong_board_shows_each_clash() {
    let run = draw("", "Q..#Q\n.....\n..Q..\n.....\n#...Q\n");
    let expected = [
        " 5  ♛! ╌  ╌  #  ♛!",
        " 4  ·  ╲  ·  ╱  ╎ ",
        " 3  ·  ·  ♛! ·  ╎ ",
        " 2  ·  ·  ·  ╲  ╎ ",
        " 1  #  ·  ·  ·  ♛!",
        "    a  b  c  d  e",
        "the queens on a5 and e5 share a row",
        "the queens on a5 and c3 share a diagonal",
        "the queens on e5 and c3 share a diagonal",
        "the queens on e5 and e1 share a column",
        "the queens on c3 and e1 share a diagonal",
    ];
    assert_eq!((run.code, Vec::from_iter(run.out.lines())), (0, expected.into()));
    assert!(draw("", "1 9 0 2").out.ends_with("the queen of row 3 is off the board\n"));
}

#[test]
fn solutions_are_drawn_as_solve_draws_them() {
    for format in ["grid", "json", "pretty"] {
        let drawn = draw(&format!("--format {format}"), &queens("solve 6 --format fen").out);
        assert_eq!(drawn.out, queens(&format!("solve 6 --format {format}")).out);
    }
    let drawn = draw("--format svg", &queens("find 30").out);
    assert_eq!(drawn.out, queens("find 30 --format svg").out);
}

#[test]
fn answers_are_drawn_on_their_puzzle() {
    let out = draw("--place b4 --block a2", "1 3 0 2").out;
    assert_eq!([out.matches('♛').count(), out.matches('♕').count()], [1, 3]);
    assert!(out.contains(" 2  ♕!") && out.ends_with("the queen on a2 is on a blocked square\n"));
    assert_eq!(draw("--size 2 --place a1 --block b2 --format grid", "").out, ".#\nQ.\n");
    assert_eq!(draw("--from - --format grid", "n = 2\ninit = [[0, 1]]").out, ".Q\n..\n");
}

#[test]
fn a_sheet_numbers_its_boards_whatever_their_sizes() {
    let svg = draw("--format svg", "1 3 0 2\n0 1 2 3 4\n").out;
    let count = |part| svg.matches(part).count();
    assert_eq!([count("#queen"), count("<line"), count("<g id=\"board")], [9, 4, 2]);
    assert!(svg.contains(">2</text><line"));
}

#[test]
fn a_caption_stays_text() {
    let svg = sheet(&[Drawing::new(1).unwrap().with_caption("<script>&\0")]);
    assert!(svg.contains(">&lt;script&gt;&amp; </text>"));
}

#[test]
fn labels_follow_the_notation() {
    let drawing = Drawing::new(2).unwrap().with_queens([Square::new(0, 0), Square::new(0, 1)]);
    let drawing = drawing.unwrap().with_notation(Notation::FromOne);
    assert_eq!(drawing.pretty(false), " 1  ♛! ♛!\n 2  ·  · \n    1  2\n");
    assert_eq!(drawing.faults(), ["the queens on (1,1) and (1,2) share a row"]);
    assert!(Drawing::new(27).unwrap().pretty(false).ends_with(" 25 26\n"));
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn every_attacked_queen_is_marked_and_the_text_reads_back(
        mut puzzle in puzzles(9),
        more in prop::collection::vec((0..9u32, 0..9u32), 0..6),
    ) {
        let n = puzzle.n() as u32;
        for (row, col) in more {
            puzzle.place(Square::new(row % n, col % n)).unwrap();
        }
        let is_wrong = |&&queen: &&Square| {
            let attacks = |&other| other != queen && Line::between(queen, other).is_some();
            puzzle.blocked().contains(&queen) || puzzle.placed().iter().any(attacks)
        };
        let wrong = puzzle.placed().iter().filter(is_wrong).count();
        let drawing = Drawing::new(puzzle.clone()).unwrap();
        prop_assert_eq!(drawing.pretty(false).matches('!').count(), wrong);
        prop_assert_eq!(drawing.svg().matches("<circle").count(), wrong);
        for text in [drawing.pretty(false), drawing.pretty(true), drawing.rows().join("\n")] {
            let read = read_puzzle(text.as_bytes(), None).unwrap();
            prop_assert_eq!(read.placed(), puzzle.placed());
            prop_assert_eq!(read.blocked(), &(puzzle.blocked() - puzzle.placed()));
        }
    }
}

#[test]
fn check_gives_a_drawing_the_verdict_of_its_board() {
    for (board, code) in [("1 3 0 2", 0), ("0 2 1 3", 1), ("0 0 3 1 4", 1)] {
        assert_eq!(
            run(&mut command("check"), draw("", board).out.as_bytes()).code,
            code,
            "{board}"
        );
    }
}

#[test]
fn the_command_names_what_is_wrong() {
    let (large, many) = (queens("find 101").out, queens("solve 11").out);
    for (args, input, cause) in [
        ("", "", "no board"),
        ("", &*large, "n = 100"),
        ("--format svg", &*many, "1000 boards"),
        ("--format fen", "1 3 0 2", "grid, json, pretty, svg"),
        ("--size 5", "1 3 0 2", "n = 4, not 5"),
        ("--place e5", "1 3 0 2", "off the 4×4 board"),
        ("missing.txt", "", "missing.txt"),
    ] {
        let run = draw(args, input);
        assert!(run.code == 2 && run.out.is_empty() && run.err.contains(cause), "{args}: {run:?}");
    }
}
