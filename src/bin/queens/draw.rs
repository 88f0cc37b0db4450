//! `queens draw`.

use std::io::{self, Write};

use anstream::{AutoStream, ColorChoice};
use clap::ValueEnum;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use queens::format::{DrawingWriter, Format};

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
