//! Cuts a text into records. A record is a line, or what an innermost pair of brackets holds.

use std::{io::Read, mem};

use super::cells::{Cutter, is_gap, words};
use super::records::{self, Kind, Place, Record};
use super::text::{self, BLOCK_BYTES};
use super::{Found, Purpose, bits, boards::Boards, fen, on_line, plain, prose};
use crate::format::{Reading, Shape};
use crate::{Control, Error, Position, Result};

#[derive(Default)]
pub struct Scanner {
    /// The number of lines that have ended.
    lines: usize,
    /// A part of this line has been read, and whether that ended in a comment.
    begun: Option<bool>,
    brackets: Vec<Bracket>,
    /// The text since the last bracket, or since the start of the line.
    pending: String,
    /// The start of a record that is too long to keep as text: numbers, or else FEN.
    long: (Vec<i32>, fen::Fen),
    /// The number of records and of brackets on this line.
    records: usize,
    has_brackets: bool,
    has_empty_list: bool,
    cutter: Cutter,
}

/// A bracket that is still open.
struct Bracket {
    mark: u8,
    line: usize,
    place: Place,
    /// The number of brackets that opened right inside it.
    children: usize,
}

impl Scanner {
    pub fn read(
        mut self,
        input: &mut dyn Read,
        mut boards: Boards,
        control: &Control,
    ) -> Result<Reading> {
        let (mut buffer, mut at_end) = (Vec::new(), false);
        while !at_end {
            control.check()?;
            at_end = input.take(BLOCK_BYTES as u64).read_to_end(&mut buffer)? < BLOCK_BYTES;
            buffer.extend(at_end.then_some(b'\n'));
            let end = text::end_of_block(&buffer).map_err(on_line(self.lines + 1))?;
            match str::from_utf8(&buffer[..end]) {
                Ok(block) => self.block(block, &mut boards)?,
                Err(_) => self.block(&String::from_utf8_lossy(&buffer[..end]), &mut boards)?,
            }
            buffer.drain(..end);
        }
        if let Some(Bracket { mark, line, .. }) = self.brackets.first() {
            return Err(on_line(*line)(format!(
                "a {} on this line is never closed",
                *mark as char
            )));
        } else if !self.pending.is_empty() || self.is_long() {
            return Err(on_line(self.lines)("the model does not end in 0"));
        }
        boards.read(true)?;
        let is_answer = boards.count > 0 || self.has_empty_list;
        is_answer.then_some(boards.reading).ok_or(Error::Invalid("no board was found".into()))
    }

    fn block(&mut self, mut block: &str, boards: &mut Boards) -> Result<()> {
        let context = &mut boards.context;
        context.is_solver_output |= self.lines == 0 && bits::is_solver_output(block);
        context.names_blocks |=
            context.purpose == Purpose::Puzzle && block.to_lowercase().contains("block");
        let is_clean = context.hints.symbols.is_empty() && text::is_clean(block);
        while !block.is_empty() {
            let follows_row =
                matches!(boards.waiting.last(), Some(Record { kind: Kind::Row(_), .. }));
            if is_clean
                && !follows_row
                && self.begun.is_none()
                && self.brackets.is_empty()
                && let Some((position, rest)) = plain::grid(block, &["\n", "\r\n"])
                && let ("", Some(rest)) = text::split_line(rest)
            {
                let (line, board) =
                    (self.lines + 1, Found { position, shape: Shape::Grid, base: None });
                (block, self.lines) = (rest, self.lines + board.position.n());
                add(boards, line, Kind::Board(Ok(board)))?;
                continue;
            }
            let (line, rest) = text::split_line(block);
            let respelt = (!is_clean).then(|| text::respell(line, &boards.context.hints.symbols));
            let text = respelt.as_deref().map_or(line, prose::without_comment);
            let has_comment = respelt.as_ref().is_some_and(|whole| text.len() < whole.len());
            let is_in_comment = self.begun == Some(true);
            self.part(if is_in_comment { "" } else { text }, has_comment, rest.is_some(), boards)?;
            self.begun = rest.is_none().then_some(has_comment || is_in_comment);
            self.lines += usize::from(rest.is_some());
            block = rest.unwrap_or_default();
        }
        Ok(())
    }

