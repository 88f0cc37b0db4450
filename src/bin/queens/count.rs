//! `queens count`.

use std::io::{self, Write};
use std::time::{Duration, Instant};

use indicatif::{HumanBytes, HumanCount};
use queens::count::{Counter, Device, Sampling, Shard};
use queens::symmetric::{self, Turn};
use queens::{Control, Puzzle, approximate};

use crate::args::{ControlArgs, PuzzleArgs, seconds};
use crate::exit::{Outcome, say};
use crate::find::say_obstacle;
use crate::limits::keep_within;
use crate::progress::watch;
use crate::saving::SavingArgs;
use crate::signals::cancel_on_signals;

/// The options that only the whole, exact count has.
const EXACT_ONLY: [&str; 4] = ["unique", "estimate", "shard", "checkpoint"];

/// Print the number of solutions
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  queens count 18
  queens count 12 --unique
  queens count 8 --place b4 --place d5
  queens count 26 --symmetry half
  queens count 100 --approximate
  queens count 26 --estimate
  queens count 26 --checkpoint 26.ckpt
  queens count 26 --shard 3/16 --checkpoint 26-3.ckpt")]
pub struct Args {
    /// Count boards that are rotations or reflections of each other once
    #[arg(long)]
    unique: bool,

    /// Count only the boards that this turn leaves as they are
    #[arg(long, value_name = "TURN", conflicts_with_all = EXACT_ONLY)]
    symmetry: Option<Turn>,

    /// Estimate the count and its standard error, from random samples for 10 seconds or SECONDS
    #[arg(long, value_name = "SECONDS", value_parser = seconds, require_equals = true)]
    #[arg(conflicts_with = "symmetry", conflicts_with_all = EXACT_ONLY)]
    approximate: Option<Option<Duration>>,

    /// Seed the samples of --approximate [default: a new seed each time]
    #[arg(long, value_name = "S", requires = "approximate", allow_negative_numbers = true)]
    seed: Option<u64>,

    /// Where to count
    #[arg(long, value_enum, default_value_t)]
    device: Device,

    /// Use at most this much memory, such as 512M or 16G [default: what the machine or cgroup has]
    #[arg(long, value_name = "SIZE", value_parser = bytes)]
    memory: Option<usize>,

    /// Print a JSON object, with the count as a string
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    control: ControlArgs,

    #[command(flatten)]
    puzzle: PuzzleArgs,

    /// Instead of counting, project the time and memory from a short sample, or one of SECONDS
    #[arg(long, value_name = "SECONDS", value_parser = seconds, require_equals = true)]
    #[arg(help_heading = "Long counts")]
    estimate: Option<Option<Duration>>,

    /// Count only share I, from 0, of K into the checkpoint; `queens merge` adds them up
    #[arg(long, value_name = "I/K", allow_hyphen_values = true, help_heading = "Long counts")]
    shard: Option<Shard>,

    #[command(flatten)]
    saving: SavingArgs,
}

pub fn run(args: Args) -> anyhow::Result<Outcome> {
    let (start, puzzle, control) = (Instant::now(), args.puzzle.puzzle()?, args.control.control());
    if args.device == Device::Gpu && (args.symmetry.is_some() || args.approximate.is_some()) {
        anyhow::bail!("--symmetry and --approximate run on the CPU: leave out --device gpu");
    }
    if let Some(turn) = args.symmetry {
        print_symmetric(&args, &puzzle, turn, &control)?;
    } else if let Some(time) = args.approximate {
        print_approximation(&args, &puzzle, time.unwrap_or(approximate::DEFAULT_TIME), &control)?;
    } else {
        count_all(&args, &puzzle, start, &control)?;
    }
    Ok(Outcome::Done)
}

fn count_all(
    args: &Args,
    puzzle: &Puzzle,
    start: Instant,
    control: &Control,
) -> anyhow::Result<()> {
    let n = puzzle.n();
    let counter = Counter::new(puzzle.clone()).unique(args.unique).device(args.device);
    let counter = args.memory.into_iter().fold(counter, Counter::memory);
    let counter = args.saving.apply(counter);
    keep_within(args.memory, control.threads());
    cancel_on_signals(control)?;
    if args.estimate.is_some() {
        print_estimate(args, n, &counter, control)?;
    } else if let Some(shard) = args.shard {
        watch(control, "counting", || counter.run_shard(shard, control))?;
        say(format_args!("shard {shard} is finished"));
    } else {
        let tally = watch(control, "counting", || counter.run(control))?;
        if tally.count == 0 {
            say_obstacle(puzzle, control);
        }
        let report = serde_json::json!({
            "n": n,
            "count": tally.count.to_string(),
            "unique": args.unique,
            "seconds": start.elapsed().as_secs_f64(),
            "device": tally.device.to_string(),
        });
        print(if args.json { report.to_string() } else { tally.count.to_string() })?;
        if let Err(error) = tally.remove_autosave() {
            say(format_args!("warning: cannot remove {error}"));
        }
    }
    Ok(())
}

