//! A report in English or Chinese, as text or as JSON. The sentences are in `messages.json`.

use std::{fmt, sync::LazyLock};

use serde_json::{Value, json};

use super::{Diagnosis, Example, Fault, Problem, Report};
use crate::explain::{Language, Messages};
use crate::format::{Drawing, Reading};
use crate::{Conflict, Line, Notation, Puzzle};

static MESSAGES: LazyLock<Messages> =
    LazyLock::new(|| Messages::parse(include_str!("messages.json")));

/// The message with this key, in the singular if `count` is 1. Both may name `count` and `values`.
fn counted(
    language: Language,
    key: &str,
    count: u64,
    values: &[(&str, &dyn fmt::Display)],
) -> String {
    let key = format!("{key}.{}", if count == 1 { "one" } else { "many" });
    MESSAGES.say(language, &key, &[values, &[("count", &count)]].concat())
}

fn joined(language: Language, joint: &str, parts: impl IntoIterator<Item = String>) -> String {
    Vec::from_iter(parts).join(&MESSAGES.say(language, joint, &[]))
}

impl Report {
    /// The diagnosis, examples of what is wrong, and last the [verdict](Report::verdict).
    pub fn text(&self, language: Language) -> String {
        /// So many examples are enough beside a diagnosis.
        const FEW: usize = 3;
        /// Enough to recognise a board, and less than a screenful.
        const COLUMNS_SHOWN: usize = 1_000;

        let say = |key, value: &dyn fmt::Display| MESSAGES.say(language, key, &[("value", value)]);
        let mut lines = Vec::from_iter(self.diagnoses.iter().map(|found| found.text(language)));
        let shown = if self.diagnoses.is_empty() { usize::MAX } else { FEW };
        // One sentence says all about a lone board with one clash.
        let drawn = self.examples.first().filter(|_| self.boards > 1 || !lines.is_empty());
        for problem in self.problems.iter().take(shown) {
            lines.push(problem.text(language));
            let example = drawn.filter(|example| example.problem == *problem);
            lines.extend(example.and_then(|example| self.drawing(example)));
        }
        let unnamed = self.invalid + self.repeated - self.problems.len().min(shown) as u64;
        lines.extend((unnamed > 0).then(|| say("more", &unnamed)));
        let missing = self.missing.iter().flat_map(|missing| &missing.boards);
        for board in missing.take(if self.invalid > 0 { shown } else { usize::MAX }) {
            let columns = board.columns().iter().take(COLUMNS_SHOWN).map(u32::to_string);
            let dots = (board.n() > COLUMNS_SHOWN).then(|| "…".to_owned());
            lines.push(say("missing", &Vec::from_iter(columns.chain(dots)).join(" ")));
        }
        lines.push(self.verdict(language));
        lines.join("\n")
    }

    /// One line, which in English starts with `valid:` or `invalid:`.
    pub fn verdict(&self, language: Language) -> String {
        let (key, reason) = match self.is_valid() {
            true => ("valid", self.praise(language)),
            false => ("invalid", joined(language, "joint.clause", self.complaints(language))),
        };
        MESSAGES.say(language, key, &[("value", &reason)])
    }

    /// Everything in the report, with its sentences, as `queens check --json` prints it.
    pub fn json(&self, language: Language) -> Value {
        let problem = |problem: &Problem| {
            let Problem { board, line, fault, .. } = problem;
            json!({"board": board, "line": line, "kind": fault.kind(), "text": problem.text(language)})
        };
        let example = |Example { problem: found, position }: &Example| {
            let mut value = problem(found);
            value["n"] = json!(position.n());
            value["queens"] = json!(Vec::from_iter(position.queens()));
            value["blocked"] = json!(position.blocked());
            value["conflicts"] = json!(position.conflicts());
            value
        };
        let diagnosis = |found: &Diagnosis| json!({"kind": found, "text": found.text(language)});
        let reading = self.reading.as_ref().map(|reading| {
            let mut value = json!(reading);
            value["text"] = json!(reading.text(language));
            value
        });
        let missing = self.missing.as_ref().map(|missing| {
            let boards = Vec::from_iter(missing.boards.iter().map(|board| board.columns()));
            json!({"count": missing.count, "boards": boards})
        });
        json!({
            "valid": self.is_valid(),
            "verdict": self.verdict(language),
            "boards": self.boards,
            "n": self.n,
            "invalid": self.invalid,
            "repeated": self.repeated,
            "reading": reading,
            "diagnoses": Value::from_iter(self.diagnoses.iter().map(diagnosis)),
            "problems": Value::from_iter(self.problems.iter().map(problem)),
            "examples": Value::from_iter(self.examples.iter().map(example)),
            "missing": missing,
        })
    }

    /// The board of `example` on the puzzle, if it fits a terminal.
    fn drawing(&self, Example { problem, position }: &Example) -> Option<String> {
        let n = Some(position.n()).filter(|n| (1..=20).contains(n))?;
        let puzzle = self.puzzle.iter().filter(|puzzle| puzzle.n() == n);
        let mut blocks = Puzzle::new(n);
        for &square in puzzle.flat_map(Puzzle::blocked) {
            blocks.block(square).ok()?;
        }
        let drawing = Drawing::new(blocks).ok()?;
        let text =
            drawing.with_position(position).ok()?.with_notation(problem.notation).pretty(false);
        Some(Vec::from_iter(text.lines().map(|line| format!("  {}", line.trim_end()))).join("\n"))
    }

