//! Many files, JSON, and answers to puzzles.

use proptest::prelude::*;
use queens::Control;
use queens::check::{Checker, Options};
use serde_json::{Value, json};

use super::check;
use crate::common::{Run, command, oracle, puzzles, queens, run, seeded};

/// Runs the command in a folder with a right, a wrong and an unreadable answer, and a puzzle.
fn in_class(args: &str) -> Run {
    let folder = tempfile::tempdir().unwrap();
    for (name, text) in [
        ("right.txt", "Solutions:\n2 4 1 3\n3 1 4 2\n"),
        ("wrong.txt", "1 3 0 2\n2 1 3 0\n"),
        ("broken.txt", "1 3 0 2\n2 O 3 l\n"),
        ("one.txt", "2 0 3 1\n"),
        ("puzzle.txt", ".*..\n....\n....\n....\n"),
    ] {
        std::fs::write(folder.path().join(name), text).unwrap();
    }
    run(command(args).current_dir(&folder), b"")
}

#[test]
fn each_file_gets_a_verdict_and_the_worst_gives_the_exit_code() {
    let run = in_class("check --all broken.txt absent.txt wrong.txt right.txt");
    let lines = Vec::from_iter(run.out.lines());
    assert_eq!(lines[..2], ["broken.txt: unreadable", "absent.txt: unreadable"]);
    assert!(lines[lines.len() - 2].starts_with("wrong.txt: invalid: 1 of 2 boards"));
    assert_eq!(lines[lines.len() - 1], "right.txt: valid: these are all 2 solutions for n = 4");
    assert!(run.code == 2 && run.err.contains("broken.txt: line 2"), "{run:?}");
    assert!(
        run.err.ends_with("right.txt: read as lists of columns, counted from 1; skipped line 1\n")
    );
    assert_eq!(in_class("check wrong.txt right.txt").code, 1);
    assert_eq!(in_class("check right.txt one.txt").code, 0);
}

#[test]
fn json_has_an_object_for_each_file() {
    let run = in_class("check --json --all right.txt wrong.txt broken.txt");
    let objects =
        Vec::from_iter(run.out.lines().map(|line| serde_json::from_str::<Value>(line).unwrap()));
    let verdicts =
        Value::from_iter(objects.iter().map(|object| json!([object["file"], object["valid"]])));
    assert_eq!(verdicts, json!([["right.txt", true], ["wrong.txt", false], ["broken.txt", false]]));
    assert_eq!(objects[0]["reading"]["skipped_lines"], json!([1]));
    assert_eq!(objects[1]["missing"], json!({"count": 1, "boards": [[2, 0, 3, 1]]}));
    assert_eq!(objects[1]["examples"][0]["conflicts"][0]["line"], "antidiagonal");
    assert!(objects[2]["error"].as_str().unwrap().contains("line 2"));
}

#[test]
fn answers_to_a_puzzle_are_marked() {
    let answer = queens("solve 8 --place b4 --block 0,0").out;
    for size in ["", "--size 8"] {
        assert_eq!(check(&format!("--all --place b4 --block 0,0 {size}"), &answer).code, 0);
        assert_eq!(check(&format!("--all --block 0,0 {size}"), &answer).code, 1);
    }
    assert!(check("--place a1", "1 3 0 2").out.contains("it lacks the puzzle's queen on a1"));
    assert!(check("--block 0,1", "1 3 0 2").out.contains("the queen on 0,1 is on a blocked"));
    assert_eq!(in_class("check --all --from puzzle.txt --symbol *=blocked one.txt").code, 0);
    assert_eq!(in_class("check --all --from puzzle.txt --symbol *=queen one.txt").code, 1);
    for args in ["--place e5", "--from -", "--unique --place a1"] {
        assert_eq!(check(args, "1 3 0 2").code, 2, "{args}");
    }
}

#[test]
fn any_board_of_a_class_stands_for_it() {
    let firsts = queens("solve 8 --unique --format columns").out;
    let upside_down = |line: &str| Vec::from_iter(line.split(' ').rev()).join(" ") + "\n";
    let others = String::from_iter(firsts.lines().map(upside_down));
    assert!(
        check("--all --unique", &others).out.starts_with("valid: these boards stand for all 12")
    );
    assert!(check("--all --unique", &others[16..]).out.ends_with("invalid: 1 class is missing\n"));
    assert_eq!(check("--unique", &others[16..]).code, 0);
    assert!(
        check("--unique", &(firsts + &others[..16]))
            .out
            .contains("board 13 (line 13): it is board 1,")
    );
}

#[test]
fn squares_are_named_as_the_user_named_them() {
    assert!(queens("count 8 --place a1 --place b2").err.contains("on b2 and a1 share"));
    assert!(queens("count 8 --place a1 --place 6,1").err.contains("on 6,1 and a1 share"));
    assert!(run(&mut command("count 8 --from -"), b"a1 b2").err.contains("on b2 and a1 share"));
    assert!(check("", "c4 b3 d2 a1").out.contains("on c4 and b3 share"));
    assert!(check("", "(1,3) (2,2) (3,4) (4,1)").out.contains("on (1,3) and (2,2) share"));
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn a_puzzle_is_marked_as_the_oracle_solves_it(puzzle in puzzles(7)) {
        let (all, right) = (oracle(&puzzle.n().into()), oracle(&puzzle));
        let checker = Checker::new(&Options { all: true, n: None }, &Control::new());
        let mut checker = checker.with_puzzle(&puzzle).unwrap();
        let missing = checker.clone().finish().unwrap().missing.unwrap();
        prop_assert_eq!(missing.count, Some(right.len() as u64));
        all.iter().for_each(|board| checker.columns(board.iter().copied()).unwrap());
        let report = checker.finish().unwrap();
        prop_assert_eq!(report.invalid as usize, all.len() - right.len());
        prop_assert_eq!(report.missing.unwrap().count, Some(0));
    }
}
