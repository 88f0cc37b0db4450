//! The text formats. Each is a way to spell one row, and punctuation around the rows.

use super::{Format, drawing::Labels, pretty};
use crate::Square;

/// How boards of one size are spelled in one text format.
#[derive(Clone, Debug)]
pub(super) struct Style {
    format: Format,
    pub n: usize,
    pub colour: bool,
    pub before_all: &'static str,
    pub between_boards: &'static str,
    pub before_board: &'static str,
    pub between_rows: u8,
    pub after_board: String,
    pub after_all: &'static str,
}

impl Style {
    /// The style of `format`, unless it is a picture.
    pub fn new(format: Format, n: usize) -> Option<Style> {
        let line = Style {
            format,
            n,
            colour: false,
            before_all: "",
            between_boards: "",
            before_board: "",
            between_rows: b' ',
            after_board: "\n".into(),
            after_all: "",
        };
        let paragraph = |ending: String| Style {
            between_boards: "\n",
            between_rows: b'\n',
            after_board: if n == 0 { String::new() } else { ending },
            ..line.clone()
        };
        match format {
            Format::Columns => Some(line),
            Format::Fen => Some(Style { between_rows: b'/', ..line }),
            Format::Grid => Some(paragraph("\n".into())),
            Format::Pretty => {
                Some(paragraph(format!("\n{}\n", pretty::column_labels(Labels::new(n)))))
            }
            Format::Json => Some(Style {
                before_all: "[",
                between_boards: ",",
                before_board: "[",
                between_rows: b',',
                after_board: "]".into(),
                after_all: "]\n",
                ..line
            }),
            Format::Svg => None,
        }
    }

    /// Whether each square is a `.` or a `Q`.
    pub fn has_a_byte_a_square(&self) -> bool {
        matches!(self.format, Format::Grid | Format::Json)
    }

    /// Whether a row's text depends on more than its queen's column.
    pub fn labels_rows(&self) -> bool {
        self.format == Format::Pretty
    }

    /// Spells the row of `queen`, with the punctuation that parts it from the row above.
    #[inline(always)]
    pub fn push_row(&self, text: &mut Vec<u8>, queen: Square) {
        if queen.row > 0 {
            text.push(self.between_rows);
        }
        let (left, right) = (queen.col as usize, self.n - 1 - queen.col as usize);
        match self.format {
            Format::Columns => push_number(text, left),
            Format::Fen => {
                push_gap(text, left);
                text.push(b'Q');
                push_gap(text, right);
            }
            Format::Grid => push_dots(text, left, right),
            Format::Json => {
                text.push(b'"');
                push_dots(text, left, right);
                text.push(b'"');
            }
            Format::Pretty => pretty::push_row(text, queen, self.n, self.colour),
            Format::Svg => unreachable!("a picture has no style"),
        }
    }
}

#[inline(always)]
fn push_number(text: &mut Vec<u8>, number: usize) {
    text.extend_from_slice(itoa::Buffer::new().format(number as u32).as_bytes());
}

#[inline(always)]
fn push_gap(text: &mut Vec<u8>, squares: usize) {
    if squares > 0 {
        push_number(text, squares);
    }
}

fn push_dots(text: &mut Vec<u8>, left: usize, right: usize) {
    let queen = text.len() + left;
    text.resize(queen + 1 + right, b'.');
    text[queen] = b'Q';
}
