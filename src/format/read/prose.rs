//! What stands around boards: titles, labels, headers, numbering, comments and ruled lines.
//!
//! A mistyped board must never pass for prose, or a wrong answer would pass the check.

use super::cells::{is_binary, is_digits, words};
use super::{chess, row};

/// Whether `text` reads as prose, and could not be a board with a slip or two in it.
pub fn is_prose(text: &str) -> bool {
    let has_word = words(text).any(is_word);
    let (mut count, mut data, mut run, mut previous) = (0, 0, 0, "");
    for word in words(text) {
        let is_times = matches!(word, "x" | "X" | "×" | "/") && is_digits(previous);
        let is_data = is_data(word) || !has_word && word.chars().count() == 1;
        (data, run) = if is_data && !is_times { (data + 1, run + 1) } else { (data, 0) };
        // `1-3-0-2` is a list in one word.
        let numbers = word.split(['-', '>', '/']).filter(|part| is_digits(part)).count();
        if run == 4
            || numbers >= 4
            || is_spreadsheet_error(word)
            || word.contains('Q') && row::is_packed(word)
        {
            return false;
        }
        (count, previous) = (count + 1 + usize::from(is_times), word);
    }
    data < 3 || 2 * data <= count
}

/// Whether `text` could stand before a board, as `Output:` or `n = 4, board =` does.
pub fn is_label(text: &str) -> bool {
    is_prose(text) && text.split([':', '=']).all(is_prose)
}

/// Whether `word` belongs to a human language.
pub fn is_word(word: &str) -> bool {
    let letters = word.chars().filter(|&char| char.is_alphabetic() && !row::is_symbol(char));
    letters.map(char::len_utf8).sum::<usize>() >= 2 && !is_data(word)
}

fn is_data(word: &str) -> bool {
    matches!(word, "Q" | "q" | "." | "_")
        || word.trim_matches(['-', ':']).splitn(2, ['-', ':', '=']).all(is_digits)
        || row::is_packed(word) && row::stroke(word).is_none()
        || chess::square(word).is_some()
}

fn is_spreadsheet_error(text: &str) -> bool {
    ["#REF!", "#N/A", "#NAME?", "#VALUE!", "#DIV/0!", "#NUM!"]
        .iter()
        .any(|name| text.starts_with(name))
}

/// Whether `text` is a ruled line beyond doubt, such as `+---+---+`, `|:-:|` or `=====`.
pub fn is_rule(text: &str) -> bool {
    let has_long_cells = || text.contains('|') && (text.contains("--") || text.contains("__"));
    text.bytes().all(|byte| b"-_+~=:| ".contains(&byte))
        && (text.contains(['+', '~', '=', ':']) || has_long_cells())
}

/// Whether a little prose could be a mistyped pair or chess square, as `(Z,1)` and `a?` could.
pub fn is_scrap(text: &str, is_line: bool) -> bool {
    if is_line { !words(text).any(is_word) } else { text.contains(',') }
}

/// Whether `text` is a figure such as `14,200`.
pub fn has_thousands(text: &str) -> bool {
    text.contains(',') && text.trim().split(',').skip(1).all(|it| it.len() == 3 && is_digits(it))
}

/// The cells of `text` without a first field that names the board, as in `Solution 1,2,4,1,3`.
pub fn without_name<'a, 'b>(cells: &'a [&'b str], text: &str) -> &'a [&'b str] {
    let [name, number, rest @ ..] = cells else { return cells };
    let is_named = rest.len() > 3 && is_word(name) && text.contains(&format!("{name} {number},"));
    if is_named { rest } else { cells }
}

/// Whether `text` is a name and a number, such as `Answer 2`.
pub fn is_numbered_name(text: &str) -> bool {
    text.trim_end_matches([' ', '"']).ends_with(|char: char| char.is_ascii_digit())
        && words(text).count() <= 2
}

/// How many columns `cells` would label, if they are such as `a b c`, `0 1 2` or `id,q1,q2,q3`.
pub fn labels(cells: &[&str]) -> Option<usize> {
    let counts_up = |cells: &[&str]| {
        let name = cells[0].trim_end_matches(['0', '1']);
        let is_label = |(index, cell): (usize, &&str)| match &cells[0][name.len()..] {
            "" => matches!(cell.as_bytes(), &[b @ b'A'..=b'z'] if usize::from(b % 32) == index + 1),
            first => {
                cell.strip_prefix(name)
                    == Some(itoa::Buffer::new().format(index + usize::from(first == "1")))
            }
        };
        (0..).zip(cells).all(is_label) && !row::is_packed(cells[0])
    };
    match cells {
        [word]
            if word.len() >= 4
                && ["0123456789", "123456789"].iter().any(|all| all.starts_with(word)) =>
        {
            Some(word.len())
        }
        [first, _, rest @ ..] if counts_up(cells) => {
            (!rest.is_empty() || !is_digits(first)).then_some(cells.len())
        }
        [corner, rest @ .., _, _] if *corner == "#" || is_word(corner) => {
            counts_up(&cells[1..]).then_some(rest.len() + 2)
        }
        _ => None,
    }
}

/// `line` without a leading `1.`, `1)`, `1-`, `#1`, `[1]` or `[1,]`.
pub fn without_numbering(line: &str) -> &str {
    let (first, rest) = line.trim().split_once([' ', '\t']).unwrap_or((line.trim(), ""));
    let Some(start) = first.find(|char: char| char.is_ascii_digit()) else { return line };
    let after = first[start..].trim_start_matches(|char: char| char.is_ascii_digit());
    // `1. 3. 0. 2.` is a list.
    let is_list = || words(rest).next().and_then(|it| it.strip_suffix('.')).is_some_and(is_digits);
    match (&first[..start], after) {
        ("", ".") if is_list() => line,
        ("", "." | ")" | "-") => rest,
        ("#", "" | ":" | ".") | ("[", "]" | ",]") | ("(", ")") if !rest.is_empty() => rest,
        _ => line,
    }
}

/// `line` without a comment that starts with `//`, or with `#` and words.
pub fn without_comment(line: &str) -> &str {
    if memchr::memchr2(b'/', b'#', line.as_bytes()).is_none() {
        return line;
    }
    let line = line.split_once("//").map_or(line, |(code, _)| code);
    let opens_comment = |&(at, _): &(usize, &str)| {
        let (before, after) = (&line[..at], line[at..].trim_start_matches('#'));
        let first = words(after).next().unwrap_or_default();
        // A row that starts `# ` has a space after each square, and `#10` may be a row.
        let is_spaced = after.starts_with(' ') && first.len() > 1 && !is_digits(first);
        let is_number = is_digits(after.trim()) && (after == "1" || !is_binary(first));
        let has_words = !first.chars().all(row::is_symbol) && words(after).take(3).any(is_word);
        before.trim().is_empty() && (is_spaced || is_number)
            || (at == 0 || before.ends_with([' ', '\t']))
                && has_words
                && (is_spaced || is_prose(&line[at..]))
    };
    line.match_indices('#').take(64).find(opens_comment).map_or(line, |(at, _)| &line[..at])
}
