//! Finds what all wrong boards have in common, which points to one bug in their program.

use super::{Fault, Report};
use crate::{Board, Conflict, Line, Position};

/// Larger boards are not a learner's, and would be slow to study.
const MAX_N: usize = 10_000;

/// A pattern in a wrong answer. [`Diagnosis::text`] states it, with its likely cause.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Diagnosis {
    /// The wrong boards have no queens.
    Empty,
    /// All boards are the same.
    Same,
    /// The wrong boards have more queens than rows, or each list is longer than the last.
    PiledUp,
    /// The wrong boards are solutions that were moved by one column.
    Shifted,
    /// The wrong boards have one row too many.
    ExtraRow,
    /// The wrong boards lack their first or last row.
    MissingRow,
    /// Only the first board is wrong, and it counts the columns as a header would.
    Header,
    /// The wrong boards are solutions, but not of the puzzle.
    IgnoresPuzzle,
    /// Every clash is in a row.
    Rows,
    /// Every clash is in a column.
    Columns,
    /// Every clash is on a `\` diagonal.
    FallingDiagonals,
    /// Every clash is on a `/` diagonal.
    RisingDiagonals,
    /// Every clash is on a diagonal, in both directions.
    Diagonals,
    /// Every clash is between neighbouring rows.
    NearRows,
    /// No clash is between neighbouring rows.
    FarRows,
    /// Every clash has a queen on one edge of the board.
    Edge,
    /// Many boards clash, in columns and on diagonals.
    NoTest,
    /// There are solutions, but none is given.
    NoBoards,
    /// Only one solution is given.
    OnlyOne,
    /// About half of the solutions are given.
    Half,
    /// The boards are right, but others are missing.
    Incomplete,
    /// Solutions are repeated.
    Repeats,
}

type BoardTest = fn(&Position, Fault) -> bool;
type ClashTest = fn(Conflict, u32) -> bool;

/// Patterns of one wrong board, and their tests. The first that all wrong boards fit is reported.
const PATTERNS: [(Diagnosis, BoardTest); 6] = [
    (Diagnosis::Empty, |position, _| position.queens().next().is_none()),
    (Diagnosis::PiledUp, |position, _| position.queens().count() > position.n()),
    (Diagnosis::IgnoresPuzzle, |_, fault| {
        matches!(fault, Fault::LacksQueen(_) | Fault::OnBlocked(_))
    }),
    (Diagnosis::ExtraRow, has_extra_row),
    (Diagnosis::Shifted, is_shifted),
    (Diagnosis::MissingRow, lacks_row),
];

/// The same for one clash on an n×n board, where the kind of line does not tell enough.
const CLASH_PATTERNS: [(Diagnosis, ClashTest); 4] = [
    (Diagnosis::NearRows, |clash, _| clash.second.row == clash.first.row + 1),
    (Diagnosis::Edge, |clash, _| clash.first.row == 0 || clash.first.col == 0),
    (Diagnosis::Edge, |clash, n| clash.second.row == n - 1 || clash.first.col == n - 1),
    (Diagnosis::FarRows, |clash, _| clash.second.row > clash.first.row + 1),
];

/// What the boards so far have in common.
#[derive(Clone, Default)]
pub struct Symptoms {
    first: Option<Position>,
    differ: bool,
    last_n: usize,
    /// Some board is no larger than the one before.
    stop_growing: bool,
    /// The rightmost column of a queen in the top row.
    rightmost: u32,
    /// For each pattern, whether a wrong board has broken it.
    broken: [bool; PATTERNS.len()],
    broken_by_clash: [bool; CLASH_PATTERNS.len()],
    /// Some board is wrong in another way than by a clash of its n queens.
    has_other_faults: bool,
    /// For each kind of line, whether it has a clash.
    lines: [bool; 4],
    /// At least so many clashes were seen.
    clashes: usize,
}

impl Symptoms {
    pub fn add(&mut self, position: &Position, fault: Option<Fault>) {
        let n = position.n();
        match &self.first {
            None if n <= MAX_N => self.first = Some(position.clone()),
            first => {
                self.differ = self.differ || first.as_ref() != Some(position);
                self.stop_growing |= n <= self.last_n;
            }
        }
        self.last_n = n;
        self.rightmost = self.rightmost.max(position.columns.first().copied().unwrap_or(0));
        let Some(fault) = fault else { return };
        for (broken, (_, fits)) in self.broken.iter_mut().zip(PATTERNS) {
            *broken = *broken || n > MAX_N || !fits(position, fault);
        }
        self.has_other_faults |=
            n > MAX_N || !matches!(fault, Fault::Attack(_)) || position.queens().count() != n;
        if !self.has_other_faults {
            self.add_clashes(position);
        }
    }

    fn add_clashes(&mut self, position: &Position) {
        for (has_clash, line) in self.lines.iter_mut().zip(Line::ALL) {
            *has_clash = *has_clash || line.first_repeat(position.n(), position.queens()).is_some();
        }
        if self.broken_by_clash.contains(&false) {
            for clash in position.conflicts() {
                self.clashes += 1;
                for (broken, (_, fits)) in self.broken_by_clash.iter_mut().zip(CLASH_PATTERNS) {
                    *broken |= !fits(clash, position.n() as u32);
                }
            }
        }
    }

