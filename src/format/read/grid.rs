//! Stacks rows into a board.
//!
//! A row alone does not show whether its first `1` is a queen or a label, whether `----` is four
//! squares or a ruled line, or what `X` means. A board is square, and that settles most of it. Only
//! runs of squares that are not empty are kept, so a solution takes memory linear in n.

use std::ops::Range;

use super::row::{Edge, LABEL, Row};
use super::{Position, Purpose};
use crate::Square;

/// The largest grid that is read.
const MAX_N: usize = 10_000;

#[derive(Default)]
pub struct Grid {
    /// The line of the first row.
    pub line: usize,
    width: usize,
    /// The edges of each row.
    edges: Vec<[Edge; 2]>,
    runs: Vec<Run>,
    /// Some row is more than a [stroke](Row::stroke).
    is_certain: bool,
    /// Some row has `.` for an empty square, so a row of dashes is a ruled line.
    has_dots: bool,
    /// Some row has digits for squares, so its first 0 or 1 is no label.
    has_bits: bool,
    /// A blank line lies between two rows, or after the last.
    pub has_gap: bool,
}

/// Neighbours in a row with one symbol: `Q`, `#`, [`LABEL`] or one of doubtful meaning.
struct Run {
    row: u16,
    cells: Range<u16>,
    symbol: u8,
}

const EMPTY: u8 = b'.';

fn symbol(cell: u8) -> u8 {
    match cell {
        b'.' | b'_' | b'-' | b'0' | b' ' => EMPTY,
        b'1' => b'Q',
        _ => cell.to_ascii_uppercase(),
    }
}

impl Grid {
    /// The widest row, with a label at each end.
    pub const MAX_WIDTH: usize = MAX_N + 2;

    pub fn height(&self) -> usize {
        self.edges.len()
    }

    /// Whether the rows so far may all be ruled lines.
    pub fn is_doubtful(&self) -> bool {
        !self.is_certain
    }

    /// Whether `row` is as wide as the rows so far.
    pub fn fits(&self, row: &Row) -> bool {
        row.cells.len() == self.width
    }

    /// Whether the board is whole so surely that a further row must start another.
    pub fn is_full(&self) -> bool {
        let has_blank_margin = || self.edges.iter().all(|[left, _]| *left == Edge::Blank);
        self.height() >= 4 && !self.has_gap && self.columns().is_some() && !has_blank_margin()
    }

    /// Adds `row`, unless it is a ruled line.
    pub fn push(&mut self, row: &Row, line: usize) -> Result<(), String> {
        let (cells, width) = (&row.cells[..], row.cells.len());
        let stroke = row.stroke();
        let has_dots = cells.contains(&b'.');
        let is_dashes = stroke.is_some_and(|stroke| symbol(stroke) == EMPTY);
        if self.is_certain {
            if stroke.is_some() && !self.fits(row) || is_dashes && self.has_dots {
                return Ok(());
            }
        } else if !self.fits(row) || has_dots && self.runs.is_empty() {
            self.clear();
        }
        if self.edges.is_empty() {
            (self.line, self.width, self.has_gap) = (line, width, false);
        }
        if width > Self::MAX_WIDTH {
            return Err(format!("grids stop at n = {MAX_N}: list the columns"));
        } else if !self.fits(row) {
            return Err(format!("a row is {width} wide, but the row above is {} wide", self.width));
        } else if self.height() == width {
            return Err(format!("the grid has more rows than columns: it is {width} wide"));
        }
        self.is_certain |= stroke.is_none();
        self.has_dots |= has_dots;
        let inner = cells.get(1..width.saturating_sub(1)).unwrap_or_default();
        self.has_bits |= row.edges != [Edge::Square; 2] && inner.iter().any(u8::is_ascii_digit);
        self.push_runs(cells);
        self.edges.push(row.edges);
        Ok(())
    }

