//! Times `queens puzzle`, `queens draw` and `queens export`.

use std::fs;

use queens::format::read_puzzle;

use crate::measure::{measure, measure_silently, once, queens};

const SEEDS: usize = 20;

pub fn run() {
    println!("| Job, over {SEEDS} seeds | Mean, ms | Worst, ms |\n|---|---|---|");
    for args in ["12", "30", "100", "12 --blocks", "20 --blocks", "30 --blocks"] {
        let times = Vec::from_iter((0..SEEDS).map(|seed| 1e3 * time_puzzle(args, seed)));
        let mean = times.iter().sum::<f64>() / SEEDS as f64;
        println!("| `puzzle {args}` | {mean:.1} | {:.1} |", times.into_iter().fold(0.0, f64::max));
    }

    println!("\n| Job | Seconds | Peak MiB |\n|---|---|---|");
    let report = |job: &str, command| {
        let run = measure_silently(command);
        println!("| {job} | {:.3} | {:.0} |", run.seconds, run.peak_mib);
    };
    for n in [100, 1000] {
        report(&format!("`export {n}`"), queens(&format!("export {n}")));
    }
    let file = tempfile::NamedTempFile::new_in(env!("CARGO_TARGET_TMPDIR")).unwrap();
    fs::write(&file, measure(queens("solve 12 --limit 1000")).out).unwrap();
    for format in ["pretty", "svg"] {
        let mut command = queens(&format!("draw --format {format}"));
        command.arg(file.path());
        report(&format!("`draw --format {format}`, 1,000 boards of n = 12"), command);
    }
}

fn time_puzzle(args: &str, seed: usize) -> f64 {
    let mut command = queens(&format!("puzzle {args} --seed {seed}"));
    let run = once(command.stdout(std::process::Stdio::piped()));
    let puzzle = read_puzzle(run.out.as_bytes(), None).unwrap();
    assert_eq!(
        queens::find::find_up_to(&puzzle, 2, None, &queens::Control::new()).unwrap().len(),
        1
    );
    run.seconds
}
