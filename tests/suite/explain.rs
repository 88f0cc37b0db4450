//! Tests of `explain`. The page is played in a browser by tests/page.

use std::fs;
use std::io::Read;
use std::process::Stdio;

use queens::explain::{self, Explanation, Language, Method, Step, Totals};
use queens::{Board, Control, Error, Line, Puzzle, Square};
use serde_json::{Value, json};

use crate::common::{command, oracle, queens, run};

/// Each method, with every size that it searches quickly.
fn searches() -> impl Iterator<Item = (Method, usize)> {
    let largest = |method| if method == Method::Loops { 6 } else { 9 };
    Method::ALL.into_iter().flat_map(move |method| (0..=largest(method)).map(move |n| (method, n)))
}

fn steps(method: Method, n: usize) -> Vec<Step> {
    let mut steps = Vec::new();
    let record = |step| {
        steps.push(step);
        Ok(())
    };
    method.run(n, record).unwrap();
    steps
}

fn output(args: &str) -> String {
    let run = queens(&format!("explain {args}"));
    assert_eq!((run.code, run.err.as_str()), (0, ""), "{args}");
    run.out
}

fn json(args: &str) -> Value {
    serde_json::from_str(&output(&format!("{args} --json"))).unwrap()
}

#[test]
fn every_method_gives_the_boards_of_the_oracle_and_of_solve() {
    for (method, n) in searches() {
        let boards = method.run(n, |_| Ok(())).unwrap();
        let draw = |columns| Board::new(columns).unwrap().rows();
        let expected: Vec<_> = oracle(&Puzzle::new(n)).into_iter().map(draw).collect();
        assert_eq!(boards, expected, "{method} {n}");
        assert_eq!(boards, queens::solve::solve_n_queens(n).unwrap(), "{method} {n}");
    }
}

#[test]
fn every_step_is_true_of_the_board_that_the_earlier_steps_left() {
    for (method, n) in searches() {
        let (mut board, mut tried, mut found) = (Vec::<Square>::new(), None, Vec::new());
        for step in steps(method, n) {
            match step {
                Step::Try(square) => {
                    assert_eq!(square.row as usize, board.len());
                    assert_eq!(tried.replace(square), None);
                }
                Step::Reject { square, attacker, line } => {
                    assert!(board.contains(&attacker) && attacker.row < square.row);
                    assert_eq!(Line::between(attacker, square), Some(line));
                    match method {
                        Method::Loops => assert!(board.len() == n && board.contains(&square)),
                        _ => assert_eq!(tried.take(), Some(square)),
                    }
                }
                Step::Place(square) => {
                    let safe = board.iter().all(|&queen| Line::between(queen, square).is_none());
                    assert!(safe || method == Method::Loops);
                    assert_eq!(tried.take(), Some(square));
                    board.push(square);
                }
                Step::Backtrack(square) => assert_eq!(board.pop(), Some(square)),
                Step::Solution { columns } => {
                    assert!(board.iter().map(|queen| &queen.col).eq(&columns));
                    found.push(columns);
                }
            }
        }
        assert!(board.is_empty());
        assert_eq!(found, oracle(&Puzzle::new(n)), "{method} {n}");
    }
}

#[test]
fn the_derived_totals_are_those_of_a_real_run() {
    for (method, n) in searches() {
        let mut counted = Totals::default();
        steps(method, n).iter().for_each(|step| counted.add(step));
        assert_eq!(Totals::of(method, n).unwrap(), counted, "{method} {n}");
    }
    assert!(matches!(Totals::of(Method::Scan, Totals::MAX_N + 1), Err(Error::TooLarge(_))));
}

