//! Counts solutions by visiting each.

use std::sync::Mutex;

use super::{Node, Order, Problem, Progress, SOLO_STEPS, STEPS_PER_TURN, Search, Walk};
use crate::{Control, Puzzle, Result};

/// A thread takes a subtree whose size is the whole tree's to this power: a few rows down.
const TASK_EXPONENT: f64 = 0.7;
/// Smaller subtrees than this are not worth cutting apart.
const SMALLEST_TASK: f64 = 1e13;

/// The number of solutions of `puzzle`.
pub(crate) fn count(puzzle: &Puzzle, control: &Control) -> Result<u128> {
    control.check()?;
    let problem = &Problem::new(puzzle, "count", control)?;
    let Some(root) = Node::root(problem) else { return Ok(0) };
    let count = Count {
        problem,
        control,
        task_size: root.size().powf(TASK_EXPONENT).max(SMALLEST_TASK),
        tasks: Mutex::new((Walk::new([root], Order::Any, control), Progress::begin(control))),
    };
    let alone = count.work(SOLO_STEPS, 1)?;
    let rest = if count.tasks.lock().unwrap().0.is_finished() {
        0
    } else if control.threads() == 1 {
        count.work(usize::MAX, 1)?
    } else {
        let totals = control.pool()?.broadcast(|all| count.work(usize::MAX, all.num_threads()));
        totals.into_iter().sum::<Result<_>>()?
    };
    count.tasks.lock().unwrap().1.reach(1.0);
    Ok(alone + rest)
}

/// What the threads of a count share.
struct Count<'a> {
    problem: &'a Problem,
    control: &'a Control,
    task_size: f64,
    tasks: Mutex<(Walk, Progress)>,
}

impl Count<'_> {
    /// Counts one task after another, as one of `threads`, until they have taken `most_steps`.
    fn work(&self, most_steps: usize, threads: usize) -> Result<u128> {
        let mut search = Search::new(self.problem, self.control);
        let (mut total, mut all_steps) = (0, 0usize);
        while all_steps < most_steps
            && let Some((number, task)) = self.next_task()?
        {
            search.start(task, Order::Any);
            let (boards, steps) = self.count_task(&mut search)?;
            // The scout holds the lock, so it gets the turns of one thread only.
            self.tasks.lock().unwrap().0.note_work(number, steps / threads, boards > 0);
            (total, all_steps) = (total + boards, all_steps.saturating_add(steps));
        }
        Ok(total)
    }

    fn next_task(&self) -> Result<Option<(u64, Node)>> {
        let (walk, progress) = &mut *self.tasks.lock().unwrap();
        progress.reach(walk.passed());
        let number = walk.pieces();
        while !walk.is_finished() {
            self.control.check()?;
            if let Some(task) = walk.step(self.problem, |node| node.size() <= self.task_size) {
                return Ok(Some((number, task)));
            }
        }
        Ok(None)
    }

    /// The boards of the subtree that `search` has begun on, and the steps that they took.
    fn count_task(&self, search: &mut Search) -> Result<(u128, usize)> {
        let (mut boards, mut steps) = (0, 0usize);
        while search.step(self.problem) {
            boards += search.skip_boards() as u128;
            steps = steps.wrapping_add(1);
            if steps.is_multiple_of(STEPS_PER_TURN) {
                self.control.check()?;
            }
        }
        Ok((boards, steps))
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

    /// The two take different ways: a listing fills rows from the top.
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
        let control = Control::new().with_time_limit(std::time::Duration::from_millis(10));
        assert!(matches!(count(&Puzzle::new(32), &control), Err(Error::Stopped(_))));
    }
}
