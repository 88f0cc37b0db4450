//! The four textbook methods.
//!
//! The page shows these files to learners, so each stands alone and has short lines. For each step
//! it marks the call of `self.trace`, and the lines before it, back to a blank line or a `{`.

mod bitmask;
mod loops;
mod scan;
mod sets;

pub use {bitmask::bitmask, loops::loops, scan::scan, sets::sets};

use std::{fmt, str::FromStr};

use super::OnStep;
use crate::{Board, Error, Result};

/// A board as rows of `Q` and `.`.
pub type Drawing = Vec<String>;

fn draw(columns: &[usize]) -> Drawing {
    Board::from_search(columns.iter().map(|&col| col as u32).collect()).rows()
}

/// A textbook method, chosen at run time.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, serde::Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Method {
    /// See [`loops()`].
    Loops,
    /// See [`scan()`].
    #[default]
    Scan,
    /// See [`sets()`].
    Sets,
    /// See [`bitmask()`].
    Bitmask,
}

impl Method {
    /// Every method, from the slowest to the fastest.
    pub const ALL: [Method; 4] = [Method::Loops, Method::Scan, Method::Sets, Method::Bitmask];

    /// The name of the method's function.
    pub fn name(self) -> &'static str {
        match self {
            Method::Loops => "loops",
            Method::Scan => "scan",
            Method::Sets => "sets",
            Method::Bitmask => "bitmask",
        }
    }

    /// Calls the method's function.
    pub fn run(self, n: usize, on_step: impl OnStep) -> Result<Vec<Drawing>> {
        match self {
            Method::Loops => loops(n, on_step),
            Method::Scan => scan(n, on_step),
            Method::Sets => sets(n, on_step),
            Method::Bitmask => bitmask(n, on_step),
        }
    }

    /// The file that holds the method's function.
    pub(super) fn source(self) -> &'static str {
        match self {
            Method::Loops => include_str!("loops.rs"),
            Method::Scan => include_str!("scan.rs"),
            Method::Sets => include_str!("sets.rs"),
            Method::Bitmask => include_str!("bitmask.rs"),
        }
    }
}

impl fmt::Display for Method {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for Method {
    type Err = Error;

    fn from_str(name: &str) -> Result<Method> {
        Method::ALL.into_iter().find(|method| method.name() == name).ok_or_else(|| {
            let names = Method::ALL.map(Method::name).join(", ");
            Error::Invalid(format!("{name:?} is no method: choose from {names}"))
        })
    }
}
