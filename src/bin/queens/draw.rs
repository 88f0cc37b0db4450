//! `queens draw`.

use std::io::{self, BufRead, IsTerminal, Write};
use std::path::{Path, PathBuf};

use anstream::{AutoStream, ColorChoice};
use clap::ValueEnum;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use queens::format::{Drawing, DrawingWriter, Format, Hints, read_positions};
use queens::{Control, Error, Position, Puzzle, Stop};

use crate::args::{self, GivenArgs};
use crate::exit::Outcome;

const EXAMPLES: &str = "\
Examples:
  echo 0 2 1 3 | queens draw                     A wrong board, with its clashes
  queens draw boards.txt --format svg > all.svg  A sheet to print
  queens draw answer.txt --from puzzle.txt       An answer, on its puzzle
  queens draw --size 8 --place b4 --block a1     A puzzle alone";

/// Draw boards and puzzles, partial and wrong ones too
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// Anything that `check` reads [default: standard input]
    file: Option<PathBuf>,

    /// How to draw the boards
    #[arg(long, value_name = "F", value_parser = drawing_format(), default_value = "pretty")]
    format: Format,

    /// The size of the boards, where the input does not give it
    #[arg(long, value_name = "N", value_parser = args::size, allow_negative_numbers = true)]
    size: Option<usize>,

    #[command(flatten)]
    given: GivenArgs,
}

pub fn run(args: Args) -> anyhow::Result<Outcome> {
    let hints = args.given.hints(args.size);
    let is_sized = args.size.is_some() || args.given.from.is_some();
    let puzzle = is_sized.then(|| args.given.puzzle_with(&Hints { shape: None, ..hints.clone() }));
    let mut writer = stdout_writer(args.format)?;
    match puzzle.transpose()? {
        Some(puzzle) if args.file.is_none() && has_no_input()? => {
            writer.write(Drawing::new(puzzle)?)?;
        }
        puzzle => draw_input(&args, puzzle, &mut writer)?,
    }
    writer.finish()?;
    Ok(Outcome::Done)
}

/// Draws each board of the input on `puzzle`, or without one on the named squares alone.
fn draw_input(
    args: &Args,
    puzzle: Option<Puzzle>,
    writer: &mut DrawingWriter<impl Write>,
) -> anyhow::Result<()> {
    let (hints, squares) = (args.given.hints(puzzle.as_ref().map(Puzzle::n)), args.given.squares());
    let drawing = |position: &Position| {
        let mut puzzle = puzzle.clone().unwrap_or_else(|| position.n().into());
        squares.add_to(&mut puzzle)?;
        Drawing::new(puzzle)?.with_position(position)
    };
    // A failed write ends the reading, but is not reported under the input's name.
    let mut written = Ok(());
    let read = args::read(args.file.as_deref().unwrap_or(Path::new("-")), |text| {
        read_positions(text, &hints, &Control::new(), |line, position| {
            let on_line = |error: Error| Error::Parse { line, cause: error.to_string() };
            written = writer.write(drawing(position).map_err(on_line)?);
            if written.is_ok() { Ok(()) } else { Err(Error::Stopped(Stop::Cancelled)) }
        })
    });
    written?;
    read.map(drop)
}

fn has_no_input() -> io::Result<bool> {
    Ok(io::stdin().is_terminal() || io::stdin().lock().fill_buf()?.is_empty())
}

/// Reads the name of a format that can show any position.
pub fn drawing_format() -> impl TypedValueParser<Value = Format> {
    let names = Format::FOR_DRAWINGS.iter().filter_map(Format::to_possible_value);
    PossibleValuesParser::new(names).try_map(|name| name.parse::<Format>())
}

/// A writer of drawings to standard output.
pub fn stdout_writer(format: Format) -> queens::Result<DrawingWriter<impl Write>> {
    Ok(DrawingWriter::new(io::stdout().lock(), format)?.with_colour(wants_colour()))
}

/// Whether standard output is a terminal that wants colour.
pub fn wants_colour() -> bool {
    AutoStream::auto(io::stdout()).current_choice() == ColorChoice::AlwaysAnsi
}
