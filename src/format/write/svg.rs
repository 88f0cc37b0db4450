//! One picture of several boards. A square is one unit wide.

use std::io::{self, Write};

use super::pretty::is_dark;
use crate::{Board, Square};

const PIXELS_PER_SQUARE: usize = 32;
/// Boards wrap onto a new line once a line has this many squares.
const SQUARES_PER_LINE: usize = 56;
const LIGHT: &str = "#f0d9b5";
const DARK: &str = "#b58863";
/// A crown on its base. It is a path, since not every font has a queen.
const QUEEN: &str = "M.24.7.12.28.34.48.5.16.66.48.88.28.76.7zM.24.75h.52v.1H.24z";

/// Draws `boards`, all of size `n`, in reading order.
pub(super) fn draw(out: &mut impl Write, boards: &[Board], n: usize) -> io::Result<()> {
    let pitch = n + 1;
    let across = (SQUARES_PER_LINE / pitch).max(boards.len().isqrt()).min(boards.len()).max(1);
    let (width, height) = (across * pitch, boards.len().div_ceil(across).max(1) * pitch);
    let (pixels_wide, pixels_high) = (width * PIXELS_PER_SQUARE, height * PIXELS_PER_SQUARE);
    writeln!(
        out,
        r#"<svg xmlns="http://www.w3.org/2000/svg" width="{pixels_wide}" height="{pixels_high}" viewBox="-.5 -.5 {width} {height}" role="img">"#
    )?;
    let plural = if boards.len() == 1 { "" } else { "s" };
    writeln!(out, "<title>{n}-queens: {} board{plural}</title>", boards.len())?;

    // The ids carry n, so pictures of different sizes can share a web page.
    writeln!(out, r#"<defs><path id="queen" d="{QUEEN}"/><g id="board{n}">"#)?;
    writeln!(out, r#"<rect width="{n}" height="{n}" fill="{LIGHT}"/>"#)?;
    write!(out, r#"<path fill="{DARK}" d=""#)?;
    let squares = (0..n as u32).flat_map(|row| (0..n as u32).map(move |col| Square::new(row, col)));
    for Square { row, col } in squares.filter(|&square| is_dark(square, n)) {
        write!(out, "M{col} {row}h1v1h-1z")?;
    }
    writeln!(out, r#""/></g></defs>"#)?;

    for (index, board) in boards.iter().enumerate() {
        let (x, y) = (index % across * pitch, index / across * pitch);
        write!(out, r##"<g transform="translate({x} {y})"><use href="#board{n}"/>"##)?;
        for Square { row, col } in board.queens() {
            write!(out, r##"<use href="#queen" x="{col}" y="{row}"/>"##)?;
        }
        writeln!(out, "</g>")?;
    }
    writeln!(out, "</svg>")
}
