//! What one thread does with one Ce of a rectangle: both colours, and the sum of their products.

use std::time::Instant;

use super::job::{Batch, Job};
use super::join::Join;
use super::layout::Layout;
use super::level::Level;
use super::prefixes::Prefix;
use crate::count::joins::backend::below;
use crate::count::joins::lists::list::ListBuilder;
use crate::count::joins::schedule::{ENTRY_LIMIT, entry_overflow};
use crate::count::plan::lines::{Colour, Parity};
use crate::count::plan::units::{BAND, UNIT_WIDTH};
use crate::vector::vectorized_with_sse2 as vectorized;
use crate::{Control, InstructionSet, Result};

pub struct Worker<'a> {
    pub set: InstructionSet,
    builder: ListBuilder,
    join: Join<'a>,
    levels: Vec<Level>,
    /// White's entries, by Ro, Re and Co.
    white: Vec<u32>,
}

/// The values of a rectangle's units, band by band from the highest Re.
pub struct Values(Vec<u128>);

impl Values {
    pub fn new(job: &Job) -> Values {
        Values(vec![0; job.re.len().div_ceil(BAND) * job.ro.len().div_ceil(UNIT_WIDTH)])
    }

    /// The value of the unit that has this tile.
    pub fn of_tile(&mut self, job: &Job, re: usize, ro: usize) -> &mut u128 {
        let (band, unit) = ((job.re.end - 1 - re) / BAND, (ro - job.ro.start) / UNIT_WIDTH);
        &mut self.0[band * job.ro.len().div_ceil(UNIT_WIDTH) + unit]
    }

    pub fn add(&mut self, other: Values) {
        self.0.iter_mut().zip(other.0).for_each(|(value, more)| *value += more);
    }
}

impl<'a> Worker<'a> {
    pub fn new(layout: &Layout, control: &'a Control) -> Worker<'a> {
        let set = control.instruction_set();
        Worker {
            set,
            builder: ListBuilder::new(set),
            join: Join::new(control),
            levels: layout.levels.iter().map(|&bytes| Level::new(bytes)).collect(),
            white: Vec::new(),
        }
    }

    /// Makes the system hand over the memory now, rather than during a timing.
    pub fn warm_up(&mut self) {
        self.levels.iter_mut().for_each(Level::warm_up);
    }

    /// The part of each unit's value that has this Ce.
    pub fn count(&mut self, job: &Job, ce: usize) -> Result<Values> {
        let mut values = Values::new(job);
        for colour in [Colour::White, Colour::Black] {
            for batch in job.batches(colour, ce, self.set) {
                self.count_batch(job, &batch, &job.growths[colour as usize].root, &mut values)?;
            }
        }
        Ok(values)
    }

    /// Counts a batch down the tree of `root`. White's entries are kept, and black's are multiplied
    /// by them. Gives the seconds that it took, as the tree weighs them.
    pub fn count_batch(
        &mut self,
        job: &Job,
        batch: &Batch,
        root: &Prefix,
        values: &mut Values,
    ) -> Result<f64> {
        let (Batch { colour, ce, ranks, .. }, term, set) = (batch, job.layout.term, self.set);
        let (white, cos) = (&mut self.white, job.cols[1].len());
        let first_entry = |re, ro| ((ro - job.ro.start) * job.re.len() + re - job.re.start) * cos;
        let size = first_entry(job.re.start, job.ro.end);
        if white.len() < size {
            white.reserve_exact(size - white.len());
            white.resize(size, 0);
        }

        let start = Instant::now();
        let base = job.layout.models[*colour as usize].base;
        let build = |&rank: &usize| self.builder.build(term, base, rank, *ce..ce + 1);
        let lists: Vec<_> = ranks.iter().map(build).collect();
        if *colour == Colour::White {
            for &ro in ranks {
                white[first_entry(job.re.start, ro)..first_entry(job.re.start, ro + 1)].fill(0);
            }
        }
        self.join.seconds = start.elapsed().as_secs_f64();

        let mut sink = |cell: usize, grown: usize, counts: &[u32]| {
            if *colour == Colour::White {
                let entries = &mut white[first_entry(job.re.start + grown, ranks[cell])..];
                vectorized!(set, _simd => add(entries, counts));
            } else {
                let (re, ro) = (ranks[cell], job.ro.start + grown);
                let entries = [counts, &white[first_entry(re, ro)..]];
                *values.of_tile(job, re, ro) += weigh(job, [re, ro, *ce], entries, set)?;
            }
            Ok(())
        };
        let (cells, sets) =
            (lists.iter().map(|list| list.cell(0)), &job.growths[*colour as usize].sets);
        self.join.run(cells, (root, sets), &mut self.levels, &mut sink)?;
        Ok(self.join.seconds)
    }
}

/// The weighted sum over Co of the products of the two colours' entries.
fn weigh(
    job: &Job,
    [re, ro, ce]: [usize; 3],
    [black, white]: [&[u32]; 2],
    set: InstructionSet,
) -> Result<u128> {
    let (term, mut sum) = (job.layout.term, 0);
    let others = term.tile_standing(re, ro).and(term.standing(re, Parity::Even, ce));
    let kept = below(&job.cols[1], term.col_ranks(re, Parity::Odd).end);
    for (alike, standing) in term.standings(re, Parity::Odd, kept) {
        let products =
            vectorized!(set, _simd => dot(&black[alike.clone()], &white[alike.clone()]))?;
        sum += u128::from(products) * u128::from(term.weight(others.and(standing)));
    }
    Ok(sum)
}

/// An entry that saturates fails the check in [`dot`].
#[inline(always)]
fn add(entries: &mut [u32], counts: &[u32]) {
    for (entry, &count) in entries.iter_mut().zip(counts) {
        *entry = entry.saturating_add(count);
    }
}

#[inline(always)]
fn dot(black: &[u32], white: &[u32]) -> Result<u64> {
    let (mut sum, mut bits) = (0u64, 0);
    for (&black, &white) in black.iter().zip(white) {
        sum = sum.wrapping_add(u64::from(black) * u64::from(white));
        bits |= black | white;
    }
    (bits < ENTRY_LIMIT).then_some(sum).ok_or_else(entry_overflow)
}
