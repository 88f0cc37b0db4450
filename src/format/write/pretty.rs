//! The chessboard for terminals. Colour adds escape codes and changes no other byte.
//!
//! ```text
//!  4  ·  ♛  ·  ·       4  ♛! ·  ·  #
//!  3  ·  ·  ·  ♛       3  ·  ╲  ·  ·
//!  2  ♛  ·  ·  ·       2  ·  ·  ♕! ·
//!  1  ·  ·  ♛  ·       1  ·  ♕  ·  ·
//!     a  b  c  d          a  b  c  d
//! ```

use std::io::Write;

use super::drawing::{Drawing, Labels};
use crate::{Conflict, Line, Square};

const LIGHT: &str = "\x1b[38;5;16;48;5;223m";
const DARK: &str = "\x1b[38;5;16;48;5;137m";
const GREY: &str = "\x1b[38;5;250;48;5;239m";
const RED: &str = "\x1b[38;5;16;48;5;203m";
const RESET: &str = "\x1b[0m";

/// What one square shows.
#[derive(Clone, Copy, PartialEq)]
struct Cell {
    text: &'static str,
    /// The colours, unless they are those of the square.
    colours: Option<&'static str>,
}

const EMPTY: Cell = Cell { text: " · ", colours: None };
const BLOCKED: Cell = Cell { text: " # ", colours: Some(GREY) };
const CROSSING: Cell = Cell { text: " ╳ ", colours: Some(RED) };

impl Cell {
    fn queen(white: bool, wrong: bool) -> Cell {
        let text = match (white, wrong) {
            (false, false) => " ♛ ",
            (false, true) => " ♛!",
            (true, false) => " ♕ ",
            (true, true) => " ♕!",
        };
        Cell { text, colours: wrong.then_some(RED) }
    }

    /// The strokes are dashed, since solid ones are the rules of a table.
    fn stroke(line: Line) -> Cell {
        let text = match line {
            Line::Row => " ╌ ",
            Line::Column => " ╎ ",
            Line::Diagonal => " ╲ ",
            Line::Antidiagonal => " ╱ ",
        };
        Cell { text, colours: Some(RED) }
    }
}

/// A whole drawing, with a line end after each line.
pub(super) fn draw(drawing: &Drawing, colour: bool) -> String {
    let (n, clashes) = (drawing.n(), drawing.clashes());
    if n == 0 {
        return String::new();
    }
    let index = |square: Square| square.row as usize * n + square.col as usize;
    let mut cells = vec![EMPTY; n * n];
    for clash in &clashes {
        for square in squares_between(clash) {
            let cell = &mut cells[index(square)];
            *cell = if *cell == EMPTY { Cell::stroke(clash.line) } else { CROSSING };
        }
    }
    for &square in drawing.board.blocked() {
        cells[index(square)] = BLOCKED;
    }
    let wrong = drawing.wrong_queens(&clashes);
    for &queen in drawing.board.placed() {
        cells[index(queen)] = Cell::queen(drawing.is_white(queen), wrong.contains(&queen));
    }

    let mut text = Vec::new();
    for (row, cells) in cells.chunks(n).enumerate() {
        push_cells(&mut text, row, cells.iter().copied(), drawing.labels, colour);
        text.push(b'\n');
    }
    String::from_utf8(text).expect("the cells are UTF-8") + &column_labels(drawing.labels) + "\n"
}

fn squares_between(&Conflict { first, second, .. }: &Conflict) -> impl Iterator<Item = Square> {
    let steps = first.row.abs_diff(second.row).max(first.col.abs_diff(second.col));
    (1..steps).map(move |step| {
        let along = |from: u32, to: u32| (from * (steps - step) + to * step) / steps;
        Square::new(along(first.row, second.row), along(first.col, second.col))
    })
}

/// The row of a solution that `queen` is in, with its label.
pub(super) fn push_row(text: &mut Vec<u8>, queen: Square, n: usize, colour: bool) {
    let cell = |col| if col == queen.col { Cell::queen(false, false) } else { EMPTY };
    push_cells(text, queen.row as usize, (0..n as u32).map(cell), Labels::new(n), colour);
}

fn push_cells(
    text: &mut Vec<u8>,
    row: usize,
    cells: impl Iterator<Item = Cell>,
    labels: Labels,
    colour: bool,
) {
    write!(text, "{:2} ", labels.row(row)).expect("memory takes any text");
    for (col, cell) in cells.enumerate() {
        if colour {
            let square = if labels.is_dark(row, col) { DARK } else { LIGHT };
            text.extend(cell.colours.unwrap_or(square).as_bytes());
        }
        text.extend(cell.text.as_bytes());
    }
    if colour {
        text.extend(RESET.as_bytes());
    }
}

/// The line of labels under the board.
pub(super) fn column_labels(labels: Labels) -> String {
    let columns: String = (0..labels.n).map(|col| format!("{:>3}", labels.column(col))).collect();
    format!("  {columns}")
}
