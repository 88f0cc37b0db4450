//! Checks a count by computing some of its records again.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use super::reader::{Disputes, Records};
use crate::count::joins::backend::Finished;
use crate::count::joins::cost;
use crate::count::joins::device::Device;
use crate::count::joins::engine::{Engine, Resources};
use crate::count::plan::Plan;
use crate::count::plan::ranges::Ranges;
use crate::{Control, Error, Result};

/// An audit and its options.
///
/// ```
/// use queens::Control;
/// use queens::count::{Auditor, Counter};
///
/// let (folder, control) = (tempfile::tempdir()?, Control::new());
/// let file = folder.path().join("14.ckpt");
/// Counter::new(14).checkpoint(&file).run(&control)?;
/// let audit = Auditor::new().sample(5).plain(true).run(&[file], &control)?;
/// assert!(audit.passed() && audit.checked == 5);
/// # Ok::<(), queens::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Auditor {
    sample: usize,
    seed: Option<u64>,
    /// If there are any, they take the place of a sample.
    units: BTreeSet<usize>,
    plain: bool,
    memory: Option<usize>,
}

/// What an audit found.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Audit {
    /// The seed that chose the sample.
    pub seed: u64,
    /// The number of units in the whole count.
    pub units: usize,
    /// The number of units that the files have records of.
    pub recorded: usize,
    /// The number of records that were computed again.
    pub checked: usize,
    /// Those of them that came out differently.
    pub mismatches: Vec<Mismatch>,
    /// The number of damaged lines, other than those that a resumed count has dealt with.
    pub damaged_lines: usize,
}

/// A record that an audit could not confirm.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Mismatch {
    /// The file that has the record.
    pub file: PathBuf,
    /// Its line, counted from 1.
    pub line: usize,
    /// The number of its unit.
    pub unit: usize,
    /// The value in the file.
    pub recorded: u128,
    /// The value that the audit got.
    pub recomputed: u128,
}

impl Audit {
    /// Whether it found no mismatch and no damage.
    pub fn passed(&self) -> bool {
        self.mismatches.is_empty() && self.damaged_lines == 0
    }
}

impl Default for Auditor {
    fn default() -> Auditor {
        Auditor {
            sample: Auditor::DEFAULT_SAMPLE,
            seed: None,
            units: BTreeSet::new(),
            plain: false,
            memory: None,
        }
    }
}

impl Auditor {
    /// The number of records that an audit checks unless told otherwise.
    pub const DEFAULT_SAMPLE: usize = 20;

    /// Checks a fresh random sample, by the joins on the CPU.
    pub fn new() -> Auditor {
        Auditor::default()
    }

    /// Checks this many records, or all if there are fewer.
    pub fn sample(self, sample: usize) -> Auditor {
        Auditor { sample, ..self }
    }

    /// Chooses the same sample from the same records each time.
    pub fn seed(self, seed: u64) -> Auditor {
        Auditor { seed: Some(seed), ..self }
    }

    /// Checks this unit, and any others that are named so, instead of a sample.
    ///
    /// Where its records contradict each other, the mismatches tell which are wrong.
    pub fn unit(mut self, unit: usize) -> Auditor {
        self.units.insert(unit);
        self
    }

    /// Enumerates placements one by one instead, so that a fault in the joins cannot confirm itself.
    pub fn plain(self, plain: bool) -> Auditor {
        Auditor { plain, ..self }
    }

    /// Takes at most `bytes` of memory, instead of what the machine or the cgroup has.
    pub fn memory(self, bytes: usize) -> Auditor {
        Auditor { memory: Some(bytes), ..self }
    }

    /// Audits checkpoints of one count. If it is stopped after a mismatch, it reports what it has.
    pub fn run(&self, files: &[impl AsRef<Path>], control: &Control) -> Result<Audit> {
        if self.sample == 0 {
            return Err(Error::Invalid("an audit needs a sample of at least 1 record".into()));
        }
        let disputes = if self.units.is_empty() { Disputes::Refuse } else { Disputes::Keep };
        let (plan, records) = Records::gather(files, disputes, control)?;
        let mut audit = Audit {
            seed: self.seed.unwrap_or_else(|| fastrand::u32(..).into()),
            units: plan.units().len(),
            recorded: records.values.len(),
            checked: 0,
            mismatches: Vec::new(),
            damaged_lines: records.damaged_lines,
        };
        if audit.recorded == 0 && audit.units > 0 && audit.passed() {
            return Err(Error::Invalid("there are no records to audit yet".into()));
        }
        let units = if self.units.is_empty() {
            sample_of(&records, self.sample, audit.seed)
        } else {
            self.named_units(&records, audit.units, control)?
        };
        let ending = self.recompute(&plan, &units, control, &mut |unit, recomputed| {
            for record in records.of(unit) {
                audit.checked += 1;
                if record.value != recomputed {
                    let (file, line, recorded) =
                        (records.file(record).into(), record.line, record.value);
                    audit.mismatches.push(Mismatch { file, line, unit, recorded, recomputed });
                }
            }
            Ok(())
        });
        audit.mismatches.sort_by_key(|mismatch| mismatch.unit);
        match ending {
            Err(Error::Stopped(_)) if !audit.mismatches.is_empty() => Ok(audit),
            _ => ending.map(|()| audit),
        }
    }

    fn named_units(&self, records: &Records, units: usize, control: &Control) -> Result<Ranges> {
        if let Some(&unit) = self.units.iter().find(|unit| !records.values.contains_key(unit)) {
            return Err(Error::Invalid(if unit < units {
                format!("the files have no record of unit {unit}")
            } else {
                format!("there is no unit {unit}: this count has {units} units, numbered from 0")
            }));
        }
        let others = records.disputed_units().without(self.units.iter().copied());
        if !others.is_empty() {
            control.notify(format!("the records of other units disagree: {}", others.brief()));
        }
        Ok(self.units.iter().copied().collect())
    }

    fn recompute(
        &self,
        plan: &Plan,
        units: &Ranges,
        control: &Control,
        finished: Finished,
    ) -> Result<()> {
        let cost = cost::of_units(plan, units);
        let engine = if self.plain {
            Engine::plain(plan, control)?
        } else {
            Engine::new(
                plan,
                Resources { device: Device::Cpu, memory: self.memory },
                cost,
                control,
            )?
        };
        engine.count(units, finished)
    }
}

fn sample_of(records: &Records, size: usize, seed: u64) -> Ranges {
    let (recorded, size) = (records.values.keys().copied(), size.min(records.values.len()));
    let mut units = fastrand::Rng::with_seed(seed).choose_multiple(recorded, size);
    units.sort_unstable();
    units.into_iter().collect()
}
