//! Hands whatever holds boards in Python to the library's checker.

mod input;

use pyo3::prelude::*;
use queens::Position;
use queens::check::{Checker, Options};
use queens::explain::Language;
use queens::format::{Hints, read_positions};

use self::input::{Input, for_each_input};
use crate::board::Board;
use crate::control::Control;
use crate::convert::{Value, whole_or_none};
use crate::error::OrRaise;
use crate::puzzle;

/// The keywords of `queens_rs.check`.
#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub struct Keywords<'py> {
    all: bool,
    unique: bool,
    size: Value<'py>,
    place: Value<'py>,
    block: Value<'py>,
    puzzle: Option<Value<'py>>,
    read_as: Option<String>,
    symbols: Value<'py>,
    lang: String,
}

impl Keywords<'_> {
    fn checker(&self, control: &Control) -> PyResult<Checker> {
        let n = whole_or_none("size", &self.size)?;
        let hints = puzzle::hints(n, self.read_as.as_deref(), Some(&self.symbols))?;
        let mut checker = Checker::new(&Options { all: self.all, n }, &control.inner);
        if let Some(text) = &self.puzzle {
            let puzzle = puzzle::read(text, Hints { shape: None, ..hints.clone() })?;
            checker = checker.with_puzzle(&puzzle).or_raise()?;
        }
        let squares = puzzle::named_squares(&self.place, &self.block)?;
        checker = checker.with_squares(squares).or_raise()?.with_hints(hints);
        if self.unique { checker.with_unique().or_raise() } else { Ok(checker) }
    }
}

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
    diagnoses: Vec<(String, String)>,
    reading: Option<String>,
    text: String,
    json: String,
}

impl Report {
    fn new(report: queens::check::Report, language: Language) -> Report {
        let problems = report.problems.iter().map(|p| (p.board, p.line, p.reason(language)));
        let diagnoses = report.diagnoses.iter().map(|found| (found.name(), found.text(language)));
        Report {
            valid: report.is_valid(),
            boards: report.boards,
            n: report.n,
            invalid: report.invalid,
            repeated: report.repeated,
            problems: problems.collect(),
            missing_count: report.missing.as_ref().and_then(|missing| missing.count),
            diagnoses: diagnoses.collect(),
            reading: report.reading.as_ref().map(|reading| reading.text(language)),
            text: report.text(language),
            json: report.json(language).to_string(),
            missing: report.missing.into_iter().flat_map(|m| m.boards).map(Board::from).collect(),
        }
    }
}

#[pyfunction]
pub fn check(boards: &Value, keywords: Keywords, control: &Control) -> PyResult<Report> {
    let (py, language) = (boards.py(), keywords.lang.parse().or_raise()?);
    // A job owns the checker while it runs, and the box keeps that move cheap.
    let checker = Box::new(keywords.checker(control)?);
    let hints = checker.hints().clone();
    let checker = for_each_input(boards, &hints, checker, |mut checker, input| {
        control.run_sized(py, input.size(), move |_| {
            match input {
                Input::Text(source) => source.read(|text| checker.read(text))?,
                boards => boards.for_each_board(|position| checker.position(position))?,
            }
            Ok(checker)
        })
    })?;
    let search_for_missing = if keywords.all { usize::MAX } else { 0 };
    Ok(Report::new(control.run_sized(py, search_for_missing, |_| checker.finish())?, language))
}

/// Every board or puzzle that `boards` holds, partial and wrong ones too.
pub fn positions(boards: &Value, hints: &Hints, control: &Control) -> PyResult<Vec<Position>> {
    for_each_input(boards, hints, Vec::new(), |mut all, input| {
        let hints = hints.clone();
        control.run_sized(boards.py(), input.size(), move |control| {
            let mut keep = |position: &Position| {
                all.push(position.clone());
                Ok(())
            };
            match input {
                Input::Text(source) => {
                    source.read(|text| read_positions(text, &hints, control, |_, it| keep(it)))?;
                }
                boards => boards.for_each_board(keep)?,
            }
            Ok(all)
        })
    })
}
