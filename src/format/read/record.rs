//! A record is a line, or what a pair of brackets holds. This says what it is, as far as it shows.

use super::cells::{self, Cutter, is_digits, quoted, whole, words};
use super::row::{self, Row};
use super::{Context, Found, Purpose, bits, chess, digits, fen, grid, lists, pairs, plain, prose};
use crate::{Position, format::Shape};

/// Only plain numbers and mappings come in longer records, whose cells would fill the memory.
const MAX_CELLS: usize = 1 << 18;

pub struct Record {
    pub line: usize,
    pub kind: Kind,
    /// The number of columns that it labels, if it turns out to be a header.
    pub labels: Option<usize>,
}

pub enum Kind {
    /// A blank line.
    Gap,
    /// No board goes on past here.
    End,
    /// A whole board, or why it is none.
    Board(Result<Found, String>),
    Row(Row),
    /// A list of columns, a pair, or a row of a grid.
    Numbers(Vec<i32>),
    /// A lone number: a string of digits, a row of bits, a size, a count or a time.
    Figure(String, Place),
    Square([i32; 2]),
    /// Prose, unless it touches pairs or chess squares, of which it could be a mistyped one.
    Scrap(String),
}

/// Where a record stands.
#[derive(Clone, Copy, PartialEq)]
pub enum Place {
    /// On a line, perhaps after a name and a number such as `Answer 2:`.
    Line,
    /// In square brackets.
    List,
    /// In brackets that stand in square brackets, where no prose belongs.
    Item,
    /// After any other label, or in any other brackets.
    Aside,
}

impl Kind {
    pub fn grid(position: Position) -> Kind {
        Kind::Board(Ok(Found { position, shape: Shape::Grid, base: None }))
    }
}

impl Record {
    /// Its numbers, if it is of that kind.
    pub fn numbers(&self) -> &[i32] {
        if let Kind::Numbers(numbers) = &self.kind { numbers } else { &[] }
    }
}

/// Adds the records of one line to a list.
pub struct Adder<'a> {
    pub line: usize,
    pub context: &'a Context<'a>,
    pub records: &'a mut Vec<Record>,
}

