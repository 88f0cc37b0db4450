//! Tests of `count --shard` and `merge`.

use std::fs::{self, File};

use queens::count::{Counter, Ranges, Shard, merge};
use queens::{Control, Puzzle, Square};

use crate::scratch::{Scratch, assert_says};

const Q15: &str = "2279184";

#[test]
fn the_shards_take_each_unit_once() {
    let mut puzzle = Puzzle::new(13);
    puzzle.place(Square::new(2, 5)).unwrap().block(Square::new(0, 0)).unwrap();
    for puzzle in [0, 8, 12, 13, 14, 16].map(Puzzle::new).into_iter().chain([puzzle]) {
        for shards in [1, 2, 7, 40] {
            let (scratch, control) = (Scratch::new(), Control::new());
            let (counter, mut records) = (Counter::new(puzzle.clone()), 0);
            let names: Vec<_> = (0..shards).map(|index| index.to_string()).collect();
            for (index, name) in names.iter().enumerate() {
                let shard = Shard::new(index, shards).unwrap();
                counter.clone().checkpoint(scratch.path(name)).run_shard(shard, &control).unwrap();
                records += scratch.records(name).len();
            }
            let files: Vec<_> = names.iter().map(|name| scratch.path(name)).collect();
            let merged = merge(&files, None, &control).unwrap();
            let expected = counter.run(&control).unwrap().count;
            assert_eq!((merged.count, merged.units), (Some(expected), records));
        }
    }
}

#[test]
fn a_shard_does_not_depend_on_the_machine_or_on_interruptions() {
    let scratch = Scratch::new();
    scratch.shards("16", [1], 3);
    let whole = scratch.read("1-3");
    scratch.write("c", &whole[..whole.len() / 2]);
    scratch.expect(
        "count 16 --shard 1/3 --checkpoint c --threads 3 --memory 24M --simd portable --json",
        0,
        "",
    );
    assert_eq!(scratch.values("c"), scratch.values("1-3"));
}

#[test]
fn bad_shards_are_refused_before_a_file_is_made() {
    let scratch = Scratch::new();
    for (options, cause) in [
        ("--shard 0/2", "--checkpoint"),
        ("--shard 0/2 --checkpoint c --unique", "--unique"),
        ("--shard 2/2 --checkpoint c", "from 0"),
        ("--shard 0/0 --checkpoint c", "from 0"),
        ("--shard -1/2 --checkpoint c", "I/K"),
        ("--shard 1 --checkpoint c", "I/K"),
    ] {
        assert_says(&scratch.expect(&format!("count 14 {options}"), 2, ""), cause);
    }
    assert!(!scratch.path("c").exists());
    scratch.shards("14", [usize::MAX - 1], usize::MAX);
}

#[test]
fn what_is_missing_is_named_until_it_is_there() {
    let scratch = Scratch::new();
    scratch.shards("15", [0, 2, 3], 5);
    scratch.expect("count 15 --shard 4/5 --checkpoint 4-5 --time-limit 0", 3, "");
    scratch.write("1-5", "");
    let all = "merge 0-5 1-5 2-5 3-5 4-5";
    assert_says(&scratch.expect(all, 3, ""), "shards 1/5, 4/5 (for Slurm, --array=1,4)");
    scratch.shards("15", [1, 4], 5);
    assert_eq!(scratch.expect(all, 0, Q15), "");

    scratch.edit("2-5", 4, |line| line.replacen(' ', " 1", 1));
    let err = scratch.expect(all, 3, "");
    assert_says(&err, "2-5: line 4 is damaged");
    assert_says(&err, "shard 2/5");
    scratch.shards("15", [2], 5);
    assert_eq!(scratch.expect(all, 0, Q15), "");
}

#[test]
fn any_mix_of_shards_adds_up() {
    let scratch = Scratch::new();
    scratch.shards("15", [0], 2);
    scratch.shards("15", 0..3, 3);
    scratch.expect("merge 0-2 2-3 0-3 1-3 0-2", 0, Q15);
    let err = scratch.expect("merge 0-2 0-3", 3, "");
    assert_says(&err, "to finish, run shard 1/2");
    assert_says(&err, "or else, run shards 1/3, 2/3");
}

