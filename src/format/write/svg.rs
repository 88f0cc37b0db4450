//! One picture of several boards. A square is one unit wide.

use std::collections::BTreeSet;
use std::fmt::{self, Write};

use super::drawing::{Drawing, Labels};
use crate::{Conflict, Square};

const PIXELS_PER_SQUARE: usize = 32;
/// The room around each board, in squares, which its labels share with its neighbours'.
const MARGIN: usize = 1;
/// The width of a sheet of paper over its height, roughly.
const PAPER_SHAPE: f64 = 0.75;

const LIGHT: &str = "#f0d9b5";
const DARK: &str = "#b58863";
const RED: &str = "#d81e1e";
/// Grey text shows on a white page and on a dark one.
const TEXT: &str = r##"fill="#777" font-family="sans-serif" text-anchor="middle""##;
/// A crown on its base. It is a path, since not every font has a queen.
const QUEEN: &str = "M.24.7.12.28.34.48.5.16.66.48.88.28.76.7zM.24.75h.52v.1H.24z";
const WHITE_QUEEN: &str = r##" fill="#fff" stroke="#000" stroke-width=".04""##;
const BLOCKED: &str = r##"<g id="blocked"><path fill="#444" d="M0 0h1v1H0z"/><path stroke="#999" stroke-width=".06" d="M.3.3l.4.4m0-.4l-.4.4"/></g>"##;
/// Opened by itself and printed, the picture fills one page.
const PRINTING: &str = "@media print{svg:root{width:100%;height:100%}}";

/// One SVG picture of all `drawings`, in reading order, in about the shape of a sheet of paper.
pub fn sheet(drawings: &[Drawing]) -> String {
    let mut svg = String::new();
    write_sheet(&mut svg, drawings).expect("a string takes any text");
    svg
}

fn write_sheet(svg: &mut String, drawings: &[Drawing]) -> fmt::Result {
    let count = drawings.len();
    let pitch = drawings.iter().map(Drawing::n).max().unwrap_or(0) + 2 * MARGIN;
    let across = ((count as f64 * PAPER_SHAPE).sqrt().round() as usize).max(count.clamp(1, 2));
    let (width, height) = (across * pitch, count.div_ceil(across).max(1) * pitch);
    let (pixels_wide, pixels_high) = (width * PIXELS_PER_SQUARE, height * PIXELS_PER_SQUARE);
    writeln!(
        svg,
        r#"<svg xmlns="http://www.w3.org/2000/svg" width="{pixels_wide}" height="{pixels_high}" viewBox="-{MARGIN} -{MARGIN} {width} {height}" role="img">"#
    )?;
    let plural = if count == 1 { "" } else { "s" };
    writeln!(svg, "<title>N-Queens: {count} board{plural}</title><style>{PRINTING}</style>")?;

    writeln!(svg, r#"<defs><path id="queen" d="{QUEEN}"/>{BLOCKED}"#)?;
    let mut defined = BTreeSet::new();
    for drawing in drawings.iter().filter(|drawing| defined.insert(board_id(drawing.labels))) {
        write_empty_board(svg, drawing.labels)?;
    }
    writeln!(svg, "</defs>")?;

    for (index, drawing) in drawings.iter().enumerate() {
        let (x, y) = (index % across * pitch, index / across * pitch);
        write!(svg, r#"<g transform="translate({x} {y})">"#)?;
        write_drawing(svg, drawing)?;
        writeln!(svg, "</g>")?;
    }
    writeln!(svg, "</svg>")
}

/// An id says all that sets its board apart, so that different pictures can share a web page.
fn board_id(labels: Labels) -> String {
    format!("board{}{:?}", labels.n, labels.notation)
}

fn write_empty_board(svg: &mut String, labels: Labels) -> fmt::Result {
    let (n, id) = (labels.n, board_id(labels));
    write!(svg, r#"<g id="{id}"><rect width="{n}" height="{n}" fill="{LIGHT}"/>"#)?;
    write!(svg, r#"<path fill="{DARK}" d=""#)?;
    for row in 0..n {
        for col in (0..n).filter(|&col| labels.is_dark(row, col)) {
            write!(svg, "M{col} {row}h1v1h-1z")?;
        }
    }
    // Browsers lay out text of less than a unit badly, so it is set large and scaled down.
    write!(svg, r#""/><g transform="scale(.01)" font-size="40" {TEXT}>"#)?;
    for line in 0..n {
        let (middle, row, column) = (100 * line + 50, labels.row(line), labels.column(line));
        write!(svg, r#"<text x="-35" y="{}">{row}</text>"#, middle + 14)?;
        write!(svg, r#"<text x="{middle}" y="{}">{column}</text>"#, 100 * n + 46)?;
    }
    writeln!(svg, "</g></g>")
}

fn write_drawing(svg: &mut String, drawing: &Drawing) -> fmt::Result {
    write!(svg, r##"<use href="#{}"/>"##, board_id(drawing.labels))?;
    if let Some(caption) = &drawing.caption {
        let (middle, caption) = (50 * drawing.n(), escape(caption));
        write!(svg, r#"<text transform="scale(.01)" x="{middle}" y="-25" font-size="55" {TEXT}>"#)?;
        write!(svg, "{caption}</text>")?;
    }
    for Square { row, col } in drawing.board.blocked() {
        write!(svg, r##"<use href="#blocked" x="{col}" y="{row}"/>"##)?;
    }
    let clashes = drawing.clashes();
    for Conflict { first, second, .. } in &clashes {
        let (x1, y1, x2, y2) = (first.col, first.row, second.col, second.row);
        write!(svg, r#"<line x1="{x1}.5" y1="{y1}.5" x2="{x2}.5" y2="{y2}.5" "#)?;
        write!(svg, r#"stroke="{RED}" stroke-width=".12"/>"#)?;
    }
    // A queen that is off the board stands in the margin.
    let beside = |&row: &usize| Square::new(row as u32, drawing.n() as u32);
    let off_board = drawing.rows_off_board.iter().map(beside);
    for Square { row, col } in drawing.wrong_queens(&clashes).into_iter().chain(off_board.clone()) {
        write!(svg, r##"<circle cx="{col}.5" cy="{row}.5" r=".44" fill="#fbb" "##)?;
        write!(svg, r#"stroke="{RED}" stroke-width=".06"/>"#)?;
    }
    for queen @ Square { row, col } in drawing.board.placed().iter().copied().chain(off_board) {
        let colours = if drawing.is_white(queen) { WHITE_QUEEN } else { "" };
        write!(svg, r##"<use href="#queen" x="{col}" y="{row}"{colours}/>"##)?;
    }
    Ok(())
}

/// XML has no way to write most control characters.
fn escape(text: &str) -> String {
    let text = text.replace(char::is_control, " ");
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;")
}
