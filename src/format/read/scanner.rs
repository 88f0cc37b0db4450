//! Cuts a text into lines, and these at their brackets into records.

use std::{cell::LazyCell, io::Read, mem};

use super::cells::{Cutter, is_gap, words};
use super::record::{Kind, Place, Record, unreadable};
use super::text::{self, BLOCK_BYTES};
use super::{Purpose, bits, boards::Boards, fen, lists, on_line, plain, prose, row};
use crate::format::Reading;
use crate::{Control, Error, Position, Result};

/// No text of boards has its brackets nested deeper.
const MAX_DEPTH: usize = 64;

pub struct Scanner<'a> {
    boards: Boards<'a>,
    line: usize,
    /// A part of this line has been read, and whether that ended in a comment.
    begun: Option<bool>,
    /// The number of records on this line, and whether it has brackets.
    records: usize,
    has_brackets: bool,
    has_empty_list: bool,
    brackets: Vec<Bracket>,
    /// The text since the last bracket, or since the start of the line.
    pending: String,
    /// The start of a record that is too long to keep as text: numbers, or else FEN.
    long: (Vec<i32>, fen::Fen),
    cutter: Cutter,
}

/// A bracket that is still open.
#[derive(Clone, Copy)]
struct Bracket {
    mark: char,
    line: usize,
    place: Place,
    /// The number of brackets that opened right inside it.
    children: usize,
}

