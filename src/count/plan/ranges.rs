//! Sets of numbers that mostly come in runs: units, shards and lines.

use std::fmt;
use std::ops::Range;

/// A set of numbers. It prints as `3,7-9`, which is how Slurm's `--array` takes it.
///
/// ```
/// let ranges: queens::count::Ranges = [3, 7, 8, 9].into_iter().collect();
/// assert_eq!((ranges.len(), ranges.to_string()), (4, "3,7-9".into()));
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Ranges {
    /// The first and last number of each run, ascending.
    runs: Vec<(usize, usize)>,
}

impl Ranges {
    /// The numbers, ascending.
    pub fn iter(&self) -> impl Iterator<Item = usize> + Clone {
        self.runs.iter().flat_map(|&(first, last)| first..=last)
    }

    /// The numbers, in runs.
    pub(crate) fn ranges(&self) -> impl Iterator<Item = Range<usize>> {
        self.runs.iter().map(|&(first, last)| first..last + 1)
    }

    /// These numbers without `others`, which ascend.
    pub(crate) fn without(&self, others: impl IntoIterator<Item = usize>) -> Ranges {
        let (mut runs, mut others) = (Vec::new(), others.into_iter().peekable());
        for &(mut first, last) in &self.runs {
            while let Some(other) = others.next_if(|&other| other <= last) {
                if other > first {
                    runs.push((first, other - 1));
                }
                first = first.max(other + 1);
            }
            if first <= last {
                runs.push((first, last));
            }
        }
        Ranges { runs }
    }

    /// Adds a number that is above all the others.
    pub(crate) fn push(&mut self, number: usize) {
        assert!(self.runs.last().is_none_or(|&(_, last)| last < number), "the numbers ascend");
        match self.runs.last_mut() {
            Some((_, last)) if *last + 1 == number => *last = number,
            _ => self.runs.push((number, number)),
        }
    }

    /// How many numbers there are.
    pub fn len(&self) -> usize {
        self.runs.iter().map(|(first, last)| last - first + 1).sum()
    }

    /// Whether there are none.
    pub fn is_empty(&self) -> bool {
        self.runs.is_empty()
    }

    /// Whether `number` is one of them.
    pub fn contains(&self, number: usize) -> bool {
        let run = self.runs.get(self.runs.partition_point(|&(_, last)| last < number));
        run.is_some_and(|&(first, _)| first <= number)
    }

    /// The first few runs, for a message.
    pub fn brief(&self) -> String {
        const SHOWN: usize = 8;
        let first = Ranges { runs: self.runs.iter().copied().take(SHOWN).collect() };
        format!("{first}{}", if self.runs.len() > SHOWN { ",…" } else { "" })
    }

    /// Reads what `Display` writes, if the numbers ascend and are all below `end`.
    pub(crate) fn parse(text: &str, end: usize) -> Option<Ranges> {
        let runs = text.split_terminator(',').map(|run| {
            let (first, last) = run.split_once('-').unwrap_or((run, run));
            Some((first.parse().ok()?, last.parse().ok()?))
        });
        let runs: Vec<(usize, usize)> = runs.collect::<Option<_>>()?;
        let is_sound = runs.iter().all(|&(first, last)| first <= last && last < end)
            && runs.is_sorted_by(|earlier, later| earlier.1 < later.0);
        is_sound.then_some(Ranges { runs })
    }
}

impl From<Range<usize>> for Ranges {
    fn from(range: Range<usize>) -> Ranges {
        Ranges { runs: Vec::from_iter(range.clone().next_back().map(|last| (range.start, last))) }
    }
}

/// # Panics
/// If the numbers do not ascend.
impl FromIterator<usize> for Ranges {
    fn from_iter<I: IntoIterator<Item = usize>>(numbers: I) -> Ranges {
        let mut ranges = Ranges::default();
        numbers.into_iter().for_each(|number| ranges.push(number));
        ranges
    }
}

impl fmt::Display for Ranges {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        for (index, &(first, last)) in self.runs.iter().enumerate() {
            write!(f, "{}{first}", if index > 0 { "," } else { "" })?;
            if first < last {
                write!(f, "-{last}")?;
            }
        }
        Ok(())
    }
}
