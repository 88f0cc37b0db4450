//! `queens check`.

use std::io::{self, IsTerminal, Write};
use std::{fs::File, path::PathBuf};

use anyhow::Context;
use queens::check::{Checker, Options};
use queens::{Control, Error};

use crate::args;
use crate::exit::{Outcome, say};

const EXAMPLES: &str = "\
Examples:
  echo 1 3 0 2 | queens check        Check a list of columns
  queens check board.txt             Check a drawn board, or many
  queens check --all answer.json     Mark a whole answer to LeetCode 51
  queens solve 12 | queens check     Check any text format of solve and find

Exit codes: 0 if the boards are valid, 1 if not, 2 if the input cannot be read.";

/// Say whether boards are solutions, and why not
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// Grids, JSON, lists of columns or of chess squares, or FEN [default: standard input]
    file: Option<PathBuf>,

    /// Also check that no solution is repeated or missing
    #[arg(long)]
    all: bool,

    /// Also check that the boards have this size
    #[arg(long, value_name = "N", value_parser = args::size, allow_negative_numbers = true)]
    size: Option<usize>,
}

pub fn run(args: Args) -> anyhow::Result<Outcome> {
    let mut checker = Checker::new(&Options { all: args.all, n: args.size }, &Control::new());
    match args.file.filter(|path| path.as_os_str() != "-") {
        Some(path) => File::open(&path)
            .map_err(Error::from)
            .and_then(|file| checker.read(file))
            .map_err(|error| error.in_file(path))?,
        None => {
            if io::stdin().is_terminal() {
                say("type or paste boards, then press Ctrl-D (on Windows, Ctrl-Z and Enter)");
            }
            checker.read(io::stdin().lock()).context("standard input")?;
        }
    }
    let report = checker.finish()?;
    if args.all && report.n.is_none() {
        say("an empty list is the whole answer only for n = 2 and n = 3; --size N checks that");
    }
    match writeln!(io::stdout(), "{report}") {
        // A reader that has seen enough must not turn "invalid" into exit code 0.
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => Err(error.into()),
        _ => Ok(if report.is_valid() { Outcome::Done } else { Outcome::No }),
    }
}
