//! The chessboard for terminals. Colour adds escape codes and changes no other byte.
//!
//! ```text
//!  4  ·  ♛  ·  ·
//!  3  ·  ·  ·  ♛
//!  2  ♛  ·  ·  ·
//!  1  ·  ·  ♛  ·
//!     a  b  c  d
//! ```
//!
//! The labels are what `--place` takes: chess names while the letters last, then numbers from 0.

use std::sync::LazyLock;

use super::Format;
use crate::Square;

const QUEEN: &str = " ♛ ";
const EMPTY: &str = " · ";
static EMPTY_ROW: LazyLock<String> = LazyLock::new(|| EMPTY.repeat(Format::Pretty.max_n()));

const LIGHT: &str = "\x1b[38;5;16;48;5;223m";
const DARK: &str = "\x1b[38;5;16;48;5;137m";
const RESET: &str = "\x1b[0m";

/// Whether a square is dark. On a chessboard a1, at the bottom left, is.
pub(super) fn is_dark(square: Square, n: usize) -> bool {
    (n + square.row as usize + square.col as usize) % 2 == 1
}

/// The row of `queen`, with its label.
pub(super) fn push_row(text: &mut Vec<u8>, queen: Square, n: usize, colour: bool) {
    let row = queen.row as usize;
    let label = if n <= Square::MAX_CHESS_N { n - row } else { row };
    let digit = |value: usize| b'0' + value as u8;
    text.extend([if label < 10 { b' ' } else { digit(label / 10) }, digit(label % 10), b' ']);
    if colour {
        for col in 0..n as u32 {
            text.extend(
                if is_dark(Square::new(queen.row, col), n) { DARK } else { LIGHT }.as_bytes(),
            );
            text.extend(if col == queen.col { QUEEN } else { EMPTY }.as_bytes());
        }
        text.extend(RESET.as_bytes());
    } else {
        let (empties, left) = (EMPTY_ROW.as_bytes(), queen.col as usize);
        text.extend(&empties[..left * EMPTY.len()]);
        text.extend(QUEEN.as_bytes());
        text.extend(&empties[..(n - 1 - left) * EMPTY.len()]);
    }
}

/// The line of labels under the board.
pub(super) fn column_labels(n: usize) -> String {
    let label = |col: usize| match n {
        ..=Square::MAX_CHESS_N => format!("{:>3}", char::from(b'a' + col as u8)),
        _ => format!("{col:3}"),
    };
    format!("  {}", (0..n).map(label).collect::<String>())
}
