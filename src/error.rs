//! Everything that can go wrong, each with a message for the user.

use std::{fmt, io, path::PathBuf};

use crate::{Square, Stop};

/// The result of anything in this crate that can fail.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Why a job gave no answer. "No solution" is an answer, never an error.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The request makes no sense as it stands.
    #[error("{0}")]
    Invalid(String),

    /// The request is past a stated limit. The message names what can do the job, if anything can.
    #[error("{0}")]
    TooLarge(String),

    /// A square lies outside the board.
    #[error("square {square} is off the {n}×{n} board, whose rows and columns count from 0")]
    OffBoard {
        /// The square.
        square: Square,
        /// The size of the board.
        n: usize,
    },

    /// A text could not be understood.
    #[error("line {line}: {cause}")]
    Parse {
        /// The line, counted from 1.
        line: usize,
        /// What is wrong with it.
        cause: String,
    },

    /// There is no usable GPU, or it failed.
    #[error("GPU: {0}")]
    Gpu(String),

    /// Records of a count contradict each other, or a recount.
    #[error("{0}")]
    Disagreement(String),

    /// The job was cancelled or ran out of time.
    #[error("not finished: {0}")]
    Stopped(Stop),

    /// Something went wrong with a named file.
    #[error("{}: {cause}", path.display())]
    File {
        /// The file.
        path: PathBuf,
        /// What went wrong.
        cause: Box<Error>,
    },

    /// A read or a write failed.
    #[error(transparent)]
    Io(#[from] io::Error),
}

impl Error {
    /// Names the file that this error is about.
    pub fn in_file(self, path: impl Into<PathBuf>) -> Error {
        Error::File { path: path.into(), cause: Box::new(self) }
    }

    /// The system would not start a thread.
    pub(crate) fn no_threads(cause: impl fmt::Display) -> Error {
        io::Error::other(format!("cannot start threads: {cause}")).into()
    }
}
