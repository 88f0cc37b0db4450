//! The `queens` command: arguments, progress and exit codes. The algorithms are the library's.

mod args;
mod audit;
mod check;
mod count;
mod exit;
mod explain;
mod find;
mod merge;
mod progress;
mod saving;
mod signals;
mod solve;

use std::process::ExitCode;

use clap::Parser;

/// List, count, find, check and explain N-Queens solutions.
#[derive(Parser)]
#[command(name = "queens", version)]
enum Command {
    Solve(solve::Args),
    Count(count::Args),
    Find(find::Args),
    Check(check::Args),
    Explain(explain::Args),
    Merge(merge::Args),
    Audit(audit::Args),
}

fn main() -> ExitCode {
    exit::code(match Command::parse() {
        Command::Solve(args) => solve::run(args),
        Command::Count(args) => count::run(args),
        Command::Find(args) => find::run(args),
        Command::Check(args) => check::run(args),
        Command::Explain(args) => explain::run(args),
        Command::Merge(args) => merge::run(args),
        Command::Audit(args) => audit::run(args),
    })
}
