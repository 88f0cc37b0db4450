//! The row and column of each queen: as pairs, as facts such as `queen(1,2)`, or as a mapping.

use super::cells::split_number;
use super::{Context, Found, Purpose, lists, record::Record};
use crate::{Notation, Position, Square, format::Shape};

/// The numbers of `{0: 1, 1: 3}`, `0,1 1,3`, `1-2, 2-4`, `Q1 = 2` or `row 0, column 1`.
pub fn in_phrases(text: &str) -> Option<Vec<i32>> {
    let is_digit = |char: char| char.is_ascii_digit();
    let name = |part: &str| part.trim_matches(|char: char| !char.is_alphabetic()).to_lowercase();
    text.trim_end_matches([' ', ',', '.', '"', '\'']).strip_suffix(is_digit)?;
    // `Queen 3 is on row 2, column 0` counts from its `row`.
    let mut rest = &text[text
        .find("row ")
        .filter(|&at| text[at..].contains("col") && text.matches("row").count() == 1)
        .unwrap_or(0)..];
    let mut next = || {
        let (before, digits) = rest.split_at(rest.find(is_digit)?);
        let (number, after) = split_number(digits.as_bytes());
        rest = &digits[digits.len() - after.len()..];
        Some((before, number))
    };
    let (mut numbers, mut least) = (Vec::new(), 2);
    while let Some((lead, first)) = next() {
        let (joint, second) = next()?;
        let mark = joint.trim_matches([' ', '"', '\'']);
        let maps = [":", "=", "=>", "->"].contains(&mark)
            || ["-", "/"].contains(&joint)
            || joint == "," && !lead.contains(',');
        numbers.extend(match (&name(lead)[..], &name(joint)[..]) {
            _ if lead.contains(['.', '-', '#']) || lead.trim() == "_" => return None,
            ("col" | "column", "row") | ("x", "y") => [second, first],
            ("" | "queen" | "row", "col" | "column") => [first, second],
            ("" | "q" | "queen" | "row" | "x", "") if maps => [first, second],
            _ => return None,
        });
        // Alone, `12:30`, `1/92` and `14,200` are figures.
        least = if joint == mark && name(lead).is_empty() { 4 } else { least };
    }
    (numbers.len() >= least).then_some(numbers)
}

/// Whether a table that is two wide holds pairs. If not, it holds lists for n = 2.
pub fn are_meant(table: &[Record], context: &Context) -> bool {
    let is_list = |record: &Record| record.numbers().iter().all(|&number| number <= 2);
    let is_partial = context.hints.n.is_some_and(|n| n != 2);
    context.allows(Shape::Pairs) && (table.len() > 2 || is_partial || !table.iter().all(is_list))
}

/// Cuts a run of squares into boards, where each has every row once or every column once.
pub fn boards(squares: &[[i32; 2]]) -> impl Iterator<Item = &[[i32; 2]]> {
    let size = |axis: usize| {
        let lines = Vec::from_iter(squares.iter().map(|square| square[axis]));
        let n = lines.iter().max()?.abs_diff(*lines.iter().min()?) as usize + 1;
        (n >= 4 && lines.len() % n == 0 && lines.chunks(n).all(lists::is_permutation)).then_some(n)
    };
    squares.chunks(size(0).or_else(|| size(1)).unwrap_or(squares.len()))
}

/// The board with queens on these rows and columns. Without a size, it is the smallest that fits.
pub fn read(pairs: &[[i32; 2]], context: &Context) -> Result<Found, String> {
    let (count, given, is_puzzle) =
        (pairs.len(), context.hints.n, context.purpose == Purpose::Puzzle);
    let [rows, cols] = [0, 1].map(|axis| Vec::from_iter(pairs.iter().map(|pair| pair[axis])));
    let reach = pairs.as_flattened().iter().fold(0, |reach, &line| reach.max(line)) as usize;
    let base = u32::from(!rows.contains(&0) && !cols.contains(&0));
    let n = given.unwrap_or(reach + 1 - base as usize);
    context.expect_queens()?;
    if rows.contains(&0) != cols.contains(&0)
        && count == n - usize::from(given.is_none())
        && lists::is_permutation(&rows)
        && lists::is_permutation(&cols)
    {
        return Err(
            "the rows and the columns count from different numbers: count both from 0".into()
        );
    } else if count < 3 && !is_puzzle && context.hints.shape.is_none() && (given.is_none() || n > 2)
    {
        return Err("two numbers are no board: give --read-as pairs if they are a square".into());
    } else if given.is_none() && (n > 2 * count || is_puzzle && n != count) {
        return Err("these pairs do not give the size of the board: give N too".into());
    } else if is_puzzle
        && count < n
        && (base == 1 && reach < n || pairs[0] == [n as i32, count as i32 - 1])
    {
        return Err("these pairs could count from 0 or from 1, or start with the size: draw the board, or use --place ROW,COL".into());
    }
    let notation = if base == 1 { Notation::FromOne } else { Notation::FromZero };
    let mut position = Position::sparse(n, count, notation)?;
    for &[row, col] in pairs {
        let square = Square::new((row as u32).wrapping_sub(base), (col as u32).wrapping_sub(base));
        position.place(
            square.on_board(n).map_err(|_| {
                format!("({row},{col}) is off the {n}×{n} board, counted from {base}")
            })?,
        );
    }
    Ok(Found { position, shape: Shape::Pairs, base: Some(base) })
}
