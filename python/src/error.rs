//! Turns the library's errors into the exceptions of `queens_rs.errors`.

use std::{io, path::Path};

use pyo3::exceptions::PyOSError;
use pyo3::{import_exception, prelude::*};
use queens::{Error, Stop};

import_exception!(queens_rs.errors, QueensError);
import_exception!(queens_rs.errors, InputError);
import_exception!(queens_rs.errors, TooLargeError);
import_exception!(queens_rs.errors, TimeLimitError);
import_exception!(queens_rs.errors, GpuError);
import_exception!(queens_rs.errors, DisagreementError);

/// Lets `?` pass an error of the library on to Python.
pub trait OrRaise<T> {
    fn or_raise(self) -> PyResult<T>;
}

impl<T> OrRaise<T> for queens::Result<T> {
    fn or_raise(self) -> PyResult<T> {
        self.map_err(|error| exception(error.to_string(), error, None))
    }
}

fn exception(message: String, error: Error, file: Option<&Path>) -> PyErr {
    match error {
        Error::File { path, cause } => exception(message, *cause, Some(&path)),
        Error::Io(cause) => os_error(message, cause, file),
        Error::Invalid(_) | Error::OffBoard { .. } | Error::Parse { .. } => {
            InputError::new_err(message)
        }
        Error::TooLarge(_) => TooLargeError::new_err(message),
        Error::Stopped(Stop::TimeLimit) => TimeLimitError::new_err(message),
        Error::Gpu(_) => GpuError::new_err(message),
        Error::Disagreement(_) => DisagreementError::new_err(message),
        _ => QueensError::new_err(message),
    }
}

/// What Python's own file functions would raise, such as `FileNotFoundError`.
fn os_error(message: String, cause: io::Error, file: Option<&Path>) -> PyErr {
    let Some(code) = cause.raw_os_error() else {
        return io::Error::new(cause.kind(), message).into();
    };
    let file = file.map(|file| file.as_os_str().to_owned());
    // The last argument is the code on Windows, from which Python works out `errno`.
    PyOSError::new_err((code, cause.kind().to_string(), file, code))
}
