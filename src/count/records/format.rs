//! The lines of a checkpoint, to and from text.
//!
//! ```text
//! queens-checkpoint 1 n=12 placed= blocked=0,3;4,9 plan=1 units=58 program=0.1.0 CHECKSUM
//! └─────────────────────────── subject ──────────────────────────┘
//! run program=0.1.0 device=cpu shard=3/16 CHECKSUM
//! 17 4032 CHECKSUM
//! ```
//!
//! Every checksum covers the subject too, so a line that strays in from another count is damage.

use std::collections::BTreeSet;
use std::fmt;

use crate::count::joins::device::Device;
use crate::count::plan::Plan;
use crate::count::plan::ranges::Ranges;
use crate::count::plan::shard::Shard;
use crate::{Error, Puzzle, Result, Square};

/// How every checkpoint starts. The version of the format follows.
pub const MAGIC: &str = "queens-checkpoint ";
const VERSION: &str = "1";
const PROGRAM: &str = env!("CARGO_PKG_VERSION");
const CHECKSUM_DIGITS: usize = 8;
const MOST_SQUARES_NAMED: usize = 8;
/// No unit comes near this, and no sum of such values overflows.
const VALUE_LIMIT: u128 = 1 << 100;

/// What a checkpoint is of: the part of the header that all the files of one count share.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Subject {
    pub puzzle: Puzzle,
    plan_version: u32,
    units: usize,
    text: String,
    /// The checksum of the text and a space, which that of each line carries on from.
    text_checksum: u32,
}

/// A line after the header.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Entry {
    /// A unit and its value.
    Record(usize, u128),
    /// The records that follow were counted on this device, for this shard.
    Run(Device, Option<Shard>),
    /// A merge found these units missing. From here on, shards divide just these.
    Left(Ranges),
    /// The lines with these numbers have been reported as damaged.
    Damaged(Ranges),
}

impl Subject {
    pub fn of(plan: &Plan) -> Subject {
        Subject::new(plan.puzzle().clone(), plan.version(), plan.units().len())
    }

    fn new(puzzle: Puzzle, plan_version: u32, units: usize) -> Subject {
        let list = |squares: &BTreeSet<Square>| {
            squares.iter().map(Square::to_string).collect::<Vec<_>>().join(";")
        };
        let (n, placed, blocked) = (puzzle.n(), list(puzzle.placed()), list(puzzle.blocked()));
        let text = format!(
            "{MAGIC}{VERSION} n={n} placed={placed} blocked={blocked} plan={plan_version} units={units}"
        );
        let text_checksum = crc32fast::hash(format!("{text} ").as_bytes());
        Subject { puzzle, plan_version, units, text, text_checksum }
    }

    /// The plan that the file follows. For an unknown version it is one that the file will not match.
    pub fn plan(&self) -> Result<Plan> {
        Plan::of_version(&self.puzzle, self.plan_version)
    }

    /// Reads a first line that starts with [`MAGIC`].
    pub fn from_header(line: &str) -> Result<Subject> {
        let version = line.split(' ').nth(1).unwrap_or_default();
        if version != VERSION && version.parse::<u32>().is_ok() {
            return Err(Error::Invalid(format!(
                "this is a checkpoint of format {version}, and queens {PROGRAM} reads format {VERSION}"
            )));
        }
        let subject = Subject::from_fields(line).filter(|subject| subject.is_header(line));
        subject.ok_or_else(|| Error::Parse {
            line: 1,
            cause: "the header is damaged; that of any checkpoint of the same count can replace it"
                .into(),
        })
    }

    fn from_fields(line: &str) -> Option<Subject> {
        let n = field(line, "n")?.parse().ok()?;
        let mut puzzle = Puzzle::new(n);
        for square in field(line, "placed")?.split_terminator(';') {
            puzzle.place(Square::parse(square, n).ok()?).ok()?;
        }
        for square in field(line, "blocked")?.split_terminator(';') {
            puzzle.block(Square::parse(square, n).ok()?).ok()?;
        }
        let (plan_version, units) = (field(line, "plan")?, field(line, "units")?);
        Some(Subject::new(puzzle, plan_version.parse().ok()?, units.parse().ok()?))
    }

