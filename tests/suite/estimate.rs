//! Tests of `count --estimate`. How near it comes is a benchmark.

use std::time::Duration;

use queens::count::{Counter, Sampling};
use queens::{Control, Puzzle, Square};
use serde_json::Value;

use crate::scratch::{Scratch, assert_says, sparse_puzzle};

fn estimate(scratch: &Scratch, count: &str) -> Value {
    let run = scratch.queens(&format!("count {count} --device cpu --estimate=0.02 --json"));
    assert_eq!(run.code, 0, "{count}: {}", run.err);
    let report: Value = serde_json::from_str(&run.out).unwrap();
    for figure in ["estimated_seconds", "memory_bytes", "sampled"] {
        assert!(report[figure].as_f64().unwrap() > 0.0, "{count}: {report}");
    }
    let seconds =
        ["least_seconds", "estimated_seconds", "most_seconds"].map(|end| report[end].as_f64());
    assert!(seconds.is_sorted() && seconds[0] > Some(0.0), "{count}: {report}");
    report
}

#[test]
fn a_small_count_is_timed_whole_and_a_large_one_by_a_sample() {
    let scratch = Scratch::new();
    for count in ["0", "8", "13", "20 --place 0,0 --place 5,5"] {
        assert_eq!(estimate(&scratch, count)["sampled"], 1.0, "{count}");
    }
    for count in ["20", "25 --block 3,3", "30", &sparse_puzzle()] {
        let report = estimate(&scratch, count);
        assert!(report["sampled"].as_f64().unwrap() < 0.5 && report["count"].is_null(), "{report}");
    }
    assert!(!scratch.path("state").exists());
}

#[test]
fn it_keeps_to_the_memory_given() {
    let report = estimate(&Scratch::new(), "26 --memory 64M");
    assert!(report["memory_bytes"].as_u64().unwrap() <= 64 << 20);
}

#[test]
fn it_covers_what_is_left_and_writes_nothing() {
    let scratch = Scratch::new();
    let units = |options| estimate(&scratch, &format!("15 {options}"))["units"].as_u64().unwrap();
    let (all, first) = (units("--checkpoint 0-3"), units("--shard 0/3"));
    assert!(!scratch.path("0-3").exists());
    scratch.shards("15", [0], 3);
    assert_eq!(scratch.records("0-3").len() as u64, first);
    assert_eq!(
        (units("--checkpoint 0-3"), units("--checkpoint 0-3 --shard 0/3")),
        (all - first, 0)
    );
}

#[test]
fn any_seed_samples_any_board() {
    let mut puzzle = Puzzle::new(19);
    puzzle.place(Square::new(3, 4)).unwrap();
    for (seed, puzzle) in (0..).zip((16..=24).map(Puzzle::new).chain([puzzle])) {
        let sampling = Sampling { seed, time: Some(Duration::ZERO), shard: "2/5".parse().ok() };
        let estimate = Counter::new(puzzle).estimate(sampling, &Control::new()).unwrap();
        assert!(estimate.seconds.is_normal() && estimate.sampled > 0.0, "{estimate:?}");
    }
}

#[test]
fn the_text_names_the_time_the_memory_and_the_device() {
    let scratch = Scratch::new();
    let out = scratch.queens("count --estimate 14 --threads 1").out;
    for part in [
        "time: ",
        " seconds\nrange: ",
        " seconds to ",
        " seconds\nmemory: ",
        "MiB\ndevice: cpu, 1 thread\n",
    ] {
        assert_says(&out, part);
    }
    assert_says(&scratch.expect("count 40 --place 0,0 --estimate", 2, ""), "32");
}
