//! Reads checkpoints, and gathers what they hold.

use std::collections::{BTreeMap, BTreeSet};
use std::fs::File;
use std::io::{self, BufRead, BufReader, Read};
use std::path::{Path, PathBuf};

use super::format::{Entry, MAGIC, Subject, has_whole_header};
use crate::count::plan::Plan;
use crate::count::plan::ranges::Ranges;
use crate::{Control, Error, Result};

/// No sound line is longer, so a file without line breaks cannot fill the memory.
const LONGEST_LINE: u64 = 1 << 27;
/// It can list every square of the largest puzzle.
const LONGEST_HEADER: u64 = 1 << 24;
const LINES_BETWEEN_CHECKS: usize = 4096;

/// A checkpoint whose header has been read.
pub struct Source<R> {
    path: PathBuf,
    pub subject: Subject,
    lines: BufReader<R>,
    header_bytes: u64,
}

impl<R: Read> Source<R> {
    /// Reads the header. `None` means that the file is empty, or ends within its header.
    pub fn new(path: &Path, file: R) -> Result<Option<Source<R>>> {
        let (mut lines, mut line) = (BufReader::new(file), Vec::new());
        let subject = read_line(&mut lines, LONGEST_HEADER, &mut line)
            .map_err(Error::from)
            .and_then(|()| subject_of(&line))
            .map_err(|error| error.in_file(path))?;
        let header_bytes = line.len() as u64;
        Ok(subject.map(|subject| Source { path: path.into(), subject, lines, header_bytes }))
    }
}

impl Source<File> {
    pub fn open(path: &Path) -> Result<Option<Source<File>>> {
        Source::new(path, File::open(path).map_err(|error| Error::from(error).in_file(path))?)
    }
}

fn subject_of(first_line: &[u8]) -> Result<Option<Subject>> {
    let text = String::from_utf8_lossy(first_line);
    let text = text.trim_start_matches('\u{feff}');
    if MAGIC.starts_with(text) {
        Ok(None)
    } else if !text.starts_with(MAGIC) {
        Err(Error::Invalid("this file is not a checkpoint".into()))
    } else {
        let is_torn = !text.contains(['\n', '\r']) && !has_whole_header(text);
        match Subject::from_header(text.trim_end()) {
            Err(_) if is_torn => Ok(None),
            subject => subject.map(Some),
        }
    }
}

fn read_line(lines: &mut impl BufRead, longest: u64, line: &mut Vec<u8>) -> io::Result<()> {
    line.clear();
    lines.take(longest).read_until(b'\n', line).map(drop)
}

/// The value of a unit, and where it was last read.
#[derive(Clone, Copy, Debug)]
pub struct Record {
    pub value: u128,
    pub line: usize,
    file: usize,
}

/// The state of one file, for whoever goes on writing it.
#[derive(Debug)]
pub struct Ending {
    /// Its length without a torn last line.
    pub bytes: u64,
    /// The damaged lines that no run has yet reported.
    pub damaged: Ranges,
}

/// What to do about two records that give one unit different values.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Disputes {
    Refuse,
    /// For an audit to settle. No total may come of such records.
    Keep,
}

/// What one or more checkpoints of a count hold.
#[derive(Debug)]
pub struct Records {
    pub subject: Subject,
    /// By unit.
    pub values: BTreeMap<usize, Record>,
    /// The units that shards of the last file divide.
    pub pool: Ranges,
    /// Each way in which the work was sharded: which units, and into how many shards.
    pub deals: BTreeSet<(Ranges, usize)>,
    /// The number of damaged lines that no run has yet reported.
    pub damaged_lines: usize,
    disputes: Disputes,
    /// By unit, the records that a later one contradicts.
    disputed: BTreeMap<usize, Vec<Record>>,
    units: Ranges,
    files: Vec<PathBuf>,
}

impl Records {
    pub fn new(plan: &Plan) -> Records {
        Records {
            subject: Subject::of(plan),
            values: BTreeMap::new(),
            pool: plan.units().into(),
            deals: BTreeSet::new(),
            damaged_lines: 0,
            disputes: Disputes::Refuse,
            disputed: BTreeMap::new(),
            units: plan.units().into(),
            files: Vec::new(),
        }
    }

