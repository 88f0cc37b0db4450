//! Grids: rows that follow each other, with a symbol for each square.

use std::{borrow::Cow, collections::BTreeMap};

use super::frame::{self, Line};
use super::record::{Kind, Place, Record};
use super::row::{self, Row, is_empty};
use super::{Context, Found, Purpose, cells::is_binary, on_line, plain};
use crate::{Position, Result, Square, format::Shape};

/// The largest grid that is read, and its widest row with a frame and labels.
const MAX_N: usize = 10_000;
pub const MAX_WIDTH: usize = MAX_N + 4;

/// The number of records that a grid takes, and its board, or its boards side by side, or none.
type Match = (usize, Vec<Found>);

/// So many records hold a grid of this width, with a rule or a blank line after each row.
pub fn records_needed(width: usize) -> usize {
    2 * width + 4
}

/// Reads the grid that `records` start with, if they could.
pub fn read(records: &[Record], context: &Context) -> Option<Result<Match>> {
    let width = row_of(&records[0], context)?.squares.len();
    let rows = |crosses_gaps: bool| {
        let mut rows = Vec::with_capacity(width + 1);
        for (index, record) in records.iter().enumerate().take(records_needed(width)) {
            match row_of(record, context) {
                Some(row) => rows.push((index, row)),
                None if crosses_gaps && matches!(record.kind, Kind::Gap) => {}
                None => break,
            }
        }
        rows
    };
    let attempt = |crosses_gaps| read_rows(records, &rows(crosses_gaps), context);
    let result = attempt(false).or_else(|error| attempt(true).map_err(|_| error));
    match &records[0].kind {
        _ if result.is_ok() => Some(result),
        // A rule may stand anywhere, but a blank row could belong to a puzzle.
        Kind::Row(row) if row.is_blank() && context.purpose == Purpose::Puzzle => Some(result),
        Kind::Row(row) if row.may_be_rule() => {
            let rules = rows(false).iter().take_while(|rule| rule.1.squares == row.squares).count();
            Some(Ok((rules, Vec::new())))
        }
        Kind::Row(_) => Some(result),
        // Numbers that make no grid are lists, unless they are several lines of bits.
        _ => {
            let is_bits = |record: &Record| record.numbers().iter().skip(1).all(|&bit| bit <= 1);
            let has_second = rows(true).get(1).is_some_and(|(_, row)| row.squares.len() == width);
            (has_second && records.iter().take(width).all(is_bits)).then_some(result)
        }
    }
}

fn row_of<'a>(record: &'a Record, context: &Context) -> Option<Cow<'a, Row>> {
    match &record.kind {
        Kind::Row(row) => Some(Cow::Borrowed(row)),
        _ if !context.allows(Shape::Grid) => None,
        Kind::Numbers(numbers) if row::could_be(numbers) => {
            Some(Cow::Owned(Row::of_numbers(numbers)))
        }
        Kind::Figure(word, Place::Line | Place::List) if word.len() > 1 && is_binary(word) => {
            Some(Cow::Owned(Row::bare(word.clone())))
        }
        _ => None,
    }
}

fn read_rows(records: &[Record], rows: &[(usize, Cow<Row>)], context: &Context) -> Result<Match> {
    let lines = frame::lines(rows);
    let start = lines.get(leading_rules(&lines, context)).map_or(rows.len(), |line| line.index);
    if start > 0 {
        return Ok((start, Vec::new()));
    }
    let (width, fail) = (lines[0].width, on_line(records[0].line));
    let height = lines.iter().take_while(|line| line.width == width).count();
    let is_side_by_side =
        |count| height >= 4 && width == count * height && context.purpose == Purpose::Boards;
    let (left, n, count) = match (frame::first_board(&lines[..height]), lines.get(height)) {
        _ if width > MAX_WIDTH => {
            return Err(fail(format!("grids stop at n = {MAX_N}: list the columns")));
        }
        // Only from n = 4 on may one board follow another without a blank line.
        (Some((left, n)), _) if n >= 4 || n == height => (left, n, 1),
        _ if is_side_by_side(lines[0].squares.matches(['Q', 'q', '1']).count()) => {
            (0, height, width / height)
        }
        (None, Some(line)) => {
            let cause = format!("a row is {} wide, but the row above is {width} wide", line.width);
            return Err(on_line(records[line.index].line)(cause));
        }
        _ => return Err(fail(not_square(width, height))),
    };
    let mut boards = Vec::new();
    for board in 0..count {
        let position = position(&lines[..n], left + board * n, context.purpose).map_err(&fail)?;
        boards.push(Found { position, shape: Shape::Grid, base: None });
    }
    // Rows that are left without a line are margins and rules.
    let last = if lines.len() == n { rows[rows.len() - 1].0 } else { lines[n - 1].index };
    Ok((last + 1, boards))
}

