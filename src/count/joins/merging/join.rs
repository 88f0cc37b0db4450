//! Grows a class on a few base cells, down the whole tree of its prefixes.

use std::time::Instant;

use super::columns::ColumnSets;
use super::entries::Entries;
use super::finisher::Finisher;
use super::level::{CHUNK, Level};
use super::merger::Merger;
use super::prefixes::Prefix;
use super::row::Row;
use crate::count::joins::schedule::entry_overflow;
use crate::count::plan::lines::Lines;
use crate::vector::vectorized_with_sse2 as vectorized;
use crate::{Control, Result};

/// Sibling leaves are finished together until they have this many endings.
pub const ENOUGH_ENDINGS: usize = 24;

/// An entry gets at most two counts from each partial of 66 lists, and so holds those of shorter lists.
const LONGEST_LIST: usize = u32::MAX as usize / (2 * 66);

/// Takes a base cell, a set of rows, and a part of their entry for each set of columns.
pub type Sink<'a> = &'a mut dyn FnMut(usize, usize, &[u32]) -> Result<()>;

/// One thread's buffers.
pub struct Join<'a> {
    control: &'a Control,
    merger: Merger,
    finisher: Box<Finisher>,
    entries: Entries,
    /// The time spent so far, with that of each prefix multiplied by its weight.
    pub seconds: f64,
}

impl<'a> Join<'a> {
    pub fn new(control: &'a Control) -> Join<'a> {
        let finisher = Finisher::new(control.instruction_set());
        Join {
            control,
            merger: Merger::default(),
            finisher,
            entries: Entries::default(),
            seconds: 0.0,
        }
    }

    /// Gives `sink` the entries of up to eight base `cells`, with each set that the tree of `root`
    /// covers. There is a level for each depth above the leaves.
    pub fn run<'c>(
        &mut self,
        cells: impl Iterator<Item = &'c [u64]>,
        (root, sets): (&Prefix, &ColumnSets),
        levels: &mut [Level],
        sink: Sink,
    ) -> Result<()> {
        self.merger.clear();
        cells.for_each(|placements| self.merger.push_base(placements));
        let (sums, differences, ends) = self.merger.lists();
        levels[0].restart(0, ends.len());
        levels[0].try_push(sums, differences, ends);
        self.descend(root, sets, levels, sink)
    }

    /// Goes on from `prefix`, whose lists the first level holds.
    fn descend(
        &mut self,
        prefix: &Prefix,
        sets: &ColumnSets,
        levels: &mut [Level],
        sink: Sink,
    ) -> Result<()> {
        let (level, deeper) = levels.split_first_mut().expect("each depth has a level");
        let mut children = &prefix.children[..];
        while let Some((row, child)) = children.first() {
            let mut done = 1;
            if child.is_leaf() {
                let mut endings = child.endings.len();
                while done < children.len() && endings < ENOUGH_ENDINGS {
                    (endings, done) = (endings + children[done].1.endings.len(), done + 1);
                }
                self.timed(child, |join| join.finish(level, &children[..done], sets, sink))?;
            } else {
                // Entries are sums over partials, so a level can go down in parts.
                let mut place = 0;
                while place < sets.of_size(child.rows.len()).len() {
                    deeper[0].restart(place, level.cells());
                    self.timed(child, |join| {
                        join.grow(level, (*row, child), sets, &mut deeper[0])
                    })?;
                    place = deeper[0].next_place();
                    self.descend(child, sets, deeper, sink)?;
                }
            }
            children = &children[done..];
        }
        Ok(())
    }

    fn timed(&mut self, prefix: &Prefix, step: impl FnOnce(&mut Self) -> Result<()>) -> Result<()> {
        self.control.check()?;
        let start = Instant::now();
        step(self)?;
        self.seconds += prefix.weight * start.elapsed().as_secs_f64();
        Ok(())
    }

    /// Fills `next` with as many of a child's lists as it holds.
    fn grow(
        &mut self,
        level: &Level,
        (row, child): (Row, &Prefix),
        sets: &ColumnSets,
        next: &mut Level,
    ) -> Result<()> {
        vectorized!(self.control.instruction_set(), simd => {
            for &cols in &sets.of_size(child.rows.len())[next.next_place()..] {
                self.merger.merge(simd, level, sets, (row, cols), &child.needs);
                let (sums, differences, ends) = self.merger.lists();
                if !next.try_push(sums, differences, ends) {
                    break;
                }
            }
        });
        Ok(())
    }

    /// Counts the endings of some leaves. They take turns on each set of columns, while the lists
    /// of its parents are in the cache.
    fn finish(
        &mut self,
        level: &Level,
        leaves: &[(Row, Prefix)],
        sets: &ColumnSets,
        sink: Sink,
    ) -> Result<()> {
        let set = self.control.instruction_set();
        let endings = leaves.iter().flat_map(|(_, leaf)| &leaf.endings);
        self.entries.reshape(endings.clone().count(), sets.entries());
        for &cols in sets.of_size(leaves[0].1.rows.len()) {
            vectorized!(set, _simd => self.finisher.aim(sets, cols));
            let mut first_row = 0;
            for (row, leaf) in leaves {
                self.merge_leaf(level, sets, (*row, cols))?;
                vectorized!(set, simd => {
                    self.finisher.finish(simd, &self.merger, leaf, (&mut self.entries, first_row))
                });
                first_row += leaf.endings.len();
            }
        }
        for (row, ending) in endings.enumerate() {
            for (cell, counts) in self.entries.take(set, row, level.cells()).enumerate() {
                sink(cell, ending.set, &counts[..sets.entries()])?;
            }
        }
        Ok(())
    }

    fn merge_leaf(&mut self, level: &Level, sets: &ColumnSets, square: (Row, Lines)) -> Result<()> {
        vectorized!(self.control.instruction_set(), simd => self.merger.merge(simd, level, sets, square, &[]));
        let partials = self.merger.lists().0.len() * CHUNK;
        (partials < LONGEST_LIST).then_some(()).ok_or_else(entry_overflow)
    }
}
