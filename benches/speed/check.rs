//! Times `queens check` on files that `solve` and `find` write, against `wc -w` on the same file.

use std::fs::File;
use std::process::Command;

use crate::measure::{measure, queens};

/// The command that writes the file, the options of `check`, the queens in it, and the verdict.
const JOBS: &[(&str, &str, u64, &str)] = &[
    ("solve 14 --format grid", "", 14 * 365_596, "all 365596 boards are solutions"),
    ("solve 14 --format json", "", 14 * 365_596, "all 365596 boards are solutions"),
    ("solve 14 --format columns", "", 14 * 365_596, "all 365596 boards are solutions"),
    ("solve 14 --format fen", "", 14 * 365_596, "all 365596 boards are solutions"),
    ("solve 13 --format pretty", "", 13 * 73_712, "all 73712 boards are solutions"),
    ("solve 14 --unique --format json", "--all --unique", 14 * 45_752, "all 45752 classes"),
    ("solve 14 --format json", "--all", 14 * 365_596, "these are all 365596 solutions"),
    ("find 10000 --format grid", "", 10_000, "a solution for n = 10000"),
    ("find 10000000 --seed 1", "", 10_000_000, "a solution for n = 10000000"),
    ("find 100000000", "", 100_000_000, "a solution for n = 100000000"),
];

pub fn run() {
    println!("| Input | Option | MB | Seconds | Million queens/s | Peak MiB | × `wc -w` |");
    println!("|---|---|---|---|---|---|---|");
    for &(source, option, queen_count, verdict) in JOBS {
        let file = tempfile::NamedTempFile::new_in(env!("CARGO_TARGET_TMPDIR")).unwrap();
        assert!(queens(source).stdout(File::create(&file).unwrap()).status().unwrap().success());
        let on_file = |mut command: Command, option: &str| {
            command.args(option.split_whitespace()).arg(file.path()).env("LC_ALL", "C");
            measure(command)
        };
        let (check, words) = (on_file(queens("check"), option), on_file(Command::new("wc"), "-w"));
        assert!(check.out.starts_with("valid") && check.out.contains(verdict), "{}", check.out);
        println!(
            "| `{source}` | {option} | {:.0} | {:.3} | {:.1} | {:.0} | {:.2} |",
            file.as_file().metadata().unwrap().len() as f64 / 1e6,
            check.seconds,
            queen_count as f64 / 1e6 / check.seconds,
            check.peak_mib,
            words.seconds / check.seconds,
        );
    }
}
