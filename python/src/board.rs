//! `Board`, and `find`, which gives some.

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

use pyo3::basic::CompareOp;
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::{PyIterator, PyTuple, PyType};
use queens::format::{BoardWriter, Format};

use crate::array::ArrayInterface;
use crate::control::{Control, Pacer};
use crate::convert::{Value, expect_row_order, whole, whole_or_none};
use crate::error::OrRaise;
use crate::{puzzle::Puzzle, sequence, text::Text};

/// `repr` names every column up to this n.
const MAX_N_IN_FULL: usize = 64;

/// A square board with one queen in each row. `Board([1, 3, 0, 2])` takes each row's column.
///
/// Boards are immutable, and sort in the order that `solutions` gives them.
#[pyclass(frozen, sequence, module = "queens_rs")]
pub struct Board {
    pub inner: queens::Board,
    /// Kept, so that `board.columns[row]` in a loop takes constant time.
    columns: PyOnceLock<Py<PyTuple>>,
}

impl From<queens::Board> for Board {
    fn from(inner: queens::Board) -> Board {
        Board { inner, columns: PyOnceLock::new() }
    }
}

#[pymethods]
impl Board {
    #[new]
    fn new(columns: &Value) -> PyResult<Board> {
        expect_row_order(columns)?;
        let mut pacer = Pacer::default();
        let columns = columns.try_iter()?.map(|col| {
            pacer.advance(columns.py(), 1)?;
            whole("a column", &col?)
        });
        Ok(queens::Board::new(columns.collect::<PyResult<_>>()?).or_raise()?.into())
    }

    /// The number of rows, columns and queens.
    #[getter]
    fn n(&self) -> usize {
        self.inner.n()
    }

    /// The column of each row's queen, from 0.
    #[getter]
    fn columns(&self, py: Python) -> PyResult<Py<PyTuple>> {
        let build = || sequence::tuple(py, self.inner.columns().iter()).map(Bound::unbind);
        Ok(self.columns.get_or_try_init(py, build)?.clone_ref(py))
    }

    /// The rows as strings of `Q` and `.`, as in LeetCode 51.
    fn rows(&self) -> PyResult<Vec<String>> {
        Format::Grid.admit(self.n()).or_raise()?;
        Ok(self.inner.rows())
    }

    /// Whether no two queens attack each other. `check` says why not.
    fn is_solution(this: Py<Board>, py: Python) -> PyResult<bool> {
        let n = this.get().n();
        Control::default().run_sized(py, n, move |_| Ok(this.get().inner.is_solution()))
    }

    /// The board in a format of the command's: `f"{board:fen}"`, or `format(board, "svg")`.
    #[pyo3(signature = (name, /))]
    fn __format__(this: Py<Board>, py: Python, name: &str) -> PyResult<String> {
        let n = this.get().n();
        let format = if name.is_empty() { Format::for_size(n) } else { name.parse().or_raise()? };
        let mut text = Text::collect(py, n.saturating_mul(n), move |text| {
            let mut writer = BoardWriter::new(text, format, n)?;
            writer.write(this.get().inner.columns().iter().copied())?;
            writer.finish()
        })?;
        text.truncate(text.trim_end_matches('\n').len());
        Ok(text)
    }

    fn __str__(this: Py<Board>, py: Python) -> PyResult<String> {
        Board::__format__(this, py, "")
    }

    fn __repr__(&self) -> String {
        match self.inner.columns() {
            columns if columns.len() <= MAX_N_IN_FULL => format!("Board({columns:?})"),
            columns => format!("<Board of n = {}, from {:?}>", self.n(), &columns[..8]),
        }
    }

    /// The picture for a notebook, unless the board is too large for one.
    fn _repr_svg_(&self) -> Option<String> {
        Format::Svg.render(&self.inner).ok()
    }

    fn __len__(&self) -> usize {
        self.n()
    }

    /// Even the board of no rows is a solution, so `if find(n)` must take it for one.
    fn __bool__(&self) -> bool {
        true
    }

    fn __getitem__<'py>(&self, rows: &Value<'py>) -> PyResult<Value<'py>> {
        sequence::subscript(rows, self.n(), |row| self.inner.columns()[row])
    }

    fn __iter__<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyIterator>> {
        self.columns(py)?.bind(py).try_iter()
    }

    fn __richcmp__(&self, other: &Board, operator: CompareOp) -> bool {
        operator.matches(self.inner.cmp(&other.inner))
    }

    fn __hash__(&self) -> u64 {
        BuildHasherDefault::<DefaultHasher>::new().hash_one(&self.inner)
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<(Bound<'py, PyType>, (Py<PyTuple>,))> {
        Ok((py.get_type::<Board>(), (self.columns(py)?,)))
    }

    #[getter]
    fn __array_interface__(&self, py: Python) -> PyResult<ArrayInterface> {
        ArrayInterface::of(py, self.inner.columns(), &[self.n()])
    }
}

#[pyfunction]
pub fn find(
    puzzle: Py<Puzzle>,
    limit: &Value,
    seed: &Value,
    control: &Control,
) -> PyResult<Vec<Board>> {
    let (py, seed, limit) = (seed.py(), whole_or_none("seed", seed)?, whole("limit", limit)?);
    // Only one solution of an empty board is sure to be quick.
    let is_linear = limit == 1 && puzzle.get().0.is_empty();
    let size = if is_linear { puzzle.get().0.n() } else { usize::MAX };
    let job = move |control: &_| queens::find::find_up_to(&puzzle.get().0, limit, seed, control);
    Ok(control.run_sized(py, size, job)?.into_iter().map(Board::from).collect())
}
