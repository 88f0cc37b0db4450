//! Tests of the readers behind `check` and `--from`.

mod forms;
mod samples;
mod spellings;

use proptest::prelude::*;
use queens::format::read_puzzle;
use queens::{Error, Puzzle, Square};

use self::spellings::SPELLINGS;
use crate::common::{puzzles, run, seeded};

fn puzzle(n: usize, placed: &[(u32, u32)], blocked: &[(u32, u32)]) -> Puzzle {
    let mut puzzle = Puzzle::new(n);
    for &(row, col) in placed {
        puzzle.place(Square::new(row, col)).unwrap();
    }
    for &(row, col) in blocked {
        puzzle.block(Square::new(row, col)).unwrap();
    }
    puzzle
}

fn read(text: &str, n: Option<usize>) -> Puzzle {
    read_puzzle(text.as_bytes(), n).unwrap_or_else(|error| panic!("{error} in\n{text}"))
}

fn refusal(text: &str, n: Option<usize>) -> String {
    read_puzzle(text.as_bytes(), n).expect_err(text).to_string()
}

#[test]
fn every_spelling_gives_the_same_board() {
    let board = puzzle(4, &[(0, 1), (1, 3), (2, 0), (3, 2)], &[]);
    let mut failures = Vec::new();
    for text in SPELLINGS {
        let once = read_puzzle(text.as_bytes(), None);
        let twice = queens::check(format!("{text}\n\n{text}"));
        let twice = twice.map(|report| (report.boards, report.n, report.is_valid()));
        if once.as_ref().ok() != Some(&board) || !matches!(twice, Ok((2, Some(4), true))) {
            failures.push(format!("{text}\n{:?}\n{twice:?}", once.map(|once| once == board)));
        }
    }
    assert!(failures.is_empty(), "{}", failures.join("\n\n"));
}

#[test]
fn utf16_is_read_by_its_byte_order_mark() {
    let text = "\u{feff}棋盘\r\n·♛··\r\n···♛\r\n♛···\r\n··♛·\r\n";
    for encode in [u16::to_le_bytes, u16::to_be_bytes] {
        let bytes: Vec<_> = text.encode_utf16().flat_map(encode).collect();
        assert_eq!(read_puzzle(&bytes[..], None).unwrap(), read("1 3 0 2", None));
        assert!(queens::check(bytes).unwrap().is_valid());
    }
}

#[test]
fn x_and_star_are_read_only_where_a_finished_board_settles_them() {
    let draw = |queen, empty| ".Q..\n...Q\nQ...\n..Q.".replace('Q', queen).replace('.', empty);
    for (queen, empty) in
        [("X", "."), ("*", "-"), ("Q", "X"), ("Q", "*"), ("x", "*"), ("X", "O"), ("后", "口")]
    {
        let text = draw(queen, empty);
        assert!(queens::check(&text).unwrap().is_valid(), "{text}");
        assert!(refusal(&text, None).contains("write Q, . and #"), "{text}");
    }
    for text in [".X..\n...X\nX...\n....", ".Q.X\n...Q\nQ...\n..Q.", "X*\n*X", "X"] {
        assert!(
            queens::check(text).unwrap_err().to_string().contains("could be a queen"),
            "{text}"
        );
    }
}

