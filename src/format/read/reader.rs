//! Cuts lines at brackets and labels, and finds the shape of each piece.

use std::{io::Read, mem};

use super::boards::Boards;
use super::chars::{self, BAR, BRACKET, COLON, DIGIT, GAP, Kinds, ROW, is, quoted, trim, words};
use super::fen::{self, Fen};
use super::text::{self, Line};
use super::{Position, list, on_line, parse_error, row, title};
use crate::{Control, Error, Result};

/// Finds the boards of a decoded text.
pub fn read(text: &mut dyn Read, boards: Boards, control: &Control) -> Result<()> {
    let mut reader = Reader {
        boards,
        line: 1,
        line_continues: false,
        beside_title: false,
        brackets: Brackets::default(),
        list: Vec::new(),
        list_line: 1,
        fen: Fen::default(),
    };
    text::for_each_line(text, control, |line| reader.line(line))?;
    if reader.brackets.depth > 0 {
        return Err(parse_error(reader.brackets.line, "a [ on this line is never closed"));
    }
    if reader.boards.finish()? == 0 && !reader.brackets.saw_empty_list {
        return Err(Error::Invalid("no board was found".into()));
    }
    Ok(())
}

struct Reader<'a> {
    boards: Boards<'a>,
    line: usize,
    line_continues: bool,
    /// Words came earlier on this line.
    beside_title: bool,
    brackets: Brackets,
    /// The numbers of a list, which runs on to the end of its line or of its square brackets.
    list: Vec<u32>,
    list_line: usize,
    fen: Fen,
}

#[derive(Default)]
struct Brackets {
    /// The number of open square brackets.
    depth: usize,
    /// The line of the outermost.
    line: usize,
    /// What the innermost pair of any kind has held so far.
    content: Content,
    saw_empty_list: bool,
}

#[derive(Clone, Copy, Default, PartialEq)]
enum Content {
    Nothing,
    OneRow,
    #[default]
    More,
}

