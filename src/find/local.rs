//! Local search for boards with few open squares.
//!
//! The queens never attack each other, so all that is wrong is that some rows and columns are
//! empty. Each step puts a queen on an empty line and evicts those that attack her. A line gains
//! weight whenever its turn comes, and a step evicts as little weight as it can. So the lines that
//! are hard to fill keep their queens, and the gaps wander to where they are easy to close.
//!
//! Where the queens only just fit, most squares lead nowhere, though nothing near them shows it.
//! A fractional placement does: it gives them a small share, and a queen there then weighs less.

use std::{cmp::Reverse, sync::Arc};

use super::remainder::{LineId, Remainder, line_count, lines_through};
use super::{Graph, Random, partial::Partial};
use crate::{Control, Result, Square};

/// Of a line with more open squares, a step looks at only this many.
const SAMPLE: usize = 64;
/// The weight of a queen on a row and a column that have gained none.
const BASE_WEIGHT: i64 = 50;
/// Gained weight is halved after this many steps for each line, so that old trouble fades.
const STEPS_PER_HALVING: usize = 10;
/// The handicap of a square whose share is one part in as many as there are rows.
const HANDICAP: f64 = 25.0;
const WORK_PER_CHECK: u64 = 1 << 16;

/// A square, and how much less a queen weighs there.
#[derive(Clone, Copy)]
struct Spot {
    square: Square,
    handicap: u16,
}

impl From<Square> for Spot {
    fn from(square: Square) -> Spot {
        Spot { square, handicap: 0 }
    }
}

pub struct LocalSearch {
    /// Where to look for the open squares of a line, unless all are listed.
    remainder: Option<Arc<Remainder>>,
    n: usize,
    /// For each line, one more than the row of its queen, or 0. Zeroed memory costs nothing until
    /// it is used, which matters when a huge board has few empty rows.
    holders: Vec<u32>,
    /// The column of each row's queen, and her handicap.
    queens: Vec<(u32, u16)>,
    /// What each row and column has gained beyond [`BASE_WEIGHT`].
    weights: Vec<u32>,
    /// The open squares of the rows and columns that have been listed in full.
    listed: Vec<Option<Box<[Spot]>>>,
    empty: Vec<LineId>,
    /// Where each empty line is in `empty`.
    index: Vec<u32>,
    /// The rows and columns that the search is to fill.
    required: Vec<LineId>,
    steps: usize,
    work: u64,
    random: Random,
}

