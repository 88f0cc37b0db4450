//! Matches the shapes against the records, and passes on each board.
//!
//! Some records mean what their neighbours say. `0 1 0 0` is a list alone, but a row above others
//! like it, and `0 1 2 3` labels a grid that it touches. So records wait until enough follow them.

use std::mem;

use super::record::{Adder, Kind, Record, unreadable};
use super::{Context, Found, Visit, chess, digits, grid, lists, on_line, pairs, row};
use crate::format::{Reading, Shape};
use crate::{Error, Result};

/// So many records show what a table of lists is.
const SAMPLE: usize = 16;
/// More records never wait, since each takes many times the bytes of its text.
const MAX_WAITING: usize = 100_000;

pub struct Boards<'a> {
    pub context: Context<'a>,
    pub reading: Reading,
    pub waiting: Vec<Record>,
    /// The next look at the waiting records is due when they are so many.
    due: usize,
    pub count: u64,
    /// The shape and size of the last board, and whether it ends just before the next record.
    last: Option<(Shape, usize)>,
    touches_last: bool,
    /// The width of a table whose first column numbers its lines.
    numbered: Option<usize>,
    /// The start of a long table of pairs, without its records.
    pairs: Vec<i32>,
    visit: Visit<'a>,
}

impl<'a> Boards<'a> {
    pub fn new(context: Context<'a>, visit: Visit<'a>) -> Boards<'a> {
        let (reading, waiting, due, count, last, touches_last, numbered) = Default::default();
        let pairs = Vec::new();
        Boards { context, reading, waiting, due, count, last, touches_last, numbered, pairs, visit }
    }

    pub fn adder(&mut self, line: usize) -> Adder<'_> {
        Adder { line, context: &self.context, records: &mut self.waiting }
    }

    /// Reads the waiting records that enough others follow or, if `is_final`, all of them.
    pub fn read(&mut self, is_final: bool) -> Result<()> {
        let is_board =
            |last: &Record| matches!(last, Record { kind: Kind::Board(_), labels: None, .. });
        let is_final = is_final || self.waiting.last().is_some_and(is_board);
        if !is_final && self.waiting.len() < self.due {
            return Ok(());
        }
        let (mut records, mut start) = (mem::take(&mut self.waiting), 0);
        while start < records.len() && (is_final || are_enough(&records[start..])) {
            start += self.read_first(&mut records[start..])?;
        }
        records.drain(..start);
        let are_pairs = || records.iter().all(|record| record.numbers().len() == 2);
        if records.len() > 2 * SAMPLE && self.context.allows(Shape::Pairs) && are_pairs() {
            let early = records.drain(..records.len() - SAMPLE);
            early.for_each(|record| self.pairs.extend(record.numbers()));
        } else if records.len() > MAX_WAITING {
            return Err(on_line(records[0].line)("this table is too long: list the columns"));
        }
        (self.due, self.waiting) = (records.len() * 5 / 4 + 8 * SAMPLE, records);
        Ok(())
    }

    /// Reads what `records` start with, and gives the number of records that it takes.
    fn read_first(&mut self, records: &mut [Record]) -> Result<usize> {
        let (line, run) = (records[0].line, lists::run(records));
        if self.is_header(records) {
            self.reading.skip(line);
            return Ok(1);
        }
        let is_before_row = matches!(records.get(run), Some(Record { kind: Kind::Row(_), .. }));
        if (is_before_row || !lists::is_no_grid(&records[..run]))
            && let Some(grid) = grid::read(records, &self.context)
        {
            let (used, boards) = grid.map_err(|error| self.in_next_board(error))?;
            return boards
                .into_iter()
                .try_for_each(|board| self.pass(line, Ok(board)))
                .map(|()| used);
        }
        let is_square =
            |next: &Record| next.numbers().len() == 2 || matches!(next.kind, Kind::Square(_));
        let touches_squares = records.get(1).is_some_and(is_square)
            || mem::take(&mut self.touches_last)
                && matches!(self.last, Some((Shape::Pairs | Shape::Chess, _)));
        match &mut records[0].kind {
            Kind::Board(board) => self.pass(line, mem::replace(board, Err(String::new())))?,
            Kind::Numbers(_) => return self.read_numbers(&mut records[..run]).map(|()| run),
            Kind::Square(_) => return self.read_squares(records),
            Kind::Figure(..) => match digits::read(records, self.last, &self.context) {
                Some((used, board)) => return self.pass(line, board).map(|()| used),
                None => self.reading.skip(line),
            },
            Kind::Scrap(text) if touches_squares => return Err(on_line(line)(unreadable(text))),
            Kind::Scrap(_) => self.reading.skip(line),
            Kind::Gap | Kind::End | Kind::Row(_) => {}
        }
        Ok(1)
    }

    /// Whether the first record labels the grid before it, or the grid or the table after it.
    fn is_header(&mut self, records: &[Record]) -> bool {
        let Some(width) = records[0].labels else { return false };
        let is_bare = matches!(records[0].kind, Kind::Numbers(_) | Kind::Figure(..));
        // Numbers alone must touch their grid, unless its rows have labels too.
        let has_labelled_rows = match records.get(2..).unwrap_or_default() {
            [Record { kind: Kind::Row(row), .. }, ..] => row.squares.len() == width + 1,
            [one, two, ..] => {
                lists::counts_up(
                    [one, two].into_iter().map(|it| *it.numbers().first().unwrap_or(&-1)),
                ) && two.numbers().len() == width + 1
            }
            _ => false,
        };
        let is_between = |record: &&Record| match &record.kind {
            Kind::Row(row) => row::stroke(row.squares.trim()).is_some(),
            kind => matches!(kind, Kind::Gap) && (!is_bare || has_labelled_rows),
        };
        let rest = &records[1 + records[1..].iter().take(2).take_while(is_between).count()..];
        let is_above = match rest.first().map(|next| &next.kind) {
            Some(Kind::Numbers(next)) if !row::could_be(next) => {
                let is_numbered = next.len() == width + 1 && (next[0] <= 1 || !is_bare);
                self.numbered = is_numbered.then_some(next.len());
                is_numbered || next.len() == width && !is_bare
            }
            Some(Kind::Board(Ok(board))) => {
                (board.shape, board.position.n()) == (Shape::Grid, width)
            }
            Some(_) => grid::read(rest, &self.context).is_some_and(|grid| {
                grid.map_or(true, |(_, boards)| {
                    boards.iter().all(|board| board.position.n() == width)
                })
            }),
            None => false,
        };
        let is_below = self.touches_last && self.last == Some((Shape::Grid, width));
        is_above || is_below || matches!(records[0].kind, Kind::End)
    }

    /// Reads a table of numbers: a list on each line, or a pair, or a column of one list.
    fn read_numbers(&mut self, records: &mut [Record]) -> Result<()> {
        let (line, width) = (records[0].line, records[0].numbers().len());
        if self.numbered == Some(width) || lists::are_numbered(records, &self.context) {
            self.numbered = Some(width);
            for record in &mut *records {
                record.kind = Kind::Numbers(record.numbers()[1..].to_vec());
            }
        }
        let all = || Vec::from_iter(records.iter().flat_map(Record::numbers).copied());
        match records[0].numbers().len() {
            1 if records.len() >= 4 => return self.pass(line, lists::read(all(), &self.context)),
            3 if records.len() > 1 && all().iter().any(|&number| number > 3) => {
                return Err(on_line(line)("three numbers are no board: give a row and a column"));
            }
            2 if pairs::are_meant(records, &self.context) => {
                let mut numbers = mem::take(&mut self.pairs);
                numbers.extend(all());
                for pairs in pairs::boards(numbers.as_chunks().0) {
                    self.pass(line, pairs::read(pairs, &self.context))?;
                }
                return Ok(());
            }
            _ => {}
        }
        for record in records {
            if let Kind::Numbers(list) = &mut record.kind {
                self.pass(record.line, lists::read(mem::take(list), &self.context))?;
            }
        }
        Ok(())
    }

    fn read_squares(&mut self, records: &[Record]) -> Result<usize> {
        let square = |record: &Record| {
            if let Kind::Square(square) = record.kind { Some(square) } else { None }
        };
        let squares = Vec::from_iter(records.iter().map_while(square));
        for board in pairs::boards(&squares) {
            self.pass(records[0].line, chess::read(board, &self.context))?;
        }
        Ok(squares.len())
    }

    fn pass(&mut self, line: usize, board: Result<Found, String>) -> Result<()> {
        let board = board.and_then(|board| match self.context.hints.shape {
            Some(shape) if shape != board.shape && board.position.n() > 1 => {
                Err(format!("this reads as {}, not as {shape}", board.shape))
            }
            _ => Ok(board),
        });
        let Found { position, shape, base } =
            board.map_err(|cause| self.in_next_board(on_line(line)(cause)))?;
        self.reading.add(shape, base, position.notation());
        (self.last, self.touches_last) = (Some((shape, position.n())), true);
        self.count += 1;
        (self.visit)(line, &position)
    }

    /// Names the board too, since JSON has them all on one line.
    fn in_next_board(&self, error: Error) -> Error {
        match error {
            Error::Parse { line, cause } if self.count > 0 => {
                on_line(line)(format!("board {}: {cause}", self.count + 1))
            }
            error => error,
        }
    }
}

/// Whether no later record can change what the first of `records` means.
fn are_enough(records: &[Record]) -> bool {
    let width = |record: &Record| match &record.kind {
        Kind::Numbers(numbers) if row::could_be(numbers) || record.labels.is_some() => {
            numbers.len()
        }
        Kind::Figure(word, _) => word.len(),
        Kind::Row(row) => row.squares.len(),
        _ => record.labels.unwrap_or(0),
    };
    // A board of squares or pairs, perhaps numbered, is as long as its table.
    let is_part = |(index, record): (i32, &Record)| match record.numbers() {
        [_] | [_, _] => true,
        [number, _, _] => (index..=index + 1).contains(number),
        _ => matches!(record.kind, Kind::Square(_)),
    };
    records.len() > grid::records_needed(width(&records[0])) + SAMPLE
        && !(0..).zip(records).all(is_part)
}
