//! Streams drawings to a file or a pipe.

use std::io::Write;

use super::{Drawing, Format, sheet};
use crate::{Error, Result};

/// Writes puzzles and other positions, of any sizes, as `grid`, `json`, `pretty` or `svg`.
///
/// `pretty` has each board's [faults](Drawing::faults) under it. `svg` numbers the boards of a
/// sheet that have no caption. The text formats write each drawing at once.
///
/// ```
/// use queens::format::{Drawing, DrawingWriter, Format, read_puzzle};
///
/// let mut text = Vec::new();
/// let mut writer = DrawingWriter::new(&mut text, Format::Json)?;
/// writer.write(Drawing::new(read_puzzle("Q..\n..#\n...".as_bytes(), None)?)?)?;
/// writer.finish()?;
/// assert_eq!(text, b"[[\"Q..\",\"..#\",\"...\"]]\n");
/// # Ok::<(), queens::Error>(())
/// ```
#[derive(Debug)]
#[must_use = "the output is complete only after `finish`"]
pub struct DrawingWriter<W> {
    out: W,
    format: Format,
    colour: bool,
    is_first: bool,
    pictured: Vec<Drawing>,
}

impl<W: Write> DrawingWriter<W> {
    /// A writer, if `format` can show any position. Nothing is written yet.
    pub fn new(out: W, format: Format) -> Result<DrawingWriter<W>> {
        if !Format::FOR_DRAWINGS.contains(&format) {
            return Err(Error::Invalid(format!(
                "the {format} format cannot show every position: use grid, json, pretty or svg"
            )));
        }
        Ok(DrawingWriter { out, format, colour: false, is_first: true, pictured: Vec::new() })
    }

    /// Whether [`Format::Pretty`] uses a terminal's colours. By default it does not.
    pub fn with_colour(self, colour: bool) -> DrawingWriter<W> {
        DrawingWriter { colour, ..self }
    }

    /// Writes one drawing.
    pub fn write(&mut self, drawing: Drawing) -> Result<()> {
        let is_first = std::mem::replace(&mut self.is_first, false);
        let gap = if is_first { "" } else { "\n" };
        let lines =
            |lines: Vec<String>| String::from_iter(lines.into_iter().map(|line| line + "\n"));
        let text = match self.format {
            Format::Svg => return self.add_to_sheet(drawing),
            Format::Json => {
                format!("{}{}", if is_first { '[' } else { ',' }, serde_json::json!(drawing.rows()))
            }
            Format::Pretty => {
                [gap, &drawing.pretty(self.colour), &lines(drawing.faults())].concat()
            }
            _ => [gap, &lines(drawing.rows())].concat(),
        };
        Ok(self.out.write_all(text.as_bytes())?)
    }

    /// Ends the output and flushes it.
    pub fn finish(mut self) -> Result<()> {
        if self.pictured.len() > 1 {
            for (number, drawing) in (1u32..).zip(&mut self.pictured) {
                drawing.caption.get_or_insert_with(|| number.to_string());
            }
        }
        match self.format {
            Format::Svg => self.out.write_all(sheet(&self.pictured).as_bytes())?,
            Format::Json => self.out.write_all(if self.is_first { b"[]\n" } else { b"]\n" })?,
            _ => {}
        }
        Ok(self.out.flush()?)
    }

    fn add_to_sheet(&mut self, drawing: Drawing) -> Result<()> {
        Format::Svg.admit_boards(self.pictured.len() + 1)?;
        self.pictured.push(drawing);
        Ok(())
    }
}
