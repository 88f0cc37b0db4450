//! Knows where one board ends and the next begins.
//!
//! Numbers are the hard part. `0 1 0 0` is a list of columns alone, but a row above others like it.
//! `0 1 2 3` labels a grid that it touches, and `4` is the title of a board of that size. Such
//! numbers are held back until what follows shows what they are.

use super::{Position, Purpose, chars::Kinds, grid::Grid, list, parse_error, row::Row};
use crate::{Error, Result};

/// What takes each board, with its first line.
pub type Visit<'a> = &'a mut dyn FnMut(usize, Position) -> Result<()>;

/// A line, and the numbers on it.
type Numbers = (usize, Vec<u32>);

/// Gathers rows, numbers and squares into boards.
pub struct Boards<'a> {
    purpose: Purpose,
    /// The size that the user gave.
    n: Option<usize>,
    visit: Visit<'a>,
    count: u64,
    row: Row,
    grid: Grid,
    /// The grid's only row, if it could be a list too.
    lone_row: Option<Numbers>,
    /// Numbers that label the columns, if a grid follows.
    ruler: Option<Numbers>,
    /// A lone number, and its line.
    size: Option<(usize, u32)>,
    /// The first line of a list of chess squares, and their files and ranks.
    squares: Option<(usize, Vec<(u32, u32)>)>,
}

impl<'a> Boards<'a> {
    pub fn new(purpose: Purpose, n: Option<usize>, visit: Visit<'a>) -> Boards<'a> {
        let (row, grid, lone_row, ruler, size, squares) = Default::default();
        Boards { purpose, n, visit, count: 0, row, grid, lone_row, ruler, size, squares }
    }

    /// Adds a whole board.
    pub fn add(&mut self, line: usize, position: Position) -> Result<()> {
        self.end()?;
        self.emit(line, Ok(position))
    }

    /// Adds a list of numbers. A bare one stands on its line without brackets.
    pub fn numbers(&mut self, line: usize, list: Vec<u32>, is_bare: bool) -> Result<()> {
        let is_ruler = is_bare && list::is_ruler(&list);
        if is_ruler && self.grid.columns().is_some_and(|columns| columns.len() == list.len()) {
            return self.end();
        }
        if list.len() <= Grid::MAX_WIDTH && self.row.read_bits(&list) {
            self.push_row(line)?;
            self.lone_row = (self.grid.height() == 1).then_some((line, list));
            return Ok(());
        }
        self.end()?;
        match list[..] {
            [size @ (2..)] if is_bare => {
                self.expect_size(None)?;
                self.size = Some((line, size));
            }
            _ if is_ruler => self.ruler = Some((line, list)),
            _ => self.emit_list((line, list))?,
        }
        Ok(())
    }

    /// Adds a row of a grid, if `text` is one.
    pub fn row(&mut self, line: usize, text: &[u8], kinds: Kinds) -> Result<bool> {
        if !self.row.read(text, kinds) {
            return Ok(false);
        }
        // A lone `#` or `-` is an empty comment or a bullet, unless n = 1 was asked for.
        if self.row.cells.len() > 1 || self.row.stroke().is_none() || self.n == Some(1) {
            self.push_row(line)?;
        }
        Ok(true)
    }

    fn push_row(&mut self, line: usize) -> Result<()> {
        let follows_list = self.lone_row.is_some() && !self.grid.fits(&self.row);
        let follows_grid = self.grid.is_full() && self.row.stroke().is_none();
        if follows_list || follows_grid || self.squares.is_some() {
            self.end()?;
        }
        self.lone_row = None;
        self.grid.push(&self.row, line).map_err(|cause| self.in_next_board(line, cause))
    }

    /// Adds chess squares. A board is a line of them, a square a line, or what brackets hold.
    pub fn chess_squares(
        &mut self,
        line: usize,
        squares: Vec<(u32, u32)>,
        in_brackets: bool,
    ) -> Result<()> {
        let is_whole = squares.len() > 1 && !in_brackets;
        match &mut self.squares {
            Some((_, earlier)) if !is_whole => earlier.extend(squares),
            _ => {
                self.end()?;
                self.squares = Some((line, squares));
            }
        }
        if is_whole { self.end() } else { Ok(()) }
    }

    /// A blank line ends a board, unless it falls in the middle of a grid.
    pub fn blank_line(&mut self) -> Result<()> {
        if self.grid.is_doubtful() {
            return self.end();
        }
        self.grid.has_gap = true;
        self.end_if_whole()
    }

    /// Ends the grid if it is square.
    pub fn end_if_whole(&mut self) -> Result<()> {
        if self.lone_row.is_none() && self.grid.columns().is_some() { self.end() } else { Ok(()) }
    }

    /// Ends the board that has begun, if one has.
    pub fn end(&mut self) -> Result<()> {
        let n = self.grid.columns().map(|columns| columns.len());
        if self.lone_row.is_some() || self.grid.is_doubtful() && n.is_none() {
            self.grid.clear();
        }
        let ruler = self.ruler.take().filter(|(_, ruler)| Some(ruler.len()) != n);
        for list in [ruler, self.lone_row.take()].into_iter().flatten() {
            self.emit_list(list)?;
        }
        if self.grid.height() > 0 {
            let line = self.grid.line;
            let position = self.grid.finish(self.purpose);
            self.emit(line, position)?;
        }
        if let Some((line, squares)) = self.squares.take() {
            let position = list::chess_squares(&squares, self.purpose, self.n);
            self.emit(line, position)?;
        }
        Ok(())
    }

    /// Ends the text, and gives the number of boards in it.
    pub fn finish(mut self) -> Result<u64> {
        self.end()?;
        if let (0, Some((line, digit @ ..=9))) = (self.count, self.size) {
            self.size = None;
            self.emit_list((line, vec![digit]))?;
        }
        self.expect_size(None)?;
        Ok(self.count)
    }

    fn emit_list(&mut self, (line, list): Numbers) -> Result<()> {
        self.emit(line, list::columns(list, self.purpose, self.n))
    }

    fn emit(&mut self, line: usize, position: Result<Position, String>) -> Result<()> {
        let position = position.map_err(|cause| self.in_next_board(line, cause))?;
        self.expect_size(Some(position.columns.len()))?;
        self.count += 1;
        (self.visit)(line, position)
    }

    /// Names the board too, since JSON has them all on one line.
    fn in_next_board(&self, line: usize, cause: String) -> Error {
        match self.count {
            0 => parse_error(line, cause),
            count => parse_error(line, format!("board {}: {cause}", count + 1)),
        }
    }

    /// Refuses a lone number that is not `n`, the size of the board after it.
    fn expect_size(&mut self, n: Option<usize>) -> Result<()> {
        match self.size.take() {
            Some((line, size)) if Some(size as usize) != n => Err(parse_error(
                line,
                "a lone number is no board: write the columns on one line, with spaces between them",
            )),
            _ => Ok(()),
        }
    }
}
