//! Fills an open board in linear time, or soon gives up.
//!
//! Even on a full board, about a tenth of the squares lie on two empty diagonals. So a queen that
//! is put down at random nearly always leaves room for the rest, and the last few rows need only a
//! few dozen moves each. No queen is ever attacked, so a bit for each line is all the state.

use std::ops::Range;

use super::{partial::Partial, random::Random};
use crate::{Control, Line, Puzzle, Result, Square};

/// Rows are swept in bands of this many, whose diagonals stay in the cache.
const BAND: usize = 1 << 19;
const SWEEPS_PER_BAND: usize = 4;
/// A row looks at this many runs of 64 squares, side by side, in each sweep.
const REACH: usize = 8;
/// The diagonals are fetched for this many rows at a time.
const BATCH: usize = 1024;
/// Tries at an empty row and column before queens start to make room.
const DIRECT_TRIES: usize = 32;
const TRIES_PER_CHECK: usize = 1 << 16;

/// Adds queens to `board`, and says whether every row got one. The puzzle's own queens stay put.
pub fn fill(
    board: &mut Partial,
    puzzle: &Puzzle,
    random: &mut Random,
    control: &Control,
) -> Result<bool> {
    // On an empty board, a list of the rows would double the memory.
    let movable = puzzle.placed().first().map(|_| board.empty(Line::Row));
    if board.n() > Puzzle::MAX_N_BLOCKED {
        sweep(board, random, control)?;
    }
    settle(board, movable.as_deref(), random, control)
}

/// Fills most rows of a board that has no blocked squares, testing 64 squares at once.
///
/// A random square on a huge board costs three cache misses. So the rows of one band take their
/// turns in random order, while the place where they look moves steadily across the board.
fn sweep(board: &mut Partial, random: &mut Random, control: &Control) -> Result<()> {
    let n = board.n();
    let mut rows = Vec::new();
    for top in (0..n).step_by(BAND) {
        control.check()?;
        let band = top as u32..n.min(top + BAND) as u32;
        rows.clear();
        rows.extend(band.clone().filter(|&row| board.queen_in(row).is_none()));
        random.shuffle(&mut rows);
        for _ in 0..SWEEPS_PER_BAND {
            sweep_once(board, &band, &mut rows, random);
        }
    }
    Ok(())
}

/// Gives each of `rows` one try, and keeps those that still lack a queen.
fn sweep_once(board: &mut Partial, band: &Range<u32>, rows: &mut Vec<u32>, random: &mut Random) {
    let last_start = board.n() - 64;
    let stride = (2 * last_start / rows.len().max(1)).clamp(128, last_start);
    let (mut start, mut kept) = (random.below(last_start), 0);
    for index in 0..rows.len() {
        // Where few rows share a cache line, fetching every line costs more than it saves.
        if index % BATCH == 0 && stride < 2048 {
            let end = last_start.min(start + BATCH * stride / 2);
            board.prefetch(band, start as u32..end as u32);
        }
        start += random.below(stride);
        start -= if start > last_start { last_start + 1 } else { 0 };
        let row = rows[index];
        let mut runs = (start..last_start + 1).step_by(64).take(REACH);
        let open = runs.find_map(|col| board.first_unattacked(Square::new(row, col as u32)));
        if let Some(square) = open {
            board.put(square);
        } else {
            rows[kept] = row;
            kept += 1;
        }
    }
    rows.truncate(kept);
}

/// Pairs the empty rows with the empty columns. Where none fit, a queen steps into an empty row or
/// column, which leaves another one empty.
fn settle(
    board: &mut Partial,
    movable: Option<&[u32]>,
    random: &mut Random,
    control: &Control,
) -> Result<bool> {
    let (mut rows, mut cols) = (board.empty(Line::Row), board.empty(Line::Column));
    let patience = 32 * movable.map_or(board.n(), <[u32]>::len).min(1 << 15);
    // Progress that is steady but slow is given up on too.
    let max_tries = 16 * patience + board.n();
    let (mut tries, mut last_success) = (0, 0);
    while !rows.is_empty() && tries < max_tries.min(last_success + patience) {
        tries += 1;
        if tries % TRIES_PER_CHECK == 0 {
            control.check()?;
        }
        let (i, j) = (random.below(rows.len()), random.below(cols.len()));
        if board.allows(Square::new(rows[i], cols[j])) {
            board.put(Square::new(rows.swap_remove(i), cols.swap_remove(j)));
            last_success = tries;
        } else if tries - last_success > DIRECT_TRIES {
            let row = match movable {
                Some(movable) => random.pick(movable),
                None => random.below(board.n()) as u32,
            };
            let Some(queen) = board.queen_in(row) else { continue };
            let in_row = Square::new(rows[i], queen.col);
            let in_col = Square::new(queen.row, cols[j]);
            if board.allows(in_row) {
                board.shift(queen, in_row);
                rows[i] = queen.row;
            } else if board.allows(in_col) {
                board.shift(queen, in_col);
                cols[j] = queen.col;
            }
        }
    }
    Ok(rows.is_empty())
}
