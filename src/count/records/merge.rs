//! Adds up the checkpoints of a sharded count.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use super::format::Entry;
use super::journal::Journal;
use super::reader::{Disputes, Records};
use crate::count::plan::ranges::Ranges;
use crate::count::plan::{Plan, shard};
use crate::{Control, Puzzle, Result};

/// What some checkpoints hold between them.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Merged {
    /// What was counted.
    pub puzzle: Puzzle,
    /// The number of solutions, if no unit is missing.
    pub count: Option<u128>,
    /// The number of units in the whole count.
    pub units: usize,
    /// The units that have no sound record.
    pub missing: Ranges,
    /// For each K in use, the I of the shards that have missing units. Finishing those of any one K
    /// finishes the count.
    pub unfinished_shards: BTreeMap<usize, Ranges>,
}

/// Adds up checkpoints of one count, with any mix of shards. They may still be being written.
///
/// With an `output`, it also adds their records to that checkpoint, which need not exist yet. Shards
/// that start from copies of it divide just the units that are missing.
///
/// Damage is left out, with a [notice](Control::take_notices). Two values for one unit are an
/// [`Error::Disagreement`](crate::Error::Disagreement).
///
/// ```
/// use queens::Control;
/// use queens::count::{Counter, Shard, merge};
///
/// let (folder, control) = (tempfile::tempdir()?, Control::new());
/// let files = ["0.ckpt", "1.ckpt"].map(|name| folder.path().join(name));
/// for (index, file) in files.iter().enumerate() {
///     Counter::new(12).checkpoint(file).run_shard(Shard::new(index, 2)?, &control)?;
/// }
/// assert_eq!(merge(&files, None, &control)?.count, Some(14_200));
/// assert_eq!(merge(&files[..1], None, &control)?.unfinished_shards[&2].to_string(), "1");
/// # Ok::<(), queens::Error>(())
/// ```
pub fn merge(
    files: &[impl AsRef<Path>],
    output: Option<&Path>,
    control: &Control,
) -> Result<Merged> {
    let (plan, mut records) = Records::gather(files, Disputes::Refuse, control)?;
    if let Some(output) = output {
        let mut journal = Journal::open(output, &mut records, control)?;
        journal.append(records.not_in_last_file())?;
        let left = Some(records.missing()).filter(|left| !left.is_empty() && *left != records.pool);
        journal.append(left.map(Entry::Left))?;
        journal.sync()?;
    }
    let missing = records.missing();
    Ok(Merged {
        puzzle: plan.puzzle().clone(),
        count: missing.is_empty().then(|| plan.total(records.sum())).transpose()?,
        units: plan.units().len(),
        unfinished_shards: unfinished_shards(&plan, &records, &missing),
        missing,
    })
}

fn unfinished_shards(plan: &Plan, records: &Records, missing: &Ranges) -> BTreeMap<usize, Ranges> {
    let deals = records
        .deals
        .iter()
        .filter(|(pool, _)| !missing.is_empty() && missing.iter().all(|unit| pool.contains(unit)));
    // Where a remainder was sharded afresh, its shards are the ones to finish.
    let latest = deals.clone().map(|(pool, _)| pool).min_by_key(|pool| pool.len());
    let unfinished = |(pool, shards): &(Ranges, usize)| {
        let mut indices = BTreeSet::new();
        shard::deal(plan, pool, *shards, |unit, index| {
            indices.extend(missing.contains(unit).then_some(index));
        });
        (*shards, indices.into_iter().collect())
    };
    deals.filter(|(pool, _)| Some(pool) == latest).map(unfinished).collect()
}
