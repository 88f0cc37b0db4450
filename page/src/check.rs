//! Check: the verdict on a pasted text, with its wrong and missing boards drawn.

use queens::check::{Checker, Options};
use queens::format::Drawing;
use queens::{Control, Error, Result};
use serde::{Deserialize, Serialize};

/// The fields of the form, as the user typed them.
#[derive(Deserialize)]
pub struct Request {
    text: String,
    expect: String,
    size: String,
}

#[derive(Default, Serialize)]
pub struct Verdict {
    valid: bool,
    verdict: String,
    reading: String,
    diagnoses: Vec<String>,
    problems: Vec<String>,
    wrong: Vec<Figure>,
    missing: Vec<Figure>,
    missing_count: Option<u64>,
}

#[derive(Serialize)]
struct Figure {
    caption: String,
    svg: String,
}

pub fn verdict(request: &Request) -> Result<Verdict> {
    let size = Some(request.size.trim()).filter(|size| !size.is_empty());
    let n = size.map(str::parse).transpose();
    let n = n.map_err(|_| Error::Invalid("n is a whole number, 0 or more".into()))?;
    let mut checker = Checker::new(&Options { all: request.expect != "any", n }, &Control::new());
    checker.read(request.text.as_bytes())?;
    let report = checker.finish()?;

    let mut problems: Vec<_> = report.to_string().lines().map(String::from).collect();
    let verdict = problems.pop().unwrap_or_default();
    let mut missing = Vec::new();
    for board in report.missing.iter().flat_map(|missing| &missing.boards) {
        let svg = Drawing::new(board.n())?.with_queens(board.queens())?.svg();
        missing.push(Figure { caption: format!("{:?}", board.columns()), svg });
    }
    let missing_count = report.missing.as_ref().and_then(|missing| missing.count);
    let valid = report.is_valid();
    Ok(Verdict { valid, verdict, problems, missing, missing_count, ..Verdict::default() })
}
