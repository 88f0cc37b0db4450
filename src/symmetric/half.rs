//! The boards of a half turn: one cell in each row and column of the quadrant.
//!
//! A distance has diagonals in two directions, so at most two cells may use it. Think of each cell
//! as a link between its two distances. The links form chains and rings, and in each of those the
//! pair of one cell decides all the others. So k chains and rings make 2^k boards.

use super::{Quadrant, ROWS_PER_CHECK};
use crate::{Control, Result};

const MAX_SIZE: usize = 16;
/// A set of distances has bit `MIDDLE + d` and bit `MIDDLE − d`, so that a shift lines it up with
/// the columns of a row.
const MIDDLE: usize = 32;

/// The boards with one cell in the first row and one in the first column.
struct Task {
    col_of_first_row: usize,
    row_of_first_col: usize,
    weight: u128,
}

pub(super) fn count(quadrant: &Quadrant, is_empty: bool, control: &Control) -> Result<u128> {
    let mut tasks = Vec::new();
    for col in 1..quadrant.size {
        // On an empty board, swapping rows with columns gives a task with the same count.
        for row in if is_empty { col } else { 1 }..quadrant.size {
            let weight = if is_empty && row != col { 2 } else { 1 };
            tasks.push(Task { col_of_first_row: col, row_of_first_col: row, weight });
        }
    }
    quadrant.sum(&tasks, control, |task| {
        let mut search = Search::new(quadrant, task, is_empty, control);
        let start = Lines { columns: (1 << quadrant.size) - 1, used: 0, full: 0, parts: 0 };
        search.extend(0, start);
        control.check()?;
        Ok(task.weight * u128::from(search.total))
    })
}

/// What the cells so far take.
#[derive(Clone, Copy)]
struct Lines {
    /// The columns without a cell.
    columns: u32,
    /// The distances with at least one cell, and with two.
    used: u64,
    full: u64,
    /// The number of chains and rings.
    parts: u32,
}

struct Search<'a> {
    quadrant: &'a Quadrant,
    is_empty: bool,
    control: &'a Control,
    /// The columns that each row may use.
    open: [u32; MAX_SIZE],
    /// The column that each row has.
    cells: [usize; MAX_SIZE],
    /// For a distance at one end of a chain, the other end. An unused one is its own.
    other_end: [u8; MIDDLE],
    total: u64,
}

impl<'a> Search<'a> {
    fn new(quadrant: &'a Quadrant, task: &Task, is_empty: bool, control: &'a Control) -> Self {
        let mut open = [0; MAX_SIZE];
        for (row, cells) in quadrant.pairs.iter().enumerate() {
            for (col, pairs) in cells.iter().enumerate() {
                let fits_task = (row == 0) == (col == task.col_of_first_row)
                    && (col == 0) == (row == task.row_of_first_col);
                open[row] |= u32::from(fits_task && pairs.contains(&true)) << col;
            }
        }
        let other_end = std::array::from_fn(|distance| distance as u8);
        Search { quadrant, is_empty, control, open, cells: [0; MAX_SIZE], other_end, total: 0 }
    }

    /// The columns of `row` whose distances both have room.
    #[inline(always)]
    fn choices(&self, row: usize, lines: Lines) -> u32 {
        let full = lines.full >> (MIDDLE - row) | lines.full >> (MIDDLE + row + self.quadrant.gap);
        self.open[row % MAX_SIZE] & lines.columns & !(full as u32)
    }

    fn extend(&mut self, row: usize, lines: Lines) {
        let rows_left = self.quadrant.size - row;
        if rows_left >= ROWS_PER_CHECK && self.control.check().is_err() {
            return;
        }
        let mut choices = self.choices(row, lines);
        while choices != 0 {
            let col = choices.trailing_zeros() as usize;
            choices &= choices - 1;
            let [near, far] = self.quadrant.distances(row, col).map(|distance| distance % MIDDLE);
            let taken = both_signs(near) | both_signs(far);
            let ends = [self.other_end[near], self.other_end[far]].map(usize::from);
            // The link is a part of its own, less each other part that it joins.
            let is_ring = ends[0] == far;
            let joined = u32::from(ends[0] != near) + u32::from(ends[1] != far && !is_ring);
            let next = Lines {
                columns: lines.columns ^ 1 << col,
                used: lines.used | taken,
                full: lines.full | lines.used & taken,
                parts: lines.parts + 1 - joined,
            };
            self.cells[row] = col;
            if rows_left == 1 {
                self.total +=
                    if self.is_empty { 1 << next.parts } else { self.open_boards(0, [0; 2]) };
            } else if self.choices(row + 1, next) != 0 {
                let before = self.other_end;
                self.other_end[ends[0]] = ends[1] as u8;
                self.other_end[ends[1]] = ends[0] as u8;
                self.extend(row + 1, next);
                self.other_end = before;
            }
        }
    }

    /// The ways to choose an open pair for each cell from `row` on, given the distances that are
    /// taken in each direction. A puzzle may have closed one pair of a cell and not the other.
    fn open_boards(&self, row: usize, taken: [u32; 2]) -> u64 {
        if row == self.quadrant.size {
            return 1;
        }
        let col = self.cells[row];
        let [near, far] = self.quadrant.distances(row, col).map(|distance| 1 << distance);
        let pairs = self.quadrant.pairs[row][col];
        let mut total = 0;
        for (is_open, [down, up]) in pairs.into_iter().zip([[near, far], [far, near]]) {
            if is_open && taken[0] & down == 0 && taken[1] & up == 0 {
                total += self.open_boards(row + 1, [taken[0] | down, taken[1] | up]);
            }
        }
        total
    }
}

fn both_signs(distance: usize) -> u64 {
    1 << (MIDDLE + distance) | 1 << (MIDDLE - distance)
}
