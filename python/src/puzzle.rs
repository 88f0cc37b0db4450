//! The keywords that state a puzzle.

use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyString};
use queens::Square;
use queens::format::{Hints, NamedSquares, read_puzzle_with};

use crate::control::{Control, Pacer};
use crate::convert::{Source, Value, whole, whole_or_none, wrong_type};
use crate::error::OrRaise;

/// A board size, with placed queens and blocked squares.
#[pyclass(frozen, module = "queens_rs._native")]
pub struct Puzzle(pub queens::Puzzle);

#[pymethods]
impl Puzzle {
    #[new]
    #[pyo3(signature = (n, place, block, text, read_as = None, symbols = None))]
    fn new(
        n: &Value,
        place: &Value,
        block: &Value,
        text: Option<&Value>,
        read_as: Option<&str>,
        symbols: Option<&Value>,
    ) -> PyResult<Puzzle> {
        let mut puzzle = match (whole_or_none("n", n)?, text) {
            (n, Some(text)) => read(text, hints(n, read_as, symbols)?)?,
            (Some(n), None) => queens::Puzzle::new(n),
            (None, None) => return Err(PyTypeError::new_err("give the size n, or a puzzle")),
        };
        let n = puzzle.n();
        for_each_name(place, |name| puzzle.place(Square::parse(&name, n)?).map(drop))?;
        for_each_name(block, |name| puzzle.block(Square::parse(&name, n)?).map(drop))?;
        Ok(Puzzle(puzzle))
    }
}

/// The keywords `read_as`, such as `"grid"`, and `symbols`, such as `{"*": "blocked"}`.
pub fn hints(n: Option<usize>, read_as: Option<&str>, symbols: Option<&Value>) -> PyResult<Hints> {
    let mut hints =
        Hints { n, shape: read_as.map(str::parse).transpose().or_raise()?, ..Hints::default() };
    if let Some(symbols) = symbols.filter(|symbols| !symbols.is_none()) {
        let no_dict = |_| wrong_type("symbols must be a dict such as {'*': 'blocked'}", symbols);
        for (symbol, meaning) in symbols.cast::<PyDict>().map_err(no_dict)? {
            hints.symbols.push(format!("{symbol}={meaning}").parse().or_raise()?);
        }
    }
    Ok(hints)
}

pub fn read(text: &Value, hints: Hints) -> PyResult<queens::Puzzle> {
    let unreadable = || wrong_type("puzzle must be a text, a path object or an open file", text);
    let source = Source::of(text)?.ok_or_else(unreadable)?;
    let size = source.size();
    let read = move |_: &_| source.read(|text| Ok(read_puzzle_with(text, &hints)?.0));
    Control::default().run_sized(text.py(), size, read)
}

/// The keywords `place` and `block`, where the size is not yet known.
pub fn named_squares(place: &Value, block: &Value) -> PyResult<NamedSquares> {
    let mut squares = NamedSquares::default();
    for (given, names) in [(place, &mut squares.place), (block, &mut squares.block)] {
        for_each_name(given, |name| {
            names.push(name);
            Ok(())
        })?;
    }
    Ok(squares)
}

/// Visits the squares of `place` or `block`, by the names that the command takes.
fn for_each_name(
    squares: &Value,
    mut visit: impl FnMut(String) -> queens::Result<()>,
) -> PyResult<()> {
    // A lone name is one square, not a list of letters.
    if squares.is_instance_of::<PyString>() {
        return visit(name(squares)?).or_raise();
    }
    let not_a_list = |_| wrong_type("place and block must be lists of squares", squares);
    let mut pacer = Pacer::default();
    squares.try_iter().map_err(not_a_list)?.try_for_each(|item| {
        pacer.advance(squares.py(), 16)?;
        visit(name(&item?)?).or_raise()
    })
}

fn name(value: &Value) -> PyResult<String> {
    if value.is_instance_of::<PyString>() {
        return value.extract();
    }
    let [row, col] = value.extract::<[Value; 2]>().map_err(|_| {
        PyTypeError::new_err(format!("{value:?} is no square: write a list such as [(4, 1), 'd5']"))
    })?;
    Ok(Square::new(whole("a row", &row)?, whole("a column", &col)?).to_string())
}
