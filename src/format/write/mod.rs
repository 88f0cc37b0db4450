//! Writes boards as text and pictures.

mod dimacs;
mod drawing;
mod drawings;
mod pretty;
mod speller;
mod svg;
mod text;
mod writer;

pub use dimacs::Formula;
pub use drawing::Drawing;
pub use drawings::DrawingWriter;
pub(crate) use speller::{Speller, Text};
pub use svg::sheet;
pub use writer::BoardWriter;
pub(crate) use writer::too_many_for_a_picture;

use std::{fmt, str::FromStr};

use crate::{Board, Error, Result};

/// A way to write boards.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
pub enum Format {
    /// Rows of `.` and `Q`, with a blank line between boards.
    Grid,
    /// One array of boards, each an array of rows, as LeetCode 51 expects.
    Json,
    /// A line a board: the column of each row's queen, from 0.
    Columns,
    /// A line a board: the piece placement of a FEN record.
    Fen,
    /// A labelled chessboard, coloured on a terminal.
    Pretty,
    /// One picture, with the boards side by side.
    Svg,
}

impl Format {
    /// Every format.
    pub const ALL: [Format; 6] =
        [Format::Grid, Format::Json, Format::Columns, Format::Fen, Format::Pretty, Format::Svg];

    /// The formats that can show any position, and so those of a [`DrawingWriter`].
    pub const FOR_DRAWINGS: [Format; 4] = [Format::Grid, Format::Json, Format::Pretty, Format::Svg];

    /// The most boards in an `svg` picture.
    pub const MAX_SVG_BOARDS: usize = 1_000;

    /// The format that suits one board of this size: `grid` up to n = 64, and `columns` above.
    pub fn for_size(n: usize) -> Format {
        if n <= 64 { Format::Grid } else { Format::Columns }
    }

    /// The largest board that this format takes.
    pub fn max_n(self) -> usize {
        match self {
            Format::Grid | Format::Json => 10_000,
            Format::Pretty | Format::Svg => Drawing::MAX_N,
            Format::Columns | Format::Fen => u32::MAX as usize,
        }
    }

    /// Refuses a board size past [`max_n`](Format::max_n).
    pub fn admit(self, n: usize) -> Result<()> {
        let max = self.max_n();
        if n <= max {
            return Ok(());
        }
        let advice = if n <= Format::Columns.max_n() { ": use the columns format" } else { "" };
        Err(Error::TooLarge(format!("the {self} format stops at n = {max}, not {n}{advice}")))
    }

    /// Refuses more boards than an `svg` picture takes.
    pub fn admit_boards(self, boards: usize) -> Result<()> {
        let max = Format::MAX_SVG_BOARDS;
        if self == Format::Svg && boards > max {
            return Err(Error::TooLarge(format!(
                "an svg picture stops at {max} boards: take fewer, or use another format"
            )));
        }
        Ok(())
    }

    /// One board in this format, without terminal colours.
    ///
    /// ```
    /// use queens::{Board, format::Format};
    ///
    /// let board = Board::new(vec![1, 3, 0, 2])?;
    /// assert_eq!(Format::Fen.render(&board)?, "1Q2/3Q/Q3/2Q1\n");
    /// assert!(Format::Svg.render(&board)?.starts_with("<svg"));
    /// # Ok::<(), queens::Error>(())
    /// ```
    pub fn render(self, board: &Board) -> Result<String> {
        let mut text = Vec::new();
        let mut writer = BoardWriter::new(&mut text, self, board.n())?;
        writer.write(board.columns().iter().copied())?;
        writer.finish()?;
        Ok(String::from_utf8(text).expect("every format is UTF-8"))
    }

    fn name(self) -> &'static str {
        match self {
            Format::Grid => "grid",
            Format::Json => "json",
            Format::Columns => "columns",
            Format::Fen => "fen",
            Format::Pretty => "pretty",
            Format::Svg => "svg",
        }
    }
}

impl FromStr for Format {
    type Err = Error;

    fn from_str(name: &str) -> Result<Format> {
        Format::ALL.into_iter().find(|format| format.name() == name).ok_or_else(|| {
            let names = Format::ALL.map(Format::name).join(", ");
            Error::Invalid(format!("the formats are {names}, not {name:?}"))
        })
    }
}

impl fmt::Display for Format {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(self.name())
    }
}
