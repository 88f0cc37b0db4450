//! Check: the verdict on a pasted text, with its wrong and missing boards drawn.

use queens::check::{Checker, Example, Options, Report};
use queens::explain::Language;
use queens::format::{Drawing, Hints};
use queens::{Board, Control, Error, Notation, Result};
use serde::{Deserialize, Serialize};

/// The fields of the form, as the user typed them.
#[derive(Deserialize)]
pub struct Request {
    text: String,
    expect: Expected,
    size: String,
    shape: String,
    symbols: String,
    lang: String,
}

#[derive(Deserialize, PartialEq)]
#[serde(rename_all = "snake_case")]
enum Expected {
    All,
    Unique,
    Any,
}

#[derive(Serialize)]
pub struct Verdict {
    valid: bool,
    verdict: String,
    reading: String,
    diagnoses: Vec<String>,
    wrong: Vec<Figure>,
    missing: Vec<Figure>,
    missing_count: Option<u64>,
    /// Those that have no figure.
    problems: Vec<String>,
}

#[derive(Serialize)]
struct Figure {
    caption: String,
    svg: String,
}

impl Request {
    fn report(&self) -> Result<Report> {
        let typed = |field: &str| Some(field.trim().to_owned()).filter(|text| !text.is_empty());
        let n = typed(&self.size).map(|size| size.parse()).transpose();
        let n = n.map_err(|_| Error::Invalid("n is a whole number, 0 or more".into()))?;
        let shape = typed(&self.shape).map(|shape| shape.parse()).transpose()?;
        let symbols = self.symbols.split_whitespace().map(str::parse).collect::<Result<_>>()?;

        let options = Options { all: self.expect != Expected::Any, n };
        let mut checker = Checker::new(&options, &Control::new());
        checker = checker.with_hints(Hints { n, shape, symbols });
        if self.expect == Expected::Unique {
            checker = checker.with_unique()?;
        }
        checker.read(self.text.as_bytes())?;
        checker.finish()
    }

    pub fn verdict(&self) -> Result<Verdict> {
        let (report, language): (_, Language) = (self.report()?, self.lang.parse()?);
        let is_drawn = |problem| report.examples.iter().any(|example| example.problem == problem);
        let undrawn = report.problems.iter().filter(|&&problem| !is_drawn(problem));
        let wrong = report.examples.iter().map(|example| wrong_board(example, language));
        let missing = report.missing.iter().flat_map(|missing| &missing.boards);
        let missing = missing.filter(|board| board.n() <= Drawing::MAX_N).map(missing_board);
        Ok(Verdict {
            valid: report.is_valid(),
            verdict: report.verdict(language),
            reading: report.reading.iter().map(|reading| reading.text(language)).collect(),
            diagnoses: report.diagnoses.iter().map(|found| found.text(language)).collect(),
            wrong: wrong.collect::<Result<_>>()?,
            missing: missing.collect::<Result<_>>()?,
            missing_count: report.missing.as_ref().and_then(|missing| missing.count),
            problems: undrawn.map(|problem| problem.text(language)).collect(),
        })
    }
}

fn wrong_board(Example { problem, position }: &Example, language: Language) -> Result<Figure> {
    let drawing = Drawing::new(position.n())?.with_position(position)?;
    Ok(Figure {
        caption: problem.text(language),
        svg: drawing.with_notation(position.notation()).svg(),
    })
}

fn missing_board(board: &Board) -> Result<Figure> {
    let drawing = Drawing::new(board.n())?.with_queens(board.queens())?;
    let svg = drawing.with_notation(Notation::FromZero).svg();
    Ok(Figure { caption: format!("{:?}", board.columns()), svg })
}
