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
        let mut squares = String::new();
        for cell in cells {
            match cell.chars().count() {
                0 => squares.push(' '),
                1 => squares.push_str(cell),
                _ => match label(cell) {
                    Some(number) => squares.push(char::from(b'0' + number.min(9) as u8)),
                    None if is_packed(cell)
                        || cell.len() == 2 && cell.chars().all(is_symbol)
                        || is_binary(cell) =>
                    {
                        squares.push_str(cell)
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

    /// Whether it is a spreadsheet's empty row.
    pub fn is_spacer(&self) -> bool {
        !self.has_bars && self.squares.trim().is_empty()
    }

    pub fn of_numbers(numbers: &[i32]) -> Row {
        let digit = |&number: &i32| char::from(b'0' + number.clamp(0, 9) as u8);
        let labels = [numbers.first().copied(), numbers.last().copied()];
        Row { squares: numbers.iter().map(digit).collect(), labels, has_bars: false }
    }
}

/// Whether `numbers` could be a row: bits, perhaps between labels, or zeros and a queen's number.
pub fn could_be(numbers: &[i32]) -> bool {
    let &[first, ref inner @ .., last] = numbers else { return false };
    let mut squares = inner.iter().chain((last != first).then_some(&last));
    let is_sparse = || numbers.iter().filter(|&&number| number != 0).nth(1).is_none();
    (squares.all(|bit| matches!(bit, 0 | 1)) || is_sparse()) && numbers.iter().all(|&n| n >= 0)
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
