//! A file of messages, each in every language.

use std::{collections::BTreeMap, fmt};

use super::Language;

/// Each message by its key, and then by the code of its language.
pub(crate) struct Messages(BTreeMap<String, BTreeMap<String, String>>);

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
