//! What one thread does with one patch: both joins, and the weights between them.

use std::ops::Range;

use fearless_simd::{prelude::*, u32x16};

use super::MAX_SLICE;
use super::counting::{self, CountingJoin};
use super::layout::{Join, Layout};
use super::matrix::{Matrix, STRIP};
use super::tables::{Squares, Tables, with_lookup};
use super::walker::{Sides, Walker};
use super::weighted::{self, WeightedJoin};
use crate::count::joins::backend::below;
use crate::count::joins::schedule::pane::Patch;
use crate::count::joins::schedule::{ENTRY_LIMIT, entry_overflow};
use crate::count::plan::lines::{Class, Colour};
use crate::vector::vectorized_with_sse2 as vectorized;
use crate::{Control, InstructionSet, Result};

pub struct PatchCounter<'a> {
    layout: &'a Layout<'a>,
    set: InstructionSet,
    walker: Walker<'a>,
    tables: Tables,
    counting: CountingJoin,
    weighted: WeightedJoin,
    /// The light colour's pairs, and then those times the weights.
    light: Matrix,
    /// The heavy colour's pairs, if they are counted too.
    heavy: Option<Matrix>,
}

impl<'a> PatchCounter<'a> {
    pub fn new(layout: &'a Layout, control: &'a Control) -> PatchCounter<'a> {
        let heavy = layout.term.heavy();
        PatchCounter {
            layout,
            set: control.instruction_set(),
            walker: Walker::new(control, layout.portion),
            tables: Tables::new(),
            counting: CountingJoin::new(),
            weighted: WeightedJoin::new(),
            light: Matrix::new(layout.shape(heavy.other())),
            heavy: (layout.join(heavy) == Join::Counting).then(|| Matrix::new(layout.shape(heavy))),
        }
    }

    /// The patch's part of its unit's value.
    pub fn value(&mut self, patch: &Patch, sides: [Sides; 2]) -> Result<u128> {
        let heavy = self.layout.term.heavy();
        let light = heavy.other();
        self.count_pairs(patch, light, sides[light as usize])?;
        check_entry(vectorized!(self.set, simd => self.weigh(simd, patch, light)))?;
        match self.layout.join(heavy) {
            Join::Weighted => self.sum_hits(patch, heavy, sides[heavy as usize]),
            Join::Counting => {
                self.count_pairs(patch, heavy, sides[heavy as usize])?;
                self.dot(patch, light)
            }
        }
    }

    /// The sum of the products of the two colours' entries.
    fn dot(&self, patch: &Patch, light: Colour) -> Result<u128> {
        let heavy = self.heavy.as_ref().expect("the heavy colour was counted");
        let part = |(index, re)| {
            let [rows, columns] = self.kept(patch, re, light).map(|cells| cells.len());
            let (sum, largest) =
                vectorized!(self.set, simd => self.light.dot(simd, heavy, index, rows, columns));
            check_entry(largest).map(|()| sum)
        };
        patch.re.clone().enumerate().map(part).sum()
    }

    /// The ranks of the patch's sliced and streamed cells that the term keeps with this Re.
    fn kept(&self, patch: &Patch, re: usize, colour: Colour) -> [Range<usize>; 2] {
        [colour.sliced(), colour.streamed()].map(|Class { cols, .. }| {
            below(&patch.cols[cols as usize], self.layout.term.col_ranks(re, cols).end)
        })
    }

    fn squares(&self, patch: &Patch, colour: Colour) -> Squares {
        let (term, class) = (self.layout.term, colour.streamed());
        Squares::new(term.n, term.rows(class, patch.ro), class.cols)
    }

    /// Fills a colour's matrix by the counting join.
    fn count_pairs(&mut self, patch: &Patch, colour: Colour, sides: Sides) -> Result<()> {
        let (squares, [rows, columns]) =
            (self.squares(patch, colour), self.kept(patch, patch.re.end - 1, colour));
        let is_heavy = colour == self.layout.term.heavy();
        let matrix = self.heavy.as_mut().filter(|_| is_heavy).unwrap_or(&mut self.light);
        vectorized!(self.set, _simd => matrix.clear(patch.re.len(), rows.len(), columns.len()));
        self.walker.walk::<{ counting::LANES }>(sides, |block, rows, codes| {
            vectorized!(self.set, simd => with_lookup!(self.tables, simd, block, &squares, lookup => {
                self.counting.count(simd, lookup, rows, codes, matrix)
            }))
        })
    }

    /// Adds up the weighted matrix over the heavy colour's pairs, by the weighted join.
    fn sum_hits(&mut self, patch: &Patch, heavy: Colour, sides: Sides) -> Result<u128> {
        let (squares, mut sum) = (self.squares(patch, heavy), 0);
        self.walker.walk::<{ weighted::PLACEMENTS }>(sides, |block, columns, codes| {
            sum += vectorized!(self.set, simd => with_lookup!(self.tables, simd, block, &squares, lookup => {
                u128::from(self.weighted.sum(simd, lookup, columns, codes, &self.light))
            }));
        })?;
        Ok(sum)
    }

    /// Multiplies the light matrix by the weights, and gives its largest entry before that.
    #[inline(always)]
    fn weigh<S: Simd>(&mut self, simd: S, patch: &Patch, light: Colour) -> u32 {
        let term = self.layout.term;
        let (sliced, streamed) = (light.sliced().cols, light.streamed().cols);
        let mut largest = u32x16::splat(simd, 0);
        let mut weights = [0; MAX_SLICE];
        for (index, re) in patch.re.clone().enumerate() {
            let [rows, columns] = self.kept(patch, re, light);
            let (tile, strips) = (term.tile_standing(re, patch.ro), columns.len().div_ceil(STRIP));
            for (alike_rows, row) in term.standings(re, sliced, rows.clone()) {
                for (alike_columns, column) in term.standings(re, streamed, columns.clone()) {
                    weights[alike_columns].fill(term.weight(tile.and(row).and(column)));
                }
                for (strip, weights) in weights.as_chunks().0[..strips].iter().enumerate() {
                    let weights = u32x16::load_array_ref(simd, weights);
                    for segment in
                        &mut self.light.strip_mut(index, strip, rows.len())[alike_rows.clone()]
                    {
                        let pairs = u32x16::load_array_ref(simd, segment);
                        largest = largest.max(pairs);
                        (pairs * weights).store_array(segment);
                    }
                }
            }
        }
        largest.reduce_max()
    }
}

fn check_entry(entry: u32) -> Result<()> {
    if entry < ENTRY_LIMIT { Ok(()) } else { Err(entry_overflow()) }
}
