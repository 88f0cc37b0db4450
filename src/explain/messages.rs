//! The words of the terminal and of the page, which are all in `messages.json`.

use std::collections::BTreeMap;
use std::{fmt, str::FromStr, sync::LazyLock};

use super::{Method, Step};
use crate::{Error, Line, Result};

/// A language that explanations come in.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Language {
    /// English, `en`.
    #[default]
    English,
    /// Simplified Chinese, `zh`.
    Chinese,
}

/// Each message by its key, and then by the code of its language.
#[derive(serde::Serialize)]
pub(crate) struct Messages(BTreeMap<String, BTreeMap<String, String>>);

pub(super) static MESSAGES: LazyLock<Messages> =
    LazyLock::new(|| Messages::parse(include_str!("messages.json")));

impl Messages {
    pub fn parse(json: &str) -> Messages {
        Messages(serde_json::from_str(json).expect("valid messages"))
    }

    /// The message with this key, with each `{name}` replaced by its value.
    pub fn say(
        &self,
        language: Language,
        key: &str,
        values: &[(&str, &dyn fmt::Display)],
    ) -> String {
        let mut pieces = self.0[key][language.code()].split(['{', '}']);
        let mut text = pieces.next().unwrap_or_default().to_owned();
        while let (Some(name), Some(rest)) = (pieces.next(), pieces.next()) {
            let (_, value) = values.iter().find(|value| value.0 == name).expect("a known name");
            text += &value.to_string();
            text += rest;
        }
        text
    }

    /// Every message must name the same values in every language.
    #[cfg(test)]
    pub fn assert_same_names(&self) {
        for (key, texts) in &self.0 {
            let [english, chinese] = Language::ALL.map(|language| {
                let pieces = texts[language.code()].split(['{', '}']);
                pieces.skip(1).step_by(2).collect::<std::collections::BTreeSet<_>>()
            });
            assert_eq!(english, chinese, "{key}");
        }
    }
}

impl Language {
    /// Every language.
    pub const ALL: [Language; 2] = [Language::English, Language::Chinese];

    /// The two-letter code.
    pub fn code(self) -> &'static str {
        match self {
            Language::English => "en",
            Language::Chinese => "zh",
        }
    }

    /// One of the messages of `explain`.
    pub(super) fn say(self, key: &str, values: &[(&str, &dyn fmt::Display)]) -> String {
        MESSAGES.say(self, key, values)
    }
}

impl fmt::Display for Language {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(self.code())
    }
}

impl FromStr for Language {
    type Err = Error;

    fn from_str(code: &str) -> Result<Language> {
        Language::ALL.into_iter().find(|language| language.code() == code).ok_or_else(|| {
            let codes = Language::ALL.map(Language::code).join(", ");
            Error::Invalid(format!("{code:?} is no language: choose from {codes}"))
        })
    }
}

/// Chooses the message for each step of one search.
pub(super) struct Narrator {
    n: usize,
    method: Method,
    last_move_was_place: bool,
}

impl Narrator {
    pub fn new(n: usize, method: Method) -> Narrator {
        Narrator { n, method, last_move_was_place: false }
    }

    /// The key of the message for the search's next step.
    pub fn key(&mut self, step: &Step) -> &'static str {
        let naive = self.method == Method::Loops;
        let key = match step {
            Step::Try(_) if self.method == Method::Bitmask => "try.free",
            Step::Try(_) => "try",
            Step::Reject { line: Line::Column, .. } if naive => "reject.board.column",
            Step::Reject { .. } if naive => "reject.board.diagonal",
            Step::Reject { line: Line::Column, .. } => "reject.column",
            Step::Reject { line: Line::Diagonal, .. } => "reject.diagonal",
            Step::Reject { .. } => "reject.antidiagonal",
            Step::Place(_) if naive => "place.untested",
            Step::Place(_) => "place",
            Step::Backtrack(queen) if queen.row as usize + 1 == self.n => "backtrack.full",
            Step::Backtrack(_) if self.last_move_was_place => "backtrack.dead_end",
            Step::Backtrack(_) => "backtrack.exhausted",
            Step::Solution { .. } if self.n == 0 => "solution.empty",
            Step::Solution { .. } => "solution",
        };
        if let Step::Place(_) | Step::Backtrack(_) = step {
            self.last_move_was_place = matches!(step, Step::Place(_));
        }
        key
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn every_message_names_the_same_values_in_every_language() {
        super::MESSAGES.assert_same_names();
    }
}