#[test]
fn malformed_boards_get_their_line_and_cause() {
    let cases = [
        (".Q..\n...Q\nQ..\n..Q.", 3, "3 wide, but the row above is 4"),
        (".Q..\n...Q\nQ...", 1, "not square"),
        (".Q..\n...Q\nQ...\n..Q.\n....", 5, "not square"),
        (".Q..\n...Q\nQ...\n\n..Q.\nQ...\n...Q\n.Q..", 1, "4 wide and 3 high"),
        ("0 1 0 0\n0 0 0 1", 1, "not square"),
        ("4 .Q..\n3 ...Q\n3 Q...\n1 ..Q.", 1, "not square"),
        (".Z..\n...Q\nQ...\n..Q.", 1, "Z could be a queen"),
        ("1 3 0 2\n1 3 o 2", 2, "cannot read"),
        ("1 3 0 2\nSolution 2: 2 0 three 1", 2, "\"three\""),
        ("1 3 0 2\nSolution 2 2 0 3 1", 2, "cannot read"),
        ("1 3 0.5 2", 1, "whole number"),
        ("1,3,,2", 1, "missing between two commas"),
        ("1\n3\n0\n2", 1, "lone number"),
        ("(0,2) (1,4) (2,1) (3,3)", 1, "count from different numbers"),
        ("1 3 0 2\n\n4 2", 3, "two numbers are no board"),
        ("1 3 0 2\n1-3-0-2", 2, "cannot read"),
        ("q4,q3,q2,q1\n1,3,0,2", 1, "neither a board nor a header"),
        ("2413\n3l42", 2, "cannot read"),
        ("1 3 0 2\n# 0 3 1", 2, ""),
        ("2 4 1 3 #REF!", 1, "#REF!"),
        (" Q  \n   Q\nQ   \n  Q ", 1, "not square"),
        ("s SATISFIABLE\nv -1 2 -3", 2, "does not end in 0"),
        (r#"[["Q"],["Q.","."]]"#, 1, "board 2: "),
        ("\n[[\".Q..\",\"...Q\",\"Q...\",\"..Q.\"],\n", 2, "never closed"),
        ("<svg viewBox=\"0 0 4 4\">", 1, "picture"),
        ("1 3 0 2]", 1, "closes no"),
        (r#"[[".Q..","...Q"],["Q...","..Q."]]"#, 1, "not square"),
        (r#"[[".Q..","...Q","Q...","..Q."],["oops"]]"#, 1, "cannot read"),
        ("1Q2/3Q/Q2/2Q1", 1, "3 squares, not 4"),
        ("1Q2/3Q/Q3", 1, "only 3"),
        ("rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1", 1, "queens (Q)"),
        ("Q99999999999999999999/Q", 1, "boards stop at"),
        ("Q899999999/1Q899999998", 1, "only 2"),
        ("a1 b99999999999", 1, "stop at n = 26"),
        (&".".repeat(20_000), 1, "grids stop at"),
        (&"Q".repeat(3 << 20), 1, "a million characters"),
    ];
    let mut failures = Vec::new();
    for (text, expected_line, expected_cause) in cases {
        let result = queens::check(text);
        let is_right = |line, cause: &str| line == expected_line && cause.contains(expected_cause);
        if !matches!(&result, Err(Error::Parse { line, cause }) if is_right(*line, cause)) {
            failures.push(format!("{text:.80}: {:?}", result.map(|report| report.to_string())));
        }
    }
    assert!(failures.is_empty(), "{}", failures.join("\n\n"));
}

#[test]
fn puzzles_have_blocked_squares_and_empty_rows() {
    let expected = puzzle(4, &[(1, 3)], &[(0, 0), (2, 1), (2, 2)]);
    for text in [
        "#...\n...Q\n.##.\n....",
        "# A puzzle\n# . . .\n. . . Q\n. # # . # two blocked\n. . . .",
        "#---\n---Q\n-##-\n----",
        "# 0 0 0\n0 0 0 1\n0 # # 0\n0 0 0 0",
        "4 # . . . 4\n3 . . . Q 3\n2 . # # . 2\n1 . . . . 1",
        r##"["#...", "...Q", ".##.", "...."]"##,
        "#3/3Q/1##1/4 w - - 0 1",
    ] {
        assert_eq!(read(text, None), expected, "{text}");
    }
    assert_eq!(read("8/8/8/8/8/8/8/8 w - - 0 1", None), Puzzle::new(8));
    assert_eq!(read("b4 d5", Some(8)), puzzle(8, &[(4, 1), (3, 3)], &[]));
}

#[test]
fn puzzles_that_need_a_guess_are_refused() {
    for (text, n, cause) in [
        ("1 3 0 2", Some(8), "partial list"),
        ("0 4 7", None, "partial list"),
        ("1 3 -1 -1", None, "partial list"),
        ("1 3 3 2", None, "from 0 or from 1"),
        ("b4 d5", None, "give N"),
        ("b4 d5", Some(4), "d5 is off"),
        ("1 3 0 2\n2 0 3 1", None, "line 2: a second board"),
        ("1Q2/4/4/4", Some(8), "for n = 4, not 8"),
        ("[]", None, "no board"),
        ("// nothing", Some(4), "no board"),
    ] {
        assert!(refusal(text, n).contains(cause), "{text}: {}", refusal(text, n));
    }
}

#[test]
fn param_files_count_as_csplib_does() {
    let text = "language ESSENCE' 1.0\n$ a comment\nletting n be 4\nletting blocks = [[1,2],\n]\n\
                init = [[3, 3]]\nnumdiags = 2\ndiags = [[1, 0], [5, 1], [3, 1]]";
    assert_eq!(read(text, None), puzzle(4, &[(3, 3)], &[(0, 1), (0, 2), (1, 3), (2, 3), (3, 2)]));
    for (text, cause) in [
        ("blocks = []", "size is missing"),
        ("n = 4\nblocks = [[0, 1]]", "line 2: [0, 1] is off the board"),
        ("n = 4\ninit = [[4, 1]]", "line 2: square 4,1 is off"),
        ("n = 4\ninit = [[1, 1],\n[2]]", "line 3: expected a list of pairs"),
        ("n = 4\ndiags = [[7, 1]]", "no diagonal [7, 1]"),
        ("n = 4\nnumdiags = 1", "only 0"),
        ("init = []\ninit = []", "given twice"),
        ("letting n = 4\nletting block = [[1, 1]]", "\"block\" is none of"),
        ("n = 99999999999999", "expected a number"),
        ("n = 4000000000\ndiags = [[3999999999, 1]]", "stop at n = 1000"),
    ] {
        assert!(refusal(text, None).contains(cause), "{text}: {}", refusal(text, None));
    }
}

#[test]
fn options_settle_what_a_text_cannot() {
    let queens = |args: &str, text: &str| run(&mut crate::common::command(args), text.as_bytes());
    let starred = "*...\n....\n....\n....";
    assert!(queens("count --from -", starred).err.contains("--symbol '*=queen'"));
    for (meaning, count) in [("queen", "0\n"), ("blocked", "2\n"), ("empty", "2\n")] {
        assert_eq!(queens(&format!("count --from - --symbol *={meaning}"), starred).out, count);
    }
    for (args, text, [without, with]) in [
        ("--symbol #=queen", ".#..\n...#\n#...\n..#.", [2, 0]),
        ("--symbol /=empty", "|/|Q|/| |\n| |/| |Q|\n|Q| |/| |\n| |/|Q|/|", [2, 0]),
        ("--read-as columns", "1\n3\n0\n2", [2, 0]),
        ("--read-as columns", "0 1 0 0\n0 0 0 1\n1 0 0 0\n0 0 1 0", [0, 1]),
        ("--read-as pairs", "0 1 1 3 2 0 3 2", [1, 0]),
        ("--read-as grid", "1 3 0 2", [0, 2]),
        ("--read-as digits", "1302\n102", [0, 1]),
        ("--size 4", "v -1 2 -3 -4 -5 -6 -7 8 9 -10 -11 -12 -13 -14 15 -16 17 0", [2, 0]),
    ] {
        assert_eq!(queens("check", text).code, without, "{text}");
        assert_eq!(queens(&format!("check {args}"), text).code, with, "{args}: {text}");
    }
}

#[test]
fn from_reads_standard_input_and_names_it() {
    let count = |text: &str| run(&mut crate::common::command("solve --from -"), text.as_bytes());
    assert_eq!(count(".Q..\n....\n....\n....").out, SPELLINGS[0]);
    let ragged = count(".Q..\n...\n");
    assert!(ragged.code == 2 && ragged.err.contains("standard input: line 2"), "{ragged:?}");
}

/// `puzzle` as a grid with these symbols for a queen and an empty square.
fn draw(puzzle: &Puzzle, (queen, empty): (&str, &str), between: &str, labelled: bool) -> String {
    let n = puzzle.n() as u32;
    let symbol = |square| match puzzle {
        _ if puzzle.placed().contains(&square) => queen,
        _ if puzzle.blocked().contains(&square) => "#",
        _ => empty,
    };
    let row = |row| {
        let cells: Vec<_> = (0..n).map(|col| symbol(Square::new(row, col))).collect();
        let label = if labelled { format!("{} ", n - row) } else { String::new() };
        let frame = if between == "|" { "|" } else { "" };
        format!("{label}{frame}{}{frame}\n", cells.join(between))
    };
    (0..n).map(row).collect()
}

proptest! {
    #![proptest_config(seeded(3000))]

    #[test]
    fn drawn_puzzles_are_read_back(
        puzzle in puzzles(12),
        symbols in prop::sample::select(&[("Q", "."), ("♛", "·"), ("q", "_"), ("Q", "-"), ("1", "0")]),
        between in prop::sample::select(&["", " ", "|"]),
        labelled: bool,
    ) {
        prop_assume!(puzzle.placed().is_disjoint(puzzle.blocked()));
        // On the smallest boards, digits alone are a list of columns.
        prop_assume!(puzzle.n() >= 4 || symbols.0 != "1");
        let text = draw(&puzzle, symbols, between, labelled);
        prop_assert_eq!(read(&text, Some(puzzle.n())), puzzle, "{}", text);
    }

    #[test]
    fn no_text_makes_a_reader_panic(
        text in prop::sample::select(SPELLINGS),
        edits in prop::collection::vec(
            (any::<prop::sample::Index>(), 0..4usize, "[]\\[ .Qx#|/,:01239a\n\x1b♛-]{0,3}|n = 9|4294967295"),
            1..6,
        ),
        n in prop::option::of(0..6usize),
    ) {
        let mut bytes = text.as_bytes().to_vec();
        for (at, removed, inserted) in edits {
            let start = at.index(bytes.len() + 1);
            bytes.splice(start..bytes.len().min(start + removed), inserted.bytes());
        }
        let puzzle = read_puzzle(&bytes[..], n);
        // What both readers take, they must take for the same board.
        if let (Ok(puzzle), Ok(report), None) = (puzzle, queens::check(&bytes), n) {
            let is_solution = puzzle.placed().len() == puzzle.n() && puzzle.contradiction().is_none();
            prop_assert!(is_solution || !report.is_valid());
        }
    }
}
