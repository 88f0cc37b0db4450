//! Grids: a cell for each square, perhaps in a frame, between rules or beside labels.

use std::{borrow::Cow, collections::BTreeMap};

use super::records::{Kind, Record};
use super::row::{self, Row, is_empty, stroke};
use super::{Context, Found, Purpose, cells::is_binary, on_line, plain};
use crate::{Position, Result, Square, format::Shape};

/// The largest grid that is read.
pub const MAX_N: usize = 10_000;

/// A row without its margins, and the index of its record.
struct Line<'a> {
    index: usize,
    squares: &'a str,
    row: &'a Row,
}

/// The number of records that the first grid takes, and its board or its boards side by side.
pub type Match = (usize, Vec<Found>);

/// Reads the grid that `records` start with, if they could. It may have blank lines inside.
pub fn read(records: &[Record], context: &Context) -> Option<Result<Match>> {
    let width = row_of(&records[0], context)?.squares.chars().count();
    let rows = |crosses_gaps: bool| -> Vec<_> {
        let records = records.iter().enumerate().take(records_needed(width));
        let records =
            records.filter(|(_, record)| !(crosses_gaps && matches!(record.kind, Kind::Gap)));
        records.map_while(|(index, record)| Some((index, row_of(record, context)?))).collect()
    };
    let attempt = |crosses_gaps| first_grid(records, &rows(crosses_gaps), context);
    let result = attempt(false).or_else(|error| attempt(true).map_err(|_| error));
    let is_bits = |record: &Record| record.numbers().iter().skip(1).all(|bit| *bit <= 1);
    let has_second = || rows(true).get(1).is_some_and(|(_, row)| row.squares.len() == width);
    match &records[0].kind {
        _ if result.is_ok() => Some(result),
        // A rule may stand anywhere, but a blank row could belong to a puzzle.
        Kind::Row(row)
            if stroke(row.squares.trim()).is_some()
                || row.is_spacer() && context.purpose == Purpose::Boards =>
        {
            Some(Ok((1, Vec::new())))
        }
        Kind::Row(_) => Some(result),
        // Numbers that make no grid are lists, unless they are several lines of bits.
        _ => (has_second() && records.iter().take(width).all(is_bits)).then_some(result),
    }
}

/// So many records hold a grid of this width, with a rule or a blank line after each row.
pub fn records_needed(width: usize) -> usize {
    2 * width + 4
}

fn row_of<'a>(record: &'a Record, context: &Context) -> Option<Cow<'a, Row>> {
    match &record.kind {
        Kind::Row(row) => Some(Cow::Borrowed(row)),
        Kind::Numbers(_) | Kind::Figure { .. } if !context.allows(Shape::Grid) => None,
        Kind::Numbers(numbers) => {
            row::could_be(numbers).then(|| Cow::Owned(Row::of_numbers(numbers)))
        }
        Kind::Figure { word, is_bare: true } if word.len() > 1 && is_binary(word) => {
            Row::of(&[word], false).map(Cow::Owned)
        }
        _ => None,
    }
}

fn first_grid(records: &[Record], rows: &[(usize, Cow<Row>)], context: &Context) -> Result<Match> {
    let lines = without_rules(without_margins(rows));
    let Some(first) = lines.first().filter(|first| first.index == 0) else {
        return Ok((1, Vec::new()));
    };
    let (width, at) = (first.squares.chars().count(), records[0].line);
    let height = lines.iter().take_while(|line| line.squares.chars().count() == width).count();
    let is_stroke = |line: &Line| stroke(line.squares.trim()).is_some() || line.row.is_spacer();
    let strokes = lines.iter().take_while(|line| is_stroke(line)).count();
    let is_above_board =
        lines[strokes..].get(..width).is_some_and(|board| !board.iter().any(is_stroke));
    if strokes > 0
        && (strokes < width && is_above_board && context.purpose == Purpose::Boards
            || width == 1 && context.hints.n != Some(1))
    {
        return Ok((1, Vec::new()));
    }
    let Some((left, n, boards)) = layout(&lines[..height], context.purpose) else {
        return Err(match lines.get(height) {
            Some(line) => on_line(records[line.index].line)(format!(
                "a row is {} wide, but the row above is {width} wide",
                line.squares.chars().count()
            )),
            None => on_line(at)(not_square(width, height)),
        });
    };
    if n < 4 && height > n {
        return Err(on_line(at)(not_square(width, height)));
    }
    let board = |board| {
        let position = position(&lines[..n], left + board * n, context.purpose);
        Ok(Found { position: position.map_err(on_line(at))?, shape: Shape::Grid, base: None })
    };
    // What is left of these rows may only be margins and rules.
    let used = if lines.len() == n { rows[rows.len() - 1].0 } else { lines[n - 1].index } + 1;
    Ok((used, (0..boards).map(board).collect::<Result<_>>()?))
}

