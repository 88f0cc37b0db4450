//! Counts solutions by visiting each.

use std::{sync::Mutex, time::Instant};

use super::{Node, Order, Problem, Progress, SOLO_TIME, STEPS_PER_TURN, Search, Walk};
use crate::{Control, Puzzle, Result};

/// A thread takes a subtree whose size is the whole tree's to this power: a few rows down.
const TASK_EXPONENT: f64 = 0.7;
/// Smaller subtrees than this are not worth cutting apart.
const SMALLEST_TASK: f64 = 1e13;

/// A rotation of the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Turn {
    Half,
    Quarter,
}

/// The number of solutions of `puzzle`.
pub(crate) fn count(puzzle: &Puzzle, control: &Control) -> Result<u128> {
    count_problem(&Problem::new(puzzle, "count")?, control)
}

/// The number of solutions of size `n` that `turn` leaves as they are.
pub(crate) fn count_symmetric(n: usize, turn: Turn, control: &Control) -> Result<u128> {
    // A quarter turn moves queens in fours, but for one in the centre.
    if turn == Turn::Quarter && n % 4 > 1 {
        return Ok(0);
    }
    count_problem(&Problem::symmetric(n, turn)?, control)
}

fn count_problem(problem: &Problem, control: &Control) -> Result<u128> {
    let Some(root) = Node::root(problem) else { return Ok(0) };
    let task_size = root.size().powf(TASK_EXPONENT).max(SMALLEST_TASK);
    let tasks = Mutex::new((Walk::new([root], Order::Any), Progress::begin(control)));
    let next_task = || -> Result<Option<Node>> {
        let (walk, progress) = &mut *tasks.lock().unwrap();
        progress.reach(walk.passed());
        while !walk.is_finished() {
            control.check()?;
            if let Some(task) = walk.step(problem, |node| node.size() <= task_size) {
                return Ok(Some(task));
            }
        }
        Ok(None)
    };
    let work = |until: Option<Instant>| -> Result<u128> {
        let mut search = Search::new(problem, Order::Any, control.instruction_set());
        let mut total = 0;
        while until.is_none_or(|until| Instant::now() < until) {
            let Some(task) = next_task()? else { break };
            total += count_subtree(problem, task, &mut search, control)?;
        }
        Ok(total)
    };

    let alone = work(Some(Instant::now() + SOLO_TIME))?;
    let rest = if tasks.lock().unwrap().0.is_finished() {
        0
    } else if control.threads() == 1 {
        work(None)?
    } else {
        control.pool()?.broadcast(|_| work(None)).into_iter().sum::<Result<_>>()?
    };
    tasks.lock().unwrap().1.reach(1.0);
    Ok(alone + rest)
}

fn count_subtree(
    problem: &Problem,
    node: Node,
    search: &mut Search,
    control: &Control,
) -> Result<u128> {
    let mut total = 0;
    search.start(node);
    loop {
        for _ in 0..STEPS_PER_TURN {
            if !search.step(problem) {
                return Ok(total);
            }
            total += search.skip_boards() as u128;
        }
        control.check()?;
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Error, InstructionSet, Square};

    fn controls() -> impl Iterator<Item = Control> {
        let with_threads =
            |(threads, set)| Control::new().with_threads(threads).with_instruction_set(set);
        (1..).zip(InstructionSet::available()).map(with_threads)
    }

    #[test]
    fn counts_are_the_published_ones() {
        let all = [1, 1, 0, 0, 2, 10, 4, 40, 92, 352, 724, 2680, 14200];
        for control in controls() {
            for (n, expected) in all.into_iter().enumerate() {
                assert_eq!(count(&Puzzle::new(n), &control).unwrap(), expected, "n = {n}");
            }
        }
    }

    /// OEIS A032522 and A033148.
    #[test]
    fn symmetric_counts_are_the_published_ones() {
        let half = [1, 1, 0, 0, 2, 2, 4, 8, 4, 16, 12, 48, 80, 136, 420, 1240, 3000, 8152];
        let quarter = [1, 1, 0, 0, 2, 2, 0, 0, 0, 0, 0, 0, 8, 8, 0, 0, 64, 128, 0, 0, 480, 704];
        for control in controls() {
            for (turn, counts) in [(Turn::Half, &half[..]), (Turn::Quarter, &quarter[..])] {
                for (n, &expected) in counts.iter().enumerate() {
                    assert_eq!(count_symmetric(n, turn, &control).unwrap(), expected, "n = {n}");
                }
            }
        }
    }

    /// The two take different ways: a listing fills rows from the top, and sends scouts.
    #[test]
    fn a_crowded_puzzle_has_as_many_solutions_as_are_listed() {
        let mut puzzle = Puzzle::new(24);
        let mut random = 51u32;
        for square in (0..24 * 24).map(|index| Square::new(index / 24, index % 24)) {
            random = random.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
            if random > u32::MAX / 3 {
                puzzle.block(square).unwrap();
            }
        }
        let listed: Vec<_> = crate::solutions(puzzle.clone()).unwrap().flatten().collect();
        assert!(listed.len() > 100 && listed.is_sorted_by(|a, b| a < b));
        assert!(listed.iter().all(|board| puzzle.is_solved_by(board)));
        for control in controls() {
            assert_eq!(count(&puzzle, &control).unwrap(), listed.len() as u128);
        }
    }

    #[test]
    fn a_long_count_can_be_stopped() {
        let control = Control::new().with_time_limit(10 * SOLO_TIME);
        assert!(matches!(count(&Puzzle::new(32), &control), Err(Error::Stopped(_))));
        assert!(matches!(count_symmetric(32, Turn::Half, &control), Err(Error::Stopped(_))));
    }
}
