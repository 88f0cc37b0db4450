//! `queens_rs._native`: it converts values and errors between Python and the `queens` library.
//!
//! The keywords, defaults and docstrings that users see are in `queens_rs/`.

mod array;
mod board;
mod check;
mod control;
mod convert;
mod count;
mod error;
mod explain;
mod puzzle;
mod sequence;
mod solve;
mod text;

#[pyo3::pymodule]
mod _native {
    #[pymodule_export]
    use crate::{
        array::BoardArray,
        board::{Board, find},
        check::check,
        control::Control,
        count::{Counter, audit, merge},
        explain::Explanation,
        puzzle::Puzzle,
        solve::{Solutions, solution_array, solve_n_queens, write_solutions},
    };

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
}
