//! Reads arguments, with errors that name them.

use std::fs::File;
use std::io::{Cursor, Read};
use std::path::PathBuf;
use std::time::Duration;

use pyo3::exceptions::{PyOverflowError, PyTypeError};
use pyo3::types::{PyBytes, PyDict, PyFrozenSet, PySet, PyString};
use pyo3::{intern, prelude::*};
use queens::Error;

use crate::error::{InputError, TooLargeError};

/// Any Python value.
pub type Value<'py> = Bound<'py, PyAny>;

pub fn wrong_type(expected: &str, value: &Value) -> PyErr {
    match value.get_type().name() {
        Ok(name) => PyTypeError::new_err(format!("{expected}, not {name}")),
        Err(error) => error,
    }
}

/// Refuses a dictionary or a set as one board: going through it does not give the rows in order.
pub fn expect_row_order(board: &Value) -> PyResult<()> {
    let is_unordered = board.is_instance_of::<PyDict>()
        || board.is_instance_of::<PySet>()
        || board.is_instance_of::<PyFrozenSet>();
    if is_unordered {
        Err(wrong_type("a board must be a list in row order", board))
    } else {
        Ok(())
    }
}

/// A whole number, 0 or more.
pub fn whole<T: TryFrom<u64>>(name: &str, value: &Value) -> PyResult<T> {
    let too_large = || TooLargeError::new_err(format!("{name} is too large: {value}"));
    match value.extract::<u64>() {
        Ok(number) => number.try_into().map_err(|_| too_large()),
        Err(error) if !error.is_instance_of::<PyOverflowError>(value.py()) => {
            Err(wrong_type(&format!("{name} must be a whole number"), value))
        }
        Err(_) if value.gt(0)? => Err(too_large()),
        Err(_) => Err(InputError::new_err(format!("{name} must be 0 or more, not {value}"))),
    }
}

/// A whole number, or `None`.
pub fn whole_or_none<T: TryFrom<u64>>(name: &str, value: &Value) -> PyResult<Option<T>> {
    (!value.is_none()).then(|| whole(name, value)).transpose()
}

/// A time, or `None`. Infinity is as good as the longest time.
pub fn duration(name: &str, seconds: Option<f64>) -> PyResult<Option<Duration>> {
    let convert = |seconds| match seconds {
        0.0.. => Ok(Duration::try_from_secs_f64(seconds).unwrap_or(Duration::MAX)),
        _ => Err(InputError::new_err(format!("{name} must be 0 seconds or more, not {seconds}"))),
    };
    seconds.map(convert).transpose()
}

/// A number of bytes, a size such as `"16G"`, or `None`.
pub fn memory(value: &Value) -> PyResult<Option<usize>> {
    let Ok(text) = value.cast::<PyString>() else { return whole_or_none("memory", value) };
    let bytes = parse_size::Config::new().with_binary().parse_size(&*text.to_cow()?).ok();
    bytes.and_then(|bytes| bytes.try_into().ok()).map(Some).ok_or_else(|| {
        InputError::new_err(format!("memory must be a size such as '512M' or '16G', not {text:?}"))
    })
}

/// A text that holds boards or a puzzle.
pub enum Source {
    Text(Vec<u8>),
    File(PathBuf),
}

impl Source {
    /// Takes a `str`, `bytes`, a path object or an open file. Anything else gives `None`.
    pub fn of(value: &Value) -> PyResult<Option<Source>> {
        let py = value.py();
        if let Ok(text) = value.cast::<PyString>() {
            Ok(Some(Source::Text(text.to_cow()?.into_owned().into())))
        } else if let Ok(bytes) = value.cast::<PyBytes>() {
            Ok(Some(Source::Text(bytes.as_bytes().into())))
        } else if value.hasattr(intern!(py, "__fspath__"))? {
            Ok(Some(Source::File(value.extract()?)))
        } else if let Some(read) = value.getattr_opt(intern!(py, "read"))? {
            Source::of(&read.call0()?)
        } else {
            Ok(None)
        }
    }

    /// The number of bytes. A file may be a pipe, so it counts as endless.
    pub fn size(&self) -> usize {
        match self {
            Source::Text(text) => text.len(),
            Source::File(_) => usize::MAX,
        }
    }

    /// Gives the text to `reader`, and names the file in any error.
    pub fn read<T>(
        self,
        reader: impl FnOnce(&mut dyn Read) -> queens::Result<T>,
    ) -> queens::Result<T> {
        match self {
            Source::Text(text) => reader(&mut Cursor::new(text)),
            Source::File(path) => File::open(&path)
                .map_err(Error::from)
                .and_then(|mut file| reader(&mut file))
                .map_err(|error| error.in_file(path)),
        }
    }
}
