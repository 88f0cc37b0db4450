//! Lists every solution, in ascending order of the column in row 0, then in row 1, and so on.
//!
//! [`solve_n_queens`] and [`solutions`] cover the common cases, and a [`Listing`] has every option.

mod iter;
mod mirror;
mod ordered;
mod queue;
mod stream;
mod unique;
mod worker;

pub use iter::Solutions;

use std::{fmt, io::Write};

use crate::format::{self, BoardWriter, Format};
use crate::search::{Node, Problem};
use crate::{Board, Control, Error, Puzzle, Result, Square};
use stream::Stream;
use worker::Job;

/// The largest n for [`solve_n_queens`]. Its answer takes 2 GiB, and the next would take 13.
pub const MAX_N_AS_STRINGS: usize = 15;
/// The most memory that [`Listing::into_columns`] fills.
pub const MAX_COLUMNS_BYTES: u64 = 4 << 30;
/// The largest empty boards whose solutions fit that, and fit a picture.
const MAX_N_AS_COLUMNS: usize = 17;
const MAX_N_AS_PICTURE: usize = 10;

/// Every solution as rows of `Q` and `.`: the answer to LeetCode 51, in its order.
///
/// ```
/// assert_eq!(queens::solve_n_queens(4)?, [[".Q..", "...Q", "Q...", "..Q."],
///                                         ["..Q.", "Q...", "...Q", ".Q.."]]);
/// # Ok::<(), queens::Error>(())
/// ```
///
/// Sizes past [`MAX_N_AS_STRINGS`] are refused. [`solutions`] goes on to 32.
pub fn solve_n_queens(n: usize) -> Result<Vec<Vec<String>>> {
    let boards = solutions(n)?;
    if n > MAX_N_AS_STRINGS {
        return Err(too_many_to_hold(n));
    }
    let rows = Board::from_search((0..n as u32).collect()).rows();
    let draw =
        |board: Board| board.columns().iter().map(|&col| rows[col as usize].clone()).collect();
    boards.map(|board| board.map(draw)).collect()
}

/// The solutions of a [`Puzzle`], or of the empty board of a size, lazily and in order.
///
/// ```
/// let first = queens::solutions(20)?.next().unwrap()?;
/// assert_eq!(first.columns()[..5], [0, 2, 4, 1, 3]);
/// # Ok::<(), queens::Error>(())
/// ```
pub fn solutions(puzzle: impl Into<Puzzle>) -> Result<Solutions> {
    Ok(Listing::new(&puzzle.into(), &Options::default(), &Control::new())?.into_iter())
}

/// Which solutions to list.
#[derive(Clone, Copy, Debug, Default)]
pub struct Options {
    /// Keep only the first board of each class under rotation and reflection.
    pub unique: bool,
    /// Stop after this many boards.
    pub limit: Option<u64>,
}

/// Many boards in one buffer.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Columns {
    /// The number of boards.
    pub boards: usize,
    /// The column of each row's queen, board after board.
    pub columns: Vec<u16>,
}

/// A list of solutions that is yet to be searched for: iterate over it, write it, or collect it.
///
/// ```
/// use queens::solve::{Listing, Options};
/// use queens::{Control, Puzzle};
///
/// let options = Options { unique: true, ..Options::default() };
/// let listing = Listing::new(&Puzzle::new(8), &options, &Control::new())?;
/// assert_eq!(listing.into_iter().count(), 12);
/// # Ok::<(), queens::Error>(())
/// ```
pub struct Listing {
    job: Job,
    limit: Option<u64>,
    is_empty_board: bool,
}

impl Listing {
    /// Refuses more than 32 rows without a queen, n above 1,000, and `unique` on a puzzle.
    pub fn new(puzzle: &Puzzle, options: &Options, control: &Control) -> Result<Listing> {
        let (Options { unique, limit }, is_empty_board) = (*options, puzzle.is_empty());
        if unique && !is_empty_board {
            return Err(Error::Invalid(
                "--unique needs an empty board: turning or mirroring a puzzle changes it".into(),
            ));
        }
        let problem = Problem::new(puzzle, "solve", control)?;
        let n = puzzle.n();
        let is_mirrored = is_empty_board && !unique && mirror::SIZES.contains(&n);
        let job = Job { problem, n, unique, is_mirrored, speller: None, control: control.clone() };
        Ok(Listing { job, limit, is_empty_board })
    }

    /// Writes the boards as they are found, and finishes the output. Every thread spells its own
    /// boards, which makes this much faster than writing what the iterator gives.
    ///
    /// If the search is stopped, the boards so far are written and the output stays unfinished.
    pub fn write(mut self, mut writer: BoardWriter<impl Write>) -> Result<()> {
        writer.expect_rows(self.job.n)?;
        self.job.speller = writer.speller();
        if self.job.speller.is_some() {
            let mut stream = self.into_stream();
            while let Some(chunk) = stream.next_chunk()? {
                writer.write_spelled(&chunk.text)?;
            }
        } else if self.is_sure_to_pass(Format::MAX_SVG_BOARDS as u64, MAX_N_AS_PICTURE) {
            return Err(format::too_many_for_a_picture());
        } else {
            for board in self {
                writer.write(board?.columns().iter().copied())?;
            }
        }
        writer.finish()
    }

    /// Every board in one buffer, if that takes at most [`MAX_COLUMNS_BYTES`].
    pub fn into_columns(self) -> Result<Columns> {
        let n = self.job.n;
        let most_boards = MAX_COLUMNS_BYTES / (n.max(1) * size_of::<u16>()) as u64;
        if self.is_sure_to_pass(most_boards, MAX_N_AS_COLUMNS) {
            return Err(too_many_to_hold(n));
        }
        let (mut all, mut stream) = (Columns::default(), self.into_stream());
        while let Some(chunk) = stream.next_chunk()? {
            all.boards += chunk.boards;
            if all.boards as u64 > most_boards
                || all.columns.try_reserve(chunk.columns.len()).is_err()
            {
                return Err(too_many_to_hold(n));
            }
            all.columns.extend(&chunk.columns);
        }
        Ok(all)
    }

    /// Whether, without a search, there are more than `boards` boards, as there are past `max_n`.
    fn is_sure_to_pass(&self, boards: u64, max_n: usize) -> bool {
        // An eighth of the boards are unique, which makes room for one more size.
        let max_n = max_n + usize::from(self.job.unique);
        self.is_empty_board && self.job.n > max_n && self.limit.is_none_or(|limit| limit > boards)
    }

    fn into_stream(self) -> Stream {
        let Job { problem, n, .. } = &self.job;
        let is_searched = |square: Square| {
            !self.job.is_mirrored || square.row > 0 || (square.col as usize) < n.div_ceil(2)
        };
        let roots = match self.job.unique {
            true => unique::roots(problem, *n).collect(),
            false => Vec::from_iter(Node::root_within(problem, is_searched)),
        };
        Stream::new(self.job, roots, self.limit)
    }
}

impl IntoIterator for Listing {
    type Item = Result<Board>;
    type IntoIter = Solutions;

    fn into_iter(self) -> Solutions {
        Solutions::new(self.into_stream())
    }
}

impl fmt::Debug for Listing {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_struct("Listing").field("n", &self.job.n).finish_non_exhaustive()
    }
}

fn too_many_to_hold(n: usize) -> Error {
    Error::TooLarge(format!(
        "the solutions for n = {n} are too many to hold in memory: \
         the iterator `solutions` gives them one at a time"
    ))
}
