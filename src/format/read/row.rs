//! One row of a grid: `.Q..`, `. Q . .`, `4 |   | Q |   |   | 4` or `0, 1, 0, 0`.

use super::chars::{self, BAR, DIGIT, GAP, HASH, Kinds, SYMBOL, is, is_binary, trim, words};

/// The cell of a number that can only be a label.
pub const LABEL: u8 = b'?';

/// A row with its margins, which only the whole grid can tell from squares.
#[derive(Default)]
pub struct Row {
    /// A byte for each square or margin: its symbol, a space, or [`LABEL`].
    pub cells: Vec<u8>,
    /// The first and the last cell.
    pub edges: [Edge; 2],
}

/// What stands at an end of a row.
#[derive(Clone, Copy, Default, PartialEq)]
pub enum Edge {
    #[default]
    Square,
    /// The space outside a bar, or an empty square of a grid without a frame.
    Blank,
    /// A label, or with 0 and 1 perhaps a square.
    Number(u32),
}

/// The rows in `text`: one, unless it lists them, as `".Q..", "...Q"` and `.Q.. ...Q` do.
pub fn split(text: &[u8], kinds: Kinds) -> impl Iterator<Item = &[u8]> {
    let lists_rows = |&mark: &u8| {
        let mut widths = trim(text).split(|&byte| byte == mark).map(|field| trim(field).len());
        widths.next().is_some_and(|first| first >= 2 && widths.next().is_some_and(|next| next >= 2))
    };
    let is_labelled = kinds & DIGIT != 0 && words(text).next().is_some_and(is_label);
    let may_list = kinds & (GAP | BAR) == GAP && !is_labelled;
    let mark = may_list.then(|| [b',', b' '].into_iter().find(lists_rows)).flatten();
    text.split(move |&byte| Some(byte) == mark).filter(|row| !chars::only(row, GAP))
}

/// The row that `[ ][Q][ ][ ]` draws, in which brackets are no lists.
pub fn from_boxes(text: &[u8]) -> Option<Vec<u8>> {
    let cell = |boxed: &[u8]| match boxed.trim_ascii_start() {
        b"[ ]" => Some(b'.'),
        &[b'[', cell, b']'] if is(cell, SYMBOL | HASH) => Some(cell),
        _ => None,
    };
    text.trim_ascii_end().split_inclusive(|&byte| byte == b']').map(cell).collect()
}

fn is_label(word: &[u8]) -> bool {
    matches!(chars::number(word), Some(2..)) && (!is_binary(word) || word.len() == 2)
}

/// Whether `text` has rows such as `0100` or `4 0100`, although it could be a list of numbers.
pub fn is_packed_bits(text: &[u8]) -> bool {
    let is_bits = |word: &[u8], least| word.len() >= least && is_binary(word);
    words(text).all(|word| is_bits(word, 2))
        || words(text).nth(1).is_some_and(|word| is_bits(word, 4)) && words(text).nth(3).is_none()
}

impl Row {
    /// The one symbol of a row such as `----` or `####`, which may be a ruled line instead.
    pub fn stroke(&self) -> Option<u8> {
        let first = self.cells.first().filter(|first| b"-_#*".contains(first))?;
        self.cells.iter().all(|cell| cell == first).then_some(*first)
    }

    /// Reads `text`, which has only a row's characters, unless a number stands among its squares.
    pub fn read(&mut self, text: &[u8], kinds: Kinds) -> bool {
        self.cells.clear();
        self.edges = [Edge::Square; 2];
        if kinds & !(SYMBOL | HASH | GAP) == 0 {
            self.cells.extend(text);
            if kinds & GAP != 0 {
                self.cells.retain(|&byte| !is(byte, GAP));
            }
            return true;
        }
        // With a bar in the first column, the frame is beyond doubt.
        let inside = text.strip_prefix(b"|").map(|rest| {
            let trimmed = rest.trim_ascii_end();
            trimmed.strip_suffix(b"|").unwrap_or(rest)
        });
        let boxes = inside.unwrap_or(text).split(|&byte| byte == b'|').map(trim);
        let is_number = |cell: &[u8]| cell.len() <= 3 && matches!(chars::number(cell), Some(10..));
        let is_boxed = |cell: &[u8]| cell.len() <= 1 || is_number(cell);
        if kinds & BAR != 0 && boxes.clone().all(is_boxed) {
            self.push_words(boxes)
        } else {
            self.push_words(words(text))
        }
    }

    fn push_words<'a>(&mut self, words: impl Iterator<Item = &'a [u8]>) -> bool {
        let mut words = words.peekable();
        while let Some(word) = words.next() {
            let (is_first, is_last) = (self.cells.is_empty(), words.peek().is_none());
            let follows_label = self.cells.len() == 1 && self.edges[0] != Edge::Square;
            let is_bits = is_last && (is_first || follows_label) && is_binary(word);
            let edge = match chars::number(word) {
                Some(number) if (is_first || is_last) && !is_bits => Edge::Number(number),
                _ if word.is_empty() => Edge::Blank,
                _ if word.iter().any(|byte| matches!(byte, b'2'..=b'9')) => return false,
                _ => Edge::Square,
            };
            match edge {
                Edge::Square => self.cells.extend(word),
                Edge::Blank => self.cells.push(b' '),
                Edge::Number(number) => self.cells.push(cell(number)),
            }
            if is_first || is_last {
                self.edges[usize::from(!is_first)] = edge;
            }
        }
        true
    }

    /// Takes a list of numbers as the row, if it is zeros and ones, perhaps between labels.
    pub fn read_bits(&mut self, list: &[u32]) -> bool {
        let &[first, ref inner @ .., last] = list else { return false };
        let may_have_labels = list.len() >= 4;
        let is_row = inner.iter().all(|&number| number <= 1)
            && (first <= 1 || may_have_labels)
            && (last <= 1 || last == first);
        if is_row {
            self.cells.clear();
            self.cells.extend(list.iter().copied().map(cell));
            self.edges = [first, last].map(Edge::Number);
        }
        is_row
    }
}

fn cell(number: u32) -> u8 {
    [b'0', b'1'].get(number as usize).copied().unwrap_or(LABEL)
}
