//! `queens find`.

use std::hash::{BuildHasher, RandomState};
use std::time::Duration;

use queens::{Board, Control, Puzzle, find, format::Format};

use crate::args::{ControlArgs, PuzzleArgs};
use crate::exit::{Outcome, say};
use crate::{progress::watch, solve::stdout_writer};

const QUICK_TRY: Duration = Duration::from_millis(1);
const LARGEST_QUICK_TRY: usize = 256;
const ROWS_PER_CHECK: usize = 1 << 12;

const EXAMPLES: &str = "\
Examples:
  queens find 8                          one solution
  queens find 1000000 --seed 7           a random one, the same on every machine
  queens find 8 --place b4 --block a1    complete a puzzle, or prove that it has no solution
  queens find --from puzzle.txt --time-limit 60";

/// Print one solution, for any size
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// Pick a random board; the same seed gives the same board
    #[arg(long, value_name = "S", allow_negative_numbers = true)]
    seed: Option<u64>,

    /// Pick a seed, and report it on standard error
    #[arg(long, conflicts_with = "seed")]
    random: bool,

    /// How to write the board [default: grid up to n = 64, columns above]
    #[arg(long, value_name = "F")]
    format: Option<Format>,

    #[command(flatten)]
    control: ControlArgs,

    #[command(flatten)]
    puzzle: PuzzleArgs,
}

pub fn run(args: Args) -> anyhow::Result<Outcome> {
    let (control, puzzle) = (args.control.control(), args.puzzle.puzzle()?);
    let n = puzzle.n();
    let format = args.format.unwrap_or(Format::for_size(n));
    if n <= find::MAX_N {
        format.admit(n)?;
    }
    let seed = args.seed.or_else(|| args.random.then(fresh_seed));
    let printed = if puzzle.is_empty() && seed.is_none() {
        find::closed_form(n)?.map(|columns| print(columns, format, &control))
    } else {
        let board = search(&puzzle, seed, &control)?;
        board.map(|board| print(board.columns().iter().copied(), format, &control))
    };
    printed.unwrap_or_else(|| {
        say("there is no solution");
        Ok(Outcome::No)
    })
}

/// Most small puzzles are settled sooner than the progress display could start its thread.
fn search(puzzle: &Puzzle, seed: Option<u64>, control: &Control) -> queens::Result<Option<Board>> {
    control.check()?;
    if puzzle.n() <= LARGEST_QUICK_TRY
        && let Ok(answer) = find::find(puzzle, seed, &control.clone().with_time_limit(QUICK_TRY))
    {
        return Ok(answer);
    }
    watch(control, "searching", || find::find(puzzle, seed, control))
}

pub fn fresh_seed() -> u64 {
    // The standard library keys this hash with the system's randomness. 32 bits are easy to copy.
    let seed = RandomState::new().hash_one(()) >> 32;
    say(format_args!("seed {seed}"));
    seed
}

/// Writes the board, or as much of it as the time limit allows.
fn print(
    columns: impl ExactSizeIterator<Item = u32>,
    format: Format,
    control: &Control,
) -> anyhow::Result<Outcome> {
    let mut writer = stdout_writer(format, columns.len())?;
    let mut in_time = Ok(());
    let written = writer.write((1..).zip(columns).map_while(|(rows, col): (usize, u32)| {
        if rows % ROWS_PER_CHECK == 0 {
            in_time = control.check();
        }
        in_time.is_ok().then_some(col)
    }));
    in_time.and(written)?;
    writer.finish()?;
    Ok(Outcome::Done)
}