/// Blank cells at the ends are no squares if the grid shows its empty squares, or has a frame.
fn without_margins<'a>(rows: &'a [(usize, Cow<Row>)]) -> Vec<Line<'a>> {
    let real = || {
        rows.iter()
            .map(|(_, row)| row)
            .filter(|row| !matches!(stroke(&row.squares), Some('-' | '_')))
    };
    let shows_empty = |squares: &str| {
        squares.trim().chars().skip(1).any(is_empty)
            || squares.matches(['X', 'x', 'O', 'o', '*']).count() > 2
    };
    let is_padded = real().any(|row| shows_empty(&row.squares))
        && real().all(|row| !row.squares.trim().contains(' '));
    let is_outside = |edge: Option<char>, label: Option<i32>| {
        edge == Some(' ') || label.is_some() && !matches!(edge, Some('Q' | 'q'))
    };
    let has_frame = real().all(|row| {
        let mut squares = row.squares.chars();
        row.has_bars
            && is_outside(squares.next(), row.labels[0])
            && is_outside(squares.next_back(), row.labels[1])
    });
    let line = |(index, row): &'a (usize, Cow<Row>)| {
        let mut squares = if is_padded { row.squares.trim() } else { &row.squares };
        if has_frame {
            squares = squares.strip_prefix(' ').unwrap_or(squares);
            squares = squares.strip_suffix(' ').unwrap_or(squares);
        }
        Line { index: *index, squares, row }
    };
    rows.iter().map(line).filter(|line| !line.squares.is_empty()).collect()
}

/// A stroke is a rule, unless it is as wide as the other rows and its symbol could be theirs.
fn without_rules(mut lines: Vec<Line>) -> Vec<Line> {
    let Some(sample) =
        lines.iter().map(|line| line.squares).find(|squares| stroke(squares).is_none())
    else {
        return lines;
    };
    let is_theirs = |symbol| {
        sample.contains(symbol)
            || matches!(symbol, '#' | '*')
            || is_empty(symbol) && !sample.chars().skip(1).any(is_empty)
    };
    let fits = |squares: &str| squares.chars().count() == sample.chars().count();
    lines.retain(|line| {
        stroke(line.squares).is_none_or(|symbol| fits(line.squares) && is_theirs(symbol))
    });
    lines
}

/// For equally wide `lines`: the first cell that is a square, the size, and the number of boards.
fn layout(lines: &[Line], purpose: Purpose) -> Option<(usize, usize, usize)> {
    let (width, height) = (lines[0].squares.chars().count(), lines.len());
    let counts_rows = |side: usize, n: usize| {
        let labels = || lines[..n].iter().map(|line| line.row.labels[side]);
        let counts = |base| (base..base + n as i32).map(Some);
        // Up to n = 2, zeros and ones may count by chance.
        (n > 2
            || side == 0
                && n == height
                && !lines[0].squares.bytes().all(|byte| byte.is_ascii_digit()))
            && [0, 1]
                .into_iter()
                .any(|base| labels().eq(counts(base)) || labels().eq(counts(base).rev()))
    };
    for (left, right) in [(1, 1), (1, 0), (0, 1), (0, 0)] {
        let n = width.saturating_sub(left + right);
        if (1..=height).contains(&n)
            && (left == 0 || counts_rows(0, n))
            && (right == 0 || counts_rows(1, n))
        {
            return Some((left, n, 1));
        }
    }
    let queens = lines[0].squares.matches(['Q', 'q', '1']).count();
    (purpose == Purpose::Boards && height >= 4 && width == queens * height)
        .then_some((0, height, queens))
}

/// The board whose squares start at cell `left` of these lines.
fn position(lines: &[Line], left: usize, purpose: Purpose) -> Result<Position, String> {
    let n = lines.len();
    let plain = |line: &Line| {
        plain::column(line.squares.as_bytes().get(left..)?, n).filter(|_| line.squares.is_ascii())
    };
    if let Some(columns) = lines.iter().map(plain).collect() {
        return Ok(Position::from_columns(columns));
    }
    let marks = || {
        (0..).zip(lines).flat_map(|(row, line)| {
            let squares = (0..)
                .zip(line.squares.chars().skip(left).take(n))
                .filter(|(_, symbol)| !is_empty(*symbol));
            squares.map(move |(col, symbol)| {
                (Square::new(row, col), if matches!(symbol, 'q' | '1') { 'Q' } else { symbol })
            })
        })
    };
    let mut counts = BTreeMap::new();
    marks().for_each(|(_, symbol)| *counts.entry(symbol).or_insert(0) += 1);
    let queens = queen_symbols(&counts, n, purpose)?;
    let mut position = Position::empty(n);
    for (square, symbol) in marks() {
        if queens.contains(symbol) {
            position.place(square);
        } else if symbol == '#' {
            position.block(square);
        }
    }
    Ok(position)
}

/// The symbols of the queens, given how often each symbol that is not empty stands on the board.
fn queen_symbols(
    counts: &BTreeMap<char, usize>,
    n: usize,
    purpose: Purpose,
) -> Result<String, String> {
    const NUMBERS: &str = "Q23456789";
    let Some(doubtful) = counts.keys().find(|symbol| !matches!(symbol, 'Q' | '#')) else {
        return Ok("Q".into());
    };
    // A finished board has n queens: numbered from 1, or the one of two symbols that stands n times.
    let marked: usize = counts.values().sum();
    let is_numbered =
        marked == n && NUMBERS.chars().take(n.min(8)).all(|number| counts.get(&number) == Some(&1));
    let has_two = counts.len() + usize::from(marked < n * n) == 2 && n > 2;
    let queen = counts.iter().find(|&(&symbol, &count)| {
        count == n && symbol != '#' && (symbol == 'Q' || !counts.contains_key(&'Q'))
    });
    match (purpose, queen) {
        (Purpose::Boards, _) if is_numbered => Ok(NUMBERS.into()),
        (Purpose::Boards, Some((&queen, _))) if has_two => Ok(queen.into()),
        _ => Err(format!(
            "{doubtful} could be a queen, an empty square or a blocked one: write Q, . and # for \
             these, or give --symbol '{doubtful}=queen' (or empty, or blocked)"
        )),
    }
}

pub fn not_square(width: usize, height: usize) -> String {
    format!("the grid that starts here is not square: it is {width} wide and {height} high")
}
