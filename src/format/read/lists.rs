//! Lists of columns, such as `1 3 0 2`, and tables of numbers that hold one in each line.

use super::record::Record;
use super::{Context, Found, Purpose, row};
use crate::{Position, format::Shape};

/// How many records at the start are numbers of one kind, and so make a table.
pub fn run(records: &[Record]) -> usize {
    let first = records[0].numbers();
    let (is_narrow, could_be_row) = (first.len() <= 3, row::could_be(first));
    let is_alike = |next: &&Record| {
        next.numbers().len() == first.len()
            && (is_narrow || next.labels.is_none() && row::could_be(next.numbers()) == could_be_row)
    };
    if first.is_empty() { 0 } else { 1 + records[1..].iter().take_while(is_alike).count() }
}

/// Whether a table is pairs, or one list again and again, although its lines could be rows.
pub fn is_no_grid(table: &[Record]) -> bool {
    let [first, rest @ ..] = table else { return false };
    let is_same = || !rest.is_empty() && rest.iter().all(|next| next.numbers() == first.numbers());
    let width = first.numbers().len();
    table.len() > width && width <= 3 || table.len() != width && is_same()
}

/// Whether the first column of a table only counts its lines, though no header says so.
pub fn are_numbered(table: &[Record], context: &Context) -> bool {
    let (rows, width) = (|| table.iter().map(Record::numbers), table[0].numbers().len());
    let tells = |row: &&[i32]| is_permutation(&row[1..]) && !is_permutation(row);
    // One line may be a slip, unless the size agrees with it.
    let least = if context.hints.n == Some(width - 1) { 1 } else { 2 };
    counts_up(rows().map(|row| row[0]))
        && context.hints.n != Some(width)
        && (width == 3 && table.len() >= 4 || width > 4 && rows().filter(tells).count() >= least)
}

/// Whether `numbers` count up from 0 or from 1.
pub fn counts_up(numbers: impl Iterator<Item = i32> + Clone) -> bool {
    let first = numbers.clone().next().filter(|first| matches!(first, 0 | 1));
    first.is_some_and(|first| numbers.zip(first..).all(|(number, count)| number == count))
}

/// Whether `list` has each column once, counted from 0 or from 1.
pub fn is_permutation(list: &[i32]) -> bool {
    let mut sorted = list.to_vec();
    sorted.sort_unstable();
    counts_up(sorted.iter().copied())
}

/// The board of a list of columns. A puzzle must fill its board, or a 0 might mean "no queen".
pub fn read(list: Vec<i32>, context: &Context) -> Result<Found, String> {
    let is_partial = || context.hints.n.is_some_and(|n| n > list.len()) || !is_permutation(&list);
    if context.purpose == Purpose::Puzzle && is_partial() {
        return Err("this is a partial list of columns, which could count from 0 or from 1: draw \
                    the board, or use --place ROW,COL"
            .into());
    }
    Ok(columns(list))
}

/// The board with these columns, which count from 1 if they reach n and lack 0.
pub fn columns(list: Vec<i32>) -> Found {
    let reaches_n = || list.iter().any(|&col| i64::from(col) >= list.len() as i64);
    let base = u32::from(!list.contains(&0) && reaches_n());
    let column = |col| u32::try_from(col).map_or(Position::OFF_BOARD, |col| col - base);
    let position = Position::from_columns(list.into_iter().map(column).collect());
    Found { position, shape: Shape::Columns, base: Some(base) }
}
