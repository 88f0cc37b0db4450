//! What each character means, and the words that characters form.

/// A set of the kinds of character below.
pub type Kinds = u16;

pub const DIGIT: Kinds = 1;
/// Spaces, commas, semicolons and quotes, which only part words.
pub const GAP: Kinds = 1 << 1;
/// What may stand for a square, apart from `0` and `1`.
pub const SYMBOL: Kinds = 1 << 2;
pub const BAR: Kinds = 1 << 3;
pub const SLASH: Kinds = 1 << 4;
pub const BRACKET: Kinds = 1 << 5;
/// What ends a label such as `Output:` or `board =`.
pub const COLON: Kinds = 1 << 6;
/// Part of a colour code, or of a character beyond ASCII.
pub const FOREIGN: Kinds = 1 << 7;
/// A symbol that may also open a comment.
pub const HASH: Kinds = 1 << 8;
pub const OTHER: Kinds = 1 << 9;

/// What a row of a grid is made of.
pub const ROW: Kinds = DIGIT | GAP | SYMBOL | HASH | BAR;

const KINDS: [Kinds; 256] = {
    let (mut table, mut byte) = ([OTHER; 256], 0);
    while byte < 256 {
        table[byte] = match byte as u8 {
            b'0'..=b'9' => DIGIT,
            b' ' | b'\t' | b',' | b';' | b'"' | b'\'' | b'`' => GAP,
            b'Q' | b'q' | b'.' | b'_' | b'-' | b'X' | b'x' | b'*' | b'O' | b'o' => SYMBOL,
            b'#' => HASH,
            b'|' => BAR,
            b'/' => SLASH,
            b'[' | b']' | b'(' | b')' | b'{' | b'}' => BRACKET,
            b':' | b'=' => COLON,
            0x1b | 0x80.. => FOREIGN,
            _ => OTHER,
        };
        byte += 1;
    }
    table
};

/// Whether `byte` is of one of these kinds.
pub fn is(byte: u8, kinds: Kinds) -> bool {
    KINDS[byte as usize] & kinds != 0
}

/// The kinds of character in `text`.
pub fn kinds(text: &[u8]) -> Kinds {
    text.iter().fold(0, |kinds, &byte| kinds | KINDS[byte as usize])
}

/// Whether `text` has characters of no other kinds than these.
pub fn only(text: &[u8], allowed: Kinds) -> bool {
    text.iter().all(|&byte| is(byte, allowed))
}

/// Whether `word` has only the digits 0 and 1.
pub fn is_binary(word: &[u8]) -> bool {
    word.iter().all(|byte| matches!(byte, b'0' | b'1'))
}

/// What lies between gaps and bars.
pub fn words(text: &[u8]) -> impl Iterator<Item = &[u8]> + Clone {
    text.split(|&byte| is(byte, GAP | BAR)).filter(|word| !word.is_empty())
}

/// `text` without the gaps at its ends.
pub fn trim(text: &[u8]) -> &[u8] {
    let is_content = |&byte: &u8| !is(byte, GAP);
    let end = text.iter().rposition(is_content).map_or(0, |last| last + 1);
    &text[text.iter().position(is_content).unwrap_or(0)..end]
}

/// Splits off the digits that `text` starts with, as a number that stops growing at `u32::MAX`.
pub fn split_number(mut text: &[u8]) -> (u32, &[u8]) {
    let mut number = 0;
    while let [digit @ b'0'..=b'9', rest @ ..] = text {
        number = (10 * number + u64::from(digit - b'0')).min(u32::MAX.into());
        text = rest;
    }
    (number as u32, text)
}

/// The number that `word` is.
pub fn number(word: &[u8]) -> Option<u32> {
    let (number, rest) = split_number(word);
    (rest.is_empty() && !word.is_empty()).then_some(number)
}

/// The start of `text`, in quotes, for a message.
pub fn quoted(text: &[u8]) -> String {
    const SHOWN: usize = 40;
    let start = String::from_utf8_lossy(&text[..text.len().min(SHOWN)]);
    format!("{start:?}{}", if text.len() > SHOWN { "…" } else { "" })
}