    /// Reads a line, or a part of a long one.
    fn part(
        &mut self,
        text: &str,
        has_comment: bool,
        ends_line: bool,
        boards: &mut Boards,
    ) -> Result<()> {
        if self.begun.is_some() || !self.brackets.is_empty() {
            return self.pieces(text, ends_line, boards);
        }
        (self.records, self.has_brackets) = (0, false);
        let (line, trimmed, is_model) =
            (self.lines + 1, text.trim_matches(' '), boards.context.is_solver_output);
        let list = ends_line.then(|| records::of_list(text, line, Place::Line, &boards.context));
        if let Some(Some(record)) = list {
            boards.waiting.push(record);
            return boards.read(false);
        }
        match trimmed.as_bytes() {
            [] if has_comment => boards.reading.skip(line),
            [] => add(boards, line, Kind::Gap)?,
            [b'c' | b's'] | [b'c' | b's', b' ', ..] if is_model => boards.reading.skip(line),
            [b'v', b' ', ..] if is_model => {
                self.pieces(&trimmed[1..], trimmed.ends_with(" 0"), boards)?
            }
            [b'<', b's', b'v', b'g', ..] => {
                return Err(on_line(line)("an svg picture is not read"));
            }
            // R heads the columns of a matrix with `[,1]`, and the items of a list with `[[1]]`.
            [b'[', b',', b'1', b']', ..] => boards.reading.skip(line),
            [b'[', b'[', b'1'..=b'9', ..]
                if trimmed.trim_matches(['[', ']']).parse::<u32>().is_ok()
                    && trimmed.ends_with("]]") =>
            {
                self.pieces(trimmed.trim_matches(['[', ']']), true, boards)?;
            }
            _ if prose::is_rule(text) => {}
            [b'|', ..] => self.pieces(&text.replace(['(', ')'], ""), ends_line, boards)?,
            _ => match row_of_boxes(text) {
                Some(row) => self.pieces(&row, ends_line, boards)?,
                None => self.pieces(prose::without_numbering(text), ends_line, boards)?,
            },
        }
        Ok(())
    }

    /// Cuts `text` at its brackets.
    fn pieces(&mut self, text: &str, ends_line: bool, boards: &mut Boards) -> Result<()> {
        let (bytes, mut start, line) = (text.as_bytes(), 0, self.lines + 1);
        for end in memchr::memchr3_iter(b']', b')', b'}', bytes).chain([bytes.len()]) {
            while let Some(length) = memchr::memchr3(b'[', b'(', b'{', &bytes[start..end]) {
                self.pending.push_str(&text[start..start + length]);
                self.open(bytes[start + length], boards)?;
                start += length + 1;
            }
            if let Some(&mark) = bytes.get(end) {
                self.pending.push_str(&text[start..end]);
                self.close(mark, boards)?;
                start = end + 1;
            }
        }
        // A remark that forgets to close its parenthesis must not swallow the boards below.
        let is_remark = || words(&text[start..]).any(prose::is_word);
        if ends_line
            && matches!(self.brackets[..], [Bracket { mark: b'(', children: 0, .. }])
            && is_remark()
        {
            self.brackets.clear();
        }
        if !ends_line || !self.brackets.is_empty() {
            return self.carry(&text[start..], ends_line).map_err(on_line(line));
        }
        self.pending.push_str(&text[start..]);
        if self.has_brackets {
            self.beside(false, boards)?
        } else {
            self.record(line, Place::Line, boards)?
        }
        // Prose ends a board, and so does a line of several pairs.
        if self.records == 0 {
            boards.reading.skip(line);
        }
        if self.records == 1 { Ok(()) } else { add(boards, line, Kind::End) }
    }

    /// Keeps the start of a record, and reads it now if it has grown long.
    fn carry(&mut self, text: &str, ends_line: bool) -> Result<(), String> {
        let was_short = self.pending.len() < BLOCK_BYTES / 2;
        self.pending.push_str(if ends_line { text.trim() } else { text });
        self.pending.extend(ends_line.then_some(' '));
        if was_short && self.pending.len() >= BLOCK_BYTES / 2 {
            let text = self
                .pending
                .rsplit_once([':', '='])
                .filter(|(label, _)| label.len() < 80)
                .map_or(&self.pending[..], |(_, rest)| rest);
            if text.ends_with('/') && (self.long.1.is_open() || fen::is_fen(text)) {
                self.long.1.push(text.trim_start_matches(is_gap))?;
            } else if !plain::push_numbers(&mut self.long.0, text) {
                return Ok(());
            }
            self.pending.clear();
        }
        if self.long.0.len() > Position::MAX_N { Err(Position::too_large()) } else { Ok(()) }
    }

    fn is_long(&self) -> bool {
        !self.long.0.is_empty() || self.long.1.is_open()
    }

