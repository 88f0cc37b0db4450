//! `queens_rs._native`: it converts values and errors between Python and the `queens` library.
//!
//! The keywords, defaults and docstrings that users see are in `queens_rs/`.

mod approximate;
mod array;
mod board;
mod check;
mod control;
mod convert;
mod count;
mod draw;
mod error;
mod explain;
mod export;
mod make;
mod puzzle;
mod sequence;
mod solve;
mod symmetric;
mod text;

#[pyo3::pymodule]
mod _native {
    #[pymodule_export]
    use crate::{
        approximate::approximate,
        array::BoardArray,
        board::{Board, find},
        check::check,
        control::Control,
        count::{Counter, audit, merge},
        draw::Drawings,
        explain::Explanation,
        export::export,
        make::make_puzzles,
        puzzle::Puzzle,
        solve::{Solutions, solution_array, solve_n_queens, write_solutions},
        symmetric::count_symmetric,
    };

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
}
