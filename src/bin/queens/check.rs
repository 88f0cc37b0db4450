//! `queens check`.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::bail;
use queens::check::{Checker, Options, Report};
use queens::explain::Language;
use queens::{Control, format::Hints};
use serde_json::json;

use crate::args::{self, GivenArgs};
use crate::exit::{Outcome, say};

const EXAMPLES: &str = "\
Examples:
  echo 1 3 0 2 | queens check                Check a list of columns
  queens check board.txt                     Check a drawn board, or many
  queens check --all answer.json             Mark a whole answer to LeetCode 51
  queens check --all --size 8 --json *.txt   Mark the answers of a class
  queens check --all --place b4 answer.txt   Mark the answer to a puzzle
  queens solve 12 | queens check             Check any text format of solve and find

Exit codes: 0 if the boards are valid, 1 if not, 2 if an input cannot be read.";

/// Say whether boards are solutions, why not, and what the bug may be
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// Grids, JSON, CSV, lists, pairs, chess squares, FEN or a SAT model; - is standard input
    #[arg(value_name = "FILE", default_value = "-")]
    files: Vec<PathBuf>,

    /// Also check that no solution is repeated or missing
    #[arg(long)]
    all: bool,

    /// Count a board's rotations and reflections as that board, so one of each class is due
    #[arg(long)]
    unique: bool,

    /// Also check that the boards have this size
    #[arg(long, value_name = "N", value_parser = args::size, allow_negative_numbers = true)]
    size: Option<usize>,

    /// Print a JSON object for each file, one to a line
    #[arg(long)]
    json: bool,

    /// English or Simplified Chinese
    #[arg(long, default_value_t, value_parser = args::language())]
    lang: Language,

    #[command(flatten)]
    given: GivenArgs,
}

pub fn run(args: Args) -> anyhow::Result<Outcome> {
    let inputs = args.files.iter().chain(&args.given.from);
    if inputs.filter(|path| path.as_os_str() == "-").count() > 1 {
        bail!("standard input can be read only once: give the boards or the puzzle in a file");
    }
    let checker = checker(&args)?;
    let (mut has_invalid, mut has_unreadable) = (false, false);
    for path in &args.files {
        let mut checker = checker.clone();
        let report = args::read(path, |text| checker.read(text).and_then(|()| checker.finish()));
        has_invalid |= report.as_ref().is_ok_and(|report| !report.is_valid());
        has_unreadable |= report.is_err();
        match print(&args, path, &report) {
            // A reader that has seen enough must not turn "invalid" into exit code 0.
            Err(error) if error.kind() != io::ErrorKind::BrokenPipe => return Err(error.into()),
            _ => {}
        }
    }
    Ok(match (has_unreadable, has_invalid) {
        (true, _) => Outcome::Failed,
        (false, true) => Outcome::No,
        (false, false) => Outcome::Done,
    })
}

fn checker(args: &Args) -> anyhow::Result<Checker> {
    let hints = args.given.hints(args.size);
    let mut checker = Checker::new(&Options { all: args.all, n: args.size }, &Control::new());
    if args.given.from.is_some() || args.size.is_some() {
        checker = checker
            .with_puzzle(&args.given.puzzle_with(&Hints { shape: None, ..hints.clone() })?)?;
    }
    checker = checker.with_squares(args.given.squares())?.with_hints(hints);
    Ok(if args.unique { checker.with_unique()? } else { checker })
}

/// With several files, each line starts with the name of its file.
fn print(args: &Args, path: &Path, report: &anyhow::Result<Report>) -> io::Result<()> {
    let prefix = if args.files.len() > 1 { format!("{}: ", path.display()) } else { String::new() };
    match report.as_ref().map(|report| &report.reading) {
        Ok(Some(reading)) => say(format_args!("{prefix}{}", reading.text(args.lang))),
        Ok(None) => {}
        Err(error) => say(format_args!("{error:#}")),
    }
    let mut out = io::stdout().lock();
    if args.json {
        let mut object = match report {
            Ok(report) => report.json(args.lang),
            Err(error) => json!({"valid": false, "error": format!("{error:#}")}),
        };
        object["file"] = json!(path.to_string_lossy());
        return writeln!(out, "{object}");
    }
    match report {
        Ok(report) => {
            report.text(args.lang).lines().try_for_each(|line| writeln!(out, "{prefix}{line}"))
        }
        Err(_) if prefix.is_empty() => Ok(()),
        Err(_) if args.lang == Language::Chinese => writeln!(out, "{prefix}无法读取"),
        Err(_) => writeln!(out, "{prefix}unreadable"),
    }
}
