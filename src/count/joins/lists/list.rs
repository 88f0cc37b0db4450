//! Lists: every placement of one class on a set of rows, for a range of column sets.
//!
//! A placement is a permutation of its column set, so the builder starts from each set in ascending
//! order, a column a nibble, and tries each swap that brings a column to the next row. It takes a
//! vector of partial placements at a time, and goes row by row rather than depth first, so that no
//! branch depends on the board.

use std::ops::Range;

use fearless_simd::prelude::*;

use super::placements::{Placements, View};
use crate::InstructionSet;
use crate::count::joins::cost::cell_size;
use crate::count::plan::lines::{Class, Lines, Parity};
use crate::count::plan::term::Term;
use crate::vector::vectorized;

/// A code has a byte for each of up to six pairs of rows, and above them the number of its cell.
pub const CELL_SHIFT: u32 = 48;

/// Cells are built together until they have about this many placements, which stay in the cache.
const BATCH: f64 = 1024.0;

/// The numbers, below 64, of the two diagonals through the first square of this parity in a row.
/// Each step along the class's squares adds one to both.
pub fn first_diagonals(n: usize, row: usize, cols: Parity) -> [usize; 2] {
    let col = cols as usize;
    [(row + col) / 2, 32 + (n - 1 + col - row) / 2]
}

/// The cell of a placement, counted from the first one of its list.
pub fn cell_of(code: u64) -> usize {
    (code >> CELL_SHIFT) as usize
}

/// The placements of one class on one set of rows, cell by cell.
///
/// The code byte for a pair of rows is `c + m·d`, where the class has m columns and the two queens
/// stand in the c-th and the d-th. A last row without a partner has d = 0.
pub struct List {
    placements: Placements,
    /// Where each cell starts, and where the last one ends.
    starts: Vec<u32>,
}

impl List {
    /// The placements of one cell.
    pub fn cell(&self, cell: usize) -> &[u64] {
        &self.placements.view().diagonals()
            [self.starts[cell] as usize..self.starts[cell + 1] as usize]
    }

    /// The placements of the first `cells` cells.
    pub fn first_cells(&self, cells: usize) -> View<'_> {
        self.placements.view().first(self.starts[cells] as usize)
    }
}

/// Builds lists, and keeps its buffers from one to the next.
pub struct ListBuilder {
    set: InstructionSet,
    /// The placements on the rows so far, with a column in each nibble of their codes.
    partial: Placements,
    extended: Placements,
}

impl ListBuilder {
    pub fn new(set: InstructionSet) -> ListBuilder {
        ListBuilder { set, partial: Placements::default(), extended: Placements::default() }
    }

    /// The most memory that it takes to build cells of this many placements.
    pub fn bytes(placements: usize) -> usize {
        // Of the partial placements, one in twelve may come through. Each has a word and a code.
        12 * placements * 2 * size_of::<u64>()
    }

    /// The list of `class` on the rows of this rank, with a cell for each rank of `cols`.
    pub fn build(&mut self, term: &Term, class: Class, rank: usize, cols: Range<usize>) -> List {
        let (rows, cell_size) = (term.rows(class, rank), cell_size(term, class));
        let placements = Placements::with_capacity((cell_size * cols.len() as f64) as usize);
        let mut list = List { placements, starts: vec![0] };
        let batch = (BATCH / cell_size).ceil() as usize;
        for first in (0..cols.len()).step_by(batch) {
            let cells = first..cols.len().min(first + batch);
            self.start(cells.clone().map(|cell| (cell, term.cols(class, cols.start + cell))));
            for (placed, row) in rows.iter().enumerate() {
                vectorized!(self.set, simd => self.extend(simd, term, class, row, placed..rows.len()));
            }
            list.append_by_cell(self.partial.view(), cells, Lines::all(term.n, class.cols).len());
        }
        list
    }

    /// Begins an empty placement for each cell, with its columns in the nibbles.
    fn start(&mut self, cells: impl ExactSizeIterator<Item = (usize, Lines)>) {
        let mut out = self.partial.rewrite(cells.len());
        for (cell, cols) in cells {
            let nibbles = cols.iter().fold(0, |nibbles, col| 16 * nibbles + col as u64 / 2);
            out.append(0, nibbles | (cell as u64) << CELL_SHIFT);
        }
    }

    /// Puts a queen on `row`, in each of the columns that the `unused` nibbles hold.
    #[inline(always)]
    fn extend<S: Simd>(
        &mut self,
        simd: S,
        term: &Term,
        class: Class,
        row: usize,
        unused: Range<usize>,
    ) {
        let splat = |word: u64| S::u64s::splat(simd, word);
        let [sum, difference] = first_diagonals(term.n, row, class.cols);
        let first_square = splat(1 << sum | 1 << difference);
        let closed = splat(u64::from(!term.open.by_row[row].0 >> class.cols as u32));
        let partial = self.partial.view();
        let mut out = self.extended.rewrite(partial.len() * unused.len());
        for nibble in unused.clone() {
            let (to, from) = (splat(4 * unused.start as u64), splat(4 * nibble as u64));
            for at in (0..partial.len()).step_by(S::u64s::LEN) {
                let (taken, codes) = partial.vectors(simd, at);
                let col = (codes >> from) & 15;
                let square = first_square << col;
                let obstacles = (taken & square) | ((closed >> (col + col)) & 1);
                let swap = ((codes >> to) ^ col) & 15;
                let swapped = codes ^ (swap << to) ^ (swap << from);
                out.append_where(obstacles.simd_eq(0), taken | square, swapped);
            }
        }
        drop(out);
        std::mem::swap(&mut self.partial, &mut self.extended);
    }
}

impl List {
    /// Adds `cells` by a counting sort of their placements, and turns nibbles into code bytes.
    fn append_by_cell(&mut self, found: View, cells: Range<usize>, columns: usize) {
        let mut start = self.starts[cells.start];
        self.starts.resize(cells.end + 1, 0);
        // Each entry counts its cell, then marks where the cell starts, and at last where it ends.
        let next = &mut self.starts[1..];
        found.codes().iter().for_each(|&code| next[cell_of(code)] += 1);
        for entry in &mut next[cells] {
            (*entry, start) = (start, start + *entry);
        }
        let (all_diagonals, all_codes) = self.placements.grow(found.len());
        for (&diagonals, &code) in found.diagonals().iter().zip(found.codes()) {
            let at = &mut next[cell_of(code)];
            let high_nibbles = code >> 4 & 0x0f0f_0f0f_0f0f;
            all_diagonals[*at as usize] = diagonals;
            all_codes[*at as usize] = code - high_nibbles * (16 - columns as u64);
            *at += 1;
        }
    }
}