    /// Reads files of one count, whose plan the first header gives.
    pub fn gather(
        paths: &[impl AsRef<Path>],
        disputes: Disputes,
        control: &Control,
    ) -> Result<(Plan, Records)> {
        let mut gathered = None;
        for path in paths.iter().map(AsRef::as_ref) {
            let Some(source) = Source::open(path)? else {
                control.notify(format!("{}: this checkpoint is still empty", path.display()));
                continue;
            };
            let (_, records) = match &mut gathered {
                Some(gathered) => gathered,
                None => {
                    let plan = source.subject.plan()?;
                    let records = Records { disputes, ..Records::new(&plan) };
                    gathered.insert((plan, records))
                }
            };
            records.add(source, control)?;
        }
        gathered.ok_or_else(|| Error::Invalid("none of the files holds a checkpoint".into()))
    }

    /// Adds the records of a file, and tells the user of any damage.
    pub fn add(&mut self, mut source: Source<impl Read>, control: &Control) -> Result<Ending> {
        let path = source.path;
        source.subject.must_be(&self.subject).map_err(|error| error.in_file(&path))?;
        self.files.push(path.clone());
        self.pool = self.units.clone();
        let mut bytes = source.header_bytes;
        let (mut line, mut damaged) = (Vec::new(), Vec::new());
        for number in 2.. {
            if number % LINES_BETWEEN_CHECKS == 0 {
                control.check()?;
            }
            read_line(&mut source.lines, LONGEST_LINE, &mut line)
                .map_err(|error| Error::from(error).in_file(&path))?;
            let text = String::from_utf8_lossy(line.trim_ascii());
            match self.subject.read(&text) {
                Some(Entry::Record(unit, value)) => self.insert(unit, value, number)?,
                Some(Entry::Run(_, shard)) => {
                    self.deals.extend(shard.map(|shard| (self.pool.clone(), shard.count())));
                }
                Some(Entry::Left(left)) => self.pool = left,
                Some(Entry::Damaged(reported)) => damaged.retain(|&line| !reported.contains(line)),
                // The end of the file, or a torn last line.
                None if !line.ends_with(b"\n") && (line.len() as u64) < LONGEST_LINE => break,
                // Another file of the count, joined on by `cat`.
                None if self.subject.is_header(&text) => self.pool = self.units.clone(),
                None if text.is_empty() => {}
                None => damaged.push(number),
            }
            bytes += line.len() as u64;
        }
        let damaged = Ranges::from_iter(damaged);
        if !damaged.is_empty() {
            let (path, lines) = (path.display(), damaged.brief());
            let what = match damaged.len() {
                1 => format!("line {lines} is damaged, so its record is"),
                _ => format!("lines {lines} are damaged, so their records are"),
            };
            control.notify(format!("{path}: {what} left out"));
        }
        self.damaged_lines += damaged.len();
        Ok(Ending { bytes, damaged })
    }

    fn insert(&mut self, unit: usize, value: u128, line: usize) -> Result<()> {
        let new = Record { value, file: self.files.len() - 1, line };
        let Some(known) = self.values.insert(unit, new).filter(|known| known.value != value) else {
            return Ok(());
        };
        if self.disputes == Disputes::Keep {
            self.disputed.entry(unit).or_default().push(known);
            return Ok(());
        }
        let [known, new] = [known, new].map(|record| {
            format!("{} on line {} of {}", record.value, record.line, self.file(record).display())
        });
        Err(Error::Disagreement(format!(
            "the records of unit {unit} disagree: {known}, but {new}; `queens audit --unit {unit}` tells which is right"
        )))
    }

    /// The records of a unit that has any. Of repeats that agree, it gives the last.
    pub fn of(&self, unit: usize) -> impl Iterator<Item = Record> {
        self.disputed.get(&unit).into_iter().flatten().copied().chain([self.values[&unit]])
    }

    pub fn disputed_units(&self) -> Ranges {
        self.disputed.keys().copied().collect()
    }

    /// The file in which a record was read.
    pub fn file(&self, record: Record) -> &Path {
        &self.files[record.file]
    }

    /// The records that the last file lacks.
    pub fn not_in_last_file(&self) -> impl Iterator<Item = Entry> {
        let earlier = self.values.iter().filter(|(_, record)| record.file + 1 < self.files.len());
        earlier.map(|(&unit, record)| Entry::Record(unit, record.value))
    }

    /// The units that have no record.
    pub fn missing(&self) -> Ranges {
        self.units.without(self.values.keys().copied())
    }

    /// The sum of the values.
    pub fn sum(&self) -> u128 {
        self.values.values().map(|record| record.value).sum()
    }
}
