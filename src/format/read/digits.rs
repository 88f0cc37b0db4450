//! Strings of digits, such as `15863724`, and the sizes, counts and times that look like them.

use super::cells::{is_digits, quoted, whole};
use super::record::{Kind, Place, Record};
use super::{Context, Found, lists};
use crate::format::Shape;

/// A digit for each row is enough up to here.
const MAX_N: usize = 10;

/// The board that starts at the lone number `records[0]`, unless that is only a figure.
///
/// It is judged beside `last`, the shape and size of the board before it, or else beside the next.
pub fn read(
    records: &[Record],
    last: Option<(Shape, usize)>,
    context: &Context,
) -> Option<(usize, Result<Found, String>)> {
    let Kind::Figure(word, place) = &records[0].kind else { return None };
    let column = records.iter().map_while(|record| match &record.kind {
        Kind::Figure(word, Place::Line) => whole(word).filter(|_| word.len() < 4),
        _ => None,
    });
    match (Vec::from_iter(column), context.hints.shape) {
        (list, Some(Shape::Columns)) if list.len() > 1 => return Some((list.len(), lists::read(list, context))),
        (list, None) if list.len() >= 4 => return Some((1, Err("a lone number is no board: write the columns on one line, or give --read-as columns".into()))),
        _ => {}
    }
    let (shape, n) = last.or_else(|| records.iter().take(16).find_map(outline)).unzip();
    let (length, among_strings) = (word.len(), shape == Some(Shape::Digits));
    // A program that draws grids gives its statistics in such lines.
    let is_likely = |digits: &[i32]| {
        shape != Some(Shape::Grid) && digits.iter().all(|&digit| digit as usize <= length)
    };
    let is_bare = *place != Place::Aside;
    let is_board = match digits(word) {
        None => is_bare && n == Some(length) && (among_strings || !word.contains('.')),
        Some(_) if is_bare && context.hints.shape == Some(Shape::Digits) => true,
        Some(_) if length < 4 => word == "0" || length == 1 && n.is_none_or(|n| n == 1),
        Some(_) if is_bare => n.is_none_or(|n| n <= MAX_N || n == length),
        Some(digits) => n == Some(length) && (among_strings || is_likely(&digits)),
    };
    let board = || match digits(word).filter(|_| length <= MAX_N) {
        Some(list) => {
            lists::read(list, context).map(|board| Found { shape: Shape::Digits, ..board })
        }
        None => Err(format!(
            "cannot read {}: a string has a digit for each of up to 10 rows",
            quoted(word)
        )),
    };
    is_board.then(|| (1, board()))
}

/// About the shape and size of the board that `record` is a part of. `seed: 1234` is of none.
fn outline(record: &Record) -> Option<(Shape, usize)> {
    match &record.kind {
        Kind::Board(Ok(board)) => Some((board.shape, board.position.n())),
        Kind::Numbers(numbers) => Some((Shape::Columns, numbers.len())),
        Kind::Row(row) => Some((Shape::Grid, row.squares.len())),
        Kind::Square(_) => Some((Shape::Chess, MAX_N)),
        Kind::Figure(word, _) if is_permutation(word) && !word.as_bytes().is_sorted() => {
            Some((Shape::Digits, word.len()))
        }
        _ => None,
    }
}

pub fn digits(word: &str) -> Option<Vec<i32>> {
    is_digits(word).then(|| word.bytes().map(|digit| i32::from(digit - b'0')).collect())
}

fn is_permutation(word: &str) -> bool {
    (4..=MAX_N).contains(&word.len())
        && digits(word).is_some_and(|list| lists::is_permutation(&list))
}

/// Whether `cells` are several strings, as in `["1302", "2031"]`, and no pair of large numbers.
pub fn are_strings(cells: &[&str]) -> bool {
    cells.len() > 1
        && cells
            .iter()
            .all(|cell| cell.len() == cells[0].len() && cell.len() >= 4 && is_digits(cell))
        && (cells.len() != 2 || cells.iter().all(|cell| is_permutation(cell)))
}

/// Whether `word` is a string of digits, but for one character.
pub fn is_mistyped(word: &str) -> bool {
    word.len() >= 4
        && word.bytes().filter(u8::is_ascii_digit).count() + 1 == word.len()
        && word.contains(|char| matches!(char, '2'..='9'))
}
