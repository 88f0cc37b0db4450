//! Hands whatever holds boards in Python to the library's checker.

use std::iter;

use pyo3::exceptions::PyOverflowError;
use pyo3::prelude::*;
use pyo3::types::{PyList, PyString, PyTuple};
use queens::check::{Checker, Options};

use crate::array::BoardArray;
use crate::board::Board;
use crate::control::{Control, Pacer};
use crate::convert::{Source, Value, expect_row_order, whole_or_none, wrong_type};

/// Any board takes about as long to check as this many more rows would.
const ROWS_PER_BOARD: usize = 16;

/// The fields of `queens_rs.Report`.
#[derive(IntoPyObject)]
pub struct Report {
    valid: bool,
    boards: u64,
    n: Option<usize>,
    invalid: u64,
    repeated: u64,
    problems: Vec<(u64, Option<usize>, String)>,
    missing: Vec<Board>,
    missing_count: Option<u64>,
    text: String,
}

impl From<queens::check::Report> for Report {
    fn from(report: queens::check::Report) -> Report {
        let (valid, text) = (report.is_valid(), report.to_string());
        let queens::check::Report { boards, n, invalid, repeated, problems, missing, .. } = report;
        let problems = problems.iter().map(|p| (p.board, p.line, p.fault.to_string())).collect();
        let missing_count = missing.as_ref().and_then(|missing| missing.count);
        let missing = missing.into_iter().flat_map(|m| m.boards).map(Board::from).collect();
        Report { valid, boards, n, invalid, repeated, problems, missing, missing_count, text }
    }
}

#[pyfunction]
pub fn check(boards: &Value, all: bool, size: &Value, control: &Control) -> PyResult<Report> {
    let (py, options) = (boards.py(), Options { all, n: whole_or_none("size", size)? });
    let mut checker = Checker::new(&options, &control.inner);
    let mut pacer = Pacer::default();
    for input in inputs(boards)? {
        let input = input?;
        let size = input.size();
        checker =
            control.run_sized(py, size, move |_| input.give_to(&mut checker).map(|()| checker))?;
        pacer.advance(py, size.saturating_add(ROWS_PER_BOARD))?;
    }
    let search_for_missing = if all { usize::MAX } else { 0 };
    Ok(control.run_sized(py, search_for_missing, |_| checker.finish())?.into())
}

/// One board or many, in a form that needs no GIL.
enum Input {
    Text(Source),
    Array(Py<BoardArray>),
    Board(Py<Board>),
    Columns(Vec<i64>),
    /// A line for each row.
    Rows(String),
}

type Inputs<'py> = Box<dyn Iterator<Item = PyResult<Input>> + 'py>;

/// A list is one board if it starts with a number or a string, and else a list of boards.
fn inputs<'py>(value: &Value<'py>) -> PyResult<Inputs<'py>> {
    let only = |input| Ok(Box::new(iter::once(Ok(input))) as Inputs);
    if let Ok(array) = value.cast::<BoardArray>() {
        return only(Input::Array(array.clone().unbind()));
    } else if value.is_instance_of::<Board>() {
        return only(Input::board(value)?);
    } else if !value.is_instance_of::<PyList>()
        && !value.is_instance_of::<PyTuple>()
        && let Some(source) = Source::of(value)?
    {
        return only(Input::Text(source));
    }
    let unreadable = |_| wrong_type("check takes a board, a list of boards or a text", value);
    let mut items = value.try_iter().map_err(unreadable)?.peekable();
    match items.peek() {
        Some(Ok(first)) if first.is_instance_of::<PyString>() || first.try_iter().is_err() => {
            expect_row_order(value)?;
            only(Input::list(items)?)
        }
        _ => Ok(Box::new(items.map(|item| Input::board(&item?)))),
    }
}

impl Input {
    fn board(value: &Value) -> PyResult<Input> {
        if let Ok(board) = value.cast::<Board>() {
            return Ok(Input::Board(board.clone().unbind()));
        }
        expect_row_order(value)?;
        let no_board = |_| wrong_type("a board must be a list of columns or of rows", value);
        Input::list(value.try_iter().map_err(no_board)?)
    }

    /// The board that has these rows, or these columns.
    fn list<'py>(items: impl Iterator<Item = PyResult<Value<'py>>>) -> PyResult<Input> {
        let mut pacer = Pacer::default();
        let paced = items.map(|item| item.and_then(|it| pacer.advance(it.py(), 1).map(|()| it)));
        let mut items = paced.peekable();
        if matches!(items.peek(), Some(Ok(first)) if first.is_instance_of::<PyString>()) {
            items.try_fold(String::new(), |lines, item| add_row(lines, &item?)).map(Input::Rows)
        } else {
            items.map(|item| column(&item?)).collect::<PyResult<_>>().map(Input::Columns)
        }
    }

    /// Its rows or bytes.
    fn size(&self) -> usize {
        match self {
            Input::Text(source) => source.size(),
            Input::Array(array) => array.get().all.columns.len(),
            Input::Board(board) => board.get().inner.n(),
            Input::Columns(columns) => columns.len(),
            Input::Rows(lines) => lines.len(),
        }
    }

    fn give_to(self, checker: &mut Checker) -> queens::Result<()> {
        match self {
            Input::Text(source) => source.read(|text| checker.read(text)),
            Input::Array(array) => {
                array.get().boards().try_for_each(|board| checker.columns(board.iter().copied()))
            }
            Input::Board(board) => checker.columns(board.get().inner.columns().iter().copied()),
            Input::Columns(columns) => checker.columns(columns),
            Input::Rows(lines) => checker.rows(lines.lines()),
        }
    }
}

fn add_row(lines: String, row: &Value) -> PyResult<String> {
    let row = row.cast::<PyString>().map_err(|_| wrong_type("a row must be a string", row))?;
    // The rows of an open file's `readlines` have their line ends already.
    Ok(lines + row.to_cow()?.trim_end_matches(['\r', '\n']) + "\n")
}

fn column(value: &Value) -> PyResult<i64> {
    value.extract::<i64>().or_else(|error| {
        // An enormous column is just off the board.
        let is_enormous = error.is_instance_of::<PyOverflowError>(value.py());
        is_enormous
            .then_some(-1)
            .ok_or_else(|| wrong_type("a column must be a whole number", value))
    })
}
