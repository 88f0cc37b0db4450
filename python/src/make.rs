//! New puzzles.

use pyo3::prelude::*;
use queens::format::Drawing;
use queens::make::{Clues, Made, Maker};

use crate::board::Board;
use crate::control::Control;
use crate::convert::{Value, whole};
use crate::puzzle::Puzzle;

/// Each puzzle's grid, with its solution.
#[pyfunction]
pub fn make_puzzles(
    base: &Puzzle,
    blocks: bool,
    count: &Value,
    seed: &Value,
    control: &Control,
) -> PyResult<Vec<(String, Board)>> {
    let (py, base) = (seed.py(), base.0.clone());
    let (count, seed) = (whole::<usize>("count", count)?, whole("seed", seed)?);
    let clues = if blocks { Clues::Blocks } else { Clues::Queens };
    control.run(py, move |control| {
        let (mut maker, mut made) = (Maker::new(base, clues, seed)?, Vec::new());
        while made.len() < count
            && let Some(Made { puzzle, solution }) = maker.next_puzzle(control)?
        {
            made.push((Drawing::new(puzzle)?.rows().join("\n"), solution.into()));
        }
        Ok(made)
    })
}
