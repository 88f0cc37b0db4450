//! The first board of each class under rotation and reflection.
//!
//! A symmetry can bring any of the four edge queens into the top row, on either side. So on a first
//! board no edge queen is nearer to a corner than the top one is to the left corner. The search
//! keeps to such boards, and only ties are left to compare.

use crate::Square;
use crate::search::{MAX_FREE_ROWS, Node, Problem};

/// For each place of the top queen, the search for the boards that may be first in their class.
pub(super) fn roots(problem: &Problem, n: usize) -> impl Iterator<Item = Node> {
    let last = (n as u32).saturating_sub(1);
    (0..=last / 2).filter_map(move |top| {
        Node::root_within(problem, |Square { row, col }| {
            let (to_row_edge, to_col_edge) = (row.min(last - row), col.min(last - col));
            let is_on_edge = to_row_edge == 0 || to_col_edge == 0;
            if row == 0 { col == top } else { !is_on_edge || to_row_edge + to_col_edge >= top }
        })
    })
}

/// Whether no rotation or reflection of a solution comes before it.
pub(super) fn is_first(board: &[u16]) -> bool {
    let last = board.len().saturating_sub(1);
    let mut transposed = [0; MAX_FREE_ROWS];
    (0..).zip(board).for_each(|(row, &col)| transposed[usize::from(col)] = row);
    let is_no_later = |image: &[u16]| {
        let (board, mirror) = (|| board.iter().copied(), |col: &u16| last as u16 - col);
        board().le(image.iter().map(mirror))
            && board().le(image.iter().rev().copied())
            && board().le(image.iter().rev().map(mirror))
    };
    let transposed = &transposed[..board.len()];
    is_no_later(board) && board <= transposed && is_no_later(transposed)
}
