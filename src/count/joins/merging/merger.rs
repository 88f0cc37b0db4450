//! Makes the lists of one set of columns, from those of the sets with a column less.

use fearless_simd::prelude::*;

use super::columns::{ColumnSets, MAX_LINES, toggled};
use super::level::{CHUNK, Chunk, Halves, Level};
use super::planes::LANES;
use super::prefixes::NEEDED_ROWS;
use super::row::Row;
use crate::count::plan::lines::Lines;
use crate::vector::ops::{compress_pair, prefetch};

/// Holds the latest lists, one for each base cell, in whole chunks.
#[derive(Default)]
pub struct Merger {
    sums: Vec<Halves>,
    differences: Vec<Halves>,
    /// Where each list ends.
    ends: [usize; LANES],
    cells: usize,
}

/// The lists of a set with one column less, and the queen that they lack.
#[derive(Clone, Copy, Default)]
struct Parent<'a> {
    starts: &'a [u32],
    sum: u32,
    difference: u32,
}

impl Merger {
    /// The rising and the falling halves of the partials, and where each list ends.
    /// A chunk of padding follows the last.
    #[inline(always)]
    pub fn lists(&self) -> (&[Halves], &[Halves], &[usize]) {
        let len = self.len();
        (&self.sums[..=len], &self.differences[..=len], &self.ends[..self.cells])
    }

    #[inline(always)]
    fn len(&self) -> usize {
        self.ends[..self.cells].last().copied().unwrap_or(0)
    }

    pub fn clear(&mut self) {
        self.cells = 0;
    }

    /// Adds a base cell, whose placements have a bit for each diagonal that they use.
    pub fn push_base(&mut self, placements: &[u64]) {
        let start = self.len() * CHUNK;
        self.make_room(self.len() + placements.len().div_ceil(CHUNK));
        for (at, used) in (start..).zip(placements) {
            self.sums.as_flattened_mut()[at] = !used as u32;
            self.differences.as_flattened_mut()[at] = (!used >> 32) as u32;
        }
        self.close_list(start + placements.len());
    }

    /// Becomes the lists of `cols`: every way to reach them from `level` by a queen in `row`.
    /// If there are `needs`, it leaves out the partials that meet none of them.
    #[inline(always)]
    pub fn merge<S: Simd>(
        &mut self,
        simd: S,
        level: &Level,
        sets: &ColumnSets,
        (row, cols): (Row, Lines),
        needs: &[[Row; NEEDED_ROWS]],
    ) {
        let (mut parents, mut count, mut most) = ([Parent::default(); MAX_LINES], 0, 0);
        for col in Lines(cols.0 & row.open.0).iter() {
            if let Some(starts) = level.starts_of(sets, toggled(cols, col)) {
                let (sum, difference) = (1 << (row.sum + col), 1 << (row.difference + col));
                parents[count] = Parent { starts, sum, difference };
                most += (starts[level.cells()] - starts[0]) as usize;
                count += 1;
            }
        }
        let parents = &parents[..count];
        self.clear();
        self.make_room(most);
        for cell in 0..level.cells() {
            let start = self.len() * CHUNK;
            let (mut out, chunks) = (self.writer(start), level.chunks());
            for (index, parent) in parents.iter().enumerate() {
                let list = &chunks[parent.starts[cell] as usize..parent.starts[cell + 1] as usize];
                // The parents lie far apart, so the next one is fetched meanwhile.
                let next = match parents.get(index + 1) {
                    Some(next) => next.starts[cell],
                    None => parents[0].starts[cell + 1],
                };
                // SAFETY: there is room for all the parents' lists, even if nothing is left out.
                unsafe {
                    out.filter(simd, list, parent, chunks.as_ptr().wrapping_add(next as usize))
                };
            }
            let mut end = out.end;
            if !needs.is_empty() {
                end = self.prune(simd, end, needs, sets.next_columns(cols));
            }
            self.close_list(end);
        }
    }