    /// Fails unless a file with this subject belongs to the count of `expected`.
    pub fn must_be(&self, expected: &Subject) -> Result<()> {
        let cause = if self == expected {
            return Ok(());
        } else if self.puzzle != expected.puzzle {
            format!("this is a checkpoint of another count: {self}, not {expected}")
        } else {
            let [found, own] = [self, expected]
                .map(|it| format!("plan {} with {} units", it.plan_version, it.units));
            let advice = if Plan::VERSIONS.contains(&self.plan_version) {
                "files of different plans do not mix"
            } else {
                "use the release that wrote it"
            };
            format!("this checkpoint follows {found}, not {own}; {advice}")
        };
        Err(Error::Invalid(cause))
    }

    /// A file name that no other count is likely to have.
    pub fn file_name(&self) -> String {
        format!("count-{}-{:08x}.ckpt", self.puzzle.n(), self.checksum(""))
    }

    /// The first line of a new file.
    pub fn header(&self) -> String {
        format!("{} {}", self.text, self.seal(&format!("program={PROGRAM}")))
    }

    /// Whether `line` is a sound header of this count, from any release.
    pub fn is_header(&self, line: &str) -> bool {
        let rest = line.strip_prefix(&self.text).and_then(|rest| rest.strip_prefix(' '));
        rest.and_then(|rest| self.unseal(rest)).is_some()
    }

    /// The line for an entry.
    pub fn write(&self, entry: &Entry) -> String {
        self.seal(&match entry {
            Entry::Record(unit, value) => format!("{unit} {value}"),
            Entry::Run(device, shard) => {
                let shard = shard.map_or(String::new(), |shard| format!(" shard={shard}"));
                format!("run program={PROGRAM} device={device}{shard}")
            }
            Entry::Left(units) => format!("left {units}"),
            Entry::Damaged(lines) => format!("damaged {lines}"),
        })
    }

    /// The entry on a line, unless the line is damaged.
    pub fn read(&self, line: &str) -> Option<Entry> {
        Some(match self.unseal(line)?.split_once(' ')? {
            ("run", fields) => Entry::Run(
                field(fields, "device")?.parse().ok()?,
                field(fields, "shard").map(str::parse).transpose().ok()?,
            ),
            ("left", units) => Entry::Left(Ranges::parse(units, self.units)?),
            ("damaged", lines) => Entry::Damaged(Ranges::parse(lines, usize::MAX)?),
            (unit, value) => Entry::Record(
                unit.parse().ok().filter(|&unit| unit < self.units)?,
                value.parse().ok().filter(|&value| value < VALUE_LIMIT)?,
            ),
        })
    }

    fn seal(&self, text: &str) -> String {
        format!("{text} {:08x}\n", self.checksum(text))
    }

    fn unseal<'a>(&self, line: &'a str) -> Option<&'a str> {
        let (text, checksum) =
            line.rsplit_once(' ').filter(|(_, digits)| digits.len() == CHECKSUM_DIGITS)?;
        (u32::from_str_radix(checksum, 16) == Ok(self.checksum(text))).then_some(text)
    }

    fn checksum(&self, text: &str) -> u32 {
        let mut crc = crc32fast::Hasher::new_with_initial(self.text_checksum);
        crc.update(text.as_bytes());
        crc.finalize()
    }
}

/// Whether `text` goes on past the checksum at the end of a header.
pub fn has_whole_header(text: &str) -> bool {
    let after_program = text.split_once(" program=").and_then(|(_, rest)| rest.split_once(' '));
    after_program.is_some_and(|(_, checksum)| checksum.len() >= CHECKSUM_DIGITS)
}

/// The value of the word `name=value`.
fn field<'a>(line: &'a str, name: &str) -> Option<&'a str> {
    line.split(' ').find_map(|word| word.strip_prefix(name)?.strip_prefix('='))
}

impl fmt::Display for Subject {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "n = {}", self.puzzle.n())?;
        for (option, squares) in [("place", self.puzzle.placed()), ("block", self.puzzle.blocked())]
        {
            for square in squares.iter().take(MOST_SQUARES_NAMED) {
                write!(f, " --{option} {square}")?;
            }
            if squares.len() > MOST_SQUARES_NAMED {
                write!(f, " and {} more", squares.len() - MOST_SQUARES_NAMED)?;
            }
        }
        Ok(())
    }
}