#[test]
fn repeats_must_agree() {
    let scratch = Scratch::new();
    scratch.shards("15", 0..2, 2);
    scratch.write("copy", scratch.read("1-2"));
    let unit = scratch.forge("copy", 5, 3);
    let err = scratch.expect("merge 0-2 1-2 copy --output all", 1, "");
    for part in [&format!("unit {unit} disagree"), "line 5 of 1-2", "line 5 of copy"] {
        assert_says(&err, part);
    }
    assert!(!scratch.path("all").exists());
    scratch.forge("copy", 5, 1);
    assert_says(&scratch.expect("merge 0-2 copy", 1, ""), "fraction");
}

#[test]
fn files_that_do_not_belong_are_refused() {
    let scratch = Scratch::new();
    scratch.shards("15", [0], 2);
    scratch.shards("15 --block 0,0", [1], 2);
    scratch.write("notes", "notes\n");
    scratch.write("empty", "");
    scratch.write("held", scratch.read("0-2"));
    let holder = File::open(scratch.path("held")).unwrap();
    holder.lock().unwrap();
    let other = scratch.read("1-2");
    for (args, cause) in [
        ("0-2 1-2", "1-2: this is a checkpoint of another count"),
        ("0-2 notes", "notes: this file is not a checkpoint"),
        ("0-2 absent", "absent: "),
        ("empty", "none of the files"),
        ("0-2 --output notes", "not a checkpoint"),
        ("0-2 --output 1-2", "another count"),
        ("0-2 --output held", "in use"),
    ] {
        assert_says(&scratch.expect(&format!("merge {args}"), 2, ""), cause);
    }
    assert_eq!((scratch.read("notes"), scratch.read("1-2")), ("notes\n".into(), other));
}

#[test]
fn an_output_only_ever_gains_records() {
    let scratch = Scratch::new();
    scratch.shards("15", 0..3, 3);
    scratch.expect("merge 0-3 --output all", 3, "");
    scratch.expect("merge 1-3 all --output all", 3, "");
    scratch.expect("merge 2-3 --output all", 0, Q15);
    scratch.expect("merge all", 0, Q15);
    assert_eq!(scratch.records("all").len(), scratch.values("all").len());
    scratch.expect("count 15 --unique --checkpoint all", 0, "285053");
}

#[test]
fn a_remainder_is_sharded_afresh() {
    let scratch = Scratch::new();
    scratch.shards("17", [0, 1, 3], 4);
    scratch.expect("merge 0-4 1-4 3-4 --output all", 3, "");
    let merged = merge(&[scratch.path("all")], None, &Control::new()).unwrap();
    let (had, left) = (scratch.records("all").len(), merged.missing.len());
    for index in 0..4 {
        let name = format!("rest-{index}");
        fs::copy(scratch.path("all"), scratch.path(&name)).unwrap();
        scratch.expect(&format!("count 17 --shard {index}/4 --checkpoint {name}"), 0, "");
        let added = scratch.records(&name).len() - had;
        assert!(left / 8 < added && added < left / 2, "{added} of {left} units");
    }
    let err = scratch.expect("merge 0-4 1-4 3-4 rest-1 rest-2 rest-3", 3, "");
    assert_says(&err, "run shard 0/4");
    scratch.expect("merge rest-0 rest-1 rest-2 rest-3", 0, "95815104");
}

#[test]
fn json_has_the_total_or_what_is_missing() {
    let scratch = Scratch::new();
    scratch.shards("13", 0..3, 3);
    let report = |files: &str, code| {
        let run = scratch.queens(&format!("merge {files} --json"));
        assert_eq!(run.code, code);
        serde_json::from_str::<serde_json::Value>(&run.out).unwrap()
    };
    let units: usize = ["0-3", "1-3", "2-3"].map(|file| scratch.records(file).len()).iter().sum();
    let expected = serde_json::json!({
        "n": 13, "count": "73712", "units": units,
        "missing_units": 0, "missing": "", "unfinished_shards": {},
    });
    assert_eq!(report("0-3 1-3 2-3", 0), expected);

    let missing: Ranges = scratch.values("1-3").into_keys().collect();
    let expected = serde_json::json!({
        "n": 13, "count": null, "units": units,
        "missing_units": missing.len(), "missing": missing.to_string(), "unfinished_shards": {"3": [1]},
    });
    assert_eq!(report("0-3 2-3", 3), expected);
}
