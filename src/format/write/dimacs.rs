//! A puzzle as a formula for SAT solvers.

use std::io::{BufWriter, Write};

use crate::open::{OpenSquares, squares};
use crate::{Control, Error, Line, Puzzle, Result, Square};

/// A line with up to this many open squares gets a clause for each two, which solvers like best.
const MOST_PAIRED_SQUARES: usize = 32;
/// The same for the helpers of a longer line, where size matters more.
const MOST_PAIRED_HELPERS: usize = 6;
const BUFFER_BYTES: usize = 1 << 16;

/// A puzzle in DIMACS CNF. The formula has exactly one model for each solution.
///
/// Variable r·n + c + 1 is true if a queen stands in row r and column c. Boards above n = 32 may
/// have further variables, which keep the formula's size in proportion to the board's.
///
/// ```
/// use queens::{Control, format::Formula};
///
/// let mut text = Vec::new();
/// Formula::new(&4.into())?.write(&mut text, &Control::new())?;
/// assert!(String::from_utf8_lossy(&text).contains("p cnf 16 84\n"));
/// # Ok::<(), queens::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Formula {
    n: usize,
    /// The literals that the puzzle settles: its placed queens, and the squares that are not open.
    facts: Vec<i32>,
    /// The open squares of the rows, then of the columns, and then of the diagonals.
    lines: Vec<Vec<i32>>,
}

impl Formula {
    /// The largest board.
    pub const MAX_N: usize = 1_000;

    /// The formula of `puzzle`. Nothing is written yet.
    pub fn new(puzzle: &Puzzle) -> Result<Formula> {
        let (n, max) = (puzzle.n(), Formula::MAX_N);
        if n > max {
            return Err(Error::TooLarge(format!("export stops at n = {max}, not {n}")));
        }
        let variable = |square: Square| (square.row * n as u32 + square.col + 1) as i32;
        let open = OpenSquares::new(puzzle);
        let mut facts: Vec<i32> = puzzle.placed().iter().copied().map(variable).collect();
        let mut lines = [n, n, 2 * n, 2 * n].map(|count| vec![Vec::new(); count]);
        for square in squares(n) {
            if open.contains(square) {
                for line in Line::ALL {
                    lines[line as usize][line.index(square, n)].push(variable(square));
                }
            } else {
                facts.push(-variable(square));
            }
        }
        Ok(Formula { n, facts, lines: lines.concat() })
    }

    /// Writes the formula and flushes it. It does its own buffering.
    pub fn write(&self, out: impl Write, control: &Control) -> Result<()> {
        let (n, mut clauses) = (self.n, 0u64);
        // The heading comes first, and needs the totals.
        let variables = self.encode(control, |_| {
            clauses += 1;
            Ok(())
        })?;
        let mut out = BufWriter::with_capacity(BUFFER_BYTES, out);
        writeln!(
            out,
            "c {n} queens: variable r*{n} + c + 1 is a queen in row r, column c, from 0"
        )?;
        writeln!(out, "p cnf {variables} {clauses}")?;
        self.encode(control, |clause| {
            for &literal in clause {
                out.write_all(itoa::Buffer::new().format(literal).as_bytes())?;
                out.write_all(b" ")?;
            }
            Ok(out.write_all(b"0\n")?)
        })?;
        Ok(out.flush()?)
    }

    /// Gives each clause to `emit`, and returns the number of variables.
    fn encode(&self, control: &Control, emit: impl FnMut(&[i32]) -> Result<()>) -> Result<i32> {
        let mut encoder = Encoder { variables: (self.n * self.n) as i32, emit };
        for &fact in &self.facts {
            (encoder.emit)(&[fact])?;
        }
        for (index, line) in self.lines.iter().enumerate() {
            control.check()?;
            if index < 2 * self.n {
                encoder.at_least_one(line)?;
            }
            encoder.at_most_one(line, MOST_PAIRED_SQUARES)?;
        }
        Ok(encoder.variables)
    }
}

struct Encoder<Emit> {
    variables: i32,
    emit: Emit,
}

impl<Emit: FnMut(&[i32]) -> Result<()>> Encoder<Emit> {
    fn at_least_one(&mut self, members: &[i32]) -> Result<()> {
        if members.is_empty() {
            // Not every reader takes an empty clause.
            (self.emit)(&[1])?;
            return (self.emit)(&[-1]);
        }
        (self.emit)(members)
    }

    /// Chen's product encoding: laid out as a table, the members may use one row and one column.
    fn at_most_one(&mut self, members: &[i32], most_paired: usize) -> Result<()> {
        if members.len() <= most_paired {
            for (index, &first) in members.iter().enumerate() {
                for &second in &members[index + 1..] {
                    (self.emit)(&[-first, -second])?;
                }
            }
            return Ok(());
        }
        let width = members.len().isqrt();
        let (mut rows, mut columns) = (Vec::new(), Vec::new());
        for row in members.chunks(width) {
            rows.push(self.any(row.iter().copied())?);
        }
        for first in 0..width {
            columns.push(self.any(members[first..].iter().copied().step_by(width))?);
        }
        self.at_most_one(&rows, MOST_PAIRED_HELPERS)?;
        self.at_most_one(&columns, MOST_PAIRED_HELPERS)
    }

    /// A new variable that is true exactly if one of `members` is, so that it adds no models.
    fn any(&mut self, members: impl Iterator<Item = i32>) -> Result<i32> {
        self.variables += 1;
        let helper = self.variables;
        let mut clause = vec![-helper];
        for member in members {
            (self.emit)(&[-member, helper])?;
            clause.push(member);
        }
        (self.emit)(&clause)?;
        Ok(helper)
    }
}
