//! `Board`, and `find`, which gives one.

use pyo3::exceptions::PyIndexError;
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::{PyIterator, PyList, PyTuple, PyType};
use queens::format::{BoardWriter, Format};

use crate::array::ArrayInterface;
use crate::control::{Control, Pacer};
use crate::convert::{Value, whole, whole_or_none};
use crate::error::{OrRaise, TooLargeError};
use crate::{puzzle::Puzzle, text::Text};

/// A tuple of this many numbers takes 4 GB.
const MAX_N_AS_TUPLE: usize = 100_000_000;
/// `repr` names this many columns.
const COLUMNS_SHOWN: usize = 64;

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
        if self.n() > MAX_N_AS_TUPLE {
            return Err(TooLargeError::new_err(format!(
                "a tuple of columns stops at n = {MAX_N_AS_TUPLE}: \
                 use board[row], or numpy.asarray(board)"
            )));
        }
        let build = || {
            let (list, mut pacer) = (PyList::empty(py), Pacer::default());
            for col in self.inner.columns() {
                pacer.advance(py, 1)?;
                list.append(col)?;
            }
            PyResult::Ok(list.to_tuple().unbind())
        };
        let columns = self.columns.get_or_try_init(py, || match self.n() {
            // Small numbers exist already, so there is nothing to interrupt.
            ..=256 => Ok(PyTuple::new(py, self.inner.columns())?.unbind()),
            _ => build(),
        })?;
        Ok(columns.clone_ref(py))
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
            columns if columns.len() <= COLUMNS_SHOWN => format!("Board({columns:?})"),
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

    fn __getitem__(&self, row: isize) -> PyResult<u32> {
        Ok(self.inner.columns()[position(row, self.n())?])
    }

    fn __iter__<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyIterator>> {
        self.columns(py)?.bind(py).try_iter()
    }

    fn __richcmp__(&self, other: &Board, operator: pyo3::basic::CompareOp) -> bool {
        operator.matches(self.inner.cmp(&other.inner))
    }

    fn __hash__(&self) -> u64 {
        use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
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

/// Where a Python index points, which counts from the end if it is negative.
pub fn position(index: isize, len: usize) -> PyResult<usize> {
    let position = if index < 0 { len.checked_add_signed(index) } else { Some(index as usize) };
    position.filter(|&at| at < len).ok_or_else(|| PyIndexError::new_err("index out of range"))
}

#[pyfunction]
pub fn find(puzzle: Py<Puzzle>, seed: &Value, control: &Control) -> PyResult<Option<Board>> {
    let (py, seed) = (seed.py(), whole_or_none("seed", seed)?);
    // Only an empty board is sure to be quick.
    let size = if puzzle.get().0.is_empty() { puzzle.get().0.n() } else { usize::MAX };
    let job = move |control: &_| queens::find::find(&puzzle.get().0, seed, control);
    Ok(control.run_sized(py, size, job)?.map(Board::from))
}
