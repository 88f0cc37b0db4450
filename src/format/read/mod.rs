//! Reads boards and puzzles as people write them.
//!
//! `text` turns bytes into clean lines. `reader` cuts these at brackets, and gives each piece to
//! the module for its shape: `list`, `fen`, `row` (whose rows `grid` stacks) or `title`. `boards`
//! passes on each board as a [`Position`] as soon as it ends, so memory does not grow with the text.

mod boards;
mod chars;
mod fen;
mod grid;
mod list;
mod param;
mod reader;
mod row;
mod text;
mod title;

use std::io::Read;

pub use crate::board::{Notation, Position};

use self::boards::Boards;
use crate::{Control, Error, Puzzle, Result};

/// What a text is read for. A finished board settles some doubts that a puzzle leaves open.
#[derive(Clone, Copy, PartialEq)]
enum Purpose {
    Check,
    Puzzle,
}

/// How much of a text shows whether it is a `.param` file.
const HEAD_BYTES: u64 = 1 << 16;

/// Reads one puzzle: a board in any form that `check` reads, or a `.param` file of CSPLib's.
///
/// `n` is the size that the puzzle must have, if known. A list of chess squares needs it.
///
/// ```
/// use queens::{Square, format::read_puzzle};
///
/// let puzzle = read_puzzle(".Q..\n..#.\n....\n....".as_bytes(), None)?;
/// assert_eq!(puzzle.n(), 4);
/// assert!(puzzle.placed().contains(&Square::new(0, 1)));
/// assert!(puzzle.blocked().contains(&Square::new(1, 2)));
/// # Ok::<(), queens::Error>(())
/// ```
pub fn read_puzzle(input: impl Read, n: Option<usize>) -> Result<Puzzle> {
    let (mut input, mut head) = (text::decode(input), Vec::new());
    input.by_ref().take(HEAD_BYTES).read_to_end(&mut head)?;
    let puzzle = if param::is_param(&String::from_utf8_lossy(&head)) {
        input.read_to_end(&mut head)?;
        param::read(&String::from_utf8_lossy(&head))?
    } else {
        only_board(head.chain(input), n)?
    };
    match n {
        Some(n) if n != puzzle.n() => {
            Err(Error::Invalid(format!("the puzzle is for n = {}, not {n}", puzzle.n())))
        }
        _ => Ok(puzzle),
    }
}

fn only_board(mut text: impl Read, n: Option<usize>) -> Result<Puzzle> {
    let mut puzzle = None;
    let mut keep = |line, position: Position| match puzzle
        .replace(position.puzzle().map_err(on_line(line))?)
    {
        Some(_) => Err(parse_error(line, "a second board starts, but a puzzle is one board")),
        None => Ok(()),
    };
    reader::read(&mut text, Boards::new(Purpose::Puzzle, n, &mut keep), &Control::new())?;
    puzzle.ok_or_else(|| Error::Invalid("the list holds no board".into()))
}

/// Gives `visit` each board of a text to check, with its first line. `n` sizes chess squares.
pub(crate) fn read_boards(
    input: impl Read,
    n: Option<usize>,
    control: &Control,
    mut visit: impl FnMut(usize, Position) -> Result<()>,
) -> Result<()> {
    reader::read(&mut text::decode(input), Boards::new(Purpose::Check, n, &mut visit), control)
}

fn parse_error(line: usize, cause: impl Into<String>) -> Error {
    Error::Parse { line, cause: cause.into() }
}

/// Adds a line to a cause that lacks one.
fn on_line<Cause: ToString>(line: usize) -> impl Fn(Cause) -> Error {
    move |cause| parse_error(line, cause.to_string())
}