impl Scanner<'_> {
    pub fn read(input: &mut dyn Read, boards: Boards, control: &Control) -> Result<Reading> {
        let (begun, records, has_brackets, has_empty_list) = Default::default();
        let (line, (brackets, pending, long, cutter)) = (1, Default::default());
        let mut scanner = Scanner {
            boards,
            line,
            begun,
            records,
            has_brackets,
            has_empty_list,
            brackets,
            pending,
            long,
            cutter,
        };
        text::for_each_block(input, control, |block| scanner.block(block))?;
        if let Some(Bracket { mark, line, .. }) = scanner.brackets.first() {
            return Err(on_line(*line)(format!("a {mark} on this line is never closed")));
        } else if !scanner.pending.is_empty() || scanner.is_long() {
            return Err(on_line(scanner.line - 1)("the model does not end in 0"));
        }
        scanner.boards.read(true)?;
        let is_answer = scanner.boards.count > 0 || scanner.has_empty_list;
        is_answer
            .then_some(scanner.boards.reading)
            .ok_or(Error::Invalid("no board was found".into()))
    }

    fn block(&mut self, block: &str) -> Result<()> {
        let context = &mut self.boards.context;
        context.is_solver_output |=
            (self.line, self.begun) == (1, None) && bits::is_solver_output(block);
        context.names_blocks |=
            context.purpose == Purpose::Puzzle && block.to_lowercase().contains("block");
        let symbols = &context.hints.symbols;
        let (is_clean, mut rest) =
            (LazyCell::new(|| symbols.is_empty() && text::is_clean(block)), block);
        while !rest.is_empty() {
            if symbols.is_empty()
                && let Some(after) = self.plain_grid(rest)?
            {
                rest = after;
                continue;
            }
            let (line, after) = text::split_line(rest);
            if after.is_none() && line.len() >= text::MAX_WORD && !line.ends_with(text::may_cut) {
                return Err(on_line(self.line)("a word of a million characters is no board"));
            }
            let respelt = (!line.is_empty() && !*is_clean).then(|| text::respell(line, symbols));
            let code = respelt.as_deref().map_or(line, prose::without_comment);
            let code = if self.begun == Some(true) { "" } else { code };
            let has_comment = self.begun == Some(true)
                || respelt.as_ref().is_some_and(|all| code.len() < all.len());
            if self.begun.is_some() || !self.brackets.is_empty() {
                self.pieces(code, after.is_some())?;
            } else if has_comment && code.trim().is_empty() {
                self.boards.reading.skip(self.line);
            } else {
                self.new_line(code, after.is_some())?;
            }
            self.begun = after.is_none().then_some(has_comment);
            (self.line, rest) =
                (self.line + usize::from(after.is_some()), after.unwrap_or_default());
        }
        Ok(())
    }

    /// Reads all lines of the grid that `text` starts with, if it is plain, and gives what follows.
    fn plain_grid<'b>(&mut self, text: &'b str) -> Result<Option<&'b str>> {
        let follows_row =
            matches!(self.boards.waiting.last(), Some(Record { kind: Kind::Row(_), .. }));
        let may_start = !follows_row && self.begun.is_none() && self.brackets.is_empty();
        let Some((position, rest)) = may_start.then(|| plain::grid_of_lines(text)).flatten() else {
            return Ok(None);
        };
        let n = position.n();
        self.add(Kind::grid(position))?;
        self.line += n;
        Ok(Some(rest))
    }

    /// Reads the plain grids that go on a list, as `,[".Q..",…]` does, and gives what follows them.
    fn plain_items<'b>(&mut self, mut text: &'b str) -> Result<&'b str> {
        while self.brackets.last().is_some_and(|list| list.mark == '[' && list.children > 0)
            && let Some(item) = text.strip_prefix(",[").or_else(|| text.strip_prefix(", ["))
            && let Some((position, rest)) = plain::quoted_grid(item)
            && let Some(rest) = rest.strip_prefix(']')
        {
            self.add(Kind::grid(position))?;
            (text, self.records) = (rest, self.records + 1);
        }
        Ok(text)
    }

    /// Reads a line that starts outside of all brackets, or the first part of a long one.
    fn new_line(&mut self, text: &str, is_whole: bool) -> Result<()> {
        (self.records, self.has_brackets) = (0, false);
        let (trimmed, is_model) = (text.trim_matches(' '), self.boards.context.is_solver_output);
        let index = || {
            trimmed.strip_prefix("[[")?.strip_suffix("]]").filter(|it| it.parse::<u32>().is_ok())
        };
        match trimmed.as_bytes() {
            [] => self.add(Kind::Gap)?,
            _ if is_whole && self.boards.adder(self.line).plain(text, Place::Line) => {
                self.boards.read(false)?
            }
            [b'c' | b's'] | [b'c' | b's', b' ', ..] if is_model => {
                self.boards.reading.skip(self.line)
            }
            [b'v', b' ', ..] if is_model => self.pieces(&trimmed[1..], trimmed.ends_with(" 0"))?,
            // R heads the columns of a matrix with `[,1]`, and the items of a list with `[[1]]`.
            _ if trimmed.starts_with("[,1]") => self.boards.reading.skip(self.line),
            _ if index().is_some() => self.pieces(index().unwrap_or(text), true)?,
            _ if trimmed.starts_with("<svg") => {
                return Err(on_line(self.line)("an svg picture is not read"));
            }
            _ if prose::is_rule(text) => {}
            [b'|', ..] => self.pieces(&text.replace(['(', ')'], ""), is_whole)?,
            _ => self.pieces(
                row::of_boxes(text).as_deref().unwrap_or(prose::without_numbering(text)),
                is_whole,
            )?,
        }
        Ok(())
    }

    /// Cuts `text` at its brackets.
    fn pieces(&mut self, mut text: &str, ends_line: bool) -> Result<()> {
        loop {
            let end = memchr::memchr3(b']', b')', b'}', text.as_bytes()).unwrap_or(text.len());
            let (mut before, rest) = text.split_at(end);
            while let Some(start) = memchr::memchr3(b'[', b'(', b'{', before.as_bytes()) {
                self.pending.push_str(&before[..start]);
                self.open(before.as_bytes()[start].into())?;
                before = &before[start + 1..];
            }
            let Some(mark) = rest.chars().next() else {
                return self.last_piece(before, ends_line);
            };
            self.pending.push_str(before);
            self.close(mark)?;
            text = self.plain_items(&rest[1..])?;
        }
    }

    /// Reads what follows the last bracket of a line or part.
    fn last_piece(&mut self, text: &str, ends_line: bool) -> Result<()> {
        // A remark that forgets to close its parenthesis must not swallow the boards below.
        let is_in_parenthesis =
            matches!(self.brackets[..], [Bracket { mark: '(', children: 0, .. }]);
        if ends_line && is_in_parenthesis && words(text).any(prose::is_word) {
            self.brackets.clear();
        }
        if !ends_line || !self.brackets.is_empty() {
            return self.carry(text, ends_line).map_err(on_line(self.line));
        }
        self.pending.push_str(text);
        if self.has_brackets {
            self.beside(false)?
        } else {
            self.record(self.line, Place::Line)?
        }
        // Prose ends a board, and so does a line of several pairs.
        if self.records == 0 {
            self.boards.reading.skip(self.line);
        }
        if self.records == 1 { Ok(()) } else { self.add(Kind::End) }
    }

    /// Keeps the start of a record, and reads it now if it has grown long.
    fn carry(&mut self, text: &str, ends_line: bool) -> Result<(), String> {
        let was_short = self.pending.len() < BLOCK_BYTES / 2;
        self.pending.push_str(if ends_line { text.trim() } else { text });
        self.pending.extend(ends_line.then_some(' '));
        if was_short && self.pending.len() >= BLOCK_BYTES / 2 {
            let label = self.pending.bytes().take(80).position(|byte| b":=".contains(&byte));
            let (text, (numbers, fen)) =
                (&self.pending[label.map_or(0, |end| end + 1)..], &mut self.long);
            if text.ends_with('/') && (fen.is_open() || fen::is_fen(text)) {
                fen.push(text.trim_start_matches(is_gap))?;
                self.pending.clear();
            } else if plain::push_numbers(numbers, text) {
                self.pending.clear();
            }
        }
        if self.long.0.len() > Position::MAX_N { Err(Position::too_large()) } else { Ok(()) }
    }

    fn is_long(&self) -> bool {
        !self.long.0.is_empty() || self.long.1.is_open()
    }

    fn add(&mut self, kind: Kind) -> Result<()> {
        self.boards.adder(self.line).add(kind);
        self.boards.read(false)
    }

    /// Reads the pending text as a record.
    fn record(&mut self, line: usize, place: Place) -> Result<()> {
        let (known, is_long) = (self.boards.waiting.len(), self.is_long());
        let inner = self.pending.trim().trim_end_matches(',').trim_matches('|');
        let (text, mut adder) =
            (if place == Place::Line { &self.pending } else { inner }, self.boards.adder(line));
        if is_long {
            let (mut numbers, fen) = mem::take(&mut self.long);
            adder.add(if fen.is_open() {
                Kind::Board(fen.finish(words(text).next().unwrap_or_default()))
            } else if inner.is_empty() || plain::push_numbers(&mut numbers, text) {
                adder.of_numbers(numbers)
            } else {
                Kind::Board(Err(unreadable(text)))
            });
        } else if text.is_empty() && place == Place::Item {
            adder.add(Kind::Board(Ok(lists::columns(Vec::new()))));
        } else if text.is_empty() {
            self.has_empty_list |= place == Place::List;
        } else if let Err(cause) = adder.text(text, place, &mut self.cutter) {
            adder.add(Kind::Board(Err(cause)));
        }
        self.records += self.boards.waiting.len() - known;
        self.pending.clear();
        self.boards.read(false)
    }

    fn open(&mut self, mark: char) -> Result<()> {
        let is_list = mark == '[' && !self.pending.ends_with(char::is_alphanumeric);
        let mut place = if is_list { Place::List } else { Place::Aside };
        self.beside(true)?;
        if self.brackets.len() == MAX_DEPTH {
            return Err(on_line(self.line)("the brackets are nested too deeply"));
        } else if let Some(parent) = self.brackets.last_mut() {
            parent.children += 1;
            place = if parent.mark == '[' { Place::Item } else { place };
        }
        self.brackets.push(Bracket { mark, line: self.line, place, children: 0 });
        self.has_brackets = true;
        Ok(())
    }

    fn close(&mut self, mark: char) -> Result<()> {
        match self.brackets.last().copied() {
            None if mark == ')' => self.pending.push(' '),
            None => return Err(on_line(self.line)(format!("a {mark} closes no bracket"))),
            Some(Bracket { line, place, children: 0, .. }) => self.record(line, place)?,
            // `array([0, 1, 0, 0])` may be one row of many.
            Some(Bracket { mark: '(' | '{', children: 1, .. }) => self.beside(false)?,
            Some(_) => self.beside(false).and_then(|()| self.add(Kind::End))?,
        }
        self.brackets.pop();
        Ok(())
    }

    /// Reads the text beside a bracket. It is mostly a comma, or a label before the bracket.
    fn beside(&mut self, is_before: bool) -> Result<()> {
        let text = self.pending.trim_start_matches(is_gap);
        let is_in_list = self.brackets.last().is_some_and(|open| open.mark == '[');
        if self.is_long() || !text.is_empty() && !prose::is_label(text) {
            return self.record(self.line, Place::Line);
        } else if is_in_list && !text.is_empty() && (text.contains(',') || !is_before) {
            return Err(on_line(self.line)(unreadable(text)));
        }
        self.pending.clear();
        Ok(())
    }
}
