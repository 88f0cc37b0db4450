//! Approximate counts.

use pyo3::prelude::*;

use crate::control::Control;
use crate::convert::{Value, duration, whole};
use crate::puzzle::Puzzle;

/// The fields of `queens_rs.Approximation`.
#[derive(IntoPyObject)]
pub struct Approximation {
    value: f64,
    standard_error: f64,
    samples: u64,
    text: String,
}

#[pyfunction]
pub fn approximate(
    puzzle: Py<Puzzle>,
    seconds: Option<f64>,
    seed: &Value,
    control: &Control,
) -> PyResult<Approximation> {
    use queens::approximate::{DEFAULT_TIME, approximate};
    let time = duration("seconds", seconds)?.unwrap_or(DEFAULT_TIME);
    let (py, seed) = (seed.py(), whole("seed", seed)?);
    let found =
        control.run(py, move |control| approximate(&puzzle.get().0, time, seed, control))?;
    let queens::approximate::Approximation { value, standard_error, samples, .. } = found;
    Ok(Approximation { value, standard_error, samples, text: found.to_string() })
}
