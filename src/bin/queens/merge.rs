//! `queens merge`.

use std::io::{self, Write};
use std::path::PathBuf;

use queens::Control;
use queens::count::{Merged, Ranges, merge};

use crate::exit::{Outcome, say, unless_pipe_closed};
use crate::progress::watch;

/// A longer list of shards is only given in Slurm's notation.
const MOST_SHARDS_NAMED: usize = 16;

/// Add up the checkpoint files of a sharded count
#[derive(clap::Args)]
#[command(after_help = "\
It prints the total only when every unit is there. Otherwise it names what is missing, and exits with 3.

Examples:
  queens merge shards/*.ckpt
  queens merge shards/*.ckpt --output all.ckpt
  queens merge shards/*.ckpt --json")]
pub struct Args {
    /// Checkpoints of one count, with any mix of shards
    #[arg(value_name = "FILE", required = true)]
    files: Vec<PathBuf>,

    /// Gather the records in this checkpoint; shards that start from copies of it divide what is missing
    #[arg(long, short, value_name = "FILE")]
    output: Option<PathBuf>,

    /// Print a JSON object, finished or not, with the count as a string or null
    #[arg(long)]
    json: bool,
}

pub fn run(args: Args) -> anyhow::Result<Outcome> {
    let control = Control::new();
    let merged =
        watch(&control, "merging", || merge(&args.files, args.output.as_deref(), &control))?;
    let Some(count) = merged.count else {
        name_missing(&merged);
        if args.json {
            // A reader that leaves early must not turn an unfinished count into a finished one.
            unless_pipe_closed(writeln!(io::stdout(), "{}", report(&merged)))?;
        }
        return Ok(Outcome::Unfinished);
    };
    let text = if args.json { report(&merged).to_string() } else { count.to_string() };
    writeln!(io::stdout(), "{text}")?;
    Ok(Outcome::Done)
}

fn report(merged: &Merged) -> serde_json::Value {
    let mut shards = serde_json::Map::new();
    for (count, indices) in &merged.unfinished_shards {
        shards.insert(count.to_string(), indices.iter().collect());
    }
    serde_json::json!({
        "n": merged.puzzle.n(),
        "count": merged.count.map(|count| count.to_string()),
        "units": merged.units,
        "missing_units": merged.missing.len(),
        "missing": merged.missing.to_string(),
        "unfinished_shards": shards,
    })
}

fn name_missing(merged: &Merged) {
    let Merged { missing, units, unfinished_shards, .. } = merged;
    say(format_args!(
        "not finished: {} of {units} units are missing ({})",
        missing.len(),
        missing.brief()
    ));
    for (place, (&shards, indices)) in unfinished_shards.iter().enumerate() {
        let lead = if place == 0 { "to finish" } else { "or else" };
        say(format_args!("{lead}, run {} (for Slurm, --array={indices})", name(indices, shards)));
    }
    if unfinished_shards.is_empty() {
        say("to finish, merge with --output FILE, and give FILE to `queens count --checkpoint`");
    }
}

fn name(indices: &Ranges, shards: usize) -> String {
    if indices.len() > MOST_SHARDS_NAMED {
        return format!("{} of the {shards} shards", indices.len());
    }
    let names: Vec<_> = indices.iter().map(|index| format!("{index}/{shards}")).collect();
    format!("shard{} {}", if names.len() > 1 { "s" } else { "" }, names.join(", "))
}
