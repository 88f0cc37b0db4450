//! The `.param` files of CSPLib's problems 079 and 080.
//!
//! ```text
//! letting n = 8
//! letting init = [[0, 0]]        $ placed queens, counted from 0
//! letting blocks = [[2, 3]]      $ blocked squares, counted from 1
//! letting diags = [[7, 1]]       $ excluded diagonals, of which the first `numdiags` count
//! ```

use std::collections::BTreeMap;

use super::{on_line, parse_error};
use crate::{Puzzle, Result, Square};

const KEYS: [&str; 5] = ["n", "init", "blocks", "diags", "numdiags"];

/// A word or a punctuation mark, and its line.
type Word<'a> = (usize, &'a str);

/// Whether `text` is a `.param` file. `n = 8` may also be the title of a board.
pub fn is_param(text: &str) -> bool {
    let words: Vec<_> = words(text).map(|(_, word)| word).collect();
    matches!(words[..], ["n", "=", _]) && text.trim().lines().count() == 1
        || text.contains("letting n")
        || words.windows(2).any(|pair| pair[1] == "=" && KEYS[1..].contains(&pair[0]))
}

/// The puzzle that `text` states.
pub fn read(text: &str) -> Result<Puzzle> {
    let words: Vec<_> = words(text).collect();
    let values = values(&words)?;
    let scalar = |key| values.get(key).map(|value| scalar(value)).transpose();
    let pairs = |key| values.get(key).map_or(Ok(Vec::new()), |value| pairs(value));

    let n = scalar("n")?.ok_or_else(|| parse_error(1, "the size is missing: add n = N"))?.1;
    let mut puzzle = Puzzle::new(n as usize);
    for (line, row, col) in pairs("init")? {
        puzzle.place(Square::new(row, col)).map_err(on_line(line))?;
    }
    for (line, row, col) in pairs("blocks")? {
        if !(1..=n).contains(&row) || !(1..=n).contains(&col) {
            let cause = format!("[{row}, {col}] is off the board: blocks count from 1 to {n}");
            return Err(parse_error(line, cause));
        }
        puzzle.block(Square::new(row - 1, col - 1)).map_err(on_line(line))?;
    }
    let mut diags = pairs("diags")?;
    if let Some((line, count)) = scalar("numdiags")? {
        if count as usize > diags.len() {
            let cause = format!("numdiags is {count}, but diags has only {}", diags.len());
            return Err(parse_error(line, cause));
        }
        diags.truncate(count as usize);
    }
    for (line, k, kind) in diags {
        let squares = diagonal(k.into(), kind, n.into())
            .ok_or_else(|| parse_error(line, format!("the board has no diagonal [{k}, {kind}]")))?;
        for square in squares {
            puzzle.block(square).map_err(on_line(line))?;
        }
    }
    Ok(puzzle)
}

/// The squares where row + col = k for `kind` 1, and where row − col + n − 1 = k for `kind` 0.
fn diagonal(k: u64, kind: u32, n: u64) -> Option<impl Iterator<Item = Square>> {
    let rows = (k + 1).saturating_sub(n)..n.min(k + 1);
    let col = move |row| if kind == 1 { k - row } else { row + n - 1 - k };
    (kind <= 1 && !rows.is_empty())
        .then(|| rows.map(move |row| Square::new(row as u32, col(row) as u32)))
}

/// The words that matter. A header or title, comments and `letting` do not, and `be` is `=`.
fn words(text: &str) -> impl Iterator<Item = Word<'_>> {
    let is_mark = |c| "=[],".contains(c);
    let lines = (1..)
        .zip(text.lines())
        .skip_while(|(_, line)| !line.contains('=') && !line.contains("letting"));
    let words = lines.flat_map(move |(number, line)| {
        let code = line.split(['$', '#', '/', '`']).next().unwrap_or(line);
        let pieces = code.split_inclusive(is_mark).flat_map(move |piece| {
            <[&str; 2]>::from(piece.split_at(piece.trim_end_matches(is_mark).len()))
        });
        pieces.flat_map(str::split_whitespace).map(move |word| (number, word))
    });
    words
        .filter(|&(_, word)| word != "letting")
        .map(|(line, word)| (line, if word == "be" { "=" } else { word }))
}

/// The words of each key's value, which are never none.
fn values<'a>(words: &'a [Word]) -> Result<BTreeMap<&'a str, &'a [Word<'a>]>> {
    let mut values = BTreeMap::new();
    for statement in words.chunk_by(|_, (_, next)| !next.starts_with(char::is_alphabetic)) {
        let (line, key) = statement[0];
        let cause = match statement {
            _ if !KEYS.contains(&key) => format!("{key:?} is none of {}", KEYS.join(", ")),
            [_, (_, "="), _, ..] => match values.insert(key, &statement[2..]) {
                None => continue,
                Some(_) => format!("{key} is given twice"),
            },
            _ => format!("{key} has no value"),
        };
        return Err(parse_error(line, cause));
    }
    Ok(values)
}

/// A lone number, and its line.
fn scalar(value: &[Word]) -> Result<(usize, u32)> {
    match *value {
        [word] => Ok((word.0, number(word)?)),
        _ => Err(parse_error(value[0].0, "expected one number")),
    }
}

/// The pairs of `[[a, b], …]`, each with its line.
fn pairs(value: &[Word]) -> Result<Vec<(usize, u32, u32)>> {
    let malformed = |line| parse_error(line, "expected a list of pairs, such as [[1, 2], [3, 4]]");
    let words: Vec<_> = value.iter().copied().filter(|&(_, word)| word != ",").collect();
    let [(_, "["), ref inside @ .., (_, "]")] = words[..] else {
        return Err(malformed(value[0].0));
    };
    let pair = |words: &[Word]| match *words {
        [(line, "["), a, b, (_, "]")] => Ok((line, number(a)?, number(b)?)),
        _ => Err(malformed(words[0].0)),
    };
    inside.chunks(4).map(pair).collect()
}

fn number((line, word): Word) -> Result<u32> {
    let cause = || format!("expected a number from 0 to {}, not {word:?}", u32::MAX);
    word.parse().map_err(|_| parse_error(line, cause()))
}