#[test]
fn scan_and_sets_take_the_textbook_steps_at_eight() {
    assert!(steps(Method::Scan, 8) == steps(Method::Sets, 8));
    let data = json("8 --method sets");
    let steps = data["steps"].as_array().unwrap();
    let count = |kind| steps.iter().filter(|step| step["kind"] == kind).count();
    assert_eq!(["try", "place", "solution"].map(count), [15_720, 2_056, 92]);
    assert_eq!(data["totals"]["tries"], 15_720);
    assert_eq!((&data["complete"], &data["left_out"]), (&json!(true), &json!(0)));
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

#[test]
fn json_gives_each_kind_of_step() {
    let steps = &json("4")["steps"];
    assert_eq!(steps[0], json!({"kind": "try", "row": 0, "col": 0}));
    assert_eq!(steps[1], json!({"kind": "place", "row": 0, "col": 0}));
    let attacker = json!({"row": 1, "col": 2});
    assert_eq!(
        steps[11],
        json!({"kind": "reject", "row": 2, "col": 1, "attacker": attacker, "line": "antidiagonal"})
    );
    assert_eq!(steps[16], json!({"kind": "backtrack", "row": 1, "col": 2}));
    assert_eq!(json("0")["steps"], json!([{"kind": "solution", "columns": []}]));
}

#[test]
fn json_says_what_it_left_out() {
    let ending = |args| {
        let data = json(args);
        json!([data["steps"].as_array().unwrap().len(), data["complete"], data["left_out"]])
    };
    assert_eq!(ending("4 --limit 138"), json!([138, true, 0]));
    assert_eq!(ending("4 --limit 137"), json!([137, false, 1]));
    assert_eq!(ending("4 --limit 0"), json!([0, false, 138]));
    assert_eq!(ending("32"), json!([Explanation::JSON_STEPS, false, null]));
}

#[test]
fn the_narration_of_four_is_whole_and_ends_with_the_totals() {
    let text = output("4");
    for expected in [
        "   2  Place a queen on (0,0), which no queen attacks.\n        Q . . .\n        x x . .\n",
        "  12  Reject (2,1): the queen on (1,2) attacks it along the / diagonal.\n",
        "  17  Dead end: row 2 has no safe square. Take the queen off (1,2).\n",
        "Solution 2: every row has a queen, and none attacks another.\n        . . Q .\n",
        " 138  Backtrack: row 1 has nothing left to try.",
        "The search is over",
        "  60  squares tried\n",
    ] {
        assert!(text.contains(expected), "{expected}");
    }
    assert!(text.ends_with("   2  solutions\n"));
}

#[test]
fn the_narration_speaks_chinese_throughout() {
    for method in Method::ALL {
        let text = output(&format!("4 --lang zh --method {method} --limit 2000"));
        assert!(text.contains("第 2 个解") && text.contains("搜索结束"));
        assert!(!text.contains("queen") && !text.contains('{'));
    }
}

#[test]
fn the_smallest_boards_are_narrated() {
    for (n, solutions) in [1, 1, 0, 0].into_iter().enumerate() {
        for method in Method::ALL {
            let text = output(&format!("{n} --method {method}"));
            assert!(text.contains("The search is over"), "{method} {n}");
            assert!(text.ends_with(&format!(" {solutions}  solutions\n")), "{method} {n}");
        }
    }
}

#[test]
fn a_long_narration_is_cut_and_says_so() {
    let text = output("8");
    assert!(text.contains("Steps shown: 200. Steps left out: 33,388."));
    assert!(text.contains("15,720  squares tried") && text.contains("2,056  queens placed"));
    assert!(output("8 --method loops").contains("19,173,960  squares tried"));
    for method in Method::ALL {
        let text = output(&format!("32 --method {method}"));
        assert!(text.contains("left out") && text.contains("queens find 32"));
    }
}

#[test]
fn the_largest_page_is_one_small_file_that_names_no_other() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("八皇后.html");
    let written = run(command("explain 8 --lang zh --html").arg(&path), b"");
    assert_eq!((written.code, written.out.as_str()), (0, ""));
    let page = fs::read_to_string(path).unwrap();
    let explanation = Explanation::new(Explanation::MAX_PAGE_N).unwrap();
    assert!(page == explanation.with_language(Language::Chinese).page().unwrap());
    assert!(page.len() < 1 << 20);
    assert!(page.contains(r#"<html lang="zh">"#));
    for outside in ["http:", "https:", " src=", "@import url", "\nimport "] {
        assert!(!page.contains(outside), "{outside}");
    }
}

#[test]
fn a_refused_page_leaves_its_file_alone() {
    let file = tempfile::NamedTempFile::new().unwrap();
    fs::write(&file, "lecture notes").unwrap();
    let refused = run(command("explain 9 --html").arg(file.path()), b"");
    assert_eq!(refused.code, 2);
    assert!(refused.err.contains("n = 8") && refused.err.contains("queens explain 9"));
    assert_eq!(fs::read_to_string(file).unwrap(), "lecture notes");
}

#[test]
fn bad_requests_are_refused_with_the_cause() {
    for (args, cause) in [
        ("33", "queens find"),
        ("1000000000000 --json", "queens find"),
        ("-1", "whole number"),
        ("4 --method fast", "bitmask"),
        ("4 --lang fr", "zh"),
        ("4 --json --html -", "cannot be used with"),
        ("4 --html no/such/folder/page.html", "no/such/folder/page.html"),
    ] {
        let run = queens(&format!("explain {args}"));
        assert_eq!((run.code, run.out.as_str()), (2, ""), "{args}");
        assert!(run.err.contains(cause), "{args}: {}", run.err);
    }
}

#[test]
fn a_failed_write_is_an_error() {
    let explanation = Explanation::new(4).unwrap();
    let mut full_disk = [0; 100];
    assert!(matches!(explanation.write_text(&mut full_disk[..]), Err(Error::Io(_))));
    assert!(matches!(explanation.write_json(&mut full_disk[..]), Err(Error::Io(_))));
}

#[test]
fn a_closed_pipe_ends_it_quietly() {
    for args in ["30 --limit 1000000000000", "30 --limit 1000000000000 --json", "8 --html -"] {
        let mut command = command(&format!("explain {args}"));
        let mut child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
        child.stdout.take().unwrap().read_exact(&mut [0; 10]).unwrap();
        let ended = child.wait_with_output().unwrap();
        assert_eq!((ended.status.code(), ended.stderr), (Some(0), vec![]), "{args}");
    }
}
