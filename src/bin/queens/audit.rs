//! `queens audit`.

use std::io::{self, Write};
use std::path::PathBuf;

use queens::count::{Audit, Auditor, Mismatch};

use crate::args::ControlArgs;
use crate::count::bytes;
use crate::exit::{Outcome, unless_pipe_closed};
use crate::limits::keep_within;
use crate::progress::watch;
use crate::signals::cancel_on_signals;

/// Recompute some of the records in checkpoint files, on the CPU
#[derive(clap::Args)]
#[command(after_help = "\
It exits with 1 if a record disagrees or a line is damaged.

Examples:
  queens audit all.ckpt
  queens audit shards/*.ckpt --sample 100 --seed 7
  queens audit all.ckpt --sample 3 --plain
  queens audit first.ckpt second.ckpt --unit 4711")]
pub struct Args {
    /// Checkpoints of one count
    #[arg(value_name = "FILE", required = true)]
    files: Vec<PathBuf>,

    /// Check this many records, or all if there are fewer
    #[arg(long, value_name = "K", default_value_t = Auditor::DEFAULT_SAMPLE)]
    sample: usize,

    /// Choose the sample by this seed [default: a random one, which is printed]
    #[arg(long, value_name = "S")]
    seed: Option<u64>,

    /// Instead of a sample, check each record of these units, even where they contradict each other
    #[arg(long, value_name = "U", value_delimiter = ',', conflicts_with_all = ["sample", "seed"])]
    unit: Vec<usize>,

    /// Enumerate placements one by one, without the joins; much slower
    #[arg(long)]
    plain: bool,

    /// Use at most this much memory, such as 512M or 16G [default: what the machine or cgroup has]
    #[arg(long, value_name = "SIZE", value_parser = bytes)]
    memory: Option<usize>,

    #[command(flatten)]
    control: ControlArgs,
}

pub fn run(args: Args) -> anyhow::Result<Outcome> {
    let auditor = Auditor::new().sample(args.sample).plain(args.plain);
    let auditor = args.seed.into_iter().fold(auditor, Auditor::seed);
    let auditor = args.unit.iter().copied().fold(auditor, Auditor::unit);
    let auditor = args.memory.into_iter().fold(auditor, Auditor::memory);
    let control = args.control.control();
    keep_within(args.memory, control.threads());
    cancel_on_signals(&control)?;
    let audit = watch(&control, "auditing", || auditor.run(&args.files, &control))?;
    // A reader that leaves early must not turn a failed audit into a pass.
    unless_pipe_closed(report(&audit, &args))?;
    Ok(if audit.passed() { Outcome::Done } else { Outcome::No })
}

fn report(audit: &Audit, args: &Args) -> io::Result<()> {
    let mut out = io::stdout().lock();
    for Mismatch { file, line, unit, recorded, recomputed, .. } in &audit.mismatches {
        let file = file.display();
        writeln!(
            out,
            "{file}: line {line}: unit {unit} disagrees: recorded as {recorded}, recomputed as {recomputed}"
        )?;
    }
    let Audit { checked, recorded, units, seed, damaged_lines, .. } = audit;
    let agreeing = checked - audit.mismatches.len();
    let method = if args.plain { " with plain enumeration" } else { "" };
    if args.unit.is_empty() {
        writeln!(out, "{agreeing} of {checked} sampled records agree{method} (seed {seed})")?;
    } else {
        writeln!(out, "{agreeing} of {checked} chosen records agree{method}")?;
    }
    writeln!(out, "the files hold {recorded} of {units} units")?;
    if *damaged_lines > 0 {
        writeln!(out, "damaged lines: {damaged_lines}")?;
    }
    Ok(())
}