fn print_symmetric(
    args: &Args,
    puzzle: &Puzzle,
    turn: Turn,
    control: &Control,
) -> anyhow::Result<()> {
    let start = Instant::now();
    let count = watch(control, "counting", || symmetric::count(puzzle, turn, control))?;
    if count == 0 {
        say_obstacle(puzzle, control);
    }
    let report = serde_json::json!({
        "n": puzzle.n(),
        "count": count.to_string(),
        "symmetry": turn.to_string(),
        "unique": false,
        "seconds": start.elapsed().as_secs_f64(),
        "device": Device::Cpu.to_string(),
    });
    Ok(print(if args.json { report.to_string() } else { count.to_string() })?)
}

fn print_approximation(
    args: &Args,
    puzzle: &Puzzle,
    time: Duration,
    control: &Control,
) -> anyhow::Result<()> {
    let (start, seed) = (Instant::now(), args.seed.unwrap_or_else(|| fastrand::u64(..)));
    let found =
        watch(control, "sampling", || approximate::approximate(puzzle, time, seed, control))?;
    if found.value == 0.0 {
        say_obstacle(puzzle, control);
    }
    let report = serde_json::json!({
        "n": puzzle.n(),
        "approximate": found.value,
        "standard_error": found.standard_error,
        "samples": found.samples,
        "seconds": start.elapsed().as_secs_f64(),
    });
    Ok(print(if args.json { report.to_string() } else { found.to_string() })?)
}

fn print_estimate(
    args: &Args,
    n: usize,
    counter: &Counter,
    control: &Control,
) -> anyhow::Result<()> {
    let sampling =
        Sampling { shard: args.shard, time: args.estimate.flatten(), ..Sampling::default() };
    let estimate = watch(control, "sampling", || counter.estimate(sampling, control))?;
    let device = match (estimate.device, control.threads()) {
        (Device::Cpu, 1) => "cpu, 1 thread".into(),
        (Device::Cpu, threads) => format!("cpu, {threads} threads"),
        (device, _) => device.to_string(),
    };
    let (time, memory) = (rough_time(estimate.seconds), HumanBytes(estimate.memory as u64));
    let units = HumanCount(estimate.units as u64);
    let (least, most) = estimate.range.into_inner();
    let range = format!("{} to {}", rough_time(least), rough_time(most));
    let text =
        format!("time: {time}\nrange: {range}\nmemory: {memory}\ndevice: {device}\nunits: {units}");
    let report = serde_json::json!({
        "n": n,
        "estimated_seconds": estimate.seconds,
        "least_seconds": least,
        "most_seconds": most,
        "memory_bytes": estimate.memory,
        "device": estimate.device.to_string(),
        "units": estimate.units,
        "sampled": estimate.sampled,
    });
    Ok(print(if args.json { report.to_string() } else { text })?)
}

/// A time in the largest unit that it has two of.
fn rough_time(seconds: f64) -> String {
    let units = [("years", 31_557_600.0), ("days", 86_400.0), ("hours", 3600.0), ("minutes", 60.0)];
    match units.into_iter().find(|(_, length)| seconds >= 2.0 * length) {
        Some((unit, length)) => format!("{:.1} {unit}", seconds / length),
        None => format!("{seconds:.*} seconds", if seconds < 1.0 { 3 } else { 1 }),
    }
}

/// Returns only once the text has left the process.
fn print(text: String) -> io::Result<()> {
    writeln!(io::stdout(), "{text}").and_then(|()| io::stdout().flush())
}

/// Reads a size as Slurm does, in powers of 1024.
pub fn bytes(text: &str) -> Result<usize, &'static str> {
    let bytes = parse_size::Config::new().with_binary().parse_size(text).ok();
    bytes.and_then(|bytes| bytes.try_into().ok()).ok_or("write a size such as 512M or 16G")
}
