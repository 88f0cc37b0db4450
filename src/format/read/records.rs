//! Says what each record is, as far as it shows by itself.

use super::cells::{self, Cutter, is_digits, quoted, whole, words};
use super::row::{self, Row};
use super::{Context, Found, Purpose, bits, chess, digits, fen, grid, lists, pairs, plain, prose};
use crate::format::Shape;

/// A line, or what a pair of brackets holds.
pub struct Record {
    pub line: usize,
    pub kind: Kind,
    /// The number of columns that it labels, if it turns out to be a header.
    pub labels: Option<usize>,
}

impl Record {
    /// Its numbers, if it is of that kind.
    pub fn numbers(&self) -> &[i32] {
        if let Kind::Numbers(numbers) = &self.kind { numbers } else { &[] }
    }
}

pub enum Kind {
    /// A blank line.
    Gap,
    /// No board goes on past here.
    End,
    /// A whole board, or why it is none.
    Board(Result<Found, String>),
    /// A list of columns, a pair, or a row of a grid.
    Numbers(Vec<i32>),
    /// A lone number: a string of digits, a row of bits, a size, a count or a time.
    Figure {
        word: String,
        is_bare: bool,
    },
    Square([i32; 2]),
    /// Prose, unless it touches pairs or chess squares, of which it could be a mistyped one.
    Scrap(String),
    Row(Row),
}

/// Where a record stands.
#[derive(Clone, Copy, PartialEq)]
pub enum Place {
    /// On a line, perhaps after a name and a number such as `Answer 2:`.
    Line,
    /// In square brackets.
    List,
    /// In brackets that stand in square brackets.
    Item,
    /// After any other label, or in any other brackets.
    Aside,
}

/// Adds the records that `text` is to `records`, and none if it is prose.
pub fn classify(
    text: &str,
    line: usize,
    place: Place,
    context: &Context,
    cutter: &mut Cutter,
    records: &mut Vec<Record>,
) -> Result<(), String> {
    let mut add = |kind, labels| records.push(Record { line, kind, labels });
    let in_quotes = text
        .strip_prefix(['"', '\''])
        .and_then(|text| plain::grid(text, &["\",\"", "\", \"", "', '"]));
    if let Some((position, "\"" | "'")) = in_quotes {
        add(Kind::Board(Ok(Found { position, shape: Shape::Grid, base: None })), None);
    } else if let Some(Record { kind, labels, .. }) = of_list(text, line, place, context) {
        add(kind, labels);
    } else if fen::is_fen(text) {
        fen::boards(text).for_each(|word| add(Kind::Board(fen::Fen::default().finish(word)), None));
    } else if let Some(pairs) = pairs::in_phrases(text) {
        add(
            if pairs.len() == 2 {
                Kind::Numbers(pairs)
            } else {
                Kind::Board(pairs::read(pairs.as_chunks().0, context))
            },
            None,
        );
    } else if let Some((label, rest)) =
        text.rsplit_once([':', '=']).filter(|(label, _)| prose::is_label(label))
    {
        let has_thousands =
            rest.trim().split(',').skip(1).all(|group| group.len() == 3 && is_digits(group));
        let place = match place {
            Place::Item => return Err(unreadable(text)),
            _ if prose::is_numbered_name(label) => Place::Line,
            _ => Place::Aside,
        };
        if words(rest).next().is_some() && !(rest.contains(',') && has_thousands) {
            return classify(rest, line, place, context, cutter, records);
        }
    } else if let Some(groups) = groups(text, place) {
        for group in groups {
            classify(group, line, Place::Item, context, cutter, records)?;
        }
    } else {
        let cells = cutter.cut(text).map_err(|error| error.to_string())?;
        let labels = prose::labels(cells::filled(&cells)).filter(|_| place == Place::Line);
        let kinds = of_cells(&cells, text, place, context)
            .or_else(|error| labels.map(|_| Vec::new()).ok_or(error))?;
        if kinds.is_empty() && labels.is_some() {
            add(Kind::End, labels);
        }
        kinds.into_iter().for_each(|kind| add(kind, labels));
    }
    Ok(())
}

/// The record of `text`, if that is numbers which no other shape could be taken for.
pub fn of_list(text: &str, line: usize, place: Place, context: &Context) -> Option<Record> {
    let mut numbers = Vec::with_capacity(16);
    let is_list = plain::push_numbers(&mut numbers, text)
        && numbers.len() > 3
        && (numbers.len() > grid::MAX_N || numbers.iter().any(|number| (2..10).contains(number)));
    let is_ruler = place == Place::Line && lists::counts_up(numbers.iter().copied());
    let labels = is_ruler.then_some(numbers.len());
    is_list.then(|| Record { line, kind: of_numbers(numbers, context), labels })
}

pub fn of_numbers(numbers: Vec<i32>, context: &Context) -> Kind {
    Kind::Board(match context.hints.shape {
        Some(Shape::Pairs) if numbers.len() > 3 && numbers.len().is_multiple_of(2) => {
            pairs::read(numbers.as_chunks().0, context)
        }
        _ if bits::is_model(&numbers, context) => bits::model(&numbers, context.hints.n),
        _ if bits::is_flat(&numbers, context) => bits::flat(&numbers),
        // No grid is so wide, and such a list is too large to wait for what follows.
        _ if numbers.len() > grid::MAX_N + 2 => lists::read(numbers, context),
        _ => return Kind::Numbers(numbers),
    })
}

