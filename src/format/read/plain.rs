//! Lists and grids as programs write them by the million, matched without cutting them into cells.

use super::cells::split_number;
use crate::Position;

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
    const DOTS: u128 = u128::from_le_bytes([b'.'; 16]);
    let mut queen = None;
    for start in (0..n).step_by(16) {
        let rest = text.get(start..)?;
        let bytes = rest.first_chunk().copied().unwrap_or_else(|| {
            let mut padded = [0; 16];
            padded[..rest.len()].copy_from_slice(rest);
            padded
        });
        let inside = u128::MAX >> (8 * (start + 16).saturating_sub(n));
        let marks = (u128::from_le_bytes(bytes) ^ DOTS) & inside;
        if marks != 0 {
            let col = marks.trailing_zeros() / 8;
            let is_queen = marks >> (8 * col) == u128::from(b'Q' ^ b'.');
            queen = Some((is_queen && queen.is_none()).then_some(start as u32 + col)?);
        }
    }
    queen
}

/// The grid that `text` starts with, if one of `joints` parts its rows, and what follows it.
pub fn grid<'a>(text: &'a str, joints: &[&str]) -> Option<(Position, &'a str)> {
    let n = text.bytes().position(|byte| !b".Q".contains(&byte)).filter(|&n| n >= 4)?;
    let joint = joints.iter().find(|&joint| text[n..].starts_with(joint))?.as_bytes();
    let pitch = n + joint.len();
    let rest = text.get(n.checked_mul(pitch)? - joint.len()..)?;
    let mut columns = Vec::with_capacity(n);
    for row in 0..n {
        let text = &text.as_bytes()[row * pitch..];
        let is_joined = row + 1 == n || joint.iter().eq(&text[n..pitch]);
        columns.push(column(text, n).filter(|_| is_joined)?);
    }
    Some((Position::from_columns(columns), rest))
}
