//! Finds the boards in a Python value. Lists and arrays become positions without passing as text.

use pyo3::exceptions::PyOverflowError;
use pyo3::types::{PyDict, PyFloat, PyInt, PyList, PyString, PyTuple};
use pyo3::{intern, prelude::*};
use queens::Position;
use queens::format::{Hints, read_columns, read_pairs, read_rows};

use crate::array::BoardArray;
use crate::board::Board;
use crate::control::Pacer;
use crate::convert::{Source, Value, expect_row_order, wrong_type};
use crate::error::InputError;

/// Any board takes about as long as this many more rows would.
const ROWS_PER_BOARD: usize = 16;

/// One board or many, in a form that needs no GIL.
pub enum Input {
    Text(Source),
    Array(Py<BoardArray>),
    Position(Position),
}

impl Input {
    /// Its rows or bytes.
    pub fn size(&self) -> usize {
        match self {
            Input::Text(source) => source.size(),
            Input::Array(array) => array.get().all.columns.len(),
            Input::Position(position) => position.n(),
        }
    }

    /// Visits its boards, unless it is a text.
    pub fn for_each_board(
        &self,
        mut visit: impl FnMut(&Position) -> queens::Result<()>,
    ) -> queens::Result<()> {
        match self {
            Input::Text(_) => Ok(()),
            Input::Array(array) => array
                .get()
                .boards()
                .try_for_each(|board| visit(&read_columns(board.iter().copied()))),
            Input::Position(position) => visit(position),
        }
    }
}

/// Folds the inputs of `value` into `state`. It is a text, one board, or an iterable of boards.
pub fn for_each_input<T>(
    value: &Value,
    hints: &Hints,
    mut state: T,
    mut visit: impl FnMut(T, Input) -> PyResult<T>,
) -> PyResult<T> {
    let mut reader = Reader { hints, pacer: Pacer::default(), boards: 0 };
    if let Ok(array) = value.cast::<BoardArray>() {
        return visit(state, Input::Array(array.clone().unbind()));
    } else if !is_list(value)
        && let Some(source) = Source::of(value)?
    {
        return visit(state, Input::Text(source));
    } else if value.is_instance_of::<Board>() || value.is_instance_of::<PyDict>() {
        return visit(state, Input::Position(reader.board(value)?));
    }
    let unreadable = |_| wrong_type("check takes a board, a list of boards or a text", value);
    let mut items = value.try_iter().map_err(unreadable)?;
    let Some(first) = items.next().transpose()? else { return Ok(state) };
    let is_board = is_part_of_board(&plain(&first)?, value.len().ok())?;
    let items = [Ok(first)].into_iter().chain(items);
    if is_board {
        return visit(state, Input::Position(reader.list(value, items)?));
    }
    for item in items {
        state = visit(state, Input::Position(reader.board(&item?)?))?;
    }
    Ok(state)
}

fn is_list(value: &Value) -> bool {
    value.is_instance_of::<PyList>() || value.is_instance_of::<PyTuple>()
}

/// A NumPy array or number as Python's own, since the rows of a `matrix` are matrices without end.
fn plain<'py>(value: &Value<'py>) -> PyResult<Value<'py>> {
    let to_list = intern!(value.py(), "tolist");
    let is_array = !is_list(value)
        && !value.is_instance_of::<PyString>()
        && !value.is_instance_of::<PyInt>()
        && value.hasattr(to_list)?;
    if is_array { value.call_method0(to_list) } else { Ok(value.clone()) }
}

/// Whether the first of `count` items is a column, a row or a pair, and not a board of its own.
fn is_part_of_board(first: &Value, count: Option<usize>) -> PyResult<bool> {
    if !is_list(first) {
        return Ok(first.is_instance_of::<PyString>() || first.try_iter().is_err());
    }
    let cells: Vec<Value> = first.extract()?;
    let is_symbol = |cell: &Value| {
        cell.cast::<PyString>().is_ok_and(|text| text.len().is_ok_and(|length| length <= 1))
    };
    let numbers = cells.iter().map(column).collect::<PyResult<Vec<_>>>().unwrap_or_default();
    let is_bits = count == Some(numbers.len()) && numbers.iter().all(|bit| matches!(bit, 0 | 1));
    // A list of two is a pair, since n = 2 has no solutions to list.
    let is_pair = numbers.len() == 2 && count.is_none_or(|count| count > 2);
    Ok(cells.len() > 1 && (is_bits || is_pair || cells.iter().all(is_symbol)))
}

struct Reader<'a> {
    hints: &'a Hints,
    pacer: Pacer,
    boards: u64,
}

