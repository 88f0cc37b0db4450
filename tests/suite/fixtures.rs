//! Checkpoints of format 1 and plans 1 and 2, which every later release must resume.
//!
//! If one of these tests fails, the change breaks the files of counts that are under way.

use queens::Control;
use queens::count::merge;

use crate::scratch::{Scratch, assert_says};

fn fixture(scratch: &Scratch, name: &str) {
    let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures/checkpoints");
    std::fs::copy(format!("{folder}/{name}"), scratch.path(name)).unwrap();
}

/// The command-line form of the puzzle in a header.
fn puzzle_of(header: &str) -> String {
    let words = header.split(' ').filter_map(|word| word.split_once('='));
    let args = words.flat_map(|(name, value)| {
        let option = [("n", ""), ("placed", "--place"), ("blocked", "--block")];
        let option = option.into_iter().find(|&(field, _)| field == name).map(|(_, option)| option);
        value.split_terminator(';').filter_map(move |value| Some(format!("{} {value} ", option?)))
    });
    args.collect()
}

#[test]
fn old_shards_have_the_units_and_values_of_new_ones_and_resume() {
    for (name, total) in [
        ("14.ckpt", "365596"),
        ("16.ckpt", "14772512"),
        ("17.ckpt", "95815104"),
        ("puzzle.ckpt", "144000"),
    ] {
        let scratch = Scratch::new();
        fixture(&scratch, name);
        let count = puzzle_of(scratch.read(name).lines().next().unwrap());
        scratch.shards(&count, [1], 3);
        assert_eq!(scratch.values("1-3"), scratch.values(name), "{name}");
        let err = scratch.expect(&format!("count {count} --checkpoint {name}"), 0, total);
        assert!(err.contains("resuming") && !err.contains("damaged"), "{name}: {err}");
    }
}

#[test]
fn an_old_shard_of_a_plain_search_has_the_units_and_values_of_a_new_one() {
    for name in ["plain.ckpt", "large.ckpt"] {
        let scratch = Scratch::new();
        fixture(&scratch, name);
        let count = puzzle_of(scratch.read(name).lines().next().unwrap());
        scratch.shards(&count, [1], 50);
        assert_eq!(scratch.values("1-50"), scratch.values(name), "{name}");
        assert!(scratch.values(name).values().any(|&value| value > 0));
    }
}

#[test]
fn an_old_file_with_every_kind_of_line_resumes() {
    let scratch = Scratch::new();
    fixture(&scratch, "remainder.ckpt");
    let err = scratch.expect("merge remainder.ckpt", 3, "");
    assert_says(&err, "run shard 1/2");
    assert!(!err.contains("damaged"), "{err}");
    scratch.expect("count 13 --shard 1/2 --checkpoint remainder.ckpt", 0, "");
    scratch.expect("merge remainder.ckpt", 0, "73712");
}

#[test]
fn old_headers_of_every_size_are_accepted() {
    let scratch = Scratch::new();
    fixture(&scratch, "headers.txt");
    for header in scratch.read("headers.txt").lines() {
        scratch.write("c", format!("{header}\n"));
        assert_says(&scratch.expect("merge c", 3, ""), "units are missing");
    }
}

/// The longest record has the last unit and a value of 3·Q(30), which is below 10²².
#[test]
fn all_records_of_the_first_unknown_count_stay_under_50_mb() {
    let scratch = Scratch::new();
    scratch.expect("count 30 --checkpoint c --time-limit 0", 3, "");
    let units = merge(&[scratch.path("c")], None, &Control::new()).unwrap().units;
    let longest = scratch.seal("c", &format!("{} {}", units - 1, 10u128.pow(22) - 1));
    scratch.write("c", scratch.read("c") + &longest);
    scratch.expect("merge c --output all", 3, "");
    let all = scratch.read("all");
    let written =
        all.split_inclusive('\n').find(|line| line.starts_with(char::is_numeric)).unwrap();
    assert!(units * written.len() < 50_000_000, "{units} records like {written}");
}
