//! `queens puzzle`.

use std::io::{self, IsTerminal};
use std::num::NonZero;

use queens::format::{Drawing, Format};
use queens::make::{Clues, Made, Maker};

use crate::args::{ControlArgs, PuzzleArgs};
use crate::draw::{drawing_format, stdout_writer};
use crate::exit::{Outcome, say};
use crate::{find::fresh_seed, progress::watch};

const EXAMPLES: &str = "\
Examples:
  queens puzzle 8                                         Given queens that leave one solution
  queens puzzle 8 --blocks                                Blocked squares that do
  queens puzzle 8 --seed 7 | queens find --from -         Solve one
  queens puzzle 8 --seed 7 --count 6 --format svg         A sheet to print
  queens puzzle 8 --seed 7 --count 6 --format svg --answers";

/// Print a puzzle with exactly one solution, and no clue to spare
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// The same seed gives the same puzzles [default: a new one, reported on standard error]
    #[arg(long, value_name = "S", allow_negative_numbers = true)]
    seed: Option<u64>,

    /// Print K different puzzles
    #[arg(long, value_name = "K", default_value = "1", allow_negative_numbers = true)]
    count: NonZero<usize>,

    /// Block squares, instead of giving queens
    #[arg(long)]
    blocks: bool,

    /// Print the puzzles with their solutions filled in
    #[arg(long)]
    answers: bool,

    /// How to write the puzzles
    #[arg(long, value_name = "F", value_parser = drawing_format(), default_value = "grid")]
    format: Format,

    #[command(flatten)]
    control: ControlArgs,

    #[command(flatten)]
    puzzle: PuzzleArgs,
}

pub fn run(args: Args) -> anyhow::Result<Outcome> {
    let (control, base, wanted) = (args.control.control(), args.puzzle.puzzle()?, args.count.get());
    let clues = if args.blocks { Clues::Blocks } else { Clues::Queens };
    args.format.admit_boards(wanted)?;
    let mut maker = Maker::new(base, clues, args.seed.unwrap_or_else(fresh_seed))?;
    let mut print_all = || -> queens::Result<usize> {
        let (mut writer, mut made) = (stdout_writer(args.format)?, 0);
        while made < wanted
            && let Some(Made { puzzle, solution }) = maker.next_puzzle(&control)?
        {
            let answer = solution.queens().filter(|_| args.answers);
            writer.write(Drawing::new(puzzle)?.with_queens(answer)?)?;
            made += 1;
        }
        if made > 0 {
            writer.finish()?;
        }
        Ok(made)
    };
    // A progress display would be drawn across the puzzles.
    let is_shown = wanted > 1 && io::stdout().is_terminal();
    let made = if is_shown { print_all()? } else { watch(&control, "making puzzles", print_all)? };
    if made == 0 {
        say("there is no such puzzle, since the board has no solution");
        return Ok(Outcome::No);
    }
    if made < wanted {
        say(format_args!("this board gave no more different puzzles than {made}"));
    }
    Ok(Outcome::Done)
}
