//! Puzzles as formulas.

use std::path::PathBuf;

use pyo3::prelude::*;
use queens::{count::create_unless_checkpoint, format::Formula};

use crate::{control::Control, puzzle::Puzzle, text::Text};

/// The formula, unless it goes to a file.
#[pyfunction]
pub fn export(py: Python, puzzle: Py<Puzzle>, file: Option<PathBuf>) -> PyResult<Option<String>> {
    let formula = Control::default().run(py, move |_| Formula::new(&puzzle.get().0))?;
    let Some(path) = file else {
        let write = move |text: &mut Text| formula.write(text, &queens::Control::new());
        return Text::collect(py, usize::MAX, write).map(Some);
    };
    Control::default().run(py, move |control| {
        let file = create_unless_checkpoint(&path)?;
        formula.write(file, control).map_err(|error| error.in_file(path))
    })?;
    Ok(None)
}
