//! Spells many boards at once, by copying each row from a table.

use super::text::Style;
use crate::Square;

/// Text in a buffer that is used again, and so is never cleared.
#[derive(Default)]
pub(crate) struct Text {
    buffer: Vec<u8>,
    len: usize,
}

impl Text {
    pub fn as_bytes(&self) -> &[u8] {
        &self.buffer[..self.len]
    }
}

/// Spells boards in one style, each with the punctuation that parts it from an earlier board.
pub(crate) struct Speller {
    style: Style,
    rows: Rows,
    board_bytes: usize,
}

/// A copy of fixed size is an instruction or two, so rows are padded to the least that fits.
enum Rows {
    Short(Table<8>),
    Medium(Table<32>),
    Long(Table<64>),
    Untabled,
}

impl Speller {
    pub(super) fn new(style: &Style) -> Speller {
        let rows = (Table::new(style).map(Rows::Short))
            .or_else(|| Table::new(style).map(Rows::Medium))
            .or_else(|| Table::new(style).map(Rows::Long))
            .unwrap_or(Rows::Untabled);
        let mut sample = Vec::new();
        push_board(style, &mut sample, 0..style.n as u32);
        Speller { style: style.clone(), rows, board_bytes: sample.len() }
    }

    /// The length of a solution's text. It is the same for all, since each uses every column once.
    pub fn board_bytes(&self) -> usize {
        self.board_bytes
    }

    /// Replaces `text` with that of `boards` solutions, whose columns follow each other.
    pub fn spell(&self, columns: &[u16], boards: usize, text: &mut Text) {
        let n = self.style.n;
        text.len = boards * self.board_bytes;
        match &self.rows {
            Rows::Short(table) => table.spell(columns, text),
            Rows::Medium(table) => table.spell(columns, text),
            Rows::Long(table) => table.spell(columns, text),
            Rows::Untabled => {
                text.buffer.clear();
                text.buffer.reserve_exact(text.len);
                for board in (0..boards).map(|board| &columns[board * n..][..n]) {
                    push_board(&self.style, &mut text.buffer, board.iter().map(|&col| col.into()));
                }
            }
        }
    }
}

fn push_board(style: &Style, text: &mut Vec<u8>, columns: impl Iterator<Item = u32>) {
    text.extend(style.between_boards.bytes().chain(style.before_board.bytes()));
    (0..).zip(columns).for_each(|(row, col)| style.push_row(text, Square::new(row, col)));
    text.extend(style.after_board.as_bytes());
}

struct Table<const WIDTH: usize> {
    opening: Piece<WIDTH>,
    /// For each column, a row with its queen there, and the punctuation that follows.
    rows: Vec<Piece<WIDTH>>,
    closing: Piece<WIDTH>,
}

impl<const WIDTH: usize> Table<WIDTH> {
    fn new(style: &Style) -> Option<Table<WIDTH>> {
        if style.n == 0 || style.labels_rows() {
            return None;
        }
        let row = |col| {
            let mut text = Vec::new();
            style.push_row(&mut text, Square::new(0, col));
            text.push(style.between_rows);
            Piece::new(&text)
        };
        Some(Table {
            opening: Piece::new([style.between_boards, style.before_board].concat().as_bytes())?,
            rows: (0..style.n as u32).map(row).collect::<Option<_>>()?,
            closing: Piece::new(style.after_board.as_bytes())?,
        })
    }

    fn spell(&self, columns: &[u16], text: &mut Text) {
        if text.buffer.len() < text.len + WIDTH {
            text.buffer.resize(text.len + WIDTH, 0);
        }
        let (buffer, rows) = (&mut text.buffer[..], &self.rows[..]);
        let mut end = 0;
        for board in columns.chunks_exact(rows.len()) {
            end = self.opening.copy_to(buffer, end);
            end = board.iter().fold(end, |end, &col| rows[usize::from(col)].copy_to(buffer, end));
            // The closing takes the place of the last row's punctuation.
            end = self.closing.copy_to(buffer, end - 1);
        }
        debug_assert_eq!(end, text.len);
    }
}

struct Piece<const WIDTH: usize> {
    padded: [u8; WIDTH],
    len: u8,
}

impl<const WIDTH: usize> Piece<WIDTH> {
    fn new(text: &[u8]) -> Option<Piece<WIDTH>> {
        let mut padded = [0; WIDTH];
        padded.get_mut(..text.len())?.copy_from_slice(text);
        Some(Piece { padded, len: text.len() as u8 })
    }

    /// Returns where the piece ends. The next one overwrites its padding.
    #[inline(always)]
    fn copy_to(&self, buffer: &mut [u8], start: usize) -> usize {
        buffer[start..start + WIDTH].copy_from_slice(&self.padded);
        start + usize::from(self.len)
    }
}
