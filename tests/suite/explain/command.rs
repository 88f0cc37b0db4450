//! `queens explain`: the narration, the JSON and the file of the page.

use std::fs;
use std::io::Read;
use std::process::Stdio;

use queens::Error;
use queens::explain::{Explanation, Language, Method};
use serde_json::{Value, json};

use crate::common::{command, queens, run};

fn output(args: &str) -> String {
    let run = queens(&format!("explain {args}"));
    assert_eq!((run.code, run.err.as_str()), (0, ""), "{args}");
    run.out
}

fn json(args: &str) -> Value {
    serde_json::from_str(&output(&format!("{args} --json"))).unwrap()
}

#[test]
fn sets_takes_the_textbook_steps_at_eight() {
    let data = json("8 --method sets");
    let steps = data["steps"].as_array().unwrap();
    let count = |kind| steps.iter().filter(|step| step["kind"] == kind).count();
    assert_eq!(["try", "place", "solution"].map(count), [15_720, 2_056, 92]);
    assert_eq!(data["totals"]["tries"], 15_720);
    assert_eq!((&data["complete"], &data["left_out"]), (&json!(true), &json!(0)));
}

#[test]
fn json_gives_the_remaining_squares_and_the_clashes() {
    let steps = &json("4 --method forward")["steps"];
    assert_eq!(steps[1]["remaining"], json!([null, [2, 3], [1, 3], [1, 2]]));
    assert_eq!(steps[4], json!({"kind": "wipeout", "row": 2}));

    let data = json("4 --method repair --seed 9 --place 0,1 --block 1,0");
    assert_eq!((&data["seed"], &data["placed"]), (&json!(9), &json!([{"row": 0, "col": 1}])));
    let steps = data["steps"].as_array().unwrap();
    let lift = steps.iter().position(|step| step["kind"] == "lift").unwrap();
    let (weighed, moved) = (&steps[lift]["clashes"], &steps[lift + 1]);
    assert_eq!(weighed[moved["col"].as_u64().unwrap() as usize], moved["clashes"]);
    assert_eq!(steps.last().unwrap(), &json!({"kind": "solution", "columns": [1, 3, 0, 2]}));
}

#[test]
fn the_narration_shows_the_remaining_squares_and_the_clashes() {
    let forward = output("4 --method forward");
    assert!(forward.contains("other rows: 6.\n        Q . . .\n        x x . .   [2, 3]\n"));
    assert!(forward.contains("   5  Dead end: looking ahead, row 2 has no square left.\n"));
    assert!(output("4 --method fewest").contains("Its row has the fewest squares left: 2."));
    let repair = output("4 --method repair");
    assert!(
        repair.contains("        3 1 2 Q\n        1 Q 1 2\n        Q 2 2 2\n        2 2 0 Q\n")
    );
    assert!(repair.contains("Lift the queen on (") && repair.contains("Solution 1: "));
    assert!(output("3 --method repair --limit 9999").contains("does not prove"));
}

#[test]
fn the_search_starts_from_a_puzzle() {
    let text = output("4 --place 3,2 --block 0,0");
    assert!(text.contains("        # . x .\n        x . x .\n        . x x x\n        . . Q .\n"));
    assert!(text.contains("   1  Try (0,1).") && text.ends_with(" 1  solutions\n"));
    assert!(text.contains("Reject (0,2): the queen on (3,2) attacks it down the column."));
    let piped = run(&mut command("explain --from -"), b"#...\n....\n....\n..Q.\n");
    assert_eq!(piped.out, text);

    let clashing = queens("explain 4 --place 0,0 --place 1,1");
    assert!(clashing.out.contains("nothing to search") && clashing.err.contains("diagonal"));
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
        let last = if method == Method::Repair { "第 1 个解" } else { "第 2 个解" };
        assert!(text.contains(last) && text.contains("搜索结束"));
        assert!(!text.contains("queen") && !text.contains('{'));
    }
}

#[test]
fn the_smallest_boards_are_narrated() {
    for (n, solutions) in [1, 1, 0, 0].into_iter().enumerate() {
        for method in Method::ALL {
            let text = output(&format!("{n} --method {method} --limit 9999"));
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
    for method in Method::ALL.into_iter().filter(|&method| method != Method::Repair) {
        let text = output(&format!("32 --method {method}"));
        assert!(text.contains("left out") && text.contains("queens find 32"));
    }
}

#[test]
fn the_largest_page_is_one_small_file_that_names_no_other() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("八皇后.html");
    let written = run(command("explain 12 --lang zh --html").arg(&path), b"");
    assert_eq!((written.code, written.out.as_str()), (0, ""));
    let page = fs::read_to_string(path).unwrap();
    let explanation = Explanation::new(Explanation::MAX_PAGE_N).unwrap();
    assert!(page == explanation.with_language(Language::Chinese).page().unwrap());
    assert!(page.len() < 2 << 20);
    assert!(page.contains(r#"<html lang="zh" data-opens="method=scan&amp;n=12&amp;"#));
    for outside in ["http:", "https:", " src=", "@import url", "\nimport "] {
        assert!(!page.contains(outside), "{outside}");
    }
}

#[test]
fn a_refused_page_leaves_its_file_alone() {
    let file = tempfile::NamedTempFile::new().unwrap();
    fs::write(&file, "lecture notes").unwrap();
    let refused = run(command("explain 13 --html").arg(file.path()), b"");
    assert_eq!(refused.code, 2);
    assert!(refused.err.contains("n = 12") && refused.err.contains("queens explain 13"));
    assert_eq!(fs::read_to_string(file).unwrap(), "lecture notes");
}

#[test]
fn the_page_is_not_written_over_a_checkpoint() {
    let file = tempfile::NamedTempFile::new().unwrap();
    let checkpoint = include_str!("../../fixtures/checkpoints/14.ckpt");
    fs::write(&file, checkpoint).unwrap();
    let refused = run(command("explain 4 --html").arg(file.path()), b"");
    assert!(refused.code == 2 && refused.err.contains("checkpoint"), "{}", refused.err);
    assert_eq!(fs::read_to_string(file).unwrap(), checkpoint);
}

#[test]
fn bad_requests_are_refused_with_the_cause() {
    for (args, cause) in [
        ("33", "queens find"),
        ("1000000000000 --json", "queens find"),
        ("-1", "whole number"),
        ("4 --method fast", "bitmask"),
        ("4 --seed -1", "--seed"),
        ("4 --place 4,0", "off the 4×4 board"),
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