    pub fn diagnoses(&self, report: &Report) -> Vec<Diagnosis> {
        if report.is_valid() {
            return Vec::new();
        }
        let is_same = report.boards > 1 && !self.differ;
        let pattern = match report.invalid {
            0 if is_same => None,
            0 => self.of_right_boards(report),
            _ => self.of_wrong_boards(report),
        };
        match pattern {
            Some(Diagnosis::PiledUp) if is_same => vec![Diagnosis::Same, Diagnosis::PiledUp],
            Some(Diagnosis::Empty) => vec![Diagnosis::Empty],
            _ if is_same => vec![Diagnosis::Same],
            _ => Vec::from_iter(pattern),
        }
    }

    fn of_wrong_boards(&self, report: &Report) -> Option<Diagnosis> {
        let is_header = |first: &Position| first.firsts().all(|queen| queen.row == queen.col);
        let pattern = first_unbroken(&self.broken, PATTERNS.map(|pattern| pattern.0));
        if report.invalid == 1
            && report.boards > 2
            && report.problems[0].board == 1
            && self.first.as_ref().is_some_and(is_header)
        {
            Some(Diagnosis::Header)
        } else if report.boards > 1 && report.invalid > 1 && !self.stop_growing {
            Some(Diagnosis::PiledUp)
        } else if pattern.is_some() || self.has_other_faults || self.clashes < 2 {
            pattern
        } else {
            self.of_clashes(report)
        }
    }

    fn of_clashes(&self, report: &Report) -> Option<Diagnosis> {
        // A few clashes fit these patterns by chance.
        let is_many = self.clashes >= 8 || report.invalid >= 8;
        let pattern =
            first_unbroken(&self.broken_by_clash, CLASH_PATTERNS.map(|pattern| pattern.0));
        let pattern = pattern.filter(|_| is_many && report.invalid > 1);
        match self.lines {
            [true, false, false, false] => Some(Diagnosis::Rows),
            [false, true, false, false] => Some(Diagnosis::Columns),
            [false, false, true, false] => Some(Diagnosis::FallingDiagonals),
            [false, false, false, true] => Some(Diagnosis::RisingDiagonals),
            [false, false, true, true] => pattern.or(Some(Diagnosis::Diagonals)),
            _ => pattern.or((report.invalid >= 8).then_some(Diagnosis::NoTest)),
        }
    }

    fn of_right_boards(&self, report: &Report) -> Option<Diagnosis> {
        let given = report.boards - report.repeated;
        let missing = report.missing.as_ref().map_or(Some(0), |missing| missing.count);
        let keeps_left = 2 * (self.rightmost as usize) < self.last_n;
        Some(match missing {
            _ if report.repeated > 0 => Diagnosis::Repeats,
            _ if given == 0 => Diagnosis::NoBoards,
            _ if given == 1 => Diagnosis::OnlyOne,
            Some(missing)
                if !report.unique && (missing == given || keeps_left && missing <= 2 * given) =>
            {
                Diagnosis::Half
            }
            _ => Diagnosis::Incomplete,
        })
    }
}

fn first_unbroken<const N: usize>(broken: &[bool; N], names: [Diagnosis; N]) -> Option<Diagnosis> {
    broken.iter().position(|&broken| !broken).map(|index| names[index])
}

/// Whether `columns` are a solution once `shift` is taken from each.
fn is_solution(columns: &[u32], shift: u32) -> bool {
    let columns = columns.iter().map(|col| col.wrapping_sub(shift)).collect();
    Board::new(columns).is_ok_and(|board| board.n() >= 4 && board.is_solution())
}

/// An array with room for n + 1 was printed whole, though only one end of it was used.
fn has_extra_row(position: &Position, fault: Fault) -> bool {
    let ([first, tail @ ..], [head @ .., last]) = (&position.columns[..], &position.columns[..])
    else {
        return false;
    };
    let is_unused = |&col: &u32| col == 0 || col as usize >= position.n();
    matches!(fault, Fault::WrongSize { n, expected } if n == expected + 1)
        || is_unused(first) && is_solution(tail, 1)
        || is_unused(last) && is_solution(head, 0)
}

/// One queen has fallen off the board or wrapped around it, and the others have moved along.
fn is_shifted(position: &Position, _: Fault) -> bool {
    let n = position.n() as u32;
    let is_solution_after = |step: u32, vacant: u32| {
        let moved =
            position.columns.iter().map(|&col| if col < n { (col + step) % n } else { vacant });
        is_solution(&Vec::from_iter(moved), 0)
    };
    n >= 4 && (is_solution_after(1, 0) || is_solution_after(n - 1, n - 1))
}

fn lacks_row(position: &Position, fault: Fault) -> bool {
    match fault {
        Fault::WrongSize { n, expected } => n + 1 == expected,
        Fault::EmptyRow { row } | Fault::OffBoard { row, .. } => {
            let n = position.n();
            [0, n - 1].contains(&(row as usize))
                && n >= 4
                && position.queens().count() == n - 1
                && position.conflicts().is_empty()
        }
        _ => false,
    }
}
