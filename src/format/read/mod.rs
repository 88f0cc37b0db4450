//! Reads boards and puzzles as people write them.
//!
//! One rule holds throughout: nothing that could be a board is dropped, and nothing ambiguous is
//! guessed. `text` gives clean lines, and `scanner` cuts them up. Each `record` is classed by
//! its `cells`, and what is of no class is `prose`, or an error. `boards` then matches the shapes,
//! each in its own file, and passes on each board at once, so memory does not grow with the text.

mod bits;
mod boards;
mod cells;
mod chess;
mod digits;
mod fen;
mod frame;
mod grid;
mod lists;
mod pairs;
mod param;
mod plain;
mod prose;
mod record;
mod row;
mod scanner;
mod text;

use std::io::Read;

use self::{boards::Boards, scanner::Scanner};
use super::{Hints, Reading, Shape};
use crate::{Control, Error, Position, Puzzle, Result};

/// How much of a text shows whether it is a `.param` file.
const HEAD_BYTES: u64 = 1 << 16;

/// What a text is read for. A finished board settles some doubts that a puzzle leaves open.
#[derive(Clone, Copy, PartialEq)]
enum Purpose {
    Boards,
    Puzzle,
}

/// What is known about a text before its boards are read.
struct Context<'a> {
    purpose: Purpose,
    hints: &'a Hints,
    is_solver_output: bool,
    names_blocks: bool,
}

impl Context<'_> {
    fn new(purpose: Purpose, hints: &Hints) -> Context<'_> {
        Context { purpose, hints, is_solver_output: false, names_blocks: false }
    }

    fn allows(&self, shape: Shape) -> bool {
        self.hints.shape.is_none_or(|asked| asked == shape)
    }

    /// Refuses a list of squares in a puzzle that speaks of blocked ones.
    fn expect_queens(&self) -> Result<(), &'static str> {
        let doubt =
            "these squares could be queens or blocked: draw them, or use --place and --block";
        if self.names_blocks { Err(doubt) } else { Ok(()) }
    }
}

/// A board, how it was written, and the number that its rows and columns counted from.
struct Found {
    position: Position,
    shape: Shape,
    base: Option<u32>,
}

/// What takes each board, with its first line.
type Visit<'a> = &'a mut dyn FnMut(usize, &Position) -> Result<()>;

/// Reads one puzzle: a board in any form that `check` reads, or a `.param` or `.dzn` file.
///
/// `n` is the size that the puzzle must have, if known. A list of squares needs it.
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
    Ok(read_puzzle_with(input, &Hints { n, ..Hints::default() })?.0)
}

/// As [`read_puzzle`], with hints. It also says how the text was read.
pub fn read_puzzle_with(input: impl Read, hints: &Hints) -> Result<(Puzzle, Reading)> {
    let mut board = None;
    let mut keep = |line, position: &Position| {
        let earlier = board.replace(position.puzzle().map_err(on_line(line))?);
        earlier.map_or(Ok(()), |_| Err(on_line(line)("a second board starts, but a puzzle is one")))
    };
    let (param, reading) = read_either(input, Purpose::Puzzle, hints, &Control::new(), &mut keep)?;
    let puzzle = param.or(board).ok_or_else(|| Error::Invalid("the list holds no board".into()))?;
    match hints.n {
        Some(n) if n != puzzle.n() => {
            Err(Error::Invalid(format!("the puzzle is for n = {}, not {n}", puzzle.n())))
        }
        _ => Ok((puzzle, reading)),
    }
}

/// Gives `visit` each board or puzzle of a text, partial and wrong ones too, with its first line.
pub fn read_positions(
    input: impl Read,
    hints: &Hints,
    control: &Control,
    mut visit: impl FnMut(usize, &Position) -> Result<()>,
) -> Result<Reading> {
    let (param, reading) = read_either(input, Purpose::Boards, hints, control, &mut visit)?;
    match param {
        Some(puzzle) if puzzle.n() > Puzzle::MAX_N_PLACED => {
            Err(Error::TooLarge(format!("puzzles stop at n = {}", Puzzle::MAX_N_PLACED)))
        }
        Some(puzzle) => visit(1, &Position::from(&puzzle)).map(|()| reading),
        None => Ok(reading),
    }
}

/// As [`read_positions`], for a text that holds answers and so is no `.param` file.
pub(crate) fn read_boards(
    input: impl Read,
    hints: &Hints,
    control: &Control,
    visit: Visit,
) -> Result<Reading> {
    let boards = Boards::new(Context::new(Purpose::Boards, hints), visit);
    Scanner::read(&mut text::decode(input), boards, control)
}

/// The board that has these columns for its rows. They count from 1 if they reach n and lack 0.
pub fn read_columns(columns: impl IntoIterator<Item = impl TryInto<u32>>) -> Position {
    let fit = |col: Result<u32, _>| col.ok().and_then(|col| col.try_into().ok()).unwrap_or(-1);
    lists::columns(columns.into_iter().map(|col| fit(col.try_into())).collect()).position
}

/// The board with a queen on each row and column. They count from 1 if they lack 0.
pub fn read_pairs(pairs: &[[i32; 2]], hints: &Hints) -> Result<Position> {
    let board = pairs::read(pairs, &Context::new(Purpose::Boards, hints));
    Ok(board.map_err(Error::Invalid)?.position)
}

/// The board that has these rows, such as `".Q.."`.
pub fn read_rows(rows: &[impl AsRef<str>], hints: &Hints) -> Result<Position> {
    let n = rows.len();
    let column = |row: &str| plain::column(row.as_bytes(), n).filter(|_| row.len() == n);
    let mut columns = Vec::with_capacity(n);
    columns.extend(rows.iter().map_while(|row| column(row.as_ref())));
    if columns.len() == n && hints.symbols.is_empty() {
        return Ok(Position::from_columns(columns));
    }
    let mut boards = Vec::new();
    let mut keep = |_, position: &Position| {
        boards.push(position.clone());
        Ok(())
    };
    let lines = Vec::from_iter(rows.iter().map(|row| row.as_ref().trim_end_matches(['\r', '\n'])));
    read_boards(lines.join("\n").as_bytes(), hints, &Control::new(), &mut keep)?;
    let board = boards.pop().filter(|board| boards.is_empty() && board.n() == rows.len());
    board.ok_or_else(|| Error::Invalid("its rows are not one square grid".into()))
}

/// Gives the puzzle of a `.param` file, or else visits the boards of the text.
fn read_either(
    input: impl Read,
    purpose: Purpose,
    hints: &Hints,
    control: &Control,
    visit: Visit,
) -> Result<(Option<Puzzle>, Reading)> {
    let (mut input, mut head) = (text::decode(input), Vec::new());
    input.by_ref().take(HEAD_BYTES).read_to_end(&mut head)?;
    let is_param = || param::is_param(&String::from_utf8_lossy(&head));
    if hints.shape.map_or_else(is_param, |shape| shape == Shape::Param) {
        input.read_to_end(&mut head)?;
        let reading = Reading { shapes: vec![Shape::Param], ..Reading::default() };
        return Ok((Some(param::read(&String::from_utf8_lossy(&head))?), reading));
    }
    let boards = Boards::new(Context::new(purpose, hints), visit);
    Ok((None, Scanner::read(&mut head.chain(input), boards, control)?))
}

/// Adds a line to a cause that lacks one.
fn on_line<Cause: ToString>(line: usize) -> impl Fn(Cause) -> Error {
    move |cause| Error::Parse { line, cause: cause.to_string() }
}
