//! Arguments that several commands share.

use std::num::{IntErrorKind, NonZero};
use std::{fs::File, path::PathBuf, time::Duration};

use anyhow::Context;
use queens::{Control, Error, InstructionSet, Puzzle, Square, format};

use crate::exit::say;

#[derive(clap::Args)]
pub struct PuzzleArgs {
    /// The size of the board
    #[arg(value_parser = size, allow_negative_numbers = true, required_unless_present = "from")]
    n: Option<usize>,

    /// Place a queen: ROW,COL from 0 at the top left, or a chess square such as b4
    #[arg(long, value_name = "SQUARE", help_heading = "Puzzle")]
    place: Vec<String>,

    /// Keep queens off a square
    #[arg(long, value_name = "SQUARE", help_heading = "Puzzle")]
    block: Vec<String>,

    /// Read the puzzle from a file, or from standard input with -
    #[arg(long, value_name = "FILE", help_heading = "Puzzle")]
    from: Option<PathBuf>,
}

impl PuzzleArgs {
    /// The puzzle that the arguments state. If it contradicts itself, the user is told why.
    pub fn puzzle(&self) -> anyhow::Result<Puzzle> {
        let mut puzzle = match &self.from {
            Some(path) if path.as_os_str() == "-" => {
                format::read_puzzle(std::io::stdin().lock(), self.n).context("standard input")?
            }
            Some(path) => File::open(path)
                .map_err(Error::from)
                .and_then(|file| format::read_puzzle(file, self.n))
                .map_err(|error| error.in_file(path))?,
            None => Puzzle::new(self.n.context("the size of the board is missing")?),
        };
        for square in &self.place {
            puzzle.place(Square::parse(square, puzzle.n()).context("--place")?)?;
        }
        for square in &self.block {
            puzzle.block(Square::parse(square, puzzle.n()).context("--block")?)?;
        }
        if let Some(contradiction) = puzzle.contradiction() {
            say(contradiction);
        }
        Ok(puzzle)
    }
}

#[derive(clap::Args)]
pub struct ControlArgs {
    /// Use at most T threads [default: all cores]
    #[arg(long, value_name = "T")]
    threads: Option<NonZero<usize>>,

    /// Stop after this long, with exit code 3
    #[arg(long, value_name = "SECONDS", value_parser = seconds, allow_negative_numbers = true)]
    time_limit: Option<Duration>,

    /// Use avx512, avx2, neon or portable instructions [default: the fastest]
    #[arg(long, value_name = "SET", env = "QUEENS_SIMD", hide_short_help = true)]
    simd: Option<InstructionSet>,
}

impl ControlArgs {
    pub fn control(&self) -> Control {
        let control = Control::new()
            .with_threads(self.threads.map_or(0, NonZero::get))
            .with_instruction_set(self.simd.unwrap_or_default());
        self.time_limit.into_iter().fold(control, Control::with_time_limit)
    }
}

/// Reads a board size.
pub fn size(text: &str) -> Result<usize, &'static str> {
    text.parse().map_err(|error: std::num::ParseIntError| match error.kind() {
        IntErrorKind::PosOverflow => "no command reaches a board of this size",
        _ => "the size of a board is a whole number, 0 or more",
    })
}

/// Reads a time.
pub fn seconds(text: &str) -> Result<Duration, &'static str> {
    let duration = text.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    duration.ok_or("a time is a number of seconds, 0 or more")
}
