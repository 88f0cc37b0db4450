//! Lists of columns, such as `1, 3, 0, 2`, and of chess squares, such as `b4 d3 a2 c1`.

use super::chars::{self, GAP, is, split_number};
use super::{Position, Purpose};
use crate::Square;

pub const NO_PLAIN_LIST: &str = "numbers in pairs or groups are not read: draw the board, or give \
                                 one list with the column of each row's queen";

/// Adds the numbers of `text` to `list`, unless the text holds something else too.
pub fn push_numbers(list: &mut Vec<u32>, text: &[u8]) -> bool {
    let (known, mut rest) = (list.len(), text);
    loop {
        let (number, after) = match rest {
            [] => return true,
            [b'0'..=b'9', ..] => split_number(rest),
            [gap, after @ ..] if is(*gap, GAP) => {
                rest = after;
                continue;
            }
            [b'-', b'1'..=b'9', ..] => (Position::OFF_BOARD, split_number(&rest[1..]).1),
            _ => break,
        };
        list.push(number.min(Position::OFF_BOARD));
        // NumPy and spreadsheets write whole numbers as `3.` and `3.0`.
        rest = after.strip_prefix(b".0").or(after.strip_prefix(b".")).unwrap_or(after);
        match rest {
            [] => return true,
            [gap, after @ ..] if is(*gap, GAP) => rest = after,
            _ => break,
        }
    }
    list.truncate(known);
    false
}

/// Refuses numbers whose commas say that they are no plain list: `0,1 1,3` or `1,,0`.
pub fn check_commas(text: &[u8]) -> Result<(), &'static str> {
    if memchr::memchr2(b',', b';', text).is_none() {
        return Ok(());
    }
    text.split(|byte| matches!(byte, b',' | b';')).map(chars::trim).try_for_each(|field| {
        match split_number(field).1 {
            _ if field.is_empty() => Err("a column is missing between two commas"),
            rest if rest.iter().any(|&byte| is(byte, GAP)) => Err(NO_PLAIN_LIST),
            _ => Ok(()),
        }
    })
}

/// Whether `list` counts up from 0 or 1, as the labels of a grid's columns do.
pub fn is_ruler(list: &[u32]) -> bool {
    matches!(list, [start @ (0 | 1), _, ..] if list.iter().zip(*start..).all(|(&a, b)| a == b))
}

/// The position of a list of columns. `n` is the size that the user gave.
pub fn columns(list: Vec<u32>, purpose: Purpose, n: Option<usize>) -> Result<Position, String> {
    let length = list.len();
    if purpose == Purpose::Puzzle {
        let has = |col| list.contains(&(col as u32));
        let fits = list.iter().all(|&col| col as usize <= length);
        if n.is_some_and(|n| n > length) || length > 0 && (!fits || has(0) == has(length)) {
            return Err("this is a partial list of columns, or one that could count from 0 or \
                        from 1: draw the board, or use --place ROW,COL"
                .into());
        }
    }
    Ok(Position::from_list(list))
}

/// The file and rank, from 1, of a square such as `b4` or `Qb4`.
pub fn chess_square(word: &[u8]) -> Option<(u32, u32)> {
    match word {
        [b'Q', file @ b'a'..=b'z', rank @ ..] | [file @ (b'a'..=b'z' | b'A'..=b'Z'), rank @ ..] => {
            let file = u32::from(file.to_ascii_lowercase() - b'a') + 1;
            Some((file, chars::number(rank).filter(|_| rank[0] != b'0')?))
        }
        _ => None,
    }
}

/// The position of a list of chess squares. Without `n`, it is the smallest that they could fill.
pub fn chess_squares(
    squares: &[(u32, u32)],
    purpose: Purpose,
    n: Option<usize>,
) -> Result<Position, String> {
    let reach = squares.iter().map(|&(file, rank)| file.max(rank)).max().unwrap_or(0) as usize;
    let fills_a_board = squares.len() == reach && reach >= 4;
    if purpose == Purpose::Puzzle && n.is_none() && !fills_a_board {
        return Err("chess squares do not give the size of the board: give N too".into());
    }
    let n = n.unwrap_or(reach);
    if n > Square::MAX_CHESS_N {
        return Err(format!("chess squares stop at n = {}", Square::MAX_CHESS_N));
    }
    let mut position = Position::empty(n);
    for &(file, rank) in squares {
        if file.max(rank) as usize > n {
            let file = char::from(b'a' - 1 + file as u8);
            return Err(format!("square {file}{rank} is off the {n}×{n} board"));
        }
        position.place(Square::new(n as u32 - rank, file - 1));
    }
    Ok(position)
}
