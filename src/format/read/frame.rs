//! Takes off what surrounds the squares of a grid: margins, a frame, rules and labels.

use std::borrow::Cow;

use super::row::{Row, is_empty, stroke};

/// A row without its margins.
pub struct Line<'a> {
    /// The index of its record.
    pub index: usize,
    pub squares: &'a str,
    pub width: usize,
    pub row: &'a Row,
}

/// The rows that hold squares, given with the indices of their records.
pub fn lines<'a>(rows: &'a [(usize, Cow<Row>)]) -> Vec<Line<'a>> {
    let is_dashes = |row: &Row| matches!(stroke(&row.squares), Some('-' | '_'));
    let real = || rows.iter().map(|(_, row)| &**row).filter(|row| !is_dashes(row));
    // Blank cells at the ends are no squares if the grid shows its empty squares, or has a frame.
    let has_holes = |row: &Row| row.squares.trim_ascii().contains(' ');
    let is_padded = real().any(shows_empty_squares) && !real().any(has_holes);
    let has_frame = real().all(is_framed);
    let mut lines = Vec::with_capacity(rows.len());
    for (index, row) in rows {
        let mut squares = if is_padded { row.squares.trim_ascii() } else { &row.squares };
        if has_frame {
            squares = squares.strip_prefix(' ').unwrap_or(squares);
            squares = squares.strip_suffix(' ').unwrap_or(squares);
        }
        let width = if squares.is_ascii() { squares.len() } else { squares.chars().count() };
        lines.extend((width > 0).then_some(Line { index: *index, squares, width, row }));
    }
    if let Some(&Line { squares, width, .. }) = lines.iter().find(|it| stroke(it.squares).is_none())
    {
        // A stroke is a rule, unless it is as wide as the other rows and its symbol could be theirs.
        let has_empty = squares.chars().skip(1).any(is_empty);
        let is_theirs =
            |it| squares.contains(it) || "#*".contains(it) || is_empty(it) && !has_empty;
        lines.retain(|line| {
            stroke(line.squares).is_none_or(|it| line.width == width && is_theirs(it))
        });
    }
    lines
}

fn shows_empty_squares(row: &Row) -> bool {
    row.squares.trim_ascii().chars().skip(1).any(is_empty)
        || row.squares.matches(['X', 'x', 'O', 'o', '*']).count() > 2
}

/// Whether `row` has bars, and outside them on each side a blank or a label.
fn is_framed(row: &Row) -> bool {
    let is_outside = |edge, label: Option<i32>| match edge {
        Some('Q' | 'q') => false,
        _ => edge == Some(' ') || label.is_some(),
    };
    let mut squares = row.squares.chars();
    row.has_bars
        && is_outside(squares.next(), row.labels[0])
        && is_outside(squares.next_back(), row.labels[1])
}

/// For equally wide `lines` that start with a board: the number of labels on its left, and its size.
pub fn first_board(lines: &[Line]) -> Option<(usize, usize)> {
    let has_labels = |side: usize, n: usize| {
        let labels = || lines[..n].iter().map(|line| line.row.labels[side]);
        let count = |base| (base..base + n as i32).map(Some);
        let counts_rows = |base| labels().eq(count(base)) || labels().eq(count(base).rev());
        // Up to n = 2, zeros and ones may count by chance.
        let has_symbols = || !lines[0].squares.bytes().all(|byte| byte.is_ascii_digit());
        let is_sure = n > 2 || side == 0 && n == lines.len() && has_symbols();
        is_sure && (counts_rows(0) || counts_rows(1))
    };
    [(1, 1), (1, 0), (0, 1), (0, 0)].into_iter().find_map(|(left, right)| {
        let n =
            lines[0].width.checked_sub(left + right).filter(|n| (1..=lines.len()).contains(n))?;
        ((left == 0 || has_labels(0, n)) && (right == 0 || has_labels(1, n))).then_some((left, n))
    })
}