    fn push_runs(&mut self, cells: &[u8]) {
        let row = self.height() as u16;
        for (col, &cell) in cells.iter().enumerate().filter(|&(_, &cell)| cell != EMPTY) {
            let (col, symbol) = (col as u16, symbol(cell));
            match self.runs.last_mut() {
                _ if symbol == EMPTY => {}
                Some(run) if (run.row, run.cells.end, run.symbol) == (row, col, symbol) => {
                    run.cells.end += 1;
                }
                _ => self.runs.push(Run { row, cells: col..col + 1, symbol }),
            }
        }
    }

    /// The cells of a row that are squares, if they make the board square.
    pub fn columns(&self) -> Option<Range<usize>> {
        if self.edges.is_empty() || self.height() + 2 < self.width {
            return None;
        }
        let labels = [0, 1].map(|side| self.has_labels(side));
        let margins = [0, 1]
            .map(|side| labels[side] || self.edges.iter().all(|edges| edges[side] == Edge::Blank));
        [margins, labels, [false; 2]]
            .into_iter()
            .map(|[left, right]| usize::from(left)..self.width.saturating_sub(right.into()))
            .find(|columns| columns.len() == self.height())
    }

    /// Whether the numbers on one side count the rows, up or down, from 0 or from 1.
    fn has_labels(&self, side: usize) -> bool {
        let height = self.height() as u32;
        let edges = || self.edges.iter().map(|edges| edges[side]);
        [0, 1].into_iter().any(|base| {
            let labels = (base..base + height).map(Edge::Number);
            (base + height > 2 || !self.has_bits)
                && (edges().eq(labels.clone()) || edges().eq(labels.rev()))
        })
    }

    /// Ends the board.
    pub fn finish(&mut self, purpose: Purpose) -> Result<Position, String> {
        let (n, width) = (self.height(), self.width);
        let columns = self.columns().ok_or_else(|| {
            format!("the grid that starts here is not square: it is {width} wide and {n} high")
        })?;
        let (start, end) = (columns.start as u16, columns.end as u16);
        self.runs.retain_mut(|run| {
            run.cells = run.cells.start.max(start) - start..run.cells.end.clamp(start, end) - start;
            !run.cells.is_empty()
        });
        let queen = self.queen_symbol(purpose)?;
        let mut position = Position::empty(n);
        for run in &self.runs {
            let squares = run.cells.clone().map(|col| Square::new(run.row.into(), col.into()));
            if run.symbol == queen {
                squares.for_each(|square| position.place(square));
            } else if purpose == Purpose::Puzzle {
                squares.for_each(|square| position.block(square));
            }
        }
        self.clear();
        Ok(position)
    }

    /// The symbol of the queens. `X`, `*` and `O` count only on a finished board with two symbols.
    fn queen_symbol(&self, purpose: Purpose) -> Result<u8, String> {
        let Some(run) = self.runs.iter().find(|run| !matches!(run.symbol, b'Q' | b'#')) else {
            return Ok(b'Q');
        };
        if self.runs.iter().any(|run| run.symbol == LABEL) {
            return Err("the numbers beside the rows do not count the rows".into());
        }
        let n = self.height();
        let count = |symbol| -> usize {
            self.runs.iter().filter(|run| run.symbol == symbol).map(|run| run.cells.len()).sum()
        };
        let mut counts: Vec<_> = b"QX*O#".iter().map(|&symbol| (symbol, count(symbol))).collect();
        counts.push((EMPTY, n * n - counts.iter().map(|(_, count)| count).sum::<usize>()));
        counts.retain(|&(_, count)| count > 0);
        match counts[..] {
            _ if purpose == Purpose::Puzzle => None,
            [(b'Q', count), _] => (count == n).then_some(b'Q'),
            [(symbol, count), (EMPTY | b'#', _)] => (count == n).then_some(symbol),
            [(symbol, count), (_, other)] | [(_, other), (symbol, count)]
                if count == n && other != n =>
            {
                Some(symbol)
            }
            _ => None,
        }
        .ok_or_else(|| {
            format!(
                "{} could be a queen, an empty square or a blocked one: write Q, . and # for these",
                char::from(run.symbol)
            )
        })
    }

    /// Starts afresh, with the same memory.
    pub fn clear(&mut self) {
        self.edges.clear();
        self.runs.clear();
        (self.is_certain, self.has_dots, self.has_bits) = (false, false, false);
    }
}
