//! The `queens` command: arguments, progress and exit codes. The algorithms are the library's.

mod args;
mod audit;
mod check;
mod completions;
mod count;
mod draw;
mod exit;
mod explain;
mod export;
mod find;
mod limits;
mod man;
mod merge;
mod progress;
mod puzzle;
mod saving;
mod signals;
mod solve;
mod version;

use std::process::ExitCode;

use clap::{Parser, error::ErrorKind};

const AFTER_HELP: &str = "\
Examples:
  queens solve 8                        All 92 solutions
  queens count 18                       How many there are for n = 18
  queens find 1000000 | queens check    One large solution, checked
  queens find 8 --place b4 --block a1   Complete a puzzle
  queens puzzle 8 | queens draw         Make a puzzle, and draw it
  queens explain 6 --html queens.html   A page that plays the search
  queens help count                     The options of a command

Exit codes:
  0  Done
  1  No: there is no solution, a board is invalid, or records disagree
  2  Bad usage, bad input, or a failed read or write
  3  Not finished: out of time, interrupted, or shards are missing";

/// List, count, find, check and explain N-Queens solutions.
#[derive(Parser)]
#[command(name = "queens", version, after_help = AFTER_HELP)]
enum Command {
    Solve(solve::Args),
    Count(count::Args),
    Find(find::Args),
    Check(check::Args),
    Explain(explain::Args),
    Puzzle(puzzle::Args),
    Draw(draw::Args),
    Export(export::Args),
    Merge(merge::Args),
    Audit(audit::Args),
    Completions(completions::Args),
    Man(man::Args),
}

fn main() -> ExitCode {
    exit::code(match Command::try_parse() {
        Ok(command) => run(command),
        // Looking for GPUs starts their driver, so the text cannot be ready beforehand.
        Err(request) if request.kind() == ErrorKind::DisplayVersion => version::run(),
        Err(usage) => usage.exit(),
    })
}

fn run(command: Command) -> anyhow::Result<exit::Outcome> {
    limits::survive_file_size_limit()?;
    match command {
        Command::Solve(args) => solve::run(args),
        Command::Count(args) => count::run(args),
        Command::Find(args) => find::run(args),
        Command::Check(args) => check::run(args),
        Command::Explain(args) => explain::run(args),
        Command::Puzzle(args) => puzzle::run(args),
        Command::Draw(args) => draw::run(args),
        Command::Export(args) => export::run(args),
        Command::Merge(args) => merge::run(args),
        Command::Audit(args) => audit::run(args),
        Command::Completions(args) => completions::run(args),
        Command::Man(args) => man::run(args),
    }
}