fn of_cells(
    cells: &[&str],
    text: &str,
    place: Place,
    context: &Context,
) -> Result<Vec<Kind>, String> {
    let shown = match cells::filled(cells) {
        // In `Solution 1,2,4,1,3` the first field is a label.
        [name, number, rest @ ..]
            if rest.len() > 3
                && prose::is_word(name)
                && text.contains(&format!("{name} {number},")) =>
        {
            rest
        }
        shown => shown,
    };
    let figure =
        |word: &&str| Kind::Figure { word: word.to_string(), is_bare: place != Place::Aside };
    let numbers = shown.iter().map(|cell| whole(cell)).collect::<Option<Vec<_>>>();
    let squares = shown.iter().map(|cell| chess::square(cell)).collect::<Option<Vec<_>>>();
    let row = Row::of(cells, text.contains('|')).filter(|_| prose::labels(shown).is_none());
    let is_row = match shown {
        // `,1,,` and `2,1,,,` are rows with blank squares, and `4 0100` has a label.
        [] | ["1"] | [_, _] if cells.len() > shown.len() + 1 => true,
        [word] if word.len() > 10 => row::is_bits(word),
        [_] if cells.len() > 2 => context.purpose == Purpose::Puzzle || text.contains('|'),
        [label, bits] | [label, bits, _]
            if row::is_bits(bits) && whole(label) <= Some(bits.len() as i32) =>
        {
            bits.len() > 2
        }
        _ => shown.len() > 1 && shown.iter().all(|cell| cell.len() > 2 && cells::is_binary(cell)),
    };
    Ok(match (shown, numbers, squares, row) {
        (_, _, _, Some(row)) if is_row => return of_row(row, shown, text, place, context),
        ([word], ..) if place == Place::Aside && word.len() < 4 && is_digits(word) => Vec::new(),
        ([word], ..) if place != Place::Item && (is_digits(word) || digits::is_mistyped(word)) => {
            vec![figure(word)]
        }
        ([_, ..], ..) if digits::are_strings(shown) => shown.iter().map(figure).collect(),
        ([_, rest @ ..], Some(numbers), ..) if !rest.is_empty() || place == Place::Item => {
            vec![of_numbers(numbers, context)]
        }
        ([_], _, Some(squares), _) => vec![Kind::Square(squares[0])],
        ([_, ..], _, Some(squares), _) => vec![Kind::Board(chess::read(&squares, context))],
        ([_, _], ..) if place == Place::Aside && text.contains(',') => {
            vec![Kind::Scrap(text.into())]
        }
        (_, _, _, Some(row)) => return of_row(row, shown, text, place, context),
        _ if place != Place::Item && prose::is_prose(&shown.join(" ")) => {
            let is_scrap = place == Place::Line
                && shown.len() <= 2
                && !shown.iter().any(|cell| prose::is_word(cell));
            Vec::from_iter(is_scrap.then(|| Kind::Scrap(text.into())))
        }
        _ if shown.contains(&"") => return Err("a column is missing between two commas".into()),
        _ => return Err(unreadable(text)),
    })
}

/// A row of a grid, or all rows of one, or all its squares.
fn of_row(
    row: Row,
    cells: &[&str],
    text: &str,
    place: Place,
    context: &Context,
) -> Result<Vec<Kind>, String> {
    // Boards that stand side by side have wider gaps.
    let is_close = place != Place::Line || !text.trim().contains("  ");
    let width = cells.first().map_or(0, |first| first.chars().count());
    let is_square = is_close && width == cells.len() && row::stroke(&row.squares).is_none();
    let lists_rows =
        width > 1 && row.labels[0].is_none() && cells.get(1).is_some_and(|second| second.len() > 1);
    let bits = || bits::of_squares(&row.squares).filter(|bits| bits::is_flat(bits, context));
    if lists_rows && (is_square || place != Place::Line) {
        let row = |&cell: &&str| {
            Kind::Row(Row { squares: cell.into(), labels: [None; 2], has_bars: false })
        };
        let rows = [Kind::End].into_iter().chain(cells.iter().map(row)).chain([Kind::End]);
        (width == cells.len())
            .then(|| rows.collect())
            .ok_or_else(|| grid::not_square(width, cells.len()))
    } else if let Some(bits) =
        (is_close && row.squares.len().isqrt().pow(2) == row.squares.len()).then(bits).flatten()
    {
        Ok(vec![Kind::Board(bits::flat(&bits))])
    } else if row.squares.len() > grid::MAX_N + 4 {
        Err(format!("grids stop at n = {}: list the columns", grid::MAX_N))
    } else {
        Ok(vec![Kind::Row(row)])
    }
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
        "cannot read {}{}: a row has Q for a queen and . for an empty square, and a list of \
         columns has a whole number for every row",
        culprit.map_or(String::new(), |word| quoted(word) + " in "),
        quoted(text)
    )
}
