//! Local search for boards with few open squares.
//!
//! The queens never attack each other, so all that is wrong is that some rows and columns are
//! empty. Each step puts a queen on an empty line and evicts those that attack her. A line gains
//! weight whenever its turn comes, and a step evicts as little weight as it can. So the lines that
//! are hard to fill keep their queens, and the gaps wander to where they are easy to close.

use std::cmp::Reverse;

use super::graph::Graph;
use super::random::Random;
use super::remainder::{LineId, Remainder, line_count, lines_through};
use crate::{Control, Result, Square};

/// Of a line with more open squares, a step looks at only this many.
const SAMPLE: usize = 64;
/// The weight of a queen on a row and a column that have gained none.
const BASE_WEIGHT: i64 = 50;
/// Gained weight is halved after this many steps for each line, so that old trouble fades.
const STEPS_PER_HALVING: usize = 10;
const WORK_PER_CHECK: u64 = 1 << 16;

pub struct LocalSearch<'a> {
    remainder: &'a Remainder,
    n: usize,
    /// For each line, one more than the row of its queen, or 0. Zeroed memory costs nothing until
    /// it is used, which matters when a huge board has few empty rows.
    holders: Vec<u32>,
    /// The column of each row's queen.
    columns: Vec<u32>,
    /// What each row and column has gained beyond [`BASE_WEIGHT`].
    weights: Vec<u32>,
    /// The open squares of the rows and columns that have been listed in full.
    listed: Vec<Option<Box<[Square]>>>,
    empty: Vec<LineId>,
    /// Where each empty line is in `empty`.
    index: Vec<u32>,
    /// The rows and columns that the search is to fill.
    required: Vec<LineId>,
    steps: usize,
    work: u64,
    random: Random,
}

impl<'a> LocalSearch<'a> {
    fn new(remainder: &'a Remainder, required: Vec<LineId>, random: Random) -> Self {
        let n = remainder.n();
        let mut index = vec![0; 2 * n];
        (0..).zip(&required).for_each(|(at, &line)| index[line as usize] = at);
        LocalSearch {
            remainder,
            n,
            holders: vec![0; line_count(n)],
            columns: vec![0; n],
            weights: vec![0; 2 * n],
            listed: vec![None; 2 * n],
            empty: required.clone(),
            index,
            required,
            steps: 0,
            work: 0,
            random,
        }
    }

    /// A search of the lines and squares of `graph`.
    pub fn on_graph(remainder: &'a Remainder, graph: &Graph, random: Random) -> Self {
        let required = (0..graph.required()).map(|line| graph.line_id(line)).collect();
        let mut search = LocalSearch::new(remainder, required, random);
        for line in 0..graph.required() {
            let squares = graph.squares_on(line).iter().map(|&square| graph.square(square));
            search.listed[graph.line_id(line) as usize] = Some(squares.collect());
        }
        search
    }

    /// A search that starts from `queens`, and looks for open squares as it goes.
    pub fn resume(
        remainder: &'a Remainder,
        queens: impl Iterator<Item = Square>,
        random: Random,
    ) -> Self {
        let mut search = LocalSearch::new(remainder, remainder.lines().collect(), random);
        queens.for_each(|queen| search.put(queen));
        search
    }

    /// Goes on until it has looked at about `work` squares in all, or has a queen for every line.
    pub fn run_until(&mut self, work: u64, control: &Control) -> Result<Option<Vec<Square>>> {
        let (mut candidates, mut next_check) = (Vec::new(), self.work);
        while !self.empty.is_empty() {
            if self.work >= work {
                return Ok(None);
            }
            if self.work >= next_check {
                control.check()?;
                next_check = self.work + WORK_PER_CHECK;
            }
            let line = self.random.pick(&self.empty);
            self.gather(line, &mut candidates);
            self.work += candidates.len() as u64 + 1;
            self.fill(line, &candidates);
        }
        let rows = self.required.iter().filter(|&&line| (line as usize) < self.n);
        Ok(Some(rows.filter_map(|&row| self.queen_on(row)).collect()))
    }

    /// The lines that are listed in full, with their open squares, the hardest to fill first.
    pub fn short_lines(&self) -> impl Iterator<Item = (LineId, &[Square])> {
        let with_squares = |&line: &LineId| Some((line, self.listed[line as usize].as_deref()?));
        let mut lines: Vec<_> = self.required.iter().filter_map(with_squares).collect();
        lines.sort_by_key(|&(line, _)| Reverse(self.weights[line as usize]));
        lines.into_iter()
    }

    /// The open squares of `line`, or a sample of them.
    fn gather(&mut self, line: LineId, candidates: &mut Vec<Square>) {
        candidates.clear();
        if let Some(squares) = &self.listed[line as usize] {
            return candidates.extend(self.random.rotated(squares));
        }
        candidates.extend(self.remainder.open_squares(line, &mut self.random).take(SAMPLE));
        if candidates.len() < SAMPLE {
            self.work += self.remainder.rows().len() as u64 / 4;
            self.listed[line as usize] = Some(candidates.as_slice().into());
        } else {
            // A sample would hardly ever have the squares that fill a second empty line.
            let others = self.random.rotated(&self.empty).take(SAMPLE);
            candidates.extend(others.filter_map(|other| self.remainder.crossing(line, other)));
        }
    }

    /// Puts a queen on the best of `candidates`, unless even that would lose weight.
    fn fill(&mut self, line: LineId, candidates: &[Square]) {
        self.weights[line as usize] += 1;
        self.steps += 1;
        if self.steps == STEPS_PER_HALVING * self.required.len() {
            self.steps = 0;
            self.required.iter().for_each(|&line| self.weights[line as usize] /= 2);
        }
        let losses = candidates.iter().map(|&square| (self.loss(square), square));
        if let Some((..=0, square)) = losses.min_by_key(|&(loss, _)| loss) {
            lines_through(square, self.n).into_iter().for_each(|line| self.evict(line));
            self.put(square);
        }
    }

    /// The weight of the queens that one on `square` would evict, less her own.
    #[inline]
    fn loss(&self, square: Square) -> i64 {
        let weight = |queen: Square| {
            let [row, col, ..] = lines_through(queen, self.n);
            BASE_WEIGHT + i64::from(self.weights[row as usize] + self.weights[col as usize])
        };
        let evicted =
            lines_through(square, self.n).map(|line| self.queen_on(line).map_or(0, weight));
        evicted.iter().sum::<i64>() - weight(square)
    }

    #[inline]
    fn queen_on(&self, line: LineId) -> Option<Square> {
        let row = self.holders[line as usize].checked_sub(1)?;
        Some(Square::new(row, self.columns[row as usize]))
    }

    fn put(&mut self, queen: Square) {
        let lines = lines_through(queen, self.n);
        lines.iter().for_each(|&line| self.holders[line as usize] = queen.row + 1);
        self.columns[queen.row as usize] = queen.col;
        for &line in &lines[..2] {
            let at = self.index[line as usize];
            self.index[self.empty[self.empty.len() - 1] as usize] = at;
            self.empty.swap_remove(at as usize);
        }
    }

    /// Removes the queen on `line`, if there is one.
    fn evict(&mut self, line: LineId) {
        let Some(queen) = self.queen_on(line) else { return };
        let lines = lines_through(queen, self.n);
        lines.iter().for_each(|&line| self.holders[line as usize] = 0);
        for &line in &lines[..2] {
            self.index[line as usize] = self.empty.len() as u32;
            self.empty.push(line);
        }
    }
}