    /// Keeps those partials of the open list that meet a need in the `free` columns.
    /// Gives the new end.
    #[inline(always)]
    fn prune<S: Simd>(
        &mut self,
        simd: S,
        end: usize,
        needs: &[[Row; NEEDED_ROWS]],
        free: Lines,
    ) -> usize {
        self.pad(end);
        let start = self.len() * CHUNK;
        let mut out = self.writer(start);
        for at in (start..end).step_by(S::u32s::LEN) {
            let (sums, differences) = (load(simd, out.sums, at), load(simd, out.differences, at));
            let mut room_for_any = S::u32s::splat(simd, 0);
            for rows in needs {
                let mut least_room = S::u32s::splat(simd, free.0);
                for row in rows {
                    let spared = (sums >> row.sum as u32) & (differences >> row.difference as u32);
                    least_room = least_room.min(spared & free.0);
                }
                room_for_any |= least_room;
            }
            // SAFETY: the writer never gets ahead of `at`, and has room up to the end of its chunk.
            unsafe { out.append(simd, room_for_any.simd_ne(0), sums, differences) };
        }
        out.end
    }

    /// A writer that starts at partial `end`.
    #[inline(always)]
    fn writer(&mut self, end: usize) -> Writer<'_> {
        Writer {
            sums: self.sums.as_flattened_mut(),
            differences: self.differences.as_flattened_mut(),
            end,
        }
    }

    /// Makes room for this many chunks, and the padding after them.
    #[inline(always)]
    fn make_room(&mut self, chunks: usize) {
        if self.sums.len() <= chunks {
            for halves in [&mut self.sums, &mut self.differences] {
                halves.reserve_exact(chunks + 1 - halves.len());
                halves.resize(chunks + 1, [0; CHUNK]);
            }
        }
    }

    #[inline(always)]
    fn pad(&mut self, end: usize) {
        self.sums.as_flattened_mut()[end..][..CHUNK].fill(0);
    }

    #[inline(always)]
    fn close_list(&mut self, end: usize) {
        self.pad(end);
        self.ends[self.cells] = end.div_ceil(CHUNK);
        self.sums[self.ends[self.cells]] = [0; CHUNK];
        self.cells += 1;
    }
}

#[inline(always)]
fn load<S: Simd>(simd: S, halves: &[u32], at: usize) -> S::u32s {
    S::u32s::from_slice(simd, &halves[at..][..S::u32s::LEN])
}

struct Writer<'a> {
    sums: &'a mut [u32],
    differences: &'a mut [u32],
    end: usize,
}

impl Writer<'_> {
    /// Appends the partials that spare the parent's queen, with that queen added.
    /// Meanwhile it fetches as many chunks from `upcoming` on.
    ///
    /// # Safety
    ///
    /// There is room for the whole list after the end.
    #[inline(always)]
    unsafe fn filter<S: Simd>(
        &mut self,
        simd: S,
        list: &[Chunk],
        parent: &Parent,
        upcoming: *const Chunk,
    ) {
        let (sum, difference) =
            (S::u32s::splat(simd, parent.sum), S::u32s::splat(simd, parent.difference));
        for (index, chunk) in list.iter().enumerate() {
            prefetch(upcoming.wrapping_add(index));
            for at in (0..CHUNK).step_by(S::u32s::LEN) {
                let (sums, differences) =
                    (load(simd, &chunk.sums, at), load(simd, &chunk.differences, at));
                let spared = ((!sums & sum) | (!differences & difference)).simd_eq(0);
                // SAFETY: the caller has made room.
                unsafe { self.append(simd, spared, sums ^ sum, differences ^ difference) };
            }
        }
    }

    /// Appends the partials that `keep` picks. The callers check the bounds once, outside their loops.
    ///
    /// # Safety
    ///
    /// There is room for a whole vector after the end.
    #[inline(always)]
    unsafe fn append<S: Simd>(
        &mut self,
        simd: S,
        keep: S::mask32s,
        sums: S::u32s,
        differences: S::u32s,
    ) {
        let next = self.end..self.end + S::u32s::LEN;
        let [sums, differences] = compress_pair(simd, [sums, differences], keep);
        // SAFETY: the caller has made room.
        unsafe {
            sums.store_slice(self.sums.get_unchecked_mut(next.clone()));
            differences.store_slice(self.differences.get_unchecked_mut(next));
        }
        self.end += keep.to_bitmask().count_ones() as usize;
    }
}