impl LocalSearch {
    fn new(n: usize, required: Vec<LineId>, random: Random) -> Self {
        let mut index = vec![0; 2 * n];
        (0..).zip(&required).for_each(|(at, &line)| index[line as usize] = at);
        LocalSearch {
            remainder: None,
            n,
            holders: vec![0; line_count(n)],
            queens: vec![(0, 0); n],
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

    /// A search of the lines and squares of `graph`, guided by their `shares` if there are any.
    pub fn on_graph(graph: &Graph, shares: Option<&[f64]>, random: Random) -> Self {
        let required = (0..graph.required()).map(|line| graph.line_id(line)).collect();
        let mut search = LocalSearch::new(graph.n(), required, random);
        let rows = f64::from(graph.required() / 2);
        let spot = |&square: &u32| Spot {
            square: graph.square(square),
            handicap: shares.map_or(0.0, |shares| HANDICAP / rows / shares[square as usize]) as u16,
        };
        for line in 0..graph.required() {
            let squares = graph.squares_on(line).iter().map(spot);
            search.listed[graph.line_id(line) as usize] = Some(squares.collect());
        }
        search
    }

    /// A search that starts from the queens of `attempt`, and looks for open squares as it goes.
    pub fn resume(remainder: Arc<Remainder>, attempt: &Partial, random: Random) -> Self {
        let mut search = LocalSearch::new(remainder.n(), remainder.lines().collect(), random);
        let queens = remainder.rows().iter().filter_map(|&row| attempt.queen_in(row));
        queens.for_each(|queen| search.put(queen.into()));
        LocalSearch { remainder: Some(remainder), ..search }
    }

    /// Goes on until it has looked at about `work` more squares, or has a queen for every line.
    pub fn run(&mut self, work: u64, control: &Control) -> Result<Option<Vec<Square>>> {
        let (mut candidates, mut next_check) = (Vec::new(), self.work + WORK_PER_CHECK);
        let work = self.work + work;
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
        let queens: Vec<Square> =
            rows.filter_map(|&row| Some(self.queen_on(row)?.square)).collect();
        self.leave(&queens);
        Ok(Some(queens))
    }

    /// Takes some queens of a solution off, so that the search goes on to another. Few are enough
    /// on an open board, and a crowded one needs many, so the number is of a random magnitude.
    fn leave(&mut self, queens: &[Square]) {
        let magnitude = self.random.below(queens.len().max(1).ilog2() as usize + 1);
        for _ in 0..queens.len() >> magnitude {
            let queen = self.random.pick(queens);
            self.evict(queen.row);
        }
    }

    /// The lines that are listed in full, with their open squares, the hardest to fill first.
    pub fn short_lines(&self) -> impl Iterator<Item = (LineId, Vec<Square>)> {
        let with_squares = |&line: &LineId| Some((line, self.listed[line as usize].as_deref()?));
        let mut lines: Vec<_> = self.required.iter().filter_map(with_squares).collect();
        lines.sort_by_key(|&(line, _)| Reverse(self.weights[line as usize]));
        let squares = |spots: &[Spot]| spots.iter().map(|spot| spot.square).collect();
        lines.into_iter().map(move |(line, spots)| (line, squares(spots)))
    }

    /// The open squares of `line`, or a sample of them.
    fn gather(&mut self, line: LineId, candidates: &mut Vec<Spot>) {
        candidates.clear();
        if let Some(squares) = &self.listed[line as usize] {
            return candidates.extend(self.random.rotated(squares));
        }
        let remainder = self.remainder.as_ref().expect("a graph lists every line");
        candidates
            .extend(remainder.open_squares(line, &mut self.random).take(SAMPLE).map(Spot::from));
        if candidates.len() < SAMPLE {
            self.work += remainder.rows().len() as u64 / 4;
            self.listed[line as usize] = Some(candidates.as_slice().into());
        } else {
            // A sample would hardly ever have the squares that fill a second empty line.
            let others = self.random.rotated(&self.empty).take(SAMPLE);
            candidates
                .extend(others.filter_map(|other| remainder.crossing(line, other)).map(Spot::from));
        }
    }

    /// Puts a queen on the best of `candidates`, unless even that would lose weight.
    fn fill(&mut self, line: LineId, candidates: &[Spot]) {
        self.weights[line as usize] += 1;
        self.steps += 1;
        if self.steps == STEPS_PER_HALVING * self.required.len() {
            self.steps = 0;
            self.required.iter().for_each(|&line| self.weights[line as usize] /= 2);
        }
        let losses = candidates.iter().map(|&spot| (self.loss(spot), spot));
        if let Some((..=0, spot)) = losses.min_by_key(|&(loss, _)| loss) {
            lines_through(spot.square, self.n).into_iter().for_each(|line| self.evict(line));
            self.put(spot);
        }
    }

    /// The weight of the queens that one on `spot` would evict, less her own.
    #[inline]
    fn loss(&self, spot: Spot) -> i64 {
        let weight = |queen: Spot| {
            let [row, col, ..] = lines_through(queen.square, self.n);
            let gained = self.weights[row as usize] + self.weights[col as usize];
            BASE_WEIGHT + i64::from(gained) - i64::from(queen.handicap)
        };
        let evicted =
            lines_through(spot.square, self.n).map(|line| self.queen_on(line).map_or(0, weight));
        evicted.iter().sum::<i64>() - weight(spot)
    }

    #[inline]
    fn queen_on(&self, line: LineId) -> Option<Spot> {
        let row = self.holders[line as usize].checked_sub(1)?;
        let (col, handicap) = self.queens[row as usize];
        Some(Spot { square: Square::new(row, col), handicap })
    }

    fn put(&mut self, Spot { square: queen, handicap }: Spot) {
        let lines = lines_through(queen, self.n);
        lines.iter().for_each(|&line| self.holders[line as usize] = queen.row + 1);
        self.queens[queen.row as usize] = (queen.col, handicap);
        for &line in &lines[..2] {
            let at = self.index[line as usize];
            self.index[self.empty[self.empty.len() - 1] as usize] = at;
            self.empty.swap_remove(at as usize);
        }
    }

    /// Removes the queen on `line`, if there is one.
    fn evict(&mut self, line: LineId) {
        let Some(queen) = self.queen_on(line) else { return };
        let lines = lines_through(queen.square, self.n);
        lines.iter().for_each(|&line| self.holders[line as usize] = 0);
        for &line in &lines[..2] {
            self.index[line as usize] = self.empty.len() as u32;
            self.empty.push(line);
        }
    }
}
