//! FEN, such as `1Q2/3Q/Q3/2Q1`, alone or as a full record: `1Q2/3Q/Q3/2Q1 w - - 0 1`.

use std::mem;

use super::Position;
use super::chars::{DIGIT, HASH, SLASH, SYMBOL, is, quoted, split_number, words};
use crate::Square;

/// A board that is read rank by rank, since a large one comes in parts.
#[derive(Default)]
pub struct Fen {
    position: Position,
    width: u64,
}

/// Whether `text` starts with FEN.
pub fn is_fen(text: &[u8]) -> bool {
    let mut words = words(text);
    let first = words.next().unwrap_or_default();
    let count = |kinds| first.iter().filter(|&&byte| is(byte, kinds)).count();
    match count(SLASH) {
        0 => matches!(first, b"Q" | b"q" | b"1") && words.next().is_some_and(is_side_to_move),
        7 => true,
        _ => 2 * count(DIGIT | SYMBOL | HASH | SLASH) > first.len(),
    }
}

/// The words of `text` that are boards, and not the other fields of a record.
pub fn boards(text: &[u8]) -> impl Iterator<Item = &[u8]> {
    let mut in_record = false;
    words(text).filter(move |word| {
        in_record = is_side_to_move(word) || in_record && !word.contains(&b'/');
        !in_record
    })
}

fn is_side_to_move(word: &[u8]) -> bool {
    matches!(word, b"w" | b"b")
}

impl Fen {
    /// Whether a board has begun and not ended.
    pub fn is_open(&self) -> bool {
        !self.position.columns.is_empty()
    }

    /// Adds the ranks of `word`.
    pub fn push(&mut self, word: &[u8]) -> Result<(), String> {
        word.strip_suffix(b"/").unwrap_or(word).split(|&byte| byte == b'/').try_for_each(|rank| {
            let (width, above) = (self.push_rank(rank)?, self.width);
            if width > Position::MAX_N as u64 {
                Err(Position::too_large())
            } else if above != 0 && width != above {
                Err(format!("the FEN rank {} has {width} squares, not {above}", quoted(rank)))
            } else if self.position.columns.len() as u64 > width {
                Err(format!("the FEN has ranks of {width} squares, but more ranks than that"))
            } else {
                self.width = width;
                Ok(())
            }
        })
    }

    /// Adds one rank, and gives its width.
    fn push_rank(&mut self, mut rank: &[u8]) -> Result<u64, String> {
        let (row, mut width) = (self.position.columns.len() as u32, 0);
        self.position.columns.push(Position::NO_QUEEN);
        loop {
            let (empty, rest) = split_number(rank);
            width += u64::from(empty);
            let square = Square::new(row, width as u32);
            match rest.first() {
                None => return Ok(width),
                Some(b'Q' | b'q') => self.position.place(square),
                Some(b'#') => self.position.block(square),
                Some(b'.' | b'_' | b'-') => {}
                _ => return Err(format!("FEN has queens (Q) and numbers, not {}", quoted(rest))),
            }
            (rank, width) = (&rest[1..], width + 1);
        }
    }

    /// Ends the board.
    pub fn finish(&mut self) -> Result<Position, String> {
        let Fen { position, width } = mem::take(self);
        match position.columns.len() as u64 {
            ranks if ranks == width => Ok(position),
            ranks => Err(format!("the FEN has ranks of {width} squares, but only {ranks} of them")),
        }
    }
}
