//! Collects what the library writes, for a Python string.

use std::io::{self, Write};

use pyo3::prelude::*;

use crate::control::Control;

/// Together with its copy in Python, a text of this size takes a few GiB.
const MAX_BYTES: usize = 2 << 30;

/// A writer that ends its job when that is cancelled, or before it fills the memory.
pub struct Text {
    bytes: Vec<u8>,
    control: queens::Control,
}

impl Text {
    /// The text that `write` gives, in a time about linear in `size`.
    pub fn collect(
        py: Python,
        size: usize,
        write: impl FnOnce(&mut Text) -> queens::Result<()> + Send + 'static,
    ) -> PyResult<String> {
        Control::default().run_sized(py, size, |control| {
            let mut text = Text { bytes: Vec::new(), control: control.clone() };
            // Only the limit on its size makes a write fail while somebody still waits.
            write(&mut text).map_err(|error| match error {
                queens::Error::Io(cause) => queens::Error::TooLarge(cause.to_string()),
                error => error,
            })?;
            Ok(String::from_utf8(text.bytes).expect("the library writes UTF-8"))
        })
    }
}

impl Write for Text {
    fn write(&mut self, more: &[u8]) -> io::Result<usize> {
        self.control.check().map_err(io::Error::other)?;
        if self.bytes.len() + more.len() > MAX_BYTES || self.bytes.try_reserve(more.len()).is_err()
        {
            return Err(io::Error::other(
                "the text is too large for a string: the `queens` command writes any amount",
            ));
        }
        self.bytes.write(more)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
