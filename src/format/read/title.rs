//! What stands around boards: titles, labels, numbering and ruled lines.
//!
//! A mistyped board must never pass for a title, or a wrong answer would pass the check.

use super::chars::{self, COLON, DIGIT, GAP, HASH, SYMBOL, is, only, words};
use super::list;

/// Whether `text` is a ruled line, such as `+---+---+`, `|---|---|` or `=====`.
pub fn is_rule(text: &[u8]) -> bool {
    let has = |marks: &[u8]| text.iter().any(|byte| marks.contains(byte));
    let has_long_dash = || text.windows(3).any(|three| three == b"---" || three == b"___");
    text.iter().all(|&byte| b"-_+~|".contains(&byte) || is(byte, GAP | COLON))
        && (has(b"+~=:") || has(b"|") && has_long_dash())
}

/// `text` without a leading `1. ` or `1) `.
pub fn without_numbering(text: &[u8]) -> &[u8] {
    let start = text.trim_ascii_start();
    match chars::split_number(start).1 {
        // `1. 3. 0. 2.` is a list.
        [b'.', b' ', .., b'.'] => text,
        [b'.' | b')', b' ' | b'\t', rest @ ..] if is(start[0], DIGIT) && !only(rest, GAP) => rest,
        _ => text,
    }
}

/// Splits `Output: …` or `board = …` into the label and what follows it.
pub fn split_label(text: &[u8]) -> (&[u8], &[u8]) {
    let colon = text.iter().rposition(|&byte| is(byte, COLON));
    colon.map_or((&[], text), |at| (&text[..at], &text[at + 1..]))
}

/// Whether `text`, after a title or label, is one figure: `92`, `14,200`, `0.25` or `1/92`.
pub fn is_figure(text: &[u8]) -> bool {
    let text = chars::trim(text);
    let marks = text.iter().filter(|byte| !byte.is_ascii_digit());
    text.first().is_some_and(u8::is_ascii_digit)
        && marks.enumerate().all(|(i, mark)| i < 2 && b",./-".contains(mark))
}

/// Whether `text` gives a size, as `8 x 8` does.
pub fn is_size(text: &[u8]) -> bool {
    let (rows, rest) = chars::split_number(text.trim_ascii());
    let columns = rest.trim_ascii_start().strip_prefix(b"x").map(<[u8]>::trim_ascii_start);
    rows >= 2 && columns.and_then(chars::number) == Some(rows)
}

/// Whether `text` reads as words, and not as a mistyped board.
pub fn is_title(text: &[u8]) -> bool {
    let is_data: Vec<_> = words(text).map(is_data).collect();
    let data = is_data.iter().filter(|&&is_data| is_data).count();
    let is_mostly_data = data >= 3 && 2 * data > is_data.len();
    let has_row =
        (0..).zip(words(text)).any(|(i, word)| is_row(word) && (i == 0 || word.contains(&b'Q')));
    !is_mostly_data && !has_row && !is_data.windows(4).any(|run| run == [true; 4])
}

fn is_data(word: &[u8]) -> bool {
    matches!(word, b"Q" | b"q" | b"." | b"_")
        || only(word, DIGIT)
        || is_row(word)
        || list::chess_square(word).is_some()
}

/// Whether `word` looks like a row of a grid, or a FEN, even with a slip in it.
fn is_row(word: &[u8]) -> bool {
    let count = |marks: &[u8]| word.iter().filter(|byte| marks.contains(byte)).count();
    let has_queen_or_dots = count(b"Q") > 0 || count(b"._") >= 2;
    let fitting = word.iter().filter(|&&byte| is(byte, SYMBOL | HASH)).count();
    word.len() >= 3 && has_queen_or_dots && 2 * (fitting + count(b"01/")) > word.len()
        || word.len() >= 4 && count(b"01") + 1 == word.len()
}
