//! A message of `web/words.json`, for the scripts to put into the user's language.

use serde::Serialize;
use serde_json::{Map, Value};

#[derive(Serialize)]
pub struct Words {
    key: &'static str,
    values: Map<String, Value>,
}

impl Words {
    pub fn new(key: &'static str) -> Words {
        Words { key, values: Map::new() }
    }

    /// Fills in `{name}`.
    pub fn with(mut self, name: &str, value: impl Into<Value>) -> Words {
        self.values.insert(name.into(), value.into());
        self
    }
}
