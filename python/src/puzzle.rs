//! The keywords that state a puzzle.

use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::PyString;
use queens::{Square, format::read_puzzle};

use crate::control::{Control, Pacer};
use crate::convert::{Source, Value, whole, whole_or_none, wrong_type};
use crate::error::OrRaise;

/// A board size, with placed queens and blocked squares.
#[pyclass(frozen, module = "queens_rs._native")]
pub struct Puzzle(pub queens::Puzzle);

#[pymethods]
impl Puzzle {
    #[new]
    fn new(n: &Value, place: &Value, block: &Value, text: Option<&Value>) -> PyResult<Puzzle> {
        let mut puzzle = match (whole_or_none("n", n)?, text) {
            (n, Some(text)) => read(text, n)?,
            (Some(n), None) => queens::Puzzle::new(n),
            (None, None) => return Err(PyTypeError::new_err("give the size n, or a puzzle")),
        };
        let n = puzzle.n();
        for_each_square(place, n, |square| puzzle.place(square).map(drop))?;
        for_each_square(block, n, |square| puzzle.block(square).map(drop))?;
        Ok(Puzzle(puzzle))
    }
}

fn read(text: &Value, n: Option<usize>) -> PyResult<queens::Puzzle> {
    let unreadable = || wrong_type("puzzle must be a text, a path object or an open file", text);
    let source = Source::of(text)?.ok_or_else(unreadable)?;
    let size = source.size();
    Control::default().run_sized(text.py(), size, move |_| source.read(|text| read_puzzle(text, n)))
}

fn for_each_square(
    squares: &Value,
    n: usize,
    mut visit: impl FnMut(Square) -> queens::Result<()>,
) -> PyResult<()> {
    // A lone name is one square, not a list of letters.
    if squares.is_instance_of::<PyString>() {
        return visit(square(squares, n)?).or_raise();
    }
    let not_a_list = |_| wrong_type("place and block must be lists of squares", squares);
    let mut pacer = Pacer::default();
    squares.try_iter().map_err(not_a_list)?.try_for_each(|item| {
        pacer.advance(squares.py(), 16)?;
        visit(square(&item?, n)?).or_raise()
    })
}

fn square(value: &Value, n: usize) -> PyResult<Square> {
    if let Ok(name) = value.cast::<PyString>() {
        return Square::parse(&name.to_cow()?, n).or_raise();
    }
    let [row, col] = value.extract::<[Value; 2]>().map_err(|_| {
        PyTypeError::new_err(format!("{value:?} is no square: write a list such as [(4, 1), 'd5']"))
    })?;
    Ok(Square::new(whole("a row", &row)?, whole("a column", &col)?))
}
