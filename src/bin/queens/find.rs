//! `queens find`.

use std::hash::{BuildHasher, RandomState};
use std::io::{self, IsTerminal, Write};
use std::time::Duration;

use queens::find::{self, Obstacle};
use queens::format::{BoardWriter, Format};
use queens::{Board, Control, Puzzle};

use crate::args::{ControlArgs, PuzzleArgs};
use crate::exit::{Outcome, say};
use crate::{progress::watch, solve::stdout_writer};

const QUICK_TRY: Duration = Duration::from_millis(1);
const LARGEST_QUICK_TRY: usize = 256;
const ROWS_PER_CHECK: usize = 1 << 12;

const EXAMPLES: &str = "\
Examples:
  queens find 8                           one solution
  queens find 1000000 --seed 7            a random one, the same on every machine
  queens find 8 --place b4 --block a1     complete a puzzle, or prove that it has no solution
  queens find --from puzzle.txt --limit 2  test whether its solution is the only one
  queens find --from puzzle.txt --time-limit 60";

/// Print one solution, for any size
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// Print K different solutions, in any order, or all if there are fewer
    #[arg(long, value_name = "K", default_value_t = 1, allow_negative_numbers = true)]
    limit: usize,

    /// Pick a random board; the same seed gives the same board
    #[arg(long, value_name = "S", allow_negative_numbers = true)]
    seed: Option<u64>,

    /// Pick a seed, and report it on standard error
    #[arg(long, conflicts_with = "seed")]
    random: bool,

    /// How to write the boards [default: grid up to n = 64, columns above]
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
    if args.limit != 1 {
        let print = || print_several(&puzzle, args.limit, seed, format, &control);
        // A spinner would be drawn across the boards.
        return if io::stdout().is_terminal() {
            print()
        } else {
            watch(&control, "searching", print)
        };
    }
    let writer = || stdout_writer(format, n);
    if puzzle.is_empty() && seed.is_none() {
        let Some(columns) = find::closed_form(n)? else { return Ok(no_solution(None)) };
        print_one(columns, writer()?, &control)
    } else {
        match search(&puzzle, seed, &control)? {
            Ok(board) => print_one(board.columns().iter().copied(), writer()?, &control),
            Err(obstacle) => Ok(no_solution(obstacle)),
        }
    }
}

/// A board, or what stands in its way if that is known.
type Answer = Result<Board, Option<Obstacle>>;

fn search(puzzle: &Puzzle, seed: Option<u64>, control: &Control) -> queens::Result<Answer> {
    let answer = |control: &Control| {
        let mut boards = find::several(puzzle, 1, seed, control);
        let board = boards.next().transpose()?;
        Ok(board.ok_or_else(|| boards.into_obstacle()))
    };
    control.check()?;
    // Most small puzzles are settled sooner than the progress display could start its thread.
    if puzzle.n() <= LARGEST_QUICK_TRY
        && let Ok(answer) = answer(&control.clone().with_time_limit(QUICK_TRY))
    {
        return Ok(answer);
    }
    watch(control, "searching", || answer(control))
}

fn no_solution(obstacle: Option<Obstacle>) -> Outcome {
    match obstacle {
        Some(obstacle) => say(format_args!("there is no solution: {obstacle}")),
        None => say("there is no solution"),
    }
    Outcome::No
}

/// Says why `puzzle` has no solution, if counting its lines shows that. It takes milliseconds on
/// the puzzles that `solve` and `count` take.
pub fn say_obstacle(puzzle: &Puzzle, control: &Control) {
    if let Ok(Some(obstacle)) = find::obstacle(puzzle, control) {
        no_solution(Some(obstacle));
    }
}

pub fn fresh_seed() -> u64 {
    // The standard library keys this hash with the system's randomness. 32 bits are easy to copy.
    let seed = RandomState::new().hash_one(()) >> 32;
    say(format_args!("seed {seed}"));
    seed
}

fn print_one(
    columns: impl Iterator<Item = u32>,
    mut writer: BoardWriter<impl Write>,
    control: &Control,
) -> anyhow::Result<Outcome> {
    write(columns, &mut writer, control)?;
    writer.finish()?;
    Ok(Outcome::Done)
}

/// Prints each board as soon as it is found, since the next may take very long.
fn print_several(
    puzzle: &Puzzle,
    limit: usize,
    seed: Option<u64>,
    format: Format,
    control: &Control,
) -> anyhow::Result<Outcome> {
    let mut writer = stdout_writer(format, puzzle.n())?;
    let (mut boards, mut found) = (find::several(puzzle, limit, seed, control), 0);
    for board in &mut boards {
        write(board?.columns().iter().copied(), &mut writer, control)?;
        writer.flush()?;
        found += 1;
    }
    if found == 0 && limit > 0 {
        return Ok(no_solution(boards.into_obstacle()));
    }
    writer.finish()?;
    match found {
        _ if found == limit => {}
        1 => say("that is the only solution"),
        _ => say(format_args!("those {found} are all the solutions")),
    }
    Ok(Outcome::Done)
}

/// Writes a board, or as much of it as the time limit allows.
fn write(
    columns: impl Iterator<Item = u32>,
    writer: &mut BoardWriter<impl Write>,
    control: &Control,
) -> queens::Result<()> {
    let mut in_time = Ok(());
    let written = writer.write((1..).zip(columns).map_while(|(rows, col): (usize, u32)| {
        if rows % ROWS_PER_CHECK == 0 {
            in_time = control.check();
        }
        in_time.is_ok().then_some(col)
    }));
    in_time.and(written)
}
