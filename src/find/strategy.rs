//! Chooses among the methods.
//!
//! Nothing tells beforehand which will work, so the cheapest goes first, and then local and exact
//! search take turns. Turns are measured in steps and never in time, so a seed always gives the
//! same board.

use super::exact::{self, Verdict};
use super::{Random, partial::Partial, remainder::Remainder};
use super::{closed_form, graph::Graph, greedy, local::LocalSearch};
use crate::{Board, Control, Puzzle, Result, Square};

const LARGE_GAP: usize = 24;
/// So many queens do not agree with the closed form by chance, so seeds keep their variety.
const TELLING_QUEENS: usize = 8;
/// Up to this many empty rows and columns, the exact search ends soon, and gets most of the time.
const FEW_LINES: u64 = 128;
/// The squares that local search looks at for each turn of the exact search: among few lines, for
/// each of many lines, and on a huge board.
const SHORT_TURN: u64 = 64;
const TURN_PER_LINE: u64 = 256;
const HUGE_TURN: u64 = 1 << 18;

/// Solves a puzzle that does not contradict itself, or proves that it has no solution.
pub fn solve(puzzle: &Puzzle, seed: u64, control: &Control) -> Result<Option<Board>> {
    let mut random = Random::new(seed);
    let mut attempt = Partial::new(puzzle);
    if greedy::fill(&mut attempt, puzzle, &mut random, control)? {
        return Ok(Some(attempt.finish([])));
    }
    let remainder = Remainder::new(puzzle, &mut random);
    // The closed form packs its diagonals so tightly that no search can refill a large gap in it.
    if remainder.rows().len() >= LARGE_GAP
        && puzzle.placed().len() >= TELLING_QUEENS
        && let Some(board) = closed_form::fitting(puzzle)
    {
        return Ok(Some(board));
    }
    let queens = match Graph::whole(&remainder, &mut random, control)? {
        Some(graph) => search_whole(&remainder, graph, random, control)?,
        None => search_huge(&remainder, &attempt, random, control)?,
    };
    Ok(queens.map(|queens| remainder.finish(queens)))
}

/// The exact search runs, and local search gets its pauses.
fn search_whole(
    remainder: &Remainder,
    graph: Graph,
    random: Random,
    control: &Control,
) -> Result<Option<Vec<Square>>> {
    let Some((forced, graph)) = exact::simplify(graph, control)? else { return Ok(None) };
    let mut local = LocalSearch::on_graph(remainder, &graph, random);
    let lines = u64::from(graph.required());
    let turn = if lines <= FEW_LINES { SHORT_TURN } else { TURN_PER_LINE * lines };
    let mut work = 0;
    let verdict = exact::search(&graph, control, &mut || {
        work += turn;
        Ok(local.run_until(work, control)?.map(Verdict::Solved))
    })?;
    Ok(match verdict {
        Verdict::Solved(queens) => Some([forced, queens].concat()),
        Verdict::Impossible => None,
        Verdict::Undecided => unreachable!("local search never gives up"),
    })
}

/// There are too many open squares to list. Local search runs, and the exact search tries to prove
/// that the short lines which it has met cannot all be filled.
fn search_huge(
    remainder: &Remainder,
    attempt: &Partial,
    random: Random,
    control: &Control,
) -> Result<Option<Vec<Square>>> {
    let queens = remainder.rows().iter().filter_map(|&row| attempt.queen_in(row));
    let mut local = LocalSearch::resume(remainder, queens, random);
    for round in 0.. {
        let turns = 1u64 << round;
        if let Some(queens) = local.run_until(turns * HUGE_TURN, control)? {
            return Ok(Some(queens));
        }
        if is_impossible(&Graph::part(remainder.n(), local.short_lines()), turns, control)? {
            break;
        }
    }
    Ok(None)
}

/// Whether the exact search proves within `turns` that `part` has no solution.
fn is_impossible(part: &Graph, mut turns: u64, control: &Control) -> Result<bool> {
    let mut pause = || {
        turns -= 1;
        Ok((turns == 0).then_some(Verdict::Undecided))
    };
    Ok(!exact::has_enough_lines(part, control)?
        || matches!(exact::search(part, control, &mut pause)?, Verdict::Impossible))
}
