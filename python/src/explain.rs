//! A search as text, as JSON or as a page.

use std::{io::Write, path::PathBuf};

use pyo3::prelude::*;
use queens::{Error, count::create_unless_checkpoint, explain};

use crate::control::Control;
use crate::convert::{Value, whole, whole_or_none};
use crate::{error::OrRaise, puzzle::Puzzle, text::Text};

/// One search, ready to be shown.
#[pyclass(frozen, module = "queens_rs._native")]
pub struct Explanation(explain::Explanation);

#[pymethods]
impl Explanation {
    #[new]
    fn new(
        puzzle: &Puzzle,
        method: &str,
        seed: &Value,
        lang: &str,
        limit: &Value,
    ) -> PyResult<Explanation> {
        let explanation = explain::Explanation::new(puzzle.0.clone()).or_raise()?;
        let explanation = explanation
            .with_method(method.parse().or_raise()?)
            .with_seed(whole("seed", seed)?)
            .with_language(lang.parse().or_raise()?);
        let limit = whole_or_none("limit", limit)?;
        Ok(Explanation(limit.into_iter().fold(explanation, explain::Explanation::with_limit)))
    }

    fn text(&self, py: Python) -> PyResult<String> {
        let explanation = self.0.clone();
        Text::collect(py, usize::MAX, move |text| explanation.write_text(text))
    }

    fn json(&self, py: Python) -> PyResult<String> {
        let explanation = self.0.clone();
        Text::collect(py, usize::MAX, move |text| explanation.write_json(text))
    }

    fn page(&self, py: Python) -> PyResult<String> {
        let explanation = self.0.clone();
        Control::default().run(py, move |_| explanation.page())
    }

    fn save(&self, py: Python, path: PathBuf) -> PyResult<()> {
        let page = self.page(py)?;
        let written = create_unless_checkpoint(&path).or_raise()?.write_all(page.as_bytes());
        written.map_err(|error| Error::from(error).in_file(path)).or_raise()
    }
}
