//! FEN, such as `1Q2/3Q/Q3/2Q1`, alone or as a full record: `1Q2/3Q/Q3/2Q1 w - - 0 1`.

use super::Found;
use super::cells::{quoted, split_number, words};
use crate::{Position, Square, format::Shape};

/// A board that is read rank by rank, since a large one comes in parts.
#[derive(Default)]
pub struct Fen {
    position: Position,
    width: u64,
}

/// Whether `text` starts with FEN, even with a slip in it. A date or a fraction is none.
pub fn is_fen(text: &str) -> bool {
    let mut words = words(text);
    let word = words.next().unwrap_or_default();
    let count = |is_one: fn(&u8) -> bool| word.bytes().filter(is_one).count();
    let is_mostly_fen = || 2 * count(|byte| b"0123456789Qq#._-/".contains(byte)) > word.len();
    match count(|&byte| byte == b'/') {
        0 => matches!(word, "Q" | "q" | "1") && words.next().is_some_and(is_side_to_move),
        7 => true,
        1 | 2 => matches!(word, "2/2" | "3/3/3") || word.contains(['Q', '#']) && is_mostly_fen(),
        _ => is_mostly_fen(),
    }
}

/// The board that `text` is, if it is right FEN and nothing else.
pub fn read_plain(text: &str) -> Option<Found> {
    let is_likely = text.len() > 7 && text.bytes().take(24).any(|byte| byte == b'/');
    is_likely.then(|| Fen::default().finish(text).ok())?
}

/// The boards among the words of `text`, without the other fields of a record.
pub fn boards(text: &str) -> impl Iterator<Item = Result<Found, String>> {
    let mut in_record = false;
    let boards = words(text).filter(move |word| {
        in_record = is_side_to_move(word) || in_record && !word.contains('/');
        !in_record
    });
    boards.map(|word| Fen::default().finish(word))
}

fn is_side_to_move(word: &str) -> bool {
    matches!(word, "w" | "b")
}

impl Fen {
    /// Whether a board has begun and not ended.
    pub fn is_open(&self) -> bool {
        !self.position.columns.is_empty()
    }

    /// Adds the ranks of `word`.
    pub fn push(&mut self, word: &str) -> Result<(), String> {
        let mut rest = word.as_bytes();
        self.position.columns.reserve(16);
        while !rest.is_empty() {
            let rank = rest;
            let (width, above) = (self.push_rank(&mut rest)?, self.width);
            if width > Position::MAX_N as u64 {
                return Err(Position::too_large());
            } else if above != 0 && width != above {
                let rank = word[word.len() - rank.len()..].split('/').next().unwrap_or_default();
                return Err(format!(
                    "the FEN rank {} has {width} squares, not {above}",
                    quoted(rank)
                ));
            } else if self.position.n() as u64 > width {
                return Err(format!(
                    "the FEN has ranks of {width} squares, but more ranks than that"
                ));
            }
            self.width = width;
        }
        Ok(())
    }

    /// Takes one rank off `text`, and gives its width.
    fn push_rank(&mut self, text: &mut &[u8]) -> Result<u64, String> {
        let (row, mut width) = (self.position.n() as u32, 0);
        self.position.columns.push(Position::NO_QUEEN);
        loop {
            let (empty, rest) = split_number(text);
            (width, *text) = (width + empty as u64, rest.get(1..).unwrap_or_default());
            match rest.first() {
                None | Some(b'/') => return Ok(width),
                Some(b'Q' | b'q') => self.position.place(Square::new(row, width as u32)),
                Some(b'#') => self.position.block(Square::new(row, width as u32)),
                Some(b'.' | b'_' | b'-') => {}
                _ => {
                    let found = quoted(&String::from_utf8_lossy(rest));
                    return Err(format!("FEN has queens (Q) and numbers, not {found}"));
                }
            }
            width += 1;
        }
    }

    /// Ends the board with the ranks of `word`.
    pub fn finish(mut self, word: &str) -> Result<Found, String> {
        self.push(word)?;
        let Fen { position, width } = self;
        match position.n() as u64 {
            ranks if ranks == width => Ok(Found { position, shape: Shape::Fen, base: None }),
            ranks => Err(format!("the FEN has ranks of {width} squares, but only {ranks} of them")),
        }
    }
}
