//! Times the record boards, which nobody can wait for: projections of whole counts, and real runs of a
//! few units beside their estimates. It takes about ten minutes.
//!
//! `QUEENS_BASELINE` names another release's binary, to time on the same units.

use std::ops::Range;
use std::path::Path;
use std::process::{Command, Stdio};

use queens::InstructionSet;
use serde_json::Value;

use crate::measure::{once, queens};

/// Runs in the largest term of each board. Their ranks are low, since the time grows with the square.
const RUNS: [(usize, Range<usize>); 2] = [(26, 34_660..34_676), (28, 220_936..220_944)];

pub fn run() {
    let sets = Vec::from_iter(InstructionSet::available());
    println!("| n | Set | Projected hours on one core | Range | MiB |\n|---|---|---|---|---|");
    for n in 24..=30 {
        for set in &sets[..(sets.len() - 1).max(1)] {
            let report = estimate(&format!("{n} --simd {set} --estimate=20"));
            let [hours, least, most] = ["estimated_seconds", "least_seconds", "most_seconds"]
                .map(|name| report[name].as_f64().unwrap() / 3600.0);
            let mib = report["memory_bytes"].as_u64().unwrap() >> 20;
            println!("| {n} | {set} | {hours:.1} | {least:.1} to {most:.1} | {mib} |");
        }
    }

    println!(
        "\n| n | Units | Seconds | Peak MiB | Estimate | Gain from two threads | Times the baseline |"
    );
    println!("|---|---|---|---|---|---|---|");
    for (n, units) in RUNS {
        let folder = tempfile::tempdir().unwrap();
        let file = folder.path().join("units");
        let shard = format!("{n} --shard 0/1 --checkpoint {}", file.display());
        let count = |mut program: Command, units: Range<usize>, threads: usize| {
            leave_only(&file, n, units);
            program.args(format!("count {shard} --device cpu --threads {threads}").split(' '));
            (once(program.stderr(Stdio::null())), records(&file))
        };
        leave_only(&file, n, units.clone());
        let estimated =
            estimate(&format!("{shard} --estimate"))["estimated_seconds"].as_f64().unwrap();
        let [(one, values), (two, again)] =
            [1, 2].map(|threads| count(queens(""), units.clone(), threads));
        assert!(values.len() == units.len() && values == again);

        // Its time is in proportion to the units, so two from the middle stand for all.
        let baseline = std::env::var_os("QUEENS_BASELINE").map_or(String::new(), |program| {
            let middle = units.start + units.len() / 2;
            let (old, old_values) = count(Command::new(program), middle - 1..middle + 1, 1);
            assert!(old_values.len() == 2 && old_values.iter().all(|value| values.contains(value)));
            format!("{:.1}", old.seconds / 2.0 * units.len() as f64 / one.seconds)
        });
        let (error, gain) = (100.0 * (estimated / one.seconds - 1.0), one.seconds / two.seconds);
        println!(
            "| {n} | {units:?} | {:.0} | {:.0} | {error:+.0}% | {gain:.2} | {baseline} |",
            one.seconds, one.peak_mib
        );
    }
}

fn estimate(args: &str) -> Value {
    let mut command = queens(&format!("count {args} --device cpu --threads 1 --json"));
    serde_json::from_str(&once(command.stdout(Stdio::piped()).stderr(Stdio::null())).out).unwrap()
}

/// Writes a checkpoint whose shards divide only these units.
fn leave_only(file: &Path, n: usize, units: Range<usize>) {
    let _ = std::fs::remove_file(file);
    let mut start = queens(&format!("count {n} --time-limit 0 --checkpoint"));
    start.arg(file).stderr(Stdio::null()).status().unwrap();
    let text = std::fs::read_to_string(file).unwrap();
    let header = text.lines().next().unwrap();
    let (subject, _) = header.split_once(" program=").unwrap();
    let left = format!("left {}-{}", units.start, units.end - 1);
    let checksum = crc32fast::hash(format!("{subject} {left}").as_bytes());
    std::fs::write(file, format!("{header}\n{left} {checksum:08x}\n")).unwrap();
}

/// The lines of a checkpoint that hold units, sorted.
fn records(file: &Path) -> Vec<String> {
    let text = std::fs::read_to_string(file).unwrap();
    let is_record = |line: &&str| line.starts_with(|first: char| first.is_ascii_digit());
    let mut records = Vec::from_iter(text.lines().filter(is_record).map(String::from));
    records.sort();
    records
}
