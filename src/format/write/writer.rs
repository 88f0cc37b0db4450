//! Streams boards to a file or a pipe.

use std::io::Write;

use super::{Drawing, Format, Speller, Text, sheet, text::Style};
use crate::{Board, Error, Result, Square};

/// Text is passed on once there is this much of it.
const BUFFER_BYTES: usize = 1 << 16;

/// Writes boards of one size in one format, in constant memory. It does its own buffering.
///
/// ```
/// use queens::format::{BoardWriter, Format};
///
/// let mut text = Vec::new();
/// let mut writer = BoardWriter::new(&mut text, Format::Columns, 4)?;
/// writer.write([1, 3, 0, 2])?;
/// writer.write([2, 0, 3, 1])?;
/// writer.finish()?;
/// assert_eq!(text, b"1 3 0 2\n2 0 3 1\n");
/// # Ok::<(), queens::Error>(())
/// ```
#[derive(Debug)]
#[must_use = "the output is complete only after `finish`"]
pub struct BoardWriter<W> {
    out: W,
    n: usize,
    /// `None` for a picture, which is drawn at the end, when its size is known.
    style: Option<Style>,
    pictured: Vec<Drawing>,
    buffer: Vec<u8>,
    has_boards: bool,
}

impl<W: Write> BoardWriter<W> {
    /// A writer of `n`×`n` boards, if `format` takes that size. Nothing is written yet.
    pub fn new(out: W, format: Format, n: usize) -> Result<BoardWriter<W>> {
        format.admit(n)?;
        let style = Style::new(format, n);
        let buffer = style.as_ref().map_or("", |style| style.before_all).into();
        Ok(BoardWriter { out, n, style, pictured: Vec::new(), buffer, has_boards: false })
    }

    /// Whether [`Format::Pretty`] uses a terminal's colours. By default it does not.
    pub fn with_colour(mut self, colour: bool) -> BoardWriter<W> {
        self.style.iter_mut().for_each(|style| style.colour = colour);
        self
    }

    /// Writes one board, given the column of each row's queen.
    pub fn write(&mut self, columns: impl IntoIterator<Item = u32>) -> Result<()> {
        let Some(style) = &self.style else {
            return self.add_to_picture(columns);
        };
        if std::mem::replace(&mut self.has_boards, true) {
            self.buffer.extend(style.between_boards.bytes());
        }
        self.buffer.extend(style.before_board.bytes());
        let rows = columns.into_iter().try_fold(0, |row, col| -> Result<u32> {
            style.push_row(&mut self.buffer, Square::new(row, col).on_board(self.n)?);
            if self.buffer.len() >= BUFFER_BYTES {
                self.out.write_all(&self.buffer)?;
                self.buffer.clear();
            }
            Ok(row + 1)
        })?;
        self.buffer.extend(style.after_board.bytes());
        self.expect_rows(rows as usize)
    }

    /// What other threads need to spell boards for this writer, unless it draws a picture.
    pub(crate) fn speller(&self) -> Option<Speller> {
        self.style.as_ref().map(Speller::new)
    }

    /// Passes on at once the boards that a [`Speller`] spelled.
    pub(crate) fn write_spelled(&mut self, text: &Text) -> Result<()> {
        let is_first = !std::mem::replace(&mut self.has_boards, true);
        let skip = self.style.as_ref().filter(|_| is_first).map_or(0, |s| s.between_boards.len());
        self.out.write_all(self.buffer.drain(..).as_slice())?;
        self.out.write_all(&text.as_bytes()[skip..])?;
        Ok(self.out.flush()?)
    }

    /// Passes on the boards so far, unless they are for a picture.
    pub fn flush(&mut self) -> Result<()> {
        self.out.write_all(self.buffer.drain(..).as_slice())?;
        Ok(self.out.flush()?)
    }

    /// Ends the output and flushes it.
    pub fn finish(mut self) -> Result<()> {
        match &self.style {
            Some(style) => self.buffer.extend(style.after_all.bytes()),
            None => self.buffer = sheet(&self.pictured).into(),
        }
        self.out.write_all(&self.buffer)?;
        Ok(self.out.flush()?)
    }

    fn add_to_picture(&mut self, columns: impl IntoIterator<Item = u32>) -> Result<()> {
        if self.pictured.len() == Format::MAX_SVG_BOARDS {
            return Err(too_many_for_a_picture());
        }
        let columns: Vec<u32> = columns.into_iter().take(self.n + 1).collect();
        self.expect_rows(columns.len())?;
        self.pictured.push(Drawing::new(self.n)?.with_queens(Board::new(columns)?.queens())?);
        Ok(())
    }

    pub(crate) fn expect_rows(&self, rows: usize) -> Result<()> {
        let n = self.n;
        if rows == n {
            return Ok(());
        }
        Err(Error::Invalid(format!("a board of size {n} needs {n} columns, one for each row")))
    }
}

pub(crate) fn too_many_for_a_picture() -> Error {
    let max = Format::MAX_SVG_BOARDS;
    Error::TooLarge(format!(
        "an svg picture stops at {max} boards: add --limit {max}, or use another format"
    ))
}
