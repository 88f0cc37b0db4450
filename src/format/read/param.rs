//! The `.param` files of CSPLib's problems 079 and 080, and MiniZinc's `.dzn` with the same keys.
//!
//! ```text
//! letting n = 8
//! letting init = [[0, 0]]        $ placed queens, counted from 0
//! letting blocks = [[2, 3]]      $ blocked squares, counted from 1
//! letting diags = [[7, 1]]       $ excluded diagonals, of which the first `numdiags` count
//! ```

use std::collections::{BTreeMap, BTreeSet};

use super::on_line;
use crate::{Puzzle, Result, Square};

const KEYS: [&str; 5] = ["n", "init", "blocks", "diags", "numdiags"];

/// A word or a punctuation mark, and its line.
type Word<'a> = (usize, &'a str);

/// Whether `text` is a `.param` file. `n = 8` may also be the title of a board.
pub fn is_param(text: &str) -> bool {
    let words = || words(text).map(|(_, word)| word);
    let is_comment =
        |line: &str| line.trim_start().starts_with(['$', '%']) || line.trim().is_empty();
    words().take(2).eq(["n", "="])
        && words().count() == 3
        && text.lines().filter(|line| !is_comment(line)).count() == 1
        || text.contains("letting n")
        || words().zip(words().skip(1)).any(|(key, next)| next == "=" && KEYS[1..].contains(&key))
}

/// The puzzle that `text` states. Its values are read where they lie, so they take no memory.
pub fn read(text: &str) -> Result<Puzzle> {
    let (mut values, mut words) = (BTreeMap::new(), words(text).peekable());
    let is_value = |(_, word): &Word| !word.starts_with(char::is_alphabetic);
    while let Some((line, key)) = words.next() {
        let has_value =
            words.next_if(|word| word.1 == "=").is_some() && words.peek().is_some_and(is_value);
        if !KEYS.contains(&key) {
            return Err(on_line(line)(format!("{key:?} is none of {}", KEYS.join(", "))));
        } else if !has_value {
            return Err(on_line(line)(format!("{key} has no value")));
        } else if values.insert(key, words.clone().take_while(is_value)).is_some() {
            return Err(on_line(line)(format!("{key} is given twice")));
        }
        while words.next_if(is_value).is_some() {}
    }
    let value = |key| values.get(key).cloned().into_iter().flatten();

    let (_, n) = scalar(value("n"))?.ok_or_else(|| on_line(1)("the size is missing: add n = N"))?;
    let mut puzzle = Puzzle::new(n as usize);
    for_each_pair(value("init"), |row, col| {
        puzzle.place(Square::new(row, col)).map(drop).map_err(|error| error.to_string())
    })?;
    for_each_pair(value("blocks"), |row, col| {
        if !(1..=n).contains(&row) || !(1..=n).contains(&col) {
            return Err(format!("[{row}, {col}] is off the board: blocks count from 1 to {n}"));
        }
        puzzle.block(Square::new(row - 1, col - 1)).map(drop).map_err(|error| error.to_string())
    })?;
    let (numdiags, mut given, mut blocked) = (scalar(value("numdiags"))?, 0, BTreeSet::new());
    for_each_pair(value("diags"), |k, kind| {
        given += 1;
        if numdiags.is_none_or(|(_, count)| given <= count) && blocked.insert((k, kind)) {
            let squares = diagonal(k.into(), kind, n.into());
            for square in squares.ok_or(format!("the board has no diagonal [{k}, {kind}]"))? {
                puzzle.block(square).map_err(|error| error.to_string())?;
            }
        }
        Ok(())
    })?;
    match numdiags {
        Some((line, count)) if count > given => {
            Err(on_line(line)(format!("numdiags is {count}, but diags has only {given}")))
        }
        _ => Ok(puzzle),
    }
}

/// The squares where row + col = k for `kind` 1, and where row − col + n − 1 = k for `kind` 0.
fn diagonal(k: u64, kind: u32, n: u64) -> Option<impl Iterator<Item = Square>> {
    let rows = (k + 1).saturating_sub(n)..n.min(k + 1);
    let col = move |row| if kind == 1 { k - row } else { row + n - 1 - k };
    (kind <= 1 && !rows.is_empty())
        .then(|| rows.map(move |row| Square::new(row as u32, col(row) as u32)))
}

/// The words that matter. A header or title, comments and `letting` do not, and `be` is `=`.
fn words(text: &str) -> impl Iterator<Item = Word<'_>> + Clone {
    let is_mark = |char| matches!(char, '=' | '[' | ']' | '|');
    let is_gap = |char: char| char.is_whitespace() || matches!(char, ',' | ';');
    let lines = (1..).zip(text.lines());
    let lines = lines.skip_while(|(_, line)| !line.contains('=') && !line.contains("letting"));
    let words = lines.flat_map(move |(number, line)| {
        let code = line.split(['$', '%', '#', '/', '`']).next().unwrap_or(line);
        let pieces = code.split_inclusive(is_mark).flat_map(move |piece| {
            <[&str; 2]>::from(piece.split_at(piece.trim_end_matches(is_mark).len()))
        });
        pieces.flat_map(move |piece| piece.split(is_gap)).map(move |word| (number, word))
    });
    words.filter_map(|(line, word)| match word {
        "" | "letting" | "int:" => None,
        "be" => Some((line, "=")),
        "N" => Some((line, "n")),
        _ => Some((line, word)),
    })
}

/// A lone number and its line, if the key is given.
fn scalar<'a>(mut value: impl Iterator<Item = Word<'a>>) -> Result<Option<(usize, u32)>> {
    match (value.next(), value.next()) {
        (_, Some((line, _))) => Err(on_line(line)("expected one number")),
        (word, None) => word.map(|word| Ok((word.0, number(word)?))).transpose(),
    }
}

/// Visits the pairs of `[[a, b], …]` or `[| a, b | … |]`.
fn for_each_pair<'a>(
    value: impl Iterator<Item = Word<'a>>,
    mut visit: impl FnMut(u32, u32) -> Result<(), String>,
) -> Result<()> {
    let (mut numbers, mut depth, mut line) = (Vec::new(), 0, 1);
    let malformed = |line| on_line(line)("expected a list of pairs, such as [[1, 2], [3, 4]]");
    for word in value {
        line = word.0;
        match (word.1, &numbers[..], depth) {
            ("[", [], 0 | 1) => depth += 1,
            ("]", [], 1) => depth = 0,
            ("|", [], 1) => {}
            ("]", &[a, b], 2) | ("|", &[a, b], 1) => {
                visit(a, b).map_err(on_line(line))?;
                numbers.clear();
                depth = 1;
            }
            ("[" | "]" | "|", ..) | (_, [_, _], _) | (_, _, 0) => return Err(malformed(line)),
            _ => numbers.push(number(word)?),
        }
    }
    if depth == 0 { Ok(()) } else { Err(malformed(line)) }
}

fn number((line, word): Word) -> Result<u32> {
    let cause = || format!("expected a number from 0 to {}, not {word:?}", u32::MAX);
    word.parse().map_err(|_| on_line(line)(cause()))
}
