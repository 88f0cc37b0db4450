//! Boards as memory that NumPy can view.
//!
//! The stable ABI has the buffer protocol only from Python 3.11, so this uses NumPy's own
//! `__array_interface__`. NumPy keeps the owner alive, and the owners never change.

use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyIterator, PyTuple, PyType};
use queens::format::{BoardWriter, Format};
use queens::solve::Columns;

use crate::{board::Board, convert::Value, error::InputError, sequence};

/// A notebook shows a picture of up to this many boards.
const MOST_BOARDS_PICTURED: usize = 100;

/// The number of boards, their size, and their columns with the low byte first.
type Pickled<'py> = (usize, usize, Bound<'py, PyBytes>);

/// Version 3 of the interface, as a dictionary.
#[derive(IntoPyObject)]
pub struct ArrayInterface {
    version: u8,
    shape: Py<PyTuple>,
    typestr: String,
    /// The address, and that it is read-only.
    data: (usize, bool),
}

impl ArrayInterface {
    /// Columns never reach the sign bit. They are shown as signed, so that differences do not wrap.
    pub fn of<T>(py: Python, columns: &[T], shape: &[usize]) -> PyResult<ArrayInterface> {
        let byte_order = if cfg!(target_endian = "little") { '<' } else { '>' };
        Ok(ArrayInterface {
            version: 3,
            shape: PyTuple::new(py, shape)?.unbind(),
            typestr: format!("{byte_order}i{}", size_of::<T>()),
            data: (columns.as_ptr().expose_provenance(), true),
        })
    }
}

/// Many boards in one buffer. `numpy.asarray` views it as a row of columns for each board.
#[pyclass(frozen, sequence, module = "queens_rs")]
pub struct BoardArray {
    pub n: usize,
    pub all: Columns,
}

impl BoardArray {
    pub fn boards(&self) -> impl Iterator<Item = &[u16]> {
        (0..self.all.boards).map(|index| self.board(index))
    }

    fn board(&self, index: usize) -> &[u16] {
        &self.all.columns[index * self.n..][..self.n]
    }

    fn picture(&self) -> queens::Result<Vec<u8>> {
        let mut picture = Vec::new();
        let mut writer = BoardWriter::new(&mut picture, Format::Svg, self.n)?;
        self.boards().try_for_each(|board| writer.write(board.iter().map(|&col| col.into())))?;
        writer.finish()?;
        Ok(picture)
    }
}

#[pymethods]
impl BoardArray {
    /// The number of boards, and their size.
    #[getter]
    fn shape(&self) -> (usize, usize) {
        (self.all.boards, self.n)
    }

    fn __len__(&self) -> usize {
        self.all.boards
    }

    fn __getitem__<'py>(&self, index: &Value<'py>) -> PyResult<Value<'py>> {
        sequence::subscript(index, self.all.boards, |at| {
            let columns = self.board(at).iter().map(|&col| col.into()).collect();
            Board::from(queens::Board::new(columns).expect("a solution is on the board"))
        })
    }

    fn __iter__<'py>(this: &Bound<'py, BoardArray>) -> PyResult<Bound<'py, PyIterator>> {
        let builtins = this.py().import("builtins")?;
        let indices = builtins.call_method1("range", (this.len()?,))?;
        builtins.call_method1("map", (this.getattr("__getitem__")?, indices))?.try_iter()
    }

    fn __repr__(&self) -> String {
        format!("<BoardArray of shape {:?}>", self.shape())
    }

    fn __reduce__<'py>(this: &Bound<'py, BoardArray>) -> PyResult<(Value<'py>, Pickled<'py>)> {
        let BoardArray { n, all } = this.get();
        let bytes = PyBytes::new_with(this.py(), size_of_val(&all.columns[..]), |bytes| {
            for (bytes, col) in bytes.as_chunks_mut().0.iter_mut().zip(&all.columns) {
                *bytes = col.to_le_bytes();
            }
            Ok(())
        })?;
        Ok((this.get_type().getattr("_unpickle")?, (all.boards, *n, bytes)))
    }

    #[classmethod]
    fn _unpickle(_class: &Bound<PyType>, boards: usize, n: usize, bytes: &[u8]) -> PyResult<Self> {
        let columns = Vec::from_iter(bytes.as_chunks().0.iter().copied().map(u16::from_le_bytes));
        let is_whole = boards.checked_mul(n) == Some(columns.len());
        if !is_whole || columns.iter().max().is_some_and(|&col| usize::from(col) >= n) {
            return Err(InputError::new_err("this pickled BoardArray is damaged"));
        }
        Ok(BoardArray { n, all: Columns { boards, columns } })
    }

    /// The picture for a notebook, unless the boards are too many or too large for one.
    fn _repr_svg_(&self) -> Option<String> {
        let fits = (1..=MOST_BOARDS_PICTURED).contains(&self.all.boards);
        String::from_utf8(fits.then(|| self.picture())?.ok()?).ok()
    }

    #[getter]
    fn __array_interface__(&self, py: Python) -> PyResult<ArrayInterface> {
        ArrayInterface::of(py, &self.all.columns, &[self.all.boards, self.n])
    }
}
