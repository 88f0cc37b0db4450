//! How a command ends: its exit code and its messages on standard error.

use std::io::{self, Write};
use std::{fmt::Display, process::ExitCode};

use queens::Error;

/// What a command that ran found out. The values are the exit codes.
#[derive(Clone, Copy)]
pub enum Outcome {
    Done = 0,
    No = 1,
    Failed = 2,
    Unfinished = 3,
}

/// Tells the user something. Unlike `eprintln!`, it survives a closed standard error.
pub fn say(message: impl Display) {
    let _ = writeln!(io::stderr(), "queens: {message}");
}

/// Reports an error, if there is one, and gives the exit code.
pub fn code(result: anyhow::Result<Outcome>) -> ExitCode {
    let outcome = result.unwrap_or_else(|error| {
        if is_closed_pipe(&error) {
            return Outcome::Done;
        }
        say(format_args!("{error:#}"));
        match error.downcast_ref() {
            Some(Error::Stopped(_)) => Outcome::Unfinished,
            Some(Error::Disagreement(_)) => Outcome::No,
            _ => Outcome::Failed,
        }
    });
    ExitCode::from(outcome as u8)
}

/// Takes a write to a reader that has left as done, so that the command's own exit code stands.
pub fn unless_pipe_closed(written: io::Result<()>) -> io::Result<()> {
    match written {
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(()),
        other => other,
    }
}

fn is_closed_pipe(error: &anyhow::Error) -> bool {
    let cause = match error.downcast_ref() {
        Some(Error::Io(cause)) => Some(cause),
        _ => error.downcast_ref::<io::Error>(),
    };
    cause.is_some_and(|cause| cause.kind() == io::ErrorKind::BrokenPipe)
}
