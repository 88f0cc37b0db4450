//! `queens solve`.

use std::io::{self, IsTerminal, Write};

use queens::format::{BoardWriter, Format};
use queens::solve::{Listing, Options};

use crate::args::{ControlArgs, PuzzleArgs};
use crate::{draw::wants_colour, exit::Outcome, find::say_obstacle, progress};

const EXAMPLES: &str = "\
Examples:
  queens solve 8                           All 92 solutions
  queens solve 4 --format json             The answer to LeetCode 51
  queens solve 8 --unique --format pretty  The 12 that differ under symmetry
  queens solve 30 --limit 3                The first three of a large board
  queens solve 8 --place b4 --block 0,0    The solutions of a puzzle";

/// Print every solution, in order
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// Stop after K boards
    #[arg(long, value_name = "K", allow_negative_numbers = true)]
    limit: Option<u64>,

    /// Keep the first board of each class under rotation and reflection
    #[arg(long)]
    unique: bool,

    /// How to write the boards
    #[arg(long, value_name = "F", default_value_t = Format::Grid)]
    format: Format,

    #[command(flatten)]
    control: ControlArgs,

    #[command(flatten)]
    puzzle: PuzzleArgs,
}

pub fn run(args: Args) -> anyhow::Result<Outcome> {
    let (control, puzzle) = (args.control.control(), args.puzzle.puzzle()?);
    let options = Options { unique: args.unique, limit: args.limit };
    let listing = Listing::new(&puzzle, &options, &control)?;
    let writer = stdout_writer(args.format, puzzle.n())?;
    say_obstacle(&puzzle, &control);
    if io::stdout().is_terminal() {
        // A progress bar would be drawn across the boards.
        listing.write(writer)?;
    } else {
        progress::watch(&control, "listing", || listing.write(writer))?;
    }
    Ok(Outcome::Done)
}

/// A writer of boards to standard output, in colour where that is a terminal that wants it.
pub fn stdout_writer(format: Format, n: usize) -> queens::Result<BoardWriter<impl Write>> {
    Ok(BoardWriter::new(io::stdout().lock(), format, n)?.with_colour(wants_colour()))
}
