//! What each method keeps in memory, as a small table.

use queens::explain::{Method, Moment, State, Step};
use queens::{Line, Square};
use serde::Serialize;

use crate::{picture, words::Words};

/// The columns by which the three lines move from row to row, in the order of their tests.
const SLOPES: [i32; 3] = [0, 1, -1];

#[derive(Serialize)]
pub struct Table {
    rows: Vec<Row>,
    note: Words,
}

#[derive(Serialize)]
struct Row {
    /// The key of a message.
    name: &'static str,
    cells: Vec<Cell>,
    outcome: Option<(Outcome, Words)>,
}

/// A text and a style.
type Cell = (String, &'static str);

/// How the test of one line came out.
#[derive(Clone, Copy, PartialEq, Serialize)]
#[serde(rename_all = "snake_case")]
enum Outcome {
    Pending,
    Clear,
    Hit,
    Skipped,
}

pub struct Scan {
    /// Those that were read, nearest first.
    pub squares: Vec<Square>,
    outcome: Outcome,
}

impl Table {
    pub fn of(moment: &Moment) -> Table {
        match moment.method {
            Method::Loops => loops(moment),
            Method::Scan => scan(moment),
            Method::Sets => sets(moment),
            Method::Bitmask => bitmask(moment),
            Method::Forward | Method::Fewest => remaining(moment),
            Method::Repair => repair(moment),
        }
    }
}

fn cell(text: impl ToString, style: &'static str) -> Cell {
    (text.to_string(), style)
}

/// A row with a cell for each row or column of the board.
fn across(name: &'static str, state: &State, cell: impl FnMut(u32) -> Cell) -> Row {
    Row { name, cells: (0..state.n() as u32).map(cell).collect(), outcome: None }
}

fn heading(name: &'static str, state: &State) -> Row {
    across(name, state, |index| cell(index, "plain"))
}

fn loops(Moment { step, state, totals, .. }: &Moment) -> Table {
    let clashing = match *step {
        Some(Step::Reject { square, attacker, .. }) => vec![square, attacker],
        _ => Vec::new(),
    };
    let columns = across("state.col", state, |row| match state.queens().find(|q| q.row == row) {
        Some(queen) => cell(queen.col, if clashing.contains(&queen) { "hit" } else { "on" }),
        None => cell("·", ""),
    });
    let tested = totals.rejections + totals.solutions;
    let note = match (state.free_rows().next(), step) {
        (Some(_), _) | (_, None) => Words::new("state.loops.wait"),
        (_, Some(Step::Place(_))) => Words::new("state.loops.board").with("number", tested + 1),
        _ => Words::new("state.loops.board").with("number", tested),
    };
    Table { rows: vec![heading("state.row", state), columns], note }
}

/// The square that a step tests, and the outcome on each line.
fn tests(step: &Option<Step>) -> Option<(Square, [Outcome; 3])> {
    use Outcome::*;
    Some(match *step.as_ref()? {
        Step::Try(square) => (square, [Pending; 3]),
        Step::Place(square) => (square, [Clear; 3]),
        Step::Reject { square, line: Line::Column, .. } => (square, [Hit, Skipped, Skipped]),
        Step::Reject { square, line: Line::Diagonal, .. } => (square, [Clear, Hit, Skipped]),
        Step::Reject { square, .. } => (square, [Clear, Clear, Hit]),
        _ => return None,
    })
}

/// Each scan goes upward, and then down as far as the puzzle has queens.
pub fn scans(Moment { step, state, .. }: &Moment) -> Vec<Scan> {
    let Some((from, outcomes)) = tests(step) else { return Vec::new() };
    let lowest = state.queens().last().map_or(0, |queen| queen.row);
    let mut scans = Vec::new();
    for (slope, outcome) in SLOPES.into_iter().zip(outcomes) {
        let mut squares = Vec::new();
        if matches!(outcome, Outcome::Clear | Outcome::Hit) {
            for row in (0..from.row).rev().chain(from.row + 1..=lowest) {
                let col = from.col as i32 + slope * (row as i32 - from.row as i32);
                if (0..state.n() as i32).contains(&col) {
                    squares.push(Square::new(row, col as u32));
                }
            }
        }
        if let Some(hit) = squares.iter().position(|&square| state.has_queen(square)) {
            squares.truncate(hit + 1);
        }
        scans.push(Scan { squares, outcome });
    }
    scans
}

fn scan(moment: &Moment) -> Table {
    let mut rows = ["line.column", "line.diagonal", "line.antidiagonal"].map(|name| Row {
        name,
        cells: Vec::new(),
        outcome: None,
    });
    for (row, Scan { squares, outcome }) in rows.iter_mut().zip(scans(moment)) {
        let read = |square| match moment.state.has_queen(square) {
            true => cell("Q", "hit"),
            false => cell("·", "on"),
        };
        let key = match outcome {
            Outcome::Pending => "scan.pending",
            Outcome::Clear => "scan.clear",
            Outcome::Hit => "scan.hit",
            Outcome::Skipped => "skipped",
        };
        row.cells = squares.into_iter().map(read).collect();
        row.outcome = Some((outcome, Words::new(key)));
    }
    Table { rows: rows.into(), note: Words::new("state.scan.note") }
}

fn sets(Moment { step, state, .. }: &Moment) -> Table {
    let mut rows = Vec::new();
    for (index, name) in ["set.column", "set.diagonal", "set.antidiagonal"].into_iter().enumerate()
    {
        let number = |square: Square| square.col as i32 - SLOPES[index] * square.row as i32;
        let test = tests(step).map(|(square, outcomes)| (number(square), outcomes[index]));
        let is_added = matches!(step, Some(Step::Place(_)));

        let mut members: Vec<_> = state.queens().map(number).collect();
        members.sort();
        let style = |member| match test {
            Some((sought, Outcome::Hit)) if member == sought => "hit",
            Some((sought, _)) if member == sought && is_added => "new",
            _ => "on",
        };
        let cells = members.into_iter().map(|member| cell(member, style(member))).collect();
        let outcome = test.map(|(sought, outcome)| {
            let key = match outcome {
                Outcome::Pending => "set.pending",
                Outcome::Clear if is_added => "set.added",
                Outcome::Clear => "set.clear",
                Outcome::Hit => "set.hit",
                Outcome::Skipped => "skipped",
            };
            (outcome, Words::new(key).with("number", sought))
        });
        rows.push(Row { name, cells, outcome });
    }
    Table { rows, note: Words::new("state.sets.note") }
}

/// The columns of a row that its loop has yet to finish with.
fn untried(Moment { step, state, .. }: &Moment, row: Option<u32>) -> Row {
    let (first, tried) = match *step {
        Some(Step::Try(square)) => (square.col, Some(square.col)),
        Some(Step::Backtrack(square)) => (square.col + 1, None),
        _ => (0, None),
    };
    let open: Vec<_> = row.into_iter().flat_map(|row| state.remaining(row)).collect();
    across("mask.free", state, |col| match col >= first && open.contains(&col) {
        true => cell(1, if tried == Some(col) { "new" } else { "on" }),
        false => cell(0, ""),
    })
}

fn bitmask(moment: &Moment) -> Table {
    let state = &moment.state;
    let next_row = state.free_rows().next();
    let masks = state.masks(next_row.unwrap_or(state.n() as u32));
    let mut rows = Vec::new();
    for (name, mask) in ["mask.column", "mask.diagonal", "mask.antidiagonal"].into_iter().zip(masks)
    {
        let bit = |col: u32| if mask >> col & 1 == 1 { cell(1, "taken") } else { cell(0, "") };
        rows.push(across(name, state, bit));
    }
    rows.push(untried(moment, next_row));
    let note = match next_row {
        Some(row) => Words::new("state.bitmask.note").with("row", row),
        None => Words::new("state.bitmask.full"),
    };
    Table { rows, note }
}

fn remaining(moment: &Moment) -> Table {
    let Moment { step, state, .. } = moment;
    let tried_row = if let Some(Step::Try(square)) = step { Some(square.row) } else { None };
    let counts = across("state.left", state, |row| match state.remaining(row).count() {
        _ if !state.free_rows().any(|free| free == row) => cell("Q", ""),
        0 => cell(0, "hit"),
        count => cell(count, if tried_row == Some(row) { "new" } else { "on" }),
    });
    Table { rows: vec![heading("state.row", state), counts], note: Words::new("state.ahead.note") }
}

fn repair(Moment { step, state, .. }: &Moment) -> Table {
    let Some(Step::Lift { square, .. } | Step::Move { square, .. }) = *step else {
        let clashes = across("state.clashes", state, |row| {
            let queen = state.queens().find(|queen| queen.row == row);
            match queen.map(|queen| state.clashes(queen)) {
                Some(count) => cell(count, if count > 0 { "taken" } else { "on" }),
                None => cell("·", ""),
            }
        });
        let note = Words::new("state.repair.queens").with("pairs", picture::clashes(state).len());
        return Table { rows: vec![heading("state.row", state), clashes], note };
    };
    let weigh = |col| Some(Square::new(square.row, col)).filter(|&to| !state.is_blocked(to));
    let fewest = (0..state.n() as u32).filter_map(weigh).map(|to| state.clashes(to)).min();
    let clashes = across("state.clashes", state, |col| match weigh(col) {
        Some(to) if state.has_queen(to) => cell(state.clashes(to), "new"),
        Some(to) if Some(state.clashes(to)) == fewest => cell(state.clashes(to), "on"),
        Some(to) => cell(state.clashes(to), ""),
        None => cell("×", "plain"),
    });
    let note = Words::new("state.repair.row").with("row", square.row);
    Table { rows: vec![heading("state.col", state), clashes], note }
}
