//! The boards of a quarter turn, whose queens come in fours.
//!
//! Four queens lie on the cells (i, j) and (j, i) of the quadrant, and take both directions of
//! their two distances. So the search pairs off the quadrant's rows, with no distance used twice.

use super::{Quadrant, ROWS_PER_CHECK};
use crate::{Control, Result};

/// The tasks are the ways to choose this many fours.
const TASK_DEPTH: usize = 2;

/// What the fours so far leave.
#[derive(Clone, Copy)]
struct Lines {
    /// The rows without a partner.
    rows: u32,
    /// The distances that are taken.
    taken: u64,
    /// The number of boards with these cells.
    boards: u64,
}

pub(super) fn count(quadrant: &Quadrant, control: &Control) -> Result<u128> {
    if quadrant.size % 2 == 1 {
        return Ok(0);
    }
    let mut tasks = vec![Lines { rows: u32::MAX >> (32 - quadrant.size), taken: 0, boards: 1 }];
    for _ in 0..TASK_DEPTH.min(quadrant.size / 2) {
        tasks = tasks.into_iter().flat_map(|lines| lines.extensions(quadrant)).collect();
    }
    quadrant.sum(&tasks, control, |lines| lines.count(quadrant, control))
}

impl Lines {
    fn count(self, quadrant: &Quadrant, control: &Control) -> Result<u128> {
        if self.rows == 0 {
            return Ok(self.boards.into());
        }
        if self.rows.count_ones() as usize >= 2 * ROWS_PER_CHECK {
            control.check()?;
        }
        self.extensions(quadrant).map(|next| next.count(quadrant, control)).sum()
    }

    /// Each way to give the innermost free row a partner.
    #[inline(always)]
    fn extensions(self, quadrant: &Quadrant) -> impl Iterator<Item = Lines> {
        let row = self.rows.trailing_zeros() as usize;
        let others = self.rows ^ 1 << row;
        let mut partners =
            others & !((self.taken << row | self.taken >> (row + quadrant.gap)) as u32);
        let partners = std::iter::from_fn(move || {
            let col = (partners != 0).then(|| partners.trailing_zeros() as usize)?;
            partners &= partners - 1;
            Some(col)
        });
        partners.filter_map(move |col| {
            // The turn takes a cell's own pair to the mirrored pair of the other cell.
            let (here, there) = (quadrant.pairs[row][col], quadrant.pairs[col][row]);
            let ways = u64::from(here[0] && there[1]) + u64::from(here[1] && there[0]);
            let [near, far] = quadrant.distances(row, col);
            let taken = self.taken | 1 << near | 1 << far;
            (ways > 0).then_some(Lines {
                rows: others ^ 1 << col,
                taken,
                boards: self.boards * ways,
            })
        })
    }
}