    /// Reads the pending text as a record.
    fn record(&mut self, line: usize, place: Place, boards: &mut Boards) -> Result<()> {
        let known = boards.waiting.len();
        let text = if place == Place::Line {
            &self.pending
        } else {
            self.pending.trim().trim_end_matches(',').trim_matches('|')
        };
        if self.is_long() {
            let (mut numbers, fen) = mem::take(&mut self.long);
            let kind = match fen.is_open() {
                true => Kind::Board(fen.finish(words(text).next().unwrap_or_default())),
                false if text.trim().is_empty() || plain::push_numbers(&mut numbers, text) => {
                    records::of_numbers(numbers, &boards.context)
                }
                false => Kind::Board(Err(records::unreadable(text))),
            };
            boards.waiting.push(Record { line, kind, labels: None });
        } else if text.is_empty() && place == Place::Item {
            let board = Found { position: Position::default(), shape: Shape::Columns, base: None };
            boards.waiting.push(Record { line, kind: Kind::Board(Ok(board)), labels: None });
        } else if text.is_empty() {
            self.has_empty_list |= place == Place::List;
        } else if let Err(cause) = records::classify(
            text,
            line,
            place,
            &boards.context,
            &mut self.cutter,
            &mut boards.waiting,
        ) {
            boards.waiting.push(Record { line, kind: Kind::Board(Err(cause)), labels: None });
        }
        self.records += boards.waiting.len() - known;
        self.pending.clear();
        boards.read(false)
    }

    fn open(&mut self, mark: u8, boards: &mut Boards) -> Result<()> {
        let is_list = mark == b'[' && !self.pending.ends_with(char::is_alphanumeric);
        self.beside(true, boards)?;
        let line = self.lines + 1;
        let place = match &mut self.brackets[..] {
            [] if is_list => Place::List,
            [] => Place::Aside,
            open if open.len() == 64 => return Err(on_line(line)("the brackets are too deep")),
            [.., parent] => {
                parent.children += 1;
                if parent.mark == b'[' {
                    Place::Item
                } else if is_list {
                    Place::List
                } else {
                    Place::Aside
                }
            }
        };
        self.brackets.push(Bracket { mark, line, place, children: 0 });
        self.has_brackets = true;
        Ok(())
    }

    fn close(&mut self, mark: u8, boards: &mut Boards) -> Result<()> {
        match self.brackets.last() {
            None if mark == b')' => self.pending.push(' '),
            None => {
                return Err(on_line(self.lines + 1)(format!(
                    "a {} closes no bracket",
                    mark as char
                )));
            }
            Some(&Bracket { line, place, children: 0, .. }) => self.record(line, place, boards)?,
            // `array([0, 1, 0, 0])` may be one row of many.
            Some(&Bracket { mark: b'(' | b'{', children: 1, .. }) => self.beside(false, boards)?,
            Some(_) => {
                self.beside(false, boards).and_then(|()| add(boards, self.lines + 1, Kind::End))?
            }
        }
        self.brackets.pop();
        Ok(())
    }

    /// Reads the text beside a bracket. It is mostly a comma, or a label before the bracket.
    fn beside(&mut self, is_before: bool, boards: &mut Boards) -> Result<()> {
        let (text, line) = (self.pending.trim_start_matches(is_gap), self.lines + 1);
        let is_in_list = self.brackets.last().is_some_and(|open| open.mark == b'[');
        if self.is_long() || !text.is_empty() && !prose::is_label(text) {
            return self.record(line, Place::Line, boards);
        } else if is_in_list && (text.contains(',') || !is_before && !text.is_empty()) {
            return Err(on_line(line)(records::unreadable(text)));
        }
        self.pending.clear();
        Ok(())
    }
}

fn add(boards: &mut Boards, line: usize, kind: Kind) -> Result<()> {
    boards.waiting.push(Record { line, kind, labels: None });
    boards.read(false)
}

/// The row that `[ ][Q][ ][ ]` draws, in which brackets are no lists.
fn row_of_boxes(line: &str) -> Option<String> {
    let symbol = |boxed: &str| {
        let inside = boxed.trim_start().strip_prefix('[')?.strip_suffix(']')?;
        let mut chars = inside.trim().chars();
        let symbol = chars.next().unwrap_or('.');
        (!inside.is_empty() && chars.next().is_none()).then(|| format!("{symbol} "))
    };
    let row: String = line.trim_end().split_inclusive(']').map(symbol).collect::<Option<_>>()?;
    (row.chars().count() > 2).then_some(row)
}
