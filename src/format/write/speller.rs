//! Spells many boards at once, by copying a blank board, or each row from a table.

use super::text::Style;
use crate::{InstructionSet, Square, vector::vectorized};

/// Text in a buffer that is used again, and so is never cleared.
#[derive(Default)]
pub(crate) struct Text {
    buffer: Vec<u8>,
    len: usize,
}

impl Text {
    /// The room for the text, and for `padding` after it.
    fn room(&mut self, padding: usize) -> &mut [u8] {
        if self.buffer.len() < self.len + padding {
            self.buffer.resize(self.len + padding, 0);
        }
        &mut self.buffer
    }

    pub fn as_bytes(&self) -> &[u8] {
        &self.buffer[..self.len]
    }
}

/// The pieces of a table take at most this much memory.
const MAX_TABLE_BYTES: usize = 1 << 20;

/// Spells boards in one style, each with the punctuation that parts it from an earlier board.
pub(crate) struct Speller {
    style: Style,
    method: Method,
    board_bytes: usize,
}

enum Method {
    Stencil(Stencil),
    Table(Table),
    RowByRow,
}

impl Speller {
    pub(super) fn new(style: &Style) -> Speller {
        let mut sample = Vec::new();
        push_board(style, &mut sample, 0..style.n as u32);
        let board_bytes = sample.len();
        let method = match style.n {
            0 => Method::RowByRow,
            _ if style.has_a_byte_a_square() => Method::Stencil(Stencil::new(sample)),
            _ => Table::new(style, board_bytes).map_or(Method::RowByRow, Method::Table),
        };
        Speller { style: style.clone(), method, board_bytes }
    }

    /// The length of a solution's text. It is the same for all, since each uses every column once.
    pub fn board_bytes(&self) -> usize {
        self.board_bytes
    }

    /// Replaces `text` with that of `boards` solutions, whose columns follow each other.
    pub fn spell(&self, columns: &[u16], boards: usize, text: &mut Text, set: InstructionSet) {
        let n = self.style.n;
        text.len = boards * self.board_bytes;
        match &self.method {
            Method::Stencil(stencil) => stencil.spell(columns, text.room(0)),
            Method::Table(table) => {
                vectorized!(set, _simd => table.spell(columns, text.room(table.width)));
            }
            Method::RowByRow => {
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

/// A board without its queens, and where each row's first square is in it.
struct Stencil {
    blank: Vec<u8>,
    row_starts: Vec<usize>,
}

impl Stencil {
    /// Takes the queens off the text of a board that has them on its diagonal.
    fn new(mut blank: Vec<u8>) -> Stencil {
        let mut row_starts = Vec::new();
        for (index, queen) in blank.iter_mut().enumerate().filter(|(_, byte)| **byte == b'Q') {
            *queen = b'.';
            row_starts.push(index - row_starts.len());
        }
        Stencil { blank, row_starts }
    }

    fn spell(&self, columns: &[u16], buffer: &mut [u8]) {
        let boards = columns.chunks_exact(self.row_starts.len());
        for (board, text) in boards.zip(buffer.chunks_exact_mut(self.blank.len())) {
            text.copy_from_slice(&self.blank);
            for (&col, &row_start) in board.iter().zip(&self.row_starts) {
                text[row_start + usize::from(col)] = b'Q';
            }
        }
    }
}

/// The pieces that boards are made of: a row for each place of its queen, with the punctuation
/// that follows it, and then a board's opening and closing.
struct Table {
    pieces: Vec<Vec<u8>>,
    /// A copy of fixed size is an instruction or two, so here they are padded to one `width`.
    padded: Vec<u8>,
    width: usize,
    lengths: Vec<u16>,
    n: usize,
    /// How far the pieces of one row are from those of the next: 0 if all rows share theirs.
    row_stride: usize,
}

impl Table {
    fn new(style: &Style, board_bytes: usize) -> Option<Table> {
        let n = style.n;
        let (rows, row_stride) = if style.labels_rows() { (n, n) } else { (1, 0) };
        if rows * board_bytes > MAX_TABLE_BYTES {
            return None;
        }
        let mut pieces = Vec::new();
        for (row, col) in (0..rows * n).map(|index| (index / n, index % n)) {
            let mut text = Vec::new();
            style.push_row(&mut text, Square::new(row as u32, col as u32));
            text.drain(..usize::from(row > 0));
            text.push(style.between_rows);
            pieces.push(text);
        }
        pieces.push([style.between_boards, style.before_board].concat().into());
        pieces.push(style.after_board.clone().into());

        let lengths: Vec<u16> = pieces.iter().map(|piece| piece.len() as u16).collect();
        let longest = pieces.iter().map(Vec::len).max()?;
        let width = if longest <= 8 { 8 } else { longest.next_multiple_of(16) };
        let mut padded = vec![0; pieces.len() * width];
        for (padded, piece) in padded.chunks_mut(width).zip(&pieces) {
            padded[..piece.len()].copy_from_slice(piece);
        }
        Some(Table { pieces, padded, width, lengths, n, row_stride })
    }

    #[inline(always)]
    fn spell(&self, columns: &[u16], buffer: &mut [u8]) {
        match self.width {
            8 => self.spell_from(self.padded.as_chunks::<8>().0, columns, buffer),
            48 => self.spell_from(self.padded.as_chunks::<48>().0, columns, buffer),
            64 => self.spell_from(self.padded.as_chunks::<64>().0, columns, buffer),
            80 => self.spell_from(self.padded.as_chunks::<80>().0, columns, buffer),
            _ => self.spell_from(&self.pieces, columns, buffer),
        }
    }

    #[inline(always)]
    fn spell_from(&self, pieces: &[impl AsRef<[u8]>], columns: &[u16], buffer: &mut [u8]) {
        let (lengths, row_stride) = (&self.lengths[..pieces.len()], self.row_stride);
        // Returns where the piece ends. The next one overwrites its padding.
        let mut copy = |index: usize, start: u32| {
            let piece = pieces[index].as_ref();
            buffer[start as usize..start as usize + piece.len()].copy_from_slice(piece);
            start + u32::from(lengths[index])
        };
        let (opening, closing, mut end) = (pieces.len() - 2, pieces.len() - 1, 0);
        for board in columns.chunks_exact(self.n) {
            end = copy(opening, end);
            let mut row_start = 0;
            for &col in board {
                end = copy(row_start + usize::from(col), end);
                row_start += row_stride;
            }
            // The closing takes the place of the last row's punctuation.
            end = copy(closing, end - 1);
        }
    }
}