impl Reader<'_> {
    fn line(&mut self, Line { number, mut text, kinds, continues }: Line) -> Result<()> {
        let is_new = !mem::replace(&mut self.line_continues, continues);
        self.line = number;
        if is_new {
            self.beside_title = false;
            if kinds & !GAP == 0 {
                return self.boards.blank_line();
            } else if text.starts_with(b"<svg") {
                return Err(parse_error(number, "an svg picture is not read: use another format"));
            } else if self.brackets.depth == 0 {
                text = title::without_numbering(text);
            }
        }
        if kinds & BRACKET == 0 {
            self.piece(text, kinds)?;
        } else if let Some(row) = row::from_boxes(text) {
            self.piece(&row, chars::kinds(&row))?;
        } else {
            for part in text.split_inclusive(|&byte| is(byte, BRACKET)) {
                let bracket = part.last().filter(|&&byte| is(byte, BRACKET));
                let piece = &part[..part.len() - usize::from(bracket.is_some())];
                self.piece(piece, chars::kinds(piece))?;
                bracket.map_or(Ok(()), |&bracket| self.bracket(bracket))?;
            }
        }
        if continues || self.brackets.depth > 0 { Ok(()) } else { self.end_list(true) }
    }

    fn bracket(&mut self, bracket: u8) -> Result<()> {
        let is_inner = self.brackets.depth > 1;
        if (is_inner || bracket == b')') && matches!(self.list[..], [a, b] if a.max(b) > 2) {
            return Err(parse_error(self.line, list::NO_PLAIN_LIST));
        }
        self.end_list(false)?;
        let brackets = &mut self.brackets;
        if matches!(bracket, b'[' | b'(' | b'{') {
            if brackets.depth == 0 {
                brackets.line = self.line;
            }
            brackets.depth += usize::from(bracket == b'[');
            brackets.content = Content::Nothing;
            return Ok(());
        }
        let depth = brackets.depth.checked_sub(usize::from(bracket == b']'));
        brackets.depth = depth.ok_or_else(|| parse_error(self.line, "a ] closes no ["))?;
        match (mem::take(&mut brackets.content), bracket) {
            (Content::OneRow, _) => self.boards.end_if_whole(),
            (Content::Nothing, b']') if is_inner => self.boards.add(self.line, Position::default()),
            (content, _) => {
                brackets.saw_empty_list |= (content, bracket) == (Content::Nothing, b']');
                self.boards.end()
            }
        }
    }

    /// Reads what lies between two brackets or line ends.
    fn piece(&mut self, text: &[u8], kinds: Kinds) -> Result<()> {
        if self.fen.is_open() {
            return self.fens(text);
        } else if kinds & !GAP == 0 || title::is_rule(text) {
            return Ok(());
        } else if kinds & COLON != 0 {
            let (label, rest) = title::split_label(text);
            if !title::is_title(label) {
                return Err(self.unreadable(label));
            }
            self.beside_title = !chars::only(rest, GAP);
            return self.piece(rest, chars::kinds(rest));
        } else if self.beside_title && title::is_figure(text) {
            self.brackets.content = Content::More;
            return Ok(());
        }
        if self.numbers(text, kinds)? {
            return Ok(());
        } else if !self.list.is_empty() {
            return Err(self.unreadable(text));
        } else if kinds & !ROW == 0 && !title::is_size(text) && self.rows(text, kinds)? {
            return Ok(());
        }
        self.brackets.content = Content::More;
        if fen::is_fen(text) {
            self.fens(text)
        } else if let Some(squares) = words(text).map(list::chess_square).collect() {
            self.boards.chess_squares(self.line, squares, self.brackets.depth > 0)
        } else {
            self.title(text)
        }
    }

    /// Reads `text` if it is a list of numbers, or a part of one.
    fn numbers(&mut self, text: &[u8], kinds: Kinds) -> Result<bool> {
        if kinds & DIGIT == 0 {
            return Ok(false);
        }
        if self.list.is_empty() {
            self.list_line = self.line;
            // One number on a line of its own may be the first of a list in brackets.
            let may_be_row = self.brackets.depth == 0 || words(text).nth(1).is_some();
            if may_be_row && (row::is_packed_bits(text) || trim(text) == b"1.") {
                return Ok(false);
            }
        }
        if !list::push_numbers(&mut self.list, text) {
            return Ok(false);
        }
        list::check_commas(trim(text)).map_err(on_line(self.line))?;
        if self.list.len() > Position::MAX_N {
            return Err(parse_error(self.line, Position::too_large()));
        }
        Ok(true)
    }

    /// `is_bare` says that the list ended with its line, and not at a bracket.
    fn end_list(&mut self, is_bare: bool) -> Result<()> {
        if self.list.is_empty() {
            return Ok(());
        }
        self.count_row();
        let next = Vec::with_capacity(self.list.len().min(64));
        self.boards.numbers(self.list_line, mem::replace(&mut self.list, next), is_bare)
    }

    /// Reads `text` if it is one or more rows of a grid, or the numbers of its columns.
    fn rows(&mut self, text: &[u8], kinds: Kinds) -> Result<bool> {
        if kinds & BAR != 0 && kinds & !(BAR | DIGIT | GAP) == 0 {
            let numbers: Vec<_> = words(text).filter_map(chars::number).collect();
            if numbers.len() > 2 && list::is_ruler(&numbers) {
                return Ok(true);
            }
        }
        for (i, row) in row::split(text, kinds).enumerate() {
            match self.boards.row(self.line, row, kinds)? {
                true => self.count_row(),
                false if i == 0 => return Ok(false),
                false => return Err(self.unreadable(row)),
            }
        }
        Ok(true)
    }

    fn count_row(&mut self) {
        let content = &mut self.brackets.content;
        *content = if *content == Content::Nothing { Content::OneRow } else { Content::More };
    }

    fn fens(&mut self, text: &[u8]) -> Result<()> {
        for word in fen::boards(text) {
            self.fen.push(word).map_err(on_line(self.line))?;
            if !(self.line_continues && word.ends_with(b"/") && text.ends_with(word)) {
                self.end_fen()?;
            }
        }
        if self.fen.is_open() && !self.line_continues { self.end_fen() } else { Ok(()) }
    }

    fn end_fen(&mut self) -> Result<()> {
        let position = self.fen.finish().map_err(on_line(self.line))?;
        self.boards.add(self.line, position)
    }

    fn title(&mut self, text: &[u8]) -> Result<()> {
        let depth = self.brackets.depth;
        let is_in_list = depth > 1 || depth == 1 && text.iter().any(|byte| b",\"'".contains(byte));
        if is_in_list || !title::is_title(text) {
            return Err(self.unreadable(text));
        }
        self.beside_title = true;
        self.boards.end()
    }

    fn unreadable(&self, text: &[u8]) -> Error {
        let is_foreign = |word: &&[u8]| !chars::only(word, ROW);
        let (text, word) = (trim(text), words(text).find(is_foreign));
        let culprit = word.filter(|&word| word != text);
        let place = culprit.map_or(String::new(), |word| format!("{} in ", quoted(word)));
        let cause = format!(
            "cannot read {place}{}: a row has Q for a queen and . for an empty square, and a list \
             of columns has a whole number for every row",
            quoted(text)
        );
        parse_error(self.line, cause)
    }
}
