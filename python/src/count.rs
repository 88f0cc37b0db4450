//! Counts, and their checkpoints.

use std::collections::BTreeMap;
use std::{ffi::OsString, path::PathBuf};

use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::PyString;
use queens::count::{self, Auditor, Sampling, Shard};

use crate::control::{Control, warn};
use crate::convert::{self, Value, duration, whole, whole_or_none};
use crate::error::OrRaise;
use crate::puzzle::Puzzle;

/// A count and its options.
#[pyclass(frozen, module = "queens_rs._native")]
pub struct Counter {
    inner: count::Counter,
    shard: Option<Shard>,
}

/// The fields of `queens_rs.Estimate`.
#[derive(IntoPyObject)]
struct Estimate {
    seconds: f64,
    least_seconds: f64,
    most_seconds: f64,
    memory: usize,
    device: String,
    units: usize,
    sampled: f64,
}

#[pymethods]
impl Counter {
    #[new]
    fn new(
        puzzle: &Puzzle,
        unique: bool,
        device: &str,
        memory: &Value,
        checkpoint: Option<PathBuf>,
        shard: Option<&Value>,
        save_after: Option<f64>,
    ) -> PyResult<Counter> {
        let inner = count::Counter::new(puzzle.0.clone());
        let inner = inner.unique(unique).device(device.parse().or_raise()?);
        let inner = convert::memory(memory)?.into_iter().fold(inner, count::Counter::memory);
        let inner = match (checkpoint, duration("save_after", save_after)?) {
            (Some(file), _) => inner.checkpoint(file),
            (None, Some(delay)) => inner.autosave(count::state_folder(), delay),
            (None, None) => inner,
        };
        Ok(Counter { inner, shard: shard.map(read_shard).transpose()? })
    }

    /// The total, or `None` for a shard.
    fn run(&self, py: Python, control: &Control) -> PyResult<Option<u128>> {
        let counter = self.inner.clone();
        if let Some(shard) = self.shard {
            control.run(py, move |control| counter.run_shard(shard, control))?;
            return Ok(None);
        }
        let tally = control.run(py, move |control| counter.run(control))?;
        // A Ctrl-C in the last moment would lose the result, so then the saved work must stay.
        py.check_signals()?;
        if let Err(error) = tally.remove_autosave() {
            warn(py, &format!("cannot remove {error}"))?;
        }
        Ok(Some(tally.count))
    }

    fn estimate(&self, py: Python, seconds: Option<f64>, control: &Control) -> PyResult<Estimate> {
        let (counter, time) = (self.inner.clone(), duration("seconds", seconds)?);
        let sampling = Sampling { shard: self.shard, time, ..Sampling::default() };
        let count::Estimate { seconds, range, memory, device, units, sampled, .. } =
            control.run(py, move |control| counter.estimate(sampling, control))?;
        let ((least_seconds, most_seconds), device) = (range.into_inner(), device.to_string());
        Ok(Estimate { seconds, least_seconds, most_seconds, memory, device, units, sampled })
    }
}

fn read_shard(value: &Value) -> PyResult<Shard> {
    if let Ok(text) = value.cast::<PyString>() {
        return text.to_cow()?.parse().or_raise();
    }
    let [index, count] = value.extract::<[Value; 2]>().map_err(|_| {
        PyTypeError::new_err(format!("shard must be a pair such as (3, 16), not {value:?}"))
    })?;
    Shard::new(whole("a shard's index", &index)?, whole("the number of shards", &count)?).or_raise()
}

/// The fields of `queens_rs.Merged`.
#[derive(IntoPyObject)]
pub struct Merged {
    n: usize,
    count: Option<u128>,
    units: usize,
    missing_units: usize,
    unfinished_shards: BTreeMap<usize, Vec<usize>>,
}

#[pyfunction]
pub fn merge(py: Python, files: Vec<PathBuf>, output: Option<PathBuf>) -> PyResult<Merged> {
    let control = Control::default();
    let merged =
        control.run(py, move |control| count::merge(&files, output.as_deref(), control))?;
    let unfinished = merged.unfinished_shards.iter();
    Ok(Merged {
        n: merged.puzzle.n(),
        count: merged.count,
        units: merged.units,
        missing_units: merged.missing.len(),
        unfinished_shards: unfinished.map(|(&k, shards)| (k, shards.iter().collect())).collect(),
    })
}

/// The fields of `queens_rs.Audit`.
#[derive(IntoPyObject)]
pub struct Audit {
    passed: bool,
    seed: u64,
    units: usize,
    recorded: usize,
    checked: usize,
    mismatches: Vec<(OsString, usize, usize, u128, u128)>,
    damaged_lines: usize,
}

#[pyfunction]
pub fn audit(
    files: Vec<PathBuf>,
    sample: &Value,
    seed: &Value,
    units: Vec<Value>,
    plain: bool,
    memory: &Value,
    control: &Control,
) -> PyResult<Audit> {
    let auditor = Auditor::new().plain(plain);
    let auditor = whole_or_none("sample", sample)?.into_iter().fold(auditor, Auditor::sample);
    let mut auditor = whole_or_none("seed", seed)?.into_iter().fold(auditor, Auditor::seed);
    for unit in &units {
        auditor = auditor.unit(whole("unit", unit)?);
    }
    let auditor = convert::memory(memory)?.into_iter().fold(auditor, Auditor::memory);
    let audit = control.run(sample.py(), move |control| auditor.run(&files, control))?;
    let passed = audit.passed();
    let count::Audit { seed, units, recorded, checked, mismatches, damaged_lines, .. } = audit;
    let fields = |m: count::Mismatch| (m.file.into(), m.line, m.unit, m.recorded, m.recomputed);
    let mismatches = mismatches.into_iter().map(fields).collect();
    Ok(Audit { passed, seed, units, recorded, checked, mismatches, damaged_lines })
}