    fn praise(&self, language: Language) -> String {
        let subject = match (self.n, &self.puzzle) {
            (None, _) => String::new(),
            (Some(n), None) => MESSAGES.say(language, "subject.size", &[("n", &n)]),
            (Some(n), Some(_)) => MESSAGES.say(language, "subject.puzzle", &[("n", &n)]),
        };
        let values: [(_, &dyn fmt::Display); 1] = [("subject", &subject)];
        let key = match (&self.missing, self.unique) {
            (None, _) if self.boards == 0 => return MESSAGES.say(language, "praise.empty", &[]),
            (Some(_), _) if self.boards == 0 => {
                return MESSAGES.say(language, "praise.none", &values);
            }
            (None, true) if self.boards > 1 => "praise.distinct",
            (None, _) => "praise.some",
            (Some(_), false) => "praise.all",
            (Some(_), true) => "praise.classes",
        };
        counted(language, key, self.boards, &values)
    }

    fn complaints(&self, language: Language) -> Vec<String> {
        let say = |key, count| {
            (count > 0).then(|| counted(language, key, count, &[("boards", &self.boards)]))
        };
        let invalid = match (self.boards, self.invalid) {
            (1, 1) => Some(MESSAGES.say(language, "complaint.only", &[])),
            _ => say("complaint.invalid", self.invalid),
        };
        let missing = self.missing.as_ref().and_then(|missing| match missing.count {
            Some(count) if self.unique => say("complaint.classes", count),
            Some(count) => say("complaint.missing", count),
            None => Some(MESSAGES.say(language, "complaint.countless", &[])),
        });
        [invalid, say("complaint.repeated", self.repeated), missing].into_iter().flatten().collect()
    }
}

impl Diagnosis {
    /// The pattern, and on a second line its likely cause.
    pub fn text(self, language: Language) -> String {
        let [pattern, cause] = ["pattern", "cause"]
            .map(|part| MESSAGES.say(language, &format!("{part}.{}", self.name()), &[]));
        MESSAGES.say(language, "diagnosis", &[("pattern", &pattern), ("cause", &cause)])
    }

    /// Its name in JSON, such as `piled_up`.
    pub fn name(self) -> String {
        json!(self).as_str().unwrap_or_default().to_owned()
    }
}

impl Problem {
    /// Which board is wrong, and why.
    pub fn text(&self, language: Language) -> String {
        let key = if self.line.is_some() { "problem.line" } else { "problem" };
        let (line, reason) = (self.line.unwrap_or(0), self.reason(language));
        MESSAGES.say(language, key, &[("board", &self.board), ("line", &line), ("reason", &reason)])
    }

    /// Why the board is wrong, with its squares named as the user named them.
    pub fn reason(&self, language: Language) -> String {
        self.fault.text(language, self.notation, self.n)
    }
}

impl Fault {
    fn kind(self) -> &'static str {
        match self {
            Fault::Attack(Conflict { line: Line::Row, .. }) => "same_row",
            Fault::Attack(Conflict { line: Line::Column, .. }) => "same_column",
            Fault::Attack(_) => "same_diagonal",
            Fault::EmptyRow { .. } => "empty_row",
            Fault::OffBoard { .. } => "off_board",
            Fault::NoRows => "no_rows",
            Fault::WrongSize { .. } => "wrong_size",
            Fault::LacksQueen(_) => "lacks_queen",
            Fault::OnBlocked(_) => "on_blocked",
            Fault::Repeat { .. } => "repeat",
            Fault::SameClass { .. } => "same_class",
        }
    }

    fn text(self, language: Language, notation: Notation, n: usize) -> String {
        let name = |square| notation.name(square, n);
        let (a, b) = match self {
            Fault::Attack(conflict) => (name(conflict.first), name(conflict.second)),
            Fault::EmptyRow { row } => (notation.row(row as usize, n).to_string(), String::new()),
            Fault::OffBoard { row, n } => (row.to_string(), n.to_string()),
            Fault::NoRows => Default::default(),
            Fault::WrongSize { n, expected } => (n.to_string(), expected.to_string()),
            Fault::LacksQueen(square) | Fault::OnBlocked(square) => (name(square), String::new()),
            Fault::Repeat { of } | Fault::SameClass { of } => (of.to_string(), String::new()),
        };
        MESSAGES.say(language, &format!("fault.{}", self.kind()), &[("a", &a), ("b", &b)])
    }
}

impl Reading {
    /// One line with the shape, the base and the lines skipped.
    pub fn text(&self, language: Language) -> String {
        let say = |key: &str, value: &str| MESSAGES.say(language, key, &[("value", &value)]);
        let shapes = self.shapes.iter().map(|shape| say(&format!("shape.{shape}"), ""));
        let mut text = match joined(language, "joint.and", shapes) {
            shapes if shapes.is_empty() => say("reading", &say("shape.none", "")),
            shapes => say("reading", &shapes),
        };
        if !self.bases.is_empty() {
            text += &say(
                "reading.base",
                &joined(language, "joint.or", self.bases.iter().map(u32::to_string)),
            );
        }
        if self.skipped == 0 {
            return text + &say("reading.whole", "");
        }
        let dots = (self.skipped > self.skipped_lines.len() as u64).then(|| "…".to_owned());
        let lines = self.skipped_lines.iter().map(usize::to_string).chain(dots);
        let lines = joined(language, "joint.list", lines);
        text + &counted(language, "reading.skipped", self.skipped, &[("lines", &lines)])
    }
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.text(Language::English))
    }
}

impl fmt::Display for Problem {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.text(Language::English))
    }
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.text(Language::English, Notation::FromZero, 0))
    }
}

impl fmt::Display for Reading {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.text(Language::English))
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn every_message_names_the_same_values_in_every_language() {
        super::MESSAGES.assert_same_names();
    }
}
