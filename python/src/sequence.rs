//! What makes a `Board` and a `BoardArray` behave as Python's sequences do.

use pyo3::exceptions::PyIndexError;
use pyo3::types::{PyList, PySlice, PyTuple};
use pyo3::{IntoPyObjectExt, prelude::*};

use crate::error::TooLargeError;
use crate::{control::Pacer, convert::Value};

/// A tuple of this many numbers takes 4 GB.
const MAX_TUPLE_LEN: usize = 100_000_000;
/// A tuple this short is made at once.
const SHORT_TUPLE_LEN: usize = 1024;

/// The `item` at an index below `len`, or a tuple of those in a slice.
pub fn subscript<'py, T: IntoPyObject<'py>>(
    index: &Value<'py>,
    len: usize,
    item: impl Fn(usize) -> T,
) -> PyResult<Value<'py>> {
    let py = index.py();
    if let Ok(slice) = index.cast::<PySlice>() {
        let slice = slice.indices(len as isize)?;
        let positions = (0..slice.slicelength).map(|i| slice.start + i as isize * slice.step);
        return tuple(py, positions.map(|at| item(at as usize))).map(Bound::into_any);
    }
    let index: isize = index.extract()?;
    let at = if index < 0 { len.checked_add_signed(index) } else { Some(index as usize) };
    let at =
        at.filter(|&at| at < len).ok_or_else(|| PyIndexError::new_err("index out of range"))?;
    item(at).into_bound_py_any(py)
}

/// A tuple of `items`. A long one is open to Ctrl-C, and one that would fill the memory is refused.
pub fn tuple<'py>(
    py: Python<'py>,
    items: impl ExactSizeIterator<Item: IntoPyObject<'py>>,
) -> PyResult<Bound<'py, PyTuple>> {
    if items.len() <= SHORT_TUPLE_LEN {
        return PyTuple::new(py, items);
    } else if items.len() > MAX_TUPLE_LEN {
        return Err(TooLargeError::new_err(format!(
            "a tuple stops at {MAX_TUPLE_LEN} items: use an index, a slice or numpy.asarray"
        )));
    }
    let (list, mut pacer) = (PyList::empty(py), Pacer::default());
    for item in items {
        pacer.advance(py, 1)?;
        list.append(item)?;
    }
    Ok(list.to_tuple())
}
