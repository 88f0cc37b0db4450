//! Times whole processes.

use std::process::{Command, Stdio};
use std::time::Instant;

/// Short jobs are repeated for this long, and the best run counts.
const REPEAT_SECONDS: f64 = 1.5;

pub struct Measurement {
    pub seconds: f64,
    pub peak_mib: f64,
    pub out: String,
}

/// The release binary, with `args` split at spaces.
pub fn queens(args: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_queens"));
    command.args(args.split_whitespace());
    // Never the user's own state folder, and no saved work from an earlier run.
    let state = format!("{}/state-{}", env!("CARGO_TARGET_TMPDIR"), std::process::id());
    command.env("QUEENS_STATE_DIR", state);
    command
}

/// The best run of `command`, with its output.
pub fn measure(mut command: Command) -> Measurement {
    best(command.stdout(Stdio::piped()))
}

/// The best run of `command`, with its output thrown away.
pub fn measure_silently(mut command: Command) -> Measurement {
    best(command.stdout(Stdio::null()))
}

fn best(command: &mut Command) -> Measurement {
    let start = Instant::now();
    let mut runs = vec![once(command)];
    while start.elapsed().as_secs_f64() < REPEAT_SECONDS && runs.len() < 20 {
        runs.push(once(command));
    }
    runs.into_iter().min_by(|a, b| a.seconds.total_cmp(&b.seconds)).unwrap()
}

/// A single run, for a job that is long or that leaves a file which changes the next run.
pub fn once(command: &mut Command) -> Measurement {
    use wait4::Wait4;
    // On Linux a child starts with its parent's peak memory. This resets ours to what is in use now.
    let _ = std::fs::write("/proc/self/clear_refs", "5");
    let start = Instant::now();
    let mut child = command.spawn().unwrap();
    let out =
        child.stdout.take().map_or(String::new(), |out| std::io::read_to_string(out).unwrap());
    let usage = child.wait4().unwrap();
    let seconds = start.elapsed().as_secs_f64();
    // Exit code 1 is an answer: no solution.
    assert!(matches!(usage.status.code(), Some(0 | 1)), "{command:?}: {}", usage.status);
    Measurement { seconds, peak_mib: usage.rusage.maxrss as f64 / (1 << 20) as f64, out }
}
