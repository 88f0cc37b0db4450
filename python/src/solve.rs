//! Every solution: as strings, one at a time, in one buffer, or in a file.

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::{fs::File, task::Poll, time::Instant};

use pyo3::prelude::*;
use pyo3::types::{PyList, PyString};
use queens::format::{BoardWriter, Format};
use queens::solve::{self, Listing, MAX_N_AS_STRINGS, Options};
use queens::{Error, count::create_unless_checkpoint};

use crate::array::BoardArray;
use crate::board::Board;
use crate::control::{Control, Pacer, TICK};
use crate::convert::{Value, whole, whole_or_none};
use crate::error::{OrRaise, TooLargeError};
use crate::puzzle::Puzzle;

/// `solve_n_queens` makes this many lists without a pause.
const LISTS_AT_ONCE: usize = 1 << 16;

fn listing(puzzle: &Puzzle, unique: bool, limit: &Value, control: &Control) -> PyResult<Listing> {
    let options = Options { unique, limit: whole_or_none("limit", limit)? };
    Listing::new(&puzzle.0, &options, &control.inner).or_raise()
}

fn collect(py: Python, n: usize, listing: Listing, control: &Control) -> PyResult<BoardArray> {
    // The work grows about fourfold with each row.
    let size = 4usize.saturating_pow(n.saturating_sub(2) as u32);
    Ok(BoardArray { n, all: control.run_sized(py, size, |_| listing.into_columns())? })
}

#[pyfunction]
pub fn solution_array(
    puzzle: &Puzzle,
    unique: bool,
    limit: &Value,
    control: &Control,
) -> PyResult<BoardArray> {
    collect(limit.py(), puzzle.0.n(), listing(puzzle, unique, limit, control)?, control)
}

/// Only n different rows exist, so all boards share n strings.
#[pyfunction]
pub fn solve_n_queens<'py>(n: &Value<'py>) -> PyResult<Bound<'py, PyList>> {
    let (py, n, control) = (n.py(), whole::<usize>("n", n)?, Control::default());
    if n > MAX_N_AS_STRINGS {
        return Err(TooLargeError::new_err(format!(
            "solve_n_queens stops at n = {MAX_N_AS_STRINGS}, not {n}: the iterator `solutions` \
             gives boards one at a time, and `find` gives one of any size"
        )));
    }
    let listing = Listing::new(&n.into(), &Options::default(), &control.inner).or_raise()?;
    let array = collect(py, n, listing, &control)?;
    let diagonal = queens::Board::new((0..n as u32).collect()).or_raise()?;
    let rows: Vec<_> = diagonal.rows().iter().map(|row| PyString::new(py, row)).collect();
    let (boards, mut pacer) = (PyList::empty(py), Pacer::default());
    let mut left = array.boards();
    while boards.len() < array.all.boards {
        without_collections(py, || {
            left.by_ref().take(LISTS_AT_ONCE).try_for_each(|columns| {
                boards.append(PyList::new(py, columns.iter().map(|&col| &rows[usize::from(col)]))?)
            })
        })?;
        pacer.advance(py, LISTS_AT_ONCE * n)?;
    }
    Ok(boards)
}

/// Runs `build`, which holds the GIL throughout, with Python's cycle collector off. It would
/// otherwise go through the growing answer again and again, for most of the time.
fn without_collections(py: Python, build: impl FnOnce() -> PyResult<()>) -> PyResult<()> {
    let collector = py.import("gc")?;
    if !collector.call_method0("isenabled")?.is_truthy()? {
        return build();
    }
    collector.call_method0("disable")?;
    let built = build();
    collector.call_method0("enable")?;
    built
}

#[pyfunction]
pub fn write_solutions(
    file: PathBuf,
    format: &str,
    puzzle: &Puzzle,
    unique: bool,
    limit: &Value,
    control: &Control,
) -> PyResult<()> {
    let (n, format) = (puzzle.0.n(), format.parse::<Format>().or_raise()?);
    let listing = listing(puzzle, unique, limit, control)?;
    control.run(limit.py(), move |_| {
        let written =
            listing.write(BoardWriter::new(LateFile { path: &file, file: None }, format, n)?);
        written.map_err(|error| match error {
            Error::Io(cause) => cause.downcast().unwrap_or_else(|io| Error::Io(io).in_file(&file)),
            _ => error,
        })
    })
}

/// A file that is made by the first write or flush, so that a refused job leaves the old one alone.
struct LateFile<'a> {
    path: &'a Path,
    file: Option<File>,
}

impl LateFile<'_> {
    fn open(&mut self) -> io::Result<&mut File> {
        let create = || create_unless_checkpoint(self.path).map_err(io::Error::other);
        let file = self.file.take().map_or_else(create, Ok)?;
        Ok(self.file.insert(file))
    }
}

impl Write for LateFile<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.open()?.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.open()?.flush()
    }
}

/// The iterator that `solutions` returns.
#[pyclass(module = "queens_rs._native")]
pub struct Solutions {
    search: solve::Solutions,
}

#[pymethods]
impl Solutions {
    #[new]
    fn new(puzzle: &Puzzle, unique: bool, limit: &Value, control: &Control) -> PyResult<Solutions> {
        Ok(Solutions { search: listing(puzzle, unique, limit, control)?.into_iter() })
    }

    fn __iter__(this: Py<Solutions>) -> Py<Solutions> {
        this
    }

    fn __next__(&mut self, py: Python) -> PyResult<Option<Board>> {
        loop {
            let next = if self.search.is_ready() {
                self.search.poll()
            } else {
                py.check_signals()?;
                py.detach(|| self.search_briefly())
            };
            if let Poll::Ready(board) = next {
                return Ok(board.transpose().or_raise()?.map(Board::from));
            }
        }
    }
}

impl Solutions {
    /// Searches until it has the next board, or for a while.
    fn search_briefly(&mut self) -> Poll<Option<queens::Result<queens::Board>>> {
        let start = Instant::now();
        loop {
            let next = self.search.poll();
            if next.is_ready() || start.elapsed() >= TICK {
                return next;
            }
        }
    }
}
