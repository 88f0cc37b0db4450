//! `queens explain`.

use std::io::{self, Write};
use std::path::PathBuf;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use queens::Error;
use queens::count::create_unless_checkpoint;
use queens::explain::{Explanation, Language, Method};

use crate::args::{self, PuzzleArgs};
use crate::exit::Outcome;

const EXAMPLES: &str = "\
Examples:
  queens explain 4                            Tell every step, with small boards
  queens explain 4 --lang zh                  用中文讲解
  queens explain 6 --method forward           Follow another method
  queens explain 8 --method repair --seed 3   Mend a random board
  queens explain 8 --place b4 --block d5      Search from there
  queens explain 8 --html queens.html         Write a page that plays the search
  queens explain 8 --json                     Give the steps as data

The board may have up to 32 rows, or up to 12 with --html.";

/// Show the search step by step, in the terminal or as a web page
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// The textbook method to follow
    #[arg(long, default_value_t, value_parser = method())]
    method: Method,

    /// The seed of the random choices of `repair`
    #[arg(long, default_value_t, value_name = "S", allow_negative_numbers = true)]
    seed: u64,

    /// English or Simplified Chinese
    #[arg(long, default_value_t, value_parser = args::language())]
    lang: Language,

    /// Show at most K steps [default: 200, or 250000 with --json]
    #[arg(long, value_name = "K", allow_negative_numbers = true)]
    limit: Option<u64>,

    /// Give the steps as JSON
    #[arg(long)]
    json: bool,

    /// Write a page that plays the search offline, to a file, or to standard output with -
    #[arg(long, value_name = "FILE", conflicts_with_all = ["json", "limit"])]
    html: Option<PathBuf>,

    #[command(flatten)]
    puzzle: PuzzleArgs,
}

fn method() -> impl TypedValueParser<Value = Method> {
    PossibleValuesParser::new(Method::ALL.map(Method::name)).try_map(|name| name.parse())
}

pub fn run(args: Args) -> anyhow::Result<Outcome> {
    let explanation = Explanation::new(args.puzzle.puzzle()?)?
        .with_method(args.method)
        .with_seed(args.seed)
        .with_language(args.lang);
    let explanation = args.limit.into_iter().fold(explanation, Explanation::with_limit);
    let mut out = io::stdout().lock();
    match args.html {
        Some(path) if path.as_os_str() == "-" => out.write_all(explanation.page()?.as_bytes())?,
        Some(path) => {
            let page = explanation.page()?;
            let written = create_unless_checkpoint(&path)?.write_all(page.as_bytes());
            written.map_err(|error| Error::from(error).in_file(path))?;
        }
        None if args.json => explanation.write_json(out)?,
        None => explanation.write_text(out)?,
    }
    Ok(Outcome::Done)
}