/// How many lines, though they are as wide as a row, only stand above a finished board.
fn leading_rules(lines: &[Line], context: &Context) -> usize {
    let is_rule = |line: &Line| line.row.may_be_rule();
    let rules = lines.iter().take_while(|line| is_rule(line)).count();
    let has_board = |n| lines[rules..].get(..n).is_some_and(|board| !board.iter().any(is_rule));
    let are_rules = match lines.first().map_or(0, |first| first.width) {
        1 => context.hints.n != Some(1),
        n => (1..n).contains(&rules) && has_board(n) && context.purpose == Purpose::Boards,
    };
    if are_rules { rules } else { 0 }
}

/// The board whose squares start at cell `left` of these lines.
fn position(lines: &[Line], left: usize, purpose: Purpose) -> Result<Position, String> {
    let n = lines.len();
    let plain = |line: &Line| plain::column(line.squares.as_bytes().get(left..)?, n);
    let mut columns = Vec::with_capacity(n);
    columns.extend(lines.iter().map_while(plain));
    if columns.len() == n {
        return Ok(Position::from_columns(columns));
    }
    let for_each_mark = |visit: &mut dyn FnMut(Square, char)| {
        for (row, line) in (0..).zip(lines) {
            for (col, symbol) in (0..).zip(line.squares.chars().skip(left).take(n)) {
                match symbol {
                    'q' | '1' => visit(Square::new(row, col), 'Q'),
                    _ if !is_empty(symbol) => visit(Square::new(row, col), symbol),
                    _ => {}
                }
            }
        }
    };
    let mut counts = BTreeMap::new();
    for_each_mark(&mut |_, symbol| *counts.entry(symbol).or_insert(0) += 1);
    let mut queens = String::from('Q');
    if let Some(doubtful) = counts.keys().find(|symbol| !matches!(symbol, 'Q' | '#')) {
        queens = queen_symbols(&counts, n).filter(|_| purpose == Purpose::Boards).ok_or(format!(
            "{doubtful} could be a queen, an empty square or a blocked one: write Q, . and # for \
             these, or give --symbol '{doubtful}=queen' (or empty, or blocked)"
        ))?;
    }
    let mut position = Position::empty(n);
    for_each_mark(&mut |square, symbol| match symbol {
        '#' => position.block(square),
        _ if queens.contains(symbol) => position.place(square),
        _ => {}
    });
    Ok(position)
}

/// A finished board has n queens: numbered from 1, or the one of two symbols that stands n times.
fn queen_symbols(counts: &BTreeMap<char, usize>, n: usize) -> Option<String> {
    const NUMBERS: &str = "Q23456789";
    let marked: usize = counts.values().sum();
    if marked == n && NUMBERS.chars().take(n.min(8)).all(|it| counts.get(&it) == Some(&1)) {
        return Some(NUMBERS.into());
    }
    let has_two = counts.len() + usize::from(marked < n * n) == 2 && n > 2;
    let may_be_queen = |symbol| symbol == 'Q' || symbol != '#' && !counts.contains_key(&'Q');
    let (queen, _) = counts.iter().find(|&(&symbol, &count)| count == n && may_be_queen(symbol))?;
    has_two.then(|| queen.to_string())
}

pub fn not_square(width: usize, height: usize) -> String {
    format!("the grid that starts here is not square: it is {width} wide and {height} high")
}
