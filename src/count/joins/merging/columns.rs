//! The sets of columns that a growing class passes through.

use crate::count::plan::lines::{Lines, Parity};

/// The most rows or columns that a class has.
pub const MAX_LINES: usize = 16;

/// The place of a set that leads to no entry.
const UNWANTED: u16 = u16::MAX;

/// The sets of columns that have entries, and all their subsets. Here column 2c + 1 is number c.
pub struct ColumnSets {
    /// The subsets of each size ascend, which keeps the parents of a list close together.
    by_size: Vec<Vec<Lines>>,
    /// Where each set stands among those of its size.
    places: Box<[u16; 1 << MAX_LINES]>,
    all: Lines,
}

/// The numbers of some odd columns of the board.
pub fn numbered(cols: Lines) -> Lines {
    cols.iter().map(|col| col / 2).collect()
}

/// The set with `line` added, or taken out if it is there.
#[inline(always)]
pub fn toggled(set: Lines, line: usize) -> Lines {
    Lines(set.0 ^ 1 << line)
}

impl ColumnSets {
    /// For entries with these sets, each of `size` odd columns of an `n`×`n` board.
    pub fn new(n: usize, size: usize, entries: impl Iterator<Item = Lines>) -> ColumnSets {
        let mut by_size = vec![Vec::new(); size + 1];
        by_size[size] = entries.map(numbered).collect();
        let mut places = Box::new([UNWANTED; 1 << MAX_LINES]);
        for size in (0..=size).rev() {
            let mut smaller = Vec::new();
            for (place, &set) in (0..).zip(&by_size[size]) {
                places[set.0 as usize] = place;
                smaller.extend(set.iter().map(|col| toggled(set, col)));
            }
            if size > 0 {
                smaller.sort_unstable();
                smaller.dedup();
                smaller.shrink_to_fit();
                by_size[size - 1] = smaller;
            }
        }
        ColumnSets { by_size, places, all: numbered(Lines::all(n, Parity::Odd)) }
    }

    pub fn of_size(&self, size: usize) -> &[Lines] {
        &self.by_size[size]
    }

    /// The number of sets that have entries.
    pub fn entries(&self) -> usize {
        self.by_size.last().map_or(0, Vec::len)
    }

    /// Where a set stands among those of its size, or a place past them all if it leads to no entry.
    #[inline(always)]
    pub fn place(&self, set: Lines) -> usize {
        self.places[usize::from(set.0 as u16)].into()
    }

    /// The columns that `set` can take next, on its way to an entry.
    #[inline(always)]
    pub fn next_columns(&self, set: Lines) -> Lines {
        let mut next = 0;
        for col in self.all.without(set).iter() {
            next |= u32::from(self.place(toggled(set, col)) != usize::from(UNWANTED)) << col;
        }
        Lines(next)
    }
}
