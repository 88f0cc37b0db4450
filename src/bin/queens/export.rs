//! `queens export`.

use std::io;

use queens::{Control, format::Formula};

use crate::{args::PuzzleArgs, exit::Outcome};

const EXAMPLES: &str = "\
Examples:
  queens export 8 > 8.cnf
  queens export 8 --place b4 | cadical | queens check --size 8
  queens export --from puzzle.txt

Variable r*N + c + 1 is true if a queen stands in row r and column c, counted from 0.";

/// Print a puzzle as a formula for SAT solvers, in DIMACS CNF
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    #[command(flatten)]
    puzzle: PuzzleArgs,
}

pub fn run(args: Args) -> anyhow::Result<Outcome> {
    Formula::new(&args.puzzle.puzzle()?)?.write(io::stdout().lock(), &Control::new())?;
    Ok(Outcome::Done)
}
