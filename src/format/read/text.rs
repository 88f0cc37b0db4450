//! From bytes to lines without colour codes or comments, in which each symbol is spelt in ASCII.

use std::io::Read;

use super::chars::{self, FOREIGN, GAP, HASH, Kinds, ROW, SLASH, is, is_binary, only};
use super::parse_error;
use crate::{Control, Result};

/// The text is read in blocks of this size, and longer lines come in parts.
const BLOCK_BYTES: usize = 1 << 20;

/// A line, or a part of a long one that ends between two words.
#[derive(Clone, Copy)]
pub struct Line<'a> {
    pub number: usize,
    pub text: &'a [u8],
    pub kinds: Kinds,
    /// More of this line follows.
    pub continues: bool,
}

/// The text of `input` in UTF-8, whichever encoding its byte-order mark names.
pub fn decode(input: impl Read) -> impl Read {
    encoding_rs_io::DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(input)
}

/// Gives `visit` each line of `text`. Lines end in LF, CR LF or CR.
pub fn for_each_line(
    text: &mut dyn Read,
    control: &Control,
    mut visit: impl FnMut(Line) -> Result<()>,
) -> Result<()> {
    let (mut buffer, mut cleaner) = (Vec::new(), Cleaner::default());
    let (mut number, mut after_cr) = (1, false);
    loop {
        control.check()?;
        let at_end = text.take(BLOCK_BYTES as u64).read_to_end(&mut buffer)? < BLOCK_BYTES;
        let mut start = 0;
        for end in memchr::memchr2_iter(b'\n', b'\r', &buffer) {
            if !(after_cr && end == start && buffer[end] == b'\n') {
                visit(cleaner.clean(number, &buffer[start..end], false))?;
                number += 1;
            }
            (start, after_cr) = (end + 1, buffer[end] == b'\r');
        }
        let rest = &buffer[start..];
        if at_end {
            return visit(cleaner.clean(number, rest, false));
        }
        if rest.len() >= BLOCK_BYTES {
            let cut = memchr::memrchr(b',', rest)
                .or_else(|| rest.iter().rposition(|&byte| is(byte, GAP | SLASH)))
                .ok_or_else(|| parse_error(number, "a word of a million characters is no board"))?;
            visit(cleaner.clean(number, &rest[..=cut], true))?;
            (start, after_cr) = (start + cut + 1, false);
        }
        buffer.drain(..start);
    }
}

#[derive(Default)]
struct Cleaner {
    respelt: String,
    in_comment: bool,
}

impl Cleaner {
    fn clean<'a>(&'a mut self, number: usize, text: &'a [u8], continues: bool) -> Line<'a> {
        let mut text = if self.in_comment { &[] } else { text };
        let mut kinds = chars::kinds(text);
        if kinds & (FOREIGN | SLASH | HASH) != 0 {
            if kinds & FOREIGN != 0 {
                respell(&String::from_utf8_lossy(text), &mut self.respelt);
                text = self.respelt.as_bytes();
            }
            let code = without_comment(text);
            self.in_comment = code.len() < text.len();
            (text, kinds) = (code, chars::kinds(code));
        }
        self.in_comment &= continues;
        Line { number, text, kinds, continues }
    }
}

/// Drops colour codes, and writes chess symbols, box lines and typographers' marks in ASCII.
fn respell(text: &str, ascii: &mut String) {
    ascii.clear();
    let mut chars = text.chars();
    while let Some(char) = chars.next() {
        match char {
            '\x1b' => drop(chars.find(char::is_ascii_alphabetic)),
            ..='\x7f' => ascii.push(char),
            '♛' | '♕' => ascii.push('Q'),
            '·' | '∙' | '⋅' | '・' | '。' | '□' => ascii.push('.'),
            '…' => ascii.push_str("..."),
            '‐'..='—' | '−' => ascii.push('-'),
            '‘'..='‟' => ascii.push('"'),
            '、' => ascii.push(','),
            '│' | '┃' | '║' => ascii.push('|'),
            '─'..='╿' => ascii.push('+'),
            // The full-width forms, which Chinese keyboards type, are in ASCII's order.
            '！'..='～' => ascii.push(char::from(b'!' + (char as u32 - '！' as u32) as u8)),
            // Invisible: a zero-width space, a byte-order mark, and the selectors of emoji style.
            '\u{200b}' | '\u{feff}' | '\u{fe0e}' | '\u{fe0f}' => {}
            _ => ascii.push(if char.is_whitespace() { ' ' } else { char }),
        }
    }
}

fn without_comment(text: &[u8]) -> &[u8] {
    let text = &text[..text.windows(2).position(|pair| pair == b"//").unwrap_or(text.len())];
    let indent = text.len() - text.trim_ascii_start().len();
    let comment = memchr::memchr_iter(b'#', text)
        .find(|&at| (at == 0 || is(text[at - 1], GAP)) && opens_comment(&text[at..], at == indent));
    &text[..comment.unwrap_or(text.len())]
}

/// Whether the `#`s that `text` starts with open a comment, or are blocked squares.
fn opens_comment(text: &[u8], starts_line: bool) -> bool {
    let after = text.split(|&byte| byte == b'#').find(|part| !part.is_empty()).unwrap_or_default();
    // A row may run on into a bracket, and end in a label.
    let after = after.split(|byte| b"])}".contains(byte)).next().unwrap_or_default();
    let words: Vec<_> = chars::words(after).collect();
    let is_label = |word: &[u8]| chars::number(word).is_some() && !is_binary(word);
    match words[..] {
        [] => false,
        // A row that starts `# ` has a space after each square.
        [word, ..] if starts_line && after[0] == b' ' && word.len() > 1 => true,
        [fen, ..] if fen.contains(&b'/') && only(fen, ROW | SLASH) => false,
        [word] if starts_line && chars::number(word).is_some() => word == b"1" || is_label(word),
        [ref inner @ .., _] => !only(after, ROW) || inner.iter().copied().any(is_label),
    }
}
