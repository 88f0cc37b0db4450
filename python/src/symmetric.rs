//! Counts of symmetric boards.

use pyo3::prelude::*;

use crate::{control::Control, error::OrRaise, puzzle::Puzzle};

#[pyfunction]
pub fn count_symmetric(
    py: Python,
    puzzle: Py<Puzzle>,
    turn: &str,
    control: &Control,
) -> PyResult<u128> {
    let turn = turn.parse().or_raise()?;
    control.run(py, move |control| queens::symmetric::count(&puzzle.get().0, turn, control))
}
