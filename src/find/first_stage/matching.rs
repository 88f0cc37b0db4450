//! Counting arguments, which backtracking is exponentially slow to make.
//!
//! Twenty rows whose open squares lie in nineteen columns cannot all get a queen, and the same goes
//! for nineteen diagonals. A maximum matching between the two directions finds every such shortage.

use super::super::{Graph, Halt, Obstacle};
use crate::{Control, Line};

const NONE: u32 = u32::MAX;

/// A different line across for each required line of one direction.
pub struct Matching<'g> {
    graph: &'g Graph,
    across: Line,
    /// The line that each line is matched with, in both directions.
    mate: Vec<u32>,
}

impl<'g> Matching<'g> {
    /// Matches the required rows or columns, as `along` says, or proves that no solution exists.
    pub fn new(
        graph: &'g Graph,
        along: Line,
        across: Line,
        control: &Control,
    ) -> Result<Matching<'g>, Halt> {
        let mut matching = Matching { graph, across, mate: vec![NONE; graph.lines()] };
        let is_along = |&line: &u32| graph.is_row(line) == (along == Line::Row);
        let mut lines: Vec<u32> = (0..graph.required()).filter(is_along).collect();
        lines.sort_by_key(|&line| graph.squares_on(line).len());
        let mut reached = vec![(NONE, NONE); graph.lines()];
        for (done, line) in lines.into_iter().enumerate() {
            if done % 16 == 0 {
                control.check()?;
            }
            let shortage = |lines| match lines {
                1 => graph.closed(line),
                _ => Obstacle::Shortage { lines, along, across },
            };
            matching.augment(line, &mut reached).map_err(shortage)?;
        }
        Ok(matching)
    }

    fn crossing(&self, line: u32, direction: Line) -> impl Iterator<Item = u32> + use<'g> {
        let graph = self.graph;
        graph.squares_on(line).iter().map(move |&square| graph.lines_of(square)[direction as usize])
    }

    /// Matches `root` by the shortest chain of changed mates. For each line across, `reached` notes
    /// the root whose search last came by, and from which line. It fails with the number of
    /// lines that it has met, which is one more than the lines that cross them.
    fn augment(&mut self, root: u32, reached: &mut [(u32, u32)]) -> Result<(), usize> {
        let (mut queue, mut next) = (vec![root], 0);
        while let Some(&line) = queue.get(next) {
            next += 1;
            for mut other in self.crossing(line, self.across) {
                if reached[other as usize].0 == root {
                    continue;
                }
                reached[other as usize] = (root, line);
                if self.mate[other as usize] != NONE {
                    queue.push(self.mate[other as usize]);
                    continue;
                }
                while other != NONE {
                    let from = reached[other as usize].1;
                    self.mate[other as usize] = from;
                    other = std::mem::replace(&mut self.mate[from as usize], other);
                }
                return Ok(());
            }
        }
        Err(queue.len())
    }

    /// Tells whether a square lies in any matching, given one of all rows with all columns.
    ///
    /// It does if its row can take its column while the displaced rows move round in a cycle
    /// (Régin's filter). Kosaraju's two passes find the groups of rows that share cycles.
    pub fn usable_squares(&self) -> impl Fn(u32) -> bool {
        let (graph, mate) = (self.graph, |line: u32| self.mate[line as usize]);
        let (mut seen, mut finished) = (vec![false; graph.lines()], Vec::new());
        for root in graph.rows() {
            let mut visit = |row: u32| !std::mem::replace(&mut seen[row as usize], true);
            let enter = |row| (row, self.crossing(row, Line::Column).map(mate));
            let mut path = Vec::from_iter(visit(root).then(|| enter(root)));
            while let Some((row, displaced)) = path.last_mut() {
                if let Some(next) = displaced.find(|&next| visit(next)) {
                    path.push(enter(next));
                } else {
                    finished.push(*row);
                    path.pop();
                }
            }
        }
        let mut group = vec![NONE; graph.lines()];
        for &root in finished.iter().rev() {
            let mut rows = vec![root];
            while let Some(row) = rows.pop() {
                if group[row as usize] == NONE {
                    group[row as usize] = root;
                    rows.extend(self.crossing(mate(row), Line::Row));
                }
            }
        }
        move |square| {
            let [row, col, ..] = graph.lines_of(square);
            group[row as usize] == group[mate(col) as usize]
        }
    }
}