impl Reader<'_> {
    fn board(&mut self, value: &Value) -> PyResult<Position> {
        self.pacer.advance(value.py(), ROWS_PER_BOARD)?;
        if let Ok(board) = value.cast::<Board>() {
            self.boards += 1;
            self.pacer.advance(value.py(), board.get().inner.n())?;
            return Ok(Position::from(&board.get().inner));
        } else if let Ok(list) = value.cast::<PyList>() {
            // LeetCode's lists of rows come by the million.
            if list.get_item(0).is_ok_and(|first| first.is_instance_of::<PyString>()) {
                self.boards += 1;
                self.pacer.advance(value.py(), list.len())?;
                return self.rows(list);
            }
            return self.list(value, list.iter().map(Ok));
        } else if let Ok(mapping) = value.cast::<PyDict>() {
            return self.list(&mapping.items(), mapping.items().iter().map(Ok));
        }
        let no_board = |_| wrong_type("a board must be a list of columns or of rows", value);
        self.list(value, plain(value)?.try_iter().map_err(no_board)?)
    }

    fn rows(&self, rows: &Bound<PyList>) -> PyResult<Position> {
        // To join the strings takes one call into Python, and not one for each.
        let py = rows.py();
        let joined = intern!(py, "\0").call_method1(intern!(py, "join"), (rows,))?;
        let joined = joined.cast::<PyString>()?.encode_utf8()?;
        let (text, mut start) = (str::from_utf8(joined.as_bytes()).unwrap_or_default(), 0);
        let (n, mut rows) = (rows.len(), Vec::with_capacity(rows.len()));
        while let Some(rest) = text.get(start..) {
            // Each row of a board is as long as the list.
            let is_whole = rest.as_bytes().get(n) == Some(&0);
            let length = if is_whole { n } else { rest.find('\0').unwrap_or(rest.len()) };
            rows.push(&rest[..length]);
            start += length + 1;
        }
        read_rows(&rows, self.hints).map_err(|error| self.error(error))
    }

    fn error(&self, error: queens::Error) -> PyErr {
        InputError::new_err(format!("board {}: {error}", self.boards))
    }

    /// The board that has these items: columns, rows as strings or lists, or pairs.
    fn list<'py>(
        &mut self,
        list: &Value<'py>,
        items: impl Iterator<Item = PyResult<Value<'py>>>,
    ) -> PyResult<Position> {
        self.boards += 1;
        let (py, pacer) = (list.py(), &mut self.pacer);
        let mut items = items.map(|item| pacer.advance(py, 1).and(item)).peekable();
        let first = match items.peek() {
            Some(Ok(first)) => plain(first)?,
            _ => py.None().into_bound(py),
        };
        let is_pair = is_list(&first) && first.len()? == 2 && column(&first.get_item(0)?).is_ok();
        if !is_pair || first.is_instance_of::<PyList>() {
            expect_row_order(list)?;
        }
        let position = if first.is_instance_of::<PyString>() {
            let rows = PyList::new(py, items.collect::<PyResult<Vec<_>>>()?)?;
            return self.rows(&rows);
        } else if is_pair && (first.is_instance_of::<PyTuple>() || list.len().ok() != Some(2)) {
            let pair = |item: PyResult<Value>| {
                let item = item?;
                let no_pair = |_| wrong_type("a queen must be a pair of row and column", &item);
                let [row, col] = plain(&item)?.extract::<[Value; 2]>().map_err(no_pair)?;
                Ok([column(&row)?, column(&col)?])
            };
            read_pairs(&items.map(pair).collect::<PyResult<Vec<_>>>()?, self.hints)
        } else if is_list(&first) {
            read_rows(&items.map(|item| row(&item?)).collect::<PyResult<Vec<_>>>()?, self.hints)
        } else {
            Ok(read_columns(items.map(|item| column(&item?)).collect::<PyResult<Vec<_>>>()?))
        };
        position.map_err(|error| self.error(error))
    }
}

/// The symbols of a row such as `[0, 1, 0, 0]` or `[".", "Q", ".", "."]`.
fn row(cells: &Value) -> PyResult<String> {
    let symbol = |cell: PyResult<Value>| {
        let cell = cell?;
        match cell.extract::<String>() {
            Ok(text) if text.trim().is_empty() => Ok(".".to_owned()),
            Ok(text) => Ok(text),
            Err(_) => Ok(column(&cell)?.to_string()),
        }
    };
    let no_row = |_| wrong_type("a row must be a list of cells", cells);
    let symbols = plain(cells)?.try_iter().map_err(no_row)?.map(symbol);
    Ok(symbols.collect::<PyResult<Vec<_>>>()?.join(" "))
}

fn column(value: &Value) -> PyResult<i32> {
    let py = value.py();
    match value.extract::<i32>() {
        Ok(column) => Ok(column),
        // An enormous column is just off the board, and so is one that was never set.
        Err(error) if error.is_instance_of::<PyOverflowError>(py) || value.is_none() => Ok(-1),
        Err(_) => match value.cast::<PyFloat>().map(|float| float.value()) {
            Ok(float) if float.fract() == 0.0 => Ok(float as i32),
            _ => Err(wrong_type("a column must be a whole number", value)),
        },
    }
}
