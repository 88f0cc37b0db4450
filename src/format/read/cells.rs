//! Cuts a record into cells. A blank cell, as spreadsheets and ruled grids have, is `""`.

use std::io::{Cursor, SeekFrom};

/// What parts the fields of a table. Where a record has several, the first counts.
const DELIMITERS: [u8; 4] = [b'|', b';', b',', b'\t'];

#[derive(Default)]
pub struct Cutter {
    /// A reader for each delimiter. They are slow to make, so each takes record after record.
    readers: [Option<csv::Reader<Cursor<Vec<u8>>>>; 4],
    fields: csv::StringRecord,
}

impl Cutter {
    pub fn cut<'a>(&'a mut self, text: &'a str) -> Result<Vec<&'a str>, String> {
        let Some(kind) = DELIMITERS.iter().position(|mark| text.as_bytes().contains(mark)) else {
            return Ok(words(text).map(plain).collect());
        };
        let reader = self.readers[kind].get_or_insert_with(|| {
            let mut builder = csv::ReaderBuilder::new();
            builder.delimiter(DELIMITERS[kind]).has_headers(false).flexible(true);
            builder.from_reader(Cursor::default())
        });
        text.as_bytes().clone_into(reader.get_mut().get_mut());
        let rewound = reader.seek_raw(SeekFrom::Start(0), csv::Position::new());
        rewound.and_then(|()| reader.read_record(&mut self.fields)).map_err(|it| it.to_string())?;
        let blank = |field| words(field).next().is_none().then_some("");
        Ok(self
            .fields
            .iter()
            .flat_map(|field| words(field).map(plain).chain(blank(field)))
            .collect())
    }
}

/// Spells truth values and missing values as numbers.
fn plain(word: &str) -> &str {
    match word {
        "True" | "true" | "TRUE" => "1",
        "False" | "false" | "FALSE" => "0",
        "None" | "null" | "nil" | "undefined" | "nan" | "NaN" | "NA" => "-1",
        _ => word,
    }
}

/// `cells` without the blank ones at their ends.
pub fn filled<'a, 'b>(cells: &'a [&'b str]) -> &'a [&'b str] {
    let end = cells.iter().rposition(|cell| !cell.is_empty()).map_or(0, |last| last + 1);
    &cells[cells.iter().position(|cell| !cell.is_empty()).unwrap_or(0)..end]
}

/// Whether `char` only parts words.
pub fn is_gap(char: char) -> bool {
    matches!(char, ' ' | '\t' | ',' | ';' | '|' | '"' | '\'' | '`')
}

pub fn words(text: &str) -> impl Iterator<Item = &str> + Clone {
    text.split(is_gap).filter(|word| !word.is_empty())
}

pub fn is_digits(word: &str) -> bool {
    !word.is_empty() && word.bytes().all(|byte| byte.is_ascii_digit())
}

pub fn is_binary(word: &str) -> bool {
    word.bytes().all(|byte| matches!(byte, b'0' | b'1'))
}

/// The value of a number such as `3`, `0.25` or `3.0e+00`. `.1..` and `00.1` are rows of a grid.
pub fn decimal(word: &str) -> Option<f64> {
    let whole = word.split(['.', 'e', 'E']).next()?.trim_start_matches('-');
    let is_padded = whole.len() > 1 && whole.starts_with('0') && word.contains('.');
    (is_digits(whole) && !is_padded).then(|| word.parse().ok())?
}

/// The whole number that `word` is. NumPy and spreadsheets write `3.` and `3.0`.
pub fn whole(word: &str) -> Option<i32> {
    decimal(word).filter(|value| value.fract() == 0.0).map(|value| value as i32)
}

/// Splits off the digits that `text` starts with, as a number that stops growing at `i32::MAX`.
pub fn split_number(mut text: &[u8]) -> (i32, &[u8]) {
    let mut number = 0;
    while let [digit @ b'0'..=b'9', rest @ ..] = text {
        number = (10 * number + i64::from(digit - b'0')).min(i32::MAX.into());
        text = rest;
    }
    (number as i32, text)
}

/// The start of `text`, in quotes, for a message.
pub fn quoted(text: &str) -> String {
    let start: String = text.trim().chars().take(40).collect();
    format!("{start:?}{}", if start.len() < text.trim().len() { "…" } else { "" })
}
