//! Lists and grids as programs write them by the million, matched without cutting them into cells.

use super::{cells::split_number, grid::MAX_WIDTH, row::Row};
use crate::Position;

/// For each column, how 16 bytes with a queen there differ from 16 dots.
static QUEENS: [u128; 16] = {
    let (mut queens, mut col) = ([0; 16], 0);
    while col < 16 {
        queens[col] = ((b'Q' ^ b'.') as u128) << (8 * col);
        col += 1;
    }
    queens
};

/// The numbers of `text`, if they are too many for a pair and too short for strings of digits.
pub fn list(text: &str) -> Option<Vec<i32>> {
    let is_number = text.trim_ascii_start().starts_with(|char: char| char.is_ascii_digit());
    let mut list = is_number.then(|| Vec::with_capacity(16))?;
    let is_list = push_numbers(&mut list, text) && list.len() > 3;
    (is_list && (text.len() < 3 * list.len() || list.contains(&2))).then_some(list)
}

/// Adds the numbers of `text`, if it has only whole numbers that are all parted in the same way.
pub fn push_numbers(list: &mut Vec<i32>, text: &str) -> bool {
    let (known, mut gap) = (list.len(), None);
    let mut rest = text.trim_matches(' ').as_bytes();
    while let [b'0'..=b'9', ..] | [b'-', b'1'..=b'9', ..] = rest {
        let is_negative = rest[0] == b'-';
        let (number, after) = split_number(&rest[usize::from(is_negative)..]);
        list.push(if is_negative { -number } else { number });
        match after {
            [] | [b','] => return true,
            [mark @ (b' ' | b','), after @ ..] if *gap.get_or_insert(mark) == mark => {
                rest = after.trim_ascii_start();
            }
            _ => break,
        }
    }
    list.truncate(known);
    false
}

/// The column of the queen, if the first `n` bytes of `text` are dots and one `Q`.
#[inline(always)]
pub fn column(text: &[u8], n: usize) -> Option<u32> {
    let row = text.get(..n)?;
    let (Some(&start), Some(&end), ..=16) = (row.first_chunk(), row.last_chunk(), n) else {
        let col = memchr::memchr(b'Q', row)?;
        let others = row.iter().fold(0u32, |count, &byte| count + u32::from(byte != b'.'));
        return (others == 1).then_some(col as u32);
    };
    // A row of 8 to 16 squares is one number, so no branch depends on where its queen is.
    let others = |half| u128::from(u64::from_le_bytes(half) ^ u64::from_le_bytes([b'.'; 8]));
    let others = others(start) | others(end) << (8 * (n - 8));
    let col = others.trailing_zeros() / 8;
    (QUEENS.get(col as usize) == Some(&others)).then_some(col)
}

/// The row that `text` is, if it has dots and one `Q`, perhaps with spaces and after a label.
pub fn row(text: &str) -> Option<Row> {
    let text = text.trim_ascii_start();
    let (number, rest) = split_number(text.as_bytes());
    let label = (rest.len() < text.len()).then_some(number);
    let (b'.' | b'Q') = rest.trim_ascii_start().first()? else { return None };
    let mut squares = Vec::with_capacity(rest.len());
    squares.extend(label.map(|label| b'0' + label.min(9) as u8));
    match memchr::memchr(b' ', rest) {
        None => squares.extend(rest),
        Some(_) => squares.extend(rest.iter().filter(|&&byte| byte != b' ')),
    }
    let inner = &squares[usize::from(label.is_some())..];
    let is_row =
        (4..=MAX_WIDTH).contains(&inner.len()) && label.is_some() <= rest.starts_with(b" ");
    column(inner, inner.len()).filter(|_| is_row)?;
    Some(Row { labels: [label, None], ..Row::bare(String::from_utf8(squares).ok()?) })
}

/// The grid that `text` starts with, a row to a line, and what follows it.
pub fn grid_of_lines(text: &str) -> Option<(Position, &str)> {
    let (position, rest) = grid(text, "\n").or_else(|| grid(text, "\r\n"))?;
    Some((position, rest.strip_prefix('\n').or_else(|| rest.strip_prefix("\r\n"))?))
}

/// The grid that `text` starts with, in quotes as JSON and Python write it, and what follows it.
pub fn quoted_grid(text: &str) -> Option<(Position, &str)> {
    let text = text.strip_prefix(['"', '\''])?;
    let grid = grid(text, "\",\"").or_else(|| grid(text, "\", \"")).or_else(|| grid(text, "', '"));
    grid.and_then(|(position, rest)| Some((position, rest.strip_prefix(['"', '\''])?)))
}

/// The grid that `text` starts with, if `joint` parts its rows, and what follows it.
#[inline(always)]
fn grid<'a>(text: &'a str, joint: &str) -> Option<(Position, &'a str)> {
    let (b'.' | b'Q') = text.as_bytes().first()? else { return None };
    let n = memchr::memchr(joint.as_bytes()[0], text.as_bytes());
    let n = n.filter(|&n| n >= 4 && text[n..].starts_with(joint))?;
    let pitch = n + joint.len();
    let rest = text.get(n.checked_mul(pitch)? - joint.len()..)?;
    let mut columns = Vec::with_capacity(n);
    for row in 0..n {
        let text = &text.as_bytes()[row * pitch..];
        let is_joined = row + 1 == n || text[n..].starts_with(joint.as_bytes());
        columns.push(column(text, n).filter(|_| is_joined)?);
    }
    Some((Position::from_columns(columns), rest))
}
