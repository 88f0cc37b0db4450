//! Arguments that several commands share.

use std::io::{self, IsTerminal, Read};
use std::num::{IntErrorKind, NonZero};
use std::path::{Path, PathBuf};
use std::{fs::File, time::Duration};

use anyhow::Context;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use queens::explain::Language;
use queens::format::{self, Hints, NamedSquares, Shape, Symbol};
use queens::{Control, Error, InstructionSet, Notation, Puzzle};

use crate::exit::say;

#[derive(clap::Args)]
pub struct PuzzleArgs {
    /// The size of the board
    #[arg(value_parser = size, allow_negative_numbers = true, required_unless_present = "from")]
    n: Option<usize>,

    #[command(flatten)]
    given: GivenArgs,
}

impl PuzzleArgs {
    /// The puzzle that the arguments state. If it contradicts itself, the user is told why.
    pub fn puzzle(&self) -> anyhow::Result<Puzzle> {
        self.given.puzzle(self.n)
    }
}

/// The queens and blocked squares of a puzzle, and how to read files.
#[derive(clap::Args)]
pub struct GivenArgs {
    /// Place a queen: ROW,COL from 0 at the top left, or a chess square such as b4
    #[arg(long, value_name = "SQUARE", help_heading = "Puzzle")]
    place: Vec<String>,

    /// Keep queens off a square
    #[arg(long, value_name = "SQUARE", help_heading = "Puzzle")]
    block: Vec<String>,

    /// Read the puzzle from a file, or from standard input with -
    #[arg(long, value_name = "FILE", help_heading = "Puzzle")]
    pub from: Option<PathBuf>,

    /// Read boards in this shape, and no other
    #[arg(long, value_name = "SHAPE", help_heading = "Reading")]
    read_as: Option<Shape>,

    /// Give a character of a grid its meaning: '*=queen', '*=empty' or '*=blocked'
    #[arg(long, value_name = "C=MEANING", allow_hyphen_values = true, help_heading = "Reading")]
    symbol: Vec<Symbol>,
}

impl GivenArgs {
    pub fn hints(&self, n: Option<usize>) -> Hints {
        Hints { n, shape: self.read_as, symbols: self.symbol.clone() }
    }

    pub fn squares(&self) -> NamedSquares {
        NamedSquares { place: self.place.clone(), block: self.block.clone() }
    }

    /// The puzzle that the arguments state. If it contradicts itself, the user is told why.
    pub fn puzzle(&self, n: Option<usize>) -> anyhow::Result<Puzzle> {
        self.puzzle_with(&self.hints(n))
    }

    /// The same, for a command whose `--read-as` is about other files than the puzzle's.
    pub fn puzzle_with(&self, hints: &Hints) -> anyhow::Result<Puzzle> {
        let (mut puzzle, notation) = match &self.from {
            Some(path) => {
                let (puzzle, reading) = read(path, |text| format::read_puzzle_with(text, hints))?;
                (puzzle, reading.notation)
            }
            None => {
                let n = hints.n.context("the size of the board is missing")?;
                (Puzzle::new(n), Notation::default())
            }
        };
        let (squares, n) = (self.squares(), puzzle.n());
        squares.add_to(&mut puzzle)?;
        if let Some(contradiction) = puzzle.contradiction() {
            let name = |square| squares.notation(square, n).unwrap_or(notation).name(square, n);
            say(contradiction.describe(name));
        }
        Ok(puzzle)
    }
}

/// Gives `reader` a file, or standard input for `-`, and names it in any error.
pub fn read<T>(
    path: &Path,
    reader: impl FnOnce(&mut dyn Read) -> queens::Result<T>,
) -> anyhow::Result<T> {
    if path.as_os_str() != "-" {
        let file = File::open(path).map_err(Error::from);
        return Ok(file
            .and_then(|mut file| reader(&mut file))
            .map_err(|error| error.in_file(path))?);
    } else if io::stdin().is_terminal() {
        say("type or paste boards, then press Ctrl-D (on Windows, Ctrl-Z and Enter)");
    }
    reader(&mut io::stdin().lock()).context("standard input")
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

/// Reads a language.
pub fn language() -> impl TypedValueParser<Value = Language> {
    PossibleValuesParser::new(Language::ALL.map(Language::code)).try_map(|code| code.parse())
}

/// Reads a time.
pub fn seconds(text: &str) -> Result<Duration, &'static str> {
    let duration = text.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    duration.ok_or("a time is a number of seconds, 0 or more")
}
