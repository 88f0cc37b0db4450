//! From bytes to lines without colour codes, in which each known symbol is spelt in ASCII.

use std::{borrow::Cow, io::Read};

use crate::{Control, Result, format::Symbol};

/// The text is read in blocks of this size, which stay in the cache. Longer lines come in parts.
pub const BLOCK_BYTES: usize = 1 << 18;
/// A block grows to this size to end between two words.
pub const MAX_WORD: usize = 1 << 20;

/// The text of `input` in UTF-8, whichever encoding its byte-order mark names.
pub fn decode(input: impl Read) -> impl Read {
    encoding_rs_io::DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(input)
}

/// Gives `visit` blocks that end after a line or, in a long line, between two words.
pub fn for_each_block(
    input: &mut dyn Read,
    control: &Control,
    mut visit: impl FnMut(&str) -> Result<()>,
) -> Result<()> {
    let (mut buffer, mut at_end) = (Vec::new(), false);
    while !at_end {
        control.check()?;
        at_end = input.take(BLOCK_BYTES as u64).read_to_end(&mut buffer)? < BLOCK_BYTES;
        buffer.extend(at_end.then_some(b'\n'));
        // A CR at the very end may be the first half of a CR LF.
        let sure = buffer.strip_suffix(b"\r").unwrap_or(&buffer);
        let cut = memchr::memrchr2(b'\n', b'\r', sure)
            .or_else(|| memchr::memrchr(b',', sure))
            .or_else(|| sure.iter().rposition(|&byte| may_cut(byte.into())));
        let end = cut.map_or(if buffer.len() < MAX_WORD { 0 } else { sure.len() }, |cut| cut + 1);
        match str::from_utf8(&buffer[..end]) {
            Ok(block) => visit(block)?,
            Err(_) => visit(&String::from_utf8_lossy(&buffer[..end]))?,
        }
        buffer.drain(..end);
    }
    Ok(())
}

pub fn may_cut(char: char) -> bool {
    matches!(char, ',' | ' ' | '\t' | ';' | '/')
}

/// The first line of `text`, and what follows its LF, CR LF or CR, if it has one.
pub fn split_line(text: &str) -> (&str, Option<&str>) {
    let Some(end) = memchr::memchr2(b'\n', b'\r', text.as_bytes()) else { return (text, None) };
    (&text[..end], Some(text[end..].strip_prefix("\r\n").unwrap_or(&text[end + 1..])))
}

/// Whether `text` has nothing to respell, and no comment.
pub fn is_clean(text: &str) -> bool {
    let has = |part: &str| memchr::memmem::find(text.as_bytes(), part.as_bytes()).is_some();
    text.is_ascii()
        && memchr::memchr3(0x1b, b'#', b'\\', text.as_bytes()).is_none()
        && !(has("//") || has("np."))
}

/// Spells `line` plainly: no colour codes, escapes or NumPy types, and `symbols` as Q, . and #.
pub fn respell(line: &str, symbols: &[Symbol]) -> String {
    const TYPES: [&str; 4] = ["np.int", "np.uint", "np.float", "np.str"];
    let (line, mut plain) = (unescape(line), String::with_capacity(line.len()));
    let mut chars = line.chars();
    let mut is_in_type = false;
    while let Some(char) = chars.next() {
        if let Some(symbol) = symbols.iter().rfind(|symbol| symbol.written == char) {
            plain.push(symbol.meaning);
            continue;
        }
        match char {
            // Most of a drawing is these two.
            ' ' => plain.push(' '),
            '·' => plain.push('.'),
            '\x1b' => drop(chars.find(char::is_ascii_alphabetic)),
            // NumPy prints the number 1 as `np.int64(1)`.
            'n' if TYPES.iter().any(|name| chars.as_str().starts_with(&name[1..])) => {
                is_in_type = chars.any(|char| char == '(');
            }
            ')' if is_in_type => is_in_type = false,
            // A drawing marks the queens that clash.
            '!' if plain.ends_with('Q') && line.contains(['♛', '♕']) => plain.push(' '),
            ..='\x7f' => plain.push(if char == '\n' { ' ' } else { char }),
            '♛' | '♕' | '👑' | '👸' => plain.push('Q'),
            '∙' | '⋅' | '・' | '。' | '□' | '⬜' | '╌' | '╎' | '╱'..='╳' => {
                plain.push('.')
            }
            '…' => plain.push_str("..."),
            '‐'..='—' | '−' => plain.push('-'),
            '‘'..='‟' => plain.push('"'),
            '、' => plain.push(','),
            '│' | '┃' | '║' => plain.push('|'),
            '─'..='╿' => plain.push('='),
            // The full-width forms, which Chinese keyboards type, are in ASCII's order.
            '！'..='～' => plain.push(char::from(b'!' + (char as u32 - '！' as u32) as u8)),
            // Invisible: a zero-width space, a byte-order mark, and the selectors of emoji style.
            '\u{200b}' | '\u{feff}' | '\u{fe0e}' | '\u{fe0f}' => {}
            _ => plain.push(if char.is_whitespace() { ' ' } else { char }),
        }
    }
    plain
}

/// Decodes the JSON strings of `line`, in which a queen may be `\u265b`.
fn unescape(line: &str) -> Cow<'_, str> {
    if !line.contains('\\') {
        return line.into();
    }
    let decode = |part| serde_json::from_str(&format!("\"{part}\"")).unwrap_or(String::from(part));
    Vec::from_iter(line.split('"').map(decode)).join("\"").into()
}