impl Adder<'_> {
    pub fn add(&mut self, kind: Kind) {
        self.records.push(Record { line: self.line, kind, labels: None });
    }

    /// Adds `text` if it is in a form that programs write in bulk, and says whether it is.
    pub fn plain(&mut self, text: &str, place: Place) -> bool {
        if let Some(numbers) = plain::list(text) {
            let (labels, kind) =
                (is_ruler(&numbers, place).then_some(numbers.len()), self.of_numbers(numbers));
            self.records.push(Record { line: self.line, kind, labels });
        } else if let Some((position, "")) = plain::quoted_grid(text) {
            self.add(Kind::grid(position));
        } else if let Some(row) = plain::row(text) {
            self.add(Kind::Row(row));
        } else if let Some(board) = fen::read_plain(text) {
            self.add(Kind::Board(Ok(board)));
        } else {
            return false;
        }
        true
    }

    /// Adds the records that `text` is, and none if it is prose.
    pub fn text(&mut self, text: &str, place: Place, cutter: &mut Cutter) -> Result<(), String> {
        let labelled = || text.rsplit_once([':', '=']).filter(|split| prose::is_label(split.0));
        if self.plain(text, place) {
            return Ok(());
        } else if text.len() > MAX_CELLS && text.matches(cells::is_gap).count() > MAX_CELLS {
            let pairs =
                pairs::in_phrases(text).ok_or(format!("{} has too many cells", quoted(text)))?;
            self.add(Kind::Board(pairs::read(pairs.as_chunks().0, self.context)));
        } else if fen::is_fen(text) {
            fen::boards(text).for_each(|board| self.add(Kind::Board(board)));
        } else if let Some(pairs) = pairs::in_phrases(text) {
            self.add(match pairs.as_chunks().0 {
                [_] => Kind::Numbers(pairs),
                pairs => Kind::Board(pairs::read(pairs, self.context)),
            });
        } else if let Some((label, rest)) = labelled().filter(|_| place != Place::Item) {
            let place = if prose::is_numbered_name(label) { Place::Line } else { Place::Aside };
            if words(rest).next().is_some() && !prose::has_thousands(rest) {
                self.text(rest, place, cutter)?;
            }
        } else if let Some(mut groups) = groups(text, place) {
            groups.try_for_each(|group| self.text(group, Place::Item, cutter))?;
        } else {
            let (cells, first) = (cutter.cut(text)?, self.records.len());
            let labels = prose::labels(cells::filled(&cells)).filter(|_| place == Place::Line);
            let result = self.cells(&cells, text, place);
            // A header that could be nothing else still ends the board above it.
            match (labels, self.records.get_mut(first)) {
                (None, Some(record)) if is_ruler(record.numbers(), place) => {
                    record.labels = Some(record.numbers().len());
                }
                (None, _) => result?,
                (_, Some(record)) => record.labels = labels,
                (_, None) => self.records.push(Record { line: self.line, kind: Kind::End, labels }),
            }
        }
        Ok(())
    }

    pub fn of_numbers(&self, numbers: Vec<i32>) -> Kind {
        let (context, (pairs, odd)) = (self.context, numbers.as_chunks());
        Kind::Board(if bits::is_model(&numbers, context) {
            bits::model(&numbers, context.hints.n)
        } else if context.hints.shape == Some(Shape::Pairs) && pairs.len() > 1 && odd.is_empty() {
            pairs::read(pairs, context)
        } else if bits::is_flat(&numbers, context) {
            bits::flat(&numbers)
        } else if numbers.len() > grid::MAX_WIDTH {
            // No grid is so wide, and such a list is too large to wait for what follows.
            lists::read(numbers, context)
        } else {
            return Kind::Numbers(numbers);
        })
    }

    fn cells(&mut self, cells: &[&str], text: &str, place: Place) -> Result<(), String> {
        let shown = prose::without_name(cells::filled(cells), text);
        let row = Row::of(cells, text.contains('|')).filter(|_| prose::labels(shown).is_none());
        let is_number = |word: &str| is_digits(word) || digits::is_mistyped(word);
        if let Some(row) = row.clone().filter(|_| self.is_row_of_digits(cells, shown)) {
            self.row(row, shown, text, place)?;
        } else if matches!(shown, [word] if is_number(word) && place != Place::Item)
            || digits::are_strings(shown)
        {
            // A short number in a remark, as in `queens(8)`, must not cut a board in two.
            let figures = shown.iter().filter(|word| place != Place::Aside || word.len() >= 4);
            figures.for_each(|&word| self.add(Kind::Figure(word.into(), place)));
        } else if let Some(numbers) =
            each(shown, whole).filter(|_| shown.len() > 1 || place == Place::Item)
        {
            self.add(self.of_numbers(numbers));
        } else if let Some(squares) = each(shown, chess::square) {
            self.add(match squares[..] {
                [square] => Kind::Square(square),
                _ => Kind::Board(chess::read(&squares, self.context)),
            });
        } else if let Some(row) = row.filter(|row| place != Place::Aside || row.squares.len() > 3) {
            self.row(row, shown, text, place)?;
        } else if place == Place::Item || !prose::is_prose(&shown.join(" ")) {
            let has_hole = shown.contains(&"") && shown.iter().any(|cell| is_digits(cell));
            return Err(if has_hole {
                "a column is missing between two commas".into()
            } else {
                unreadable(text)
            });
        } else if shown.len() <= 2 && prose::is_scrap(text, place == Place::Line) {
            self.add(Kind::Scrap(text.into()));
        }
        Ok(())
    }

    /// Whether cells that look like numbers are a row: `,1,,` and `2,1,,,`, or `0100` and `4 0100`.
    fn is_row_of_digits(&self, cells: &[&str], shown: &[&str]) -> bool {
        let is_packed = |cell: &&str| cell.len() > 2 && cells::is_binary(cell);
        match *shown {
            [] | ["1"] | [_, _] if cells.len() > shown.len() + 1 => true,
            [word] if word.len() > 10 => is_packed(&word),
            [_] => cells.len() > 2 && self.context.purpose == Purpose::Puzzle,
            [label, bits] | [label, bits, _] if !is_packed(&label) => {
                is_packed(&bits) && row::is_bits(bits) && whole(label) <= Some(bits.len() as i32)
            }
            _ => shown.iter().all(is_packed),
        }
    }

    /// Adds a row of a grid, or all rows of one, or all its squares.
    fn row(&mut self, row: Row, cells: &[&str], text: &str, place: Place) -> Result<(), String> {
        // Boards that stand side by side have wider gaps.
        let is_close = place != Place::Line || !text.trim().contains("  ");
        let width = cells.first().map_or(0, |first| first.chars().count());
        let are_rows = width > 1 && cells.len() > 1 && row.labels[0].is_none();
        let is_square = is_close && width == cells.len() && row::stroke(&row.squares).is_none();
        let bits = bits::of_squares(&row.squares).filter(|bits| bits::is_flat(bits, self.context));
        if are_rows && width != cells.len() && place != Place::Line {
            return Err(grid::not_square(width, cells.len()));
        } else if are_rows && (is_square || place != Place::Line) {
            self.add(Kind::End);
            cells.iter().for_each(|&cell| self.add(Kind::Row(Row::bare(cell.into()))));
            self.add(Kind::End);
        } else if let Some(bits) = bits.filter(|_| is_close) {
            self.add(Kind::Board(bits::flat(&bits)));
        } else {
            self.add(Kind::Row(row));
        }
        Ok(())
    }
}

fn is_ruler(numbers: &[i32], place: Place) -> bool {
    place == Place::Line && numbers.len() > 2 && lists::counts_up(numbers.iter().copied())
}

/// The values of `cells`, if there are some and each has one.
fn each<T>(cells: &[&str], value: impl Fn(&str) -> Option<T>) -> Option<Vec<T>> {
    cells.first().and_then(|_| cells.iter().map(|cell| value(cell)).collect())
}

/// The parts of `0 1, 1 3` or `[1 3 0 2; 2 0 3 1]`, each of which is a record.
fn groups(text: &str, place: Place) -> Option<impl Iterator<Item = &str>> {
    let marks = if place == Place::Line { &[';', ','][..] } else { &['|', ';', ','] };
    let mark = *marks.iter().find(|&&mark| text.contains(mark))?;
    let groups = text.split(mark).filter(|group| words(group).next().is_some());
    let mut sizes = groups.clone().map(|group| words(group).count());
    let size = sizes.next().filter(|&size| size > 1 && Some(size) == sizes.next())?;
    (sizes.all(|other| other == size) && !words(text).any(prose::is_word)).then_some(groups)
}

pub fn unreadable(text: &str) -> String {
    let is_foreign = |word: &&str| whole(word).is_none() && !word.chars().all(row::is_symbol);
    let culprit = words(text).find(is_foreign).filter(|&word| word != text.trim());
    format!(
        "cannot read {}{}: a row has Q for a queen and . for an empty square, or what --symbol \
         names, and a list of columns has a whole number for every row",
        culprit.map_or(String::new(), |word| quoted(word) + " in "),
        quoted(text)
    )
}
