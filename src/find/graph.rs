//! A puzzle as lists: which open squares lie on which lines.

use super::remainder::{LineId, Remainder, line_count, lines_through};
use super::{Obstacle, Random};
use crate::{Control, Line, Result, Square};

/// Bounds on a graph's memory and on the time to build it. Any 1,000×1,000 board is within both.
const MAX_SQUARES: usize = 1 << 22;
const MAX_ROWS: usize = 1 << 14;

/// Open squares and their lines, both numbered from 0.
///
/// Each *required* line needs exactly one queen, and the other lines hold at most one. The graph of
/// a whole puzzle requires all its empty rows and columns. One that requires only some of them is
/// an easier puzzle: it can prove that there is no solution, but cannot find one.
pub struct Graph {
    n: usize,
    /// The required lines, which have the lowest numbers here.
    required: Vec<LineId>,
    squares: Vec<Square>,
    /// Each square's row, column, diagonal and antidiagonal.
    lines_of: Vec<[u32; 4]>,
    /// The squares of each line in turn, and where each line's start.
    members: Vec<u32>,
    starts: Vec<u32>,
}

impl Graph {
    /// The graph of all that remains, if it is within the bounds.
    pub fn whole(
        remainder: &Remainder,
        random: &mut Random,
        control: &Control,
    ) -> Result<Option<Graph>> {
        let rows = remainder.rows();
        if rows.len() > MAX_ROWS {
            return Ok(None);
        }
        let mut squares = Vec::new();
        for &row in rows {
            control.check()?;
            squares.extend(remainder.open_squares(row, random));
            if squares.len() > MAX_SQUARES {
                return Ok(None);
            }
        }
        Ok(Some(Graph::new(remainder.n(), remainder.lines().collect(), squares)))
    }

    /// The graph of a board on which `rows` and `cols` need a queen, and `squares` are open.
    pub fn between(
        n: usize,
        rows: impl Iterator<Item = u32>,
        cols: impl Iterator<Item = u32>,
        squares: Vec<Square>,
    ) -> Graph {
        Graph::new(n, rows.chain(cols.map(|col| n as LineId + col)).collect(), squares)
    }

    /// The graph that requires just `lines`, or as many of them as are within the bounds. Each
    /// comes with all its open squares.
    pub fn part(n: usize, lines: impl Iterator<Item = (LineId, Vec<Square>)>) -> Graph {
        let (mut required, mut squares) = (Vec::new(), Vec::new());
        for (line, open) in lines {
            if squares.len() + open.len() > MAX_SQUARES {
                break;
            }
            required.push(line);
            squares.extend(open);
        }
        squares.sort_unstable();
        squares.dedup();
        Graph::new(n, required, squares)
    }

    fn new(n: usize, required: Vec<LineId>, squares: Vec<Square>) -> Graph {
        // Counted from 1, so that the lines which are not met stay untouched, zeroed memory.
        let (mut numbers, mut lines) = (vec![0; line_count(n)], 0);
        let mut number = |line: LineId| {
            if numbers[line as usize] == 0 {
                lines += 1;
                numbers[line as usize] = lines;
            }
            numbers[line as usize] - 1
        };
        required.iter().for_each(|&line| _ = number(line));
        let lines_of: Vec<[u32; 4]> =
            squares.iter().map(|&square| lines_through(square, n).map(&mut number)).collect();

        // A counting sort: each line's start moves down from its end as the line fills.
        let mut starts = vec![0; lines as usize + 1];
        lines_of.as_flattened().iter().for_each(|&line| starts[line as usize] += 1);
        (1..starts.len()).for_each(|line| starts[line] += starts[line - 1]);
        let mut members = vec![0; 4 * squares.len()];
        for (square, lines) in lines_of.iter().enumerate().rev() {
            for &line in lines {
                starts[line as usize] -= 1;
                members[starts[line as usize] as usize] = square as u32;
            }
        }
        Graph { n, required, squares, lines_of, members, starts }
    }

    /// The graph of just these lines and squares.
    pub fn retain(&self, line: impl Fn(u32) -> bool, square: impl Fn(u32) -> bool) -> Graph {
        let required = (0..self.required()).filter(|&each| line(each));
        let squares = (0..self.squares()).filter(|&each| square(each));
        Graph::new(
            self.n,
            required.map(|line| self.line_id(line)).collect(),
            squares.map(|square| self.square(square)).collect(),
        )
    }

    /// The size of the board.
    pub fn n(&self) -> usize {
        self.n
    }

    /// The number of required lines.
    #[inline]
    pub fn required(&self) -> u32 {
        self.required.len() as u32
    }

    /// The number of all lines.
    pub fn lines(&self) -> usize {
        self.starts.len() - 1
    }

    /// The number of squares.
    pub fn squares(&self) -> u32 {
        self.squares.len() as u32
    }

    /// Where a required line lies on the board.
    pub fn line_id(&self, line: u32) -> LineId {
        self.required[line as usize]
    }

    /// Whether a required line is a row.
    pub fn is_row(&self, line: u32) -> bool {
        (self.line_id(line) as usize) < self.n
    }

    /// The required lines that are rows.
    pub fn rows(&self) -> impl Iterator<Item = u32> {
        (0..self.required()).filter(|&line| self.is_row(line))
    }

    /// The obstacle that a required line is, once it has no open square.
    pub fn closed(&self, line: u32) -> Obstacle {
        let index = self.line_id(line) as usize % self.n;
        Obstacle::ClosedLine {
            line: if self.is_row(line) { Line::Row } else { Line::Column },
            index,
        }
    }

    /// Where a square lies on the board.
    pub fn square(&self, square: u32) -> Square {
        self.squares[square as usize]
    }

    #[inline]
    pub fn lines_of(&self, square: u32) -> [u32; 4] {
        self.lines_of[square as usize]
    }

    /// [`Graph::lines_of`] each square in turn.
    pub fn all_lines_of(&self) -> &[[u32; 4]] {
        &self.lines_of
    }

    #[inline]
    pub fn squares_on(&self, line: u32) -> &[u32] {
        &self.members[self.starts[line as usize] as usize..self.starts[line as usize + 1] as usize]
    }
}
