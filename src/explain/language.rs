//! The languages, and the words of `explain` in them: `messages.json`, which the page shares.

use std::{fmt, str::FromStr, sync::LazyLock};

use super::Messages;
use crate::{Error, Result};

static MESSAGES: LazyLock<Messages> =
    LazyLock::new(|| Messages::parse(include_str!("messages.json")));

/// A language that explanations come in.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Language {
    /// English, `en`.
    #[default]
    English,
    /// Simplified Chinese, `zh`.
    Chinese,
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

#[cfg(test)]
mod tests {
    #[test]
    fn every_message_names_the_same_values_in_every_language() {
        super::MESSAGES.assert_same_names();
    }
}
