//! `queens count`.

use std::io::{self, Write};
use std::time::Instant;

use queens::count::{Counter, Device};

use crate::args::{ControlArgs, PuzzleArgs};
use crate::exit::Outcome;
use crate::progress::watch;

/// Print the number of solutions
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  queens count 18
  queens count 12 --unique
  queens count 8 --place b4 --place d5")]
pub struct Args {
    /// Count boards that are rotations or reflections of each other once
    #[arg(long)]
    unique: bool,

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
}

pub fn run(args: Args) -> anyhow::Result<Outcome> {
    let (start, puzzle, control) = (Instant::now(), args.puzzle.puzzle()?, args.control.control());
    let n = puzzle.n();
    let counter = Counter::new(puzzle).unique(args.unique).device(args.device);
    let counter = args.memory.into_iter().fold(counter, Counter::memory);
    let tally = watch(&control, "counting", || counter.run(&control))?;
    if args.json {
        let report = serde_json::json!({
            "n": n,
            "count": tally.count.to_string(),
            "unique": args.unique,
            "seconds": start.elapsed().as_secs_f64(),
            "device": tally.device.to_string(),
        });
        writeln!(io::stdout(), "{report}")?;
    } else {
        writeln!(io::stdout(), "{}", tally.count)?;
    }
    Ok(Outcome::Done)
}

/// Reads a size as Slurm does, in powers of 1024.
fn bytes(text: &str) -> Result<usize, &'static str> {
    let bytes = parse_size::Config::new().with_binary().parse_size(text).ok();
    bytes.and_then(|bytes| bytes.try_into().ok()).ok_or("write a size such as 512M or 16G")
}
