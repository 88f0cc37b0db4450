//! The order of work of the table joins, on any device.
//!
//! A *rectangle* is the units that are counted together: some bands by some Ro. Each of its lists
//! is built once and shared by all threads. The ranks of Ce and of Co are cut into *slices*, and a
//! *patch*, one band and one Ro by a slice of each, is the work that a thread takes at a time.
//! Where one unit's lists are too large for the memory, it is counted *pane* by pane: some slices
//! of Ce by some of Co. No cut changes a unit's value.

pub mod cuts;
pub mod pane;
pub mod rectangles;

use std::collections::BTreeMap;
use std::sync::Arc;

use super::backend::{Finished, Window};
use super::lists::builder::{Key, Side};
use super::memory;
use super::threads::Workers;
use crate::count::plan::lines::Colour;
use crate::count::plan::units::Run;
use crate::{Error, Result};
use cuts::Cuts;
use pane::{Pane, Patch};
use rectangles::{groups_of_bands, rectangles};

/// An entry below this leaves room for a weight in 32 bits, and for a dot product in 64. A search
/// for the largest entry of n = 32 found about 10^5.
pub const ENTRY_LIMIT: u32 = 1 << 22;

/// What a join fails with if an entry reaches [`ENTRY_LIMIT`].
pub fn entry_overflow() -> Error {
    Error::TooLarge(format!("two cells have over {ENTRY_LIMIT} compatible pairs"))
}

/// One thread's means to build lists, in the form that a device reads.
pub trait BuildLists: Send {
    type Tree: Send;
    type Stream: Send;

    fn tree(&mut self, side: &Side) -> Result<Self::Tree>;

    fn stream(&mut self, side: &Side) -> Result<Self::Stream>;
}

/// A pane whose lists are built.
pub struct BuiltPane<Tree, Stream> {
    pub patches: Vec<Patch>,
    trees: BTreeMap<Key, Arc<Tree>>,
    streams: BTreeMap<Key, Stream>,
    /// If it is the last of its rectangle, the numbers of that one's units.
    completes: Vec<usize>,
}

/// Builds the panes of some runs of one term, and gives each to `count` in turn.
pub fn build_panes<Builder: BuildLists>(
    runs: &[Run],
    cuts: &Cuts,
    window: &Window,
    builders: &Workers<Builder>,
    mut count: impl FnMut(BuiltPane<Builder::Tree, Builder::Stream>) -> Result<()>,
) -> Result<()> {
    let windows = cuts.panes(runs[0].term, window);
    for bands in groups_of_bands(runs, cuts.bands) {
        // Trees outlive a rectangle, as the next one mostly has the same bands.
        let mut trees = BTreeMap::new();
        for units in rectangles(bands, cuts.units) {
            for (index, window) in windows.iter().enumerate() {
                let mut pane = Pane::new(&units, cuts, window);
                if windows.len() > 1 {
                    trees.retain(|key, _| pane.trees.iter().any(|side| side.key() == *key));
                }
                if cuts.is_memory_short {
                    memory::release_freed();
                }
                pane.trees.retain(|side| !trees.contains_key(&side.key()));
                let new_trees = builders
                    .share(&pane.trees, |builder, side| Ok((side.key(), builder.tree(side)?)))?;
                trees.extend(new_trees.into_iter().map(|(key, tree)| (key, Arc::new(tree))));
                let streams = builders.share(&pane.streams, |builder, side| {
                    Ok((side.key(), builder.stream(side)?))
                })?;
                let completed = if index + 1 == windows.len() { &units[..] } else { &[] };
                count(BuiltPane {
                    patches: pane.patches,
                    trees: trees.clone(),
                    streams: streams.into_iter().collect(),
                    completes: completed.iter().map(|unit| unit.number).collect(),
                })?;
            }
        }
    }
    Ok(())
}

impl<Tree, Stream> BuiltPane<Tree, Stream> {
    pub fn tree(&self, patch: &Patch, colour: Colour) -> &Tree {
        &self.trees[&patch.tree(colour).key()]
    }

    /// The patch may use only its first cells.
    pub fn stream(&self, patch: &Patch, colour: Colour) -> &Stream {
        &self.streams[&patch.stream(colour).key()]
    }
}

/// The values so far of the units of a rectangle, by number.
#[derive(Default)]
pub struct Sums(BTreeMap<usize, u128>);

impl Sums {
    /// Adds each patch's part to its unit, and reports the units that the pane completes.
    pub fn add<Tree, Stream>(
        &mut self,
        pane: &BuiltPane<Tree, Stream>,
        parts: impl IntoIterator<Item = (usize, u128)>,
        finished: Finished,
    ) -> Result<()> {
        for (unit, part) in parts {
            *self.0.entry(unit).or_default() += part;
        }
        for unit in &pane.completes {
            finished(*unit, self.0.remove(unit).unwrap_or(0))?;
        }
        Ok(())
    }
}
