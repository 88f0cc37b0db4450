//! What the user tells the reader, and what the reader tells the user.

use std::{fmt, str::FromStr};

use crate::{Error, Notation, Result};

/// Settles what a text cannot.
#[derive(Clone, Debug, Default)]
pub struct Hints {
    /// The size of the boards.
    pub n: Option<usize>,
    /// The shape that every board is written in.
    pub shape: Option<Shape>,
    /// What the characters of a grid mean.
    pub symbols: Vec<Symbol>,
}

/// A way to write a board down.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Shape {
    /// A symbol for each square, row by row
    Grid,
    /// The column of each row's queen: 1 3 0 2
    Columns,
    /// The row and column of each queen: (0,1) (1,3) (2,0) (3,2)
    Pairs,
    /// The columns with nothing between them: 2413
    Digits,
    /// All squares on one line, as zeros and ones
    Bits,
    /// A SAT solver's model
    Model,
    /// Chess squares: b4 d3 a2 c1
    Chess,
    /// FEN: 1Q2/3Q/Q3/2Q1
    Fen,
    /// A puzzle in a .param or .dzn file
    Param,
}

impl Shape {
    const NAMES: [(Shape, &str); 9] = [
        (Shape::Grid, "grid"),
        (Shape::Columns, "columns"),
        (Shape::Pairs, "pairs"),
        (Shape::Digits, "digits"),
        (Shape::Bits, "bits"),
        (Shape::Model, "model"),
        (Shape::Chess, "chess"),
        (Shape::Fen, "fen"),
        (Shape::Param, "param"),
    ];
}

impl fmt::Display for Shape {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(Shape::NAMES[*self as usize].1)
    }
}

impl FromStr for Shape {
    type Err = Error;

    fn from_str(name: &str) -> Result<Shape> {
        let named = Shape::NAMES.into_iter().find(|named| named.1 == name);
        named.map(|named| named.0).ok_or_else(|| {
            let names = Shape::NAMES.map(|named| named.1).join(", ");
            Error::Invalid(format!("the shapes are {names}, not {name:?}"))
        })
    }
}

/// The meaning of one character, read from `*=queen`, `*=empty` or `*=blocked`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Symbol {
    pub(super) written: char,
    /// `Q`, `.` or `#`.
    pub(super) meaning: char,
}

impl FromStr for Symbol {
    type Err = Error;

    fn from_str(text: &str) -> Result<Symbol> {
        let mut chars = text.chars();
        // Keyboards put a selector after some emoji.
        match (chars.next(), chars.as_str().trim_start_matches('\u{fe0f}')) {
            (Some(written), "=queen") => Ok(Symbol { written, meaning: 'Q' }),
            (Some(written), "=empty") => Ok(Symbol { written, meaning: '.' }),
            (Some(written), "=blocked") => Ok(Symbol { written, meaning: '#' }),
            _ => Err(Error::Invalid(format!(
                "{text:?} is no symbol: write one character, then =queen, =empty or =blocked"
            ))),
        }
    }
}

/// How a text was read.
#[derive(Clone, Debug, Default, PartialEq, Eq, serde::Serialize)]
#[non_exhaustive]
pub struct Reading {
    /// The shapes of its boards, as they first appear.
    pub shapes: Vec<Shape>,
    /// The numbers that its rows and columns count from: 0, 1, both or neither.
    pub bases: Vec<u32>,
    /// The number of lines that were skipped as titles, headers or comments.
    pub skipped: u64,
    /// The first [`Reading::MAX_LINES`] of these lines.
    pub skipped_lines: Vec<usize>,
    /// How its last board names squares.
    #[serde(skip)]
    pub notation: Notation,
}

impl Reading {
    /// The most skipped lines that are named.
    pub const MAX_LINES: usize = 5;

    pub(super) fn add(&mut self, shape: Shape, base: Option<u32>, notation: Notation) {
        self.notation = notation;
        if !self.shapes.contains(&shape) {
            self.shapes.push(shape);
        }
        self.bases.extend(base.filter(|base| !self.bases.contains(base)));
    }

    pub(super) fn skip(&mut self, line: usize) {
        if let Err(place) = self.skipped_lines.binary_search(&line) {
            self.skipped += 1;
            self.skipped_lines.insert(place, line);
            self.skipped_lines.truncate(Self::MAX_LINES);
        }
    }
}
