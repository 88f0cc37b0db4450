//! One row of a grid, such as `.Q..`, `. Q . .`, `4 |   | Q |   |   |` or `0,1,0,0`.

use super::cells::{decimal, filled, is_binary, is_digits, whole};

/// A row with its margins and labels, which only the whole grid can tell from squares.
#[derive(Clone)]
pub struct Row {
    /// A character for each cell: a space for a blank one, and `9` for any number from 9 up.
    pub squares: String,
    /// The values of the first and the last cell that are not blank, if they could be labels.
    pub labels: [Option<i32>; 2],
    pub has_bars: bool,
}

impl Row {
    /// The row that `cells` are, if most of them are known symbols or they have only two.
    pub fn of(cells: &[&str], has_bars: bool) -> Option<Row> {
        let shown = filled(cells);
        let label = |cell: &&str| match cell.as_bytes() {
            &[letter] if letter.is_ascii_alphabetic() => Some(i32::from(letter % 32)),
            _ if is_bits(cell) || shown.len() == 1 && cell.len() > 1 && is_binary(cell) => None,
            _ => is_digits(cell).then(|| whole(cell))?,
        };
        let is_short_row = |cell: &str| cell.len() == 2 && cell.chars().all(is_symbol);
        let mut squares = String::with_capacity(cells.len());
        for cell in cells {
            match (cell.chars().nth(1), cell.len()) {
                (None, 0) => squares.push(' '),
                (None, _) => squares.push_str(cell),
                _ => match label(cell) {
                    Some(number) => squares.push(char::from(b'0' + number.min(9) as u8)),
                    None if is_packed(cell) || is_short_row(cell) || is_binary(cell) => {
                        squares += cell
                    }
                    None => return None,
                },
            }
        }
        let is_label = |char| matches!(char, '2'..='9');
        let inner = squares.strip_prefix(is_label).unwrap_or(&squares);
        let inner = inner.strip_suffix(is_label).unwrap_or(inner);
        // `8 x 8` is a title.
        let is_row = looks_like_squares(inner) && (inner.len() > 1 || squares.len() < 3);
        let labels = [shown.first().and_then(label), shown.last().and_then(label)];
        is_row.then_some(Row { squares, labels, has_bars })
    }

    pub fn bare(squares: String) -> Row {
        Row { squares, labels: [None; 2], has_bars: false }
    }

    pub fn is_blank(&self) -> bool {
        self.squares.trim_ascii().is_empty()
    }

    /// Whether it is a stroke, or a spreadsheet's empty row.
    pub fn may_be_rule(&self) -> bool {
        stroke(self.squares.trim_ascii()).is_some() || self.is_blank() && !self.has_bars
    }

    pub fn of_numbers(numbers: &[i32]) -> Row {
        // A negative number may mean an empty square, an attacked one or a blocked one.
        let symbol =
            |&number: &i32| if number < 0 { '~' } else { char::from(b'0' + number.min(9) as u8) };
        let labels = [numbers.first().copied(), numbers.last().copied()];
        Row { labels, ..Row::bare(numbers.iter().map(symbol).collect()) }
    }
}

/// The cells that `[ ][Q][ ][ ]` draws, in which brackets are no lists.
pub fn of_boxes(line: &str) -> Option<String> {
    let cell = |boxed: &str| {
        let inside = boxed.trim_start().strip_prefix('[')?.strip_suffix(']')?;
        let mut chars = inside.trim().chars();
        let symbol = chars.next().unwrap_or('.');
        (!inside.is_empty() && chars.next().is_none()).then(|| format!("{symbol} "))
    };
    let row: String = line.trim_end().split_inclusive(']').map(cell).collect::<Option<_>>()?;
    (row.chars().count() > 2).then_some(row)
}

/// Whether `numbers` could be a row: bits, perhaps between labels, or zeros and a queen's number.
pub fn could_be(numbers: &[i32]) -> bool {
    let &[first, ref inner @ .., last] = numbers else { return false };
    let mut squares = inner.iter().chain((last != first).then_some(&last));
    let is_sparse = || numbers.iter().filter(|&&number| number != 0).nth(1).is_none();
    squares.all(|bit| matches!(bit, -1..=1)) || is_sparse()
}

/// Whether `word` is a row such as `0100`, and too long to be a label.
pub fn is_bits(word: &str) -> bool {
    is_binary(word) && (word.len() > 3 || word.len() > 1 && word.starts_with('0'))
}

/// Whether `word` looks like a whole row, even with a slip in it or in symbols of its own.
pub fn is_packed(word: &str) -> bool {
    let is_figure =
        || decimal(word.trim_end_matches(char::is_alphabetic)).is_some() && !word.contains('Q');
    word.chars().nth(2).is_some() && looks_like_squares(word) && !is_figure()
}

fn looks_like_squares(text: &str) -> bool {
    let count = text.chars().count();
    let known = text.chars().filter(|&char| is_symbol(char)).count();
    let has_one_odd = |usual| text.chars().filter(|&char| char != usual).count() <= 1;
    count > 0 && 4 * known >= 3 * count || count >= 4 && text.chars().take(2).any(has_one_odd)
}

/// Whether `char` is known to stand for a square of some kind.
pub fn is_symbol(char: char) -> bool {
    is_empty(char) || matches!(char, 'Q' | 'q' | '1' | '#' | 'X' | 'x' | '*' | 'O' | 'o')
}

pub fn is_empty(char: char) -> bool {
    matches!(char, '.' | '_' | '-' | '0' | ' ')
}

/// The one symbol of squares such as `----`, which may only be a rule.
pub fn stroke(squares: &str) -> Option<char> {
    let first = squares.chars().next().filter(|&char| !char.is_alphanumeric() && char != '.')?;
    squares.chars().all(|char| char == first).then_some(first)
}
