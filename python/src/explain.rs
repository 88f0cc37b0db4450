//! A search as text, as JSON or as a page.

use pyo3::prelude::*;
use queens::explain;

use crate::control::Control;
use crate::convert::{Value, whole, whole_or_none};
use crate::{error::OrRaise, text::Text};

/// One search, ready to be shown.
#[pyclass(frozen, module = "queens_rs._native")]
pub struct Explanation(explain::Explanation);

#[pymethods]
impl Explanation {
    #[new]
    fn new(n: &Value, method: &str, lang: &str, limit: &Value) -> PyResult<Explanation> {
        let explanation = explain::Explanation::new(whole("n", n)?).or_raise()?;
        let explanation = explanation
            .with_method(method.parse().or_raise()?)
            .with_language(lang.parse().or_raise()?);
        let limit = whole_or_none("limit", limit)?;
        Ok(Explanation(limit.into_iter().fold(explanation, explain::Explanation::with_limit)))
    }

    fn text(&self, py: Python) -> PyResult<String> {
        let explanation = self.0;
        Text::collect(py, usize::MAX, move |text| explanation.write_text(text))
    }

    fn json(&self, py: Python) -> PyResult<String> {
        let explanation = self.0;
        Text::collect(py, usize::MAX, move |text| explanation.write_json(text))
    }

    fn page(&self, py: Python) -> PyResult<String> {
        let explanation = self.0;
        Control::default().run(py, move |_| explanation.page())
    }
}
