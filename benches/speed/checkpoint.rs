//! Times what long counts rest on: the cost of a checkpoint, the evenness of shards, and the error of
//! an estimate. `QUEENS_BENCH_MAX_N` sets the board; the default is 21.

use std::path::Path;
use std::process::{Command, Stdio};

use serde_json::Value;

use crate::count::published;
use crate::measure::{Measurement, measure, once, queens};

const SHARDS: usize = 16;

pub fn run() {
    let n = std::env::var("QUEENS_BENCH_MAX_N").map_or(21, |n| n.parse().unwrap());
    let folder = tempfile::tempdir().unwrap();
    let command = |args: &str| in_folder(folder.path(), args);
    let count = |options: &str| command(&format!("count {n} --device cpu --threads 1 {options}"));
    let total = |measured: Measurement| {
        assert_eq!(measured.out.trim(), published(n, 1));
        measured
    };
    println!("| Job, for n = {n} on one thread | Seconds | Ratio | To |\n|---|---|---|---|");

    let bare = total(once(&mut count("--save-after 1e9")));
    report("`count`", bare.seconds, bare.seconds, "itself");
    let saved = total(once(&mut count("--checkpoint whole")));
    report("`count --checkpoint`", saved.seconds, bare.seconds, "`count`");

    let shard = |index| once(&mut count(&format!("--shard {index}/{SHARDS} --checkpoint {index}")));
    let shards: Vec<_> = (0..SHARDS).map(|index| shard(index).seconds).collect();
    let (sum, slowest) = (shards.iter().sum(), shards.iter().copied().fold(0.0, f64::max));
    report(&format!("All {SHARDS} shards"), sum, bare.seconds, "`count`");
    report("The slowest shard", slowest, sum / SHARDS as f64, "the mean shard");
    let files: Vec<_> = (0..SHARDS).map(|index| index.to_string()).collect();
    let merged = total(measure(command(&format!("merge {}", files.join(" ")))));
    report("`merge`", merged.seconds, bare.seconds, "`count`");

    let [joins, plain] = ["", "--plain"].map(|method| {
        let audited =
            once(&mut command(&format!("audit whole --threads 1 --sample 4 --seed 1 {method}")));
        assert!(audited.out.starts_with("4 of 4"), "{}", audited.out);
        audited.seconds
    });
    report("`audit --sample 4`", joins, bare.seconds, "`count`");
    report("`audit --sample 4 --plain`", plain, joins, "`audit`");

    let sampled = once(&mut count("--estimate --json"));
    let estimate: Value = serde_json::from_str(&sampled.out).unwrap();
    let [seconds, bytes] =
        ["estimated_seconds", "memory_bytes"].map(|name| estimate[name].as_f64().unwrap());
    report("`count --estimate`", sampled.seconds, bare.seconds, "`count`");
    report("The time that it projects", seconds, bare.seconds, "`count`");
    let mib = bytes / f64::from(1 << 20);
    println!("\nIt projects {mib:.0} MiB, {:.2} times the peak of `count`.", mib / bare.peak_mib);
}

fn in_folder(folder: &Path, args: &str) -> Command {
    let mut command = queens(args);
    command.current_dir(folder).stdout(Stdio::piped()).stderr(Stdio::null());
    command
}

fn report(job: &str, seconds: f64, baseline: f64, baseline_name: &str) {
    println!("| {job} | {seconds:.3} | {:.3} | {baseline_name} |", seconds / baseline);
}
