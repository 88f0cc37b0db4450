//! The squares of `--place` and `--block`, which mean nothing until the size is known.

use crate::{Error, Notation, Puzzle, Result, Square};

/// Queens to place and squares to block, by the names that [`Square::parse`] takes.
#[derive(Clone, Debug, Default)]
pub struct NamedSquares {
    /// Where queens must stand.
    pub place: Vec<String>,
    /// Where none may.
    pub block: Vec<String>,
}

impl NamedSquares {
    /// Whether no square is named.
    pub fn is_empty(&self) -> bool {
        self.place.is_empty() && self.block.is_empty()
    }

    /// Places and blocks the squares.
    pub fn add_to(&self, puzzle: &mut Puzzle) -> Result<()> {
        let n = puzzle.n();
        let parse = |option, name| {
            Square::parse(name, n).map_err(|error| Error::Invalid(format!("{option}: {error}")))
        };
        for name in &self.place {
            puzzle.place(parse("--place", name)?)?;
        }
        for name in &self.block {
            puzzle.block(parse("--block", name)?)?;
        }
        Ok(())
    }

    /// How `square` of an `n`×`n` board was named, if it is one of these.
    pub fn notation(&self, square: Square, n: usize) -> Option<Notation> {
        let mut names = self.place.iter().chain(&self.block);
        let name = names.find(|name| Square::parse(name, n).is_ok_and(|named| named == square))?;
        Some(Notation::of(name))
    }
}
