//! A position on a graph of any size: a count of the open squares on each line, and a trail of the
//! closed squares to take moves back with.

use super::super::{Graph, Obstacle};
use super::Position;

/// Added to the count of a line that needs no queen, so that it never looks short.
const SETTLED: u32 = 1 << 30;

pub struct Counters {
    required: usize,
    open: Vec<bool>,
    counts: Vec<u32>,
    queens: Vec<u32>,
    closed: Vec<u32>,
    /// The lengths of `queens` and `closed` before each move.
    moves: Vec<(usize, usize)>,
    /// Lines that are down to one open square.
    forced: Vec<u32>,
}

impl Counters {
    /// The start, with its forced queens. It fails if they leave a line without an open square.
    pub fn new(graph: &Graph) -> Result<Counters, Obstacle> {
        let count = |line| {
            graph.squares_on(line).len() as u32 + if line < graph.required() { 0 } else { SETTLED }
        };
        let mut position = Counters {
            required: graph.required() as usize,
            open: vec![true; graph.squares() as usize],
            counts: (0..graph.lines() as u32).map(count).collect(),
            queens: Vec::new(),
            closed: Vec::new(),
            moves: Vec::new(),
            forced: (0..graph.required()).filter(|&line| count(line) <= 1).collect(),
        };
        position.put_forced(graph).map_err(|line| graph.closed(line))?;
        Ok(position)
    }

    /// The graph of the lines that still need a queen.
    pub fn rest(&self, graph: &Graph) -> Graph {
        let needs_queen = |line| self.counts[line as usize] < SETTLED;
        graph.retain(needs_queen, |square| self.open[square as usize])
    }

    fn put(&mut self, graph: &Graph, queen: u32) {
        self.queens.push(queen);
        let lines = graph.lines_of(queen);
        lines[..2].iter().for_each(|&line| self.counts[line as usize] += SETTLED);
        for &square in lines.iter().flat_map(|&line| graph.squares_on(line)) {
            if std::mem::take(&mut self.open[square as usize]) {
                self.closed.push(square);
                for &line in &graph.lines_of(square)[..2] {
                    self.counts[line as usize] -= 1;
                    if self.counts[line as usize] == 1 {
                        self.forced.push(line);
                    }
                }
            }
        }
    }

    fn put_forced(&mut self, graph: &Graph) -> Result<(), u32> {
        while let Some(line) = self.forced.pop() {
            if self.counts[line as usize] < SETTLED {
                self.put(graph, self.next_open(graph, line, 0).ok_or(line)?.1);
            }
        }
        Ok(())
    }
}

impl Position for Counters {
    fn place(&mut self, graph: &Graph, square: u32) -> Result<(), u32> {
        self.moves.push((self.queens.len(), self.closed.len()));
        self.forced.clear();
        self.put(graph, square);
        self.put_forced(graph).inspect_err(|_| self.undo(graph))
    }

    fn undo(&mut self, graph: &Graph) {
        let (queens, closed) = self.moves.pop().expect("a move was made");
        for square in self.closed.drain(closed..) {
            self.open[square as usize] = true;
            for &line in &graph.lines_of(square)[..2] {
                self.counts[line as usize] += 1;
            }
        }
        for queen in self.queens.drain(queens..) {
            for &line in &graph.lines_of(queen)[..2] {
                self.counts[line as usize] -= SETTLED;
            }
        }
    }

    #[inline(always)]
    fn tightest(&self, ease: &[u16]) -> Option<u32> {
        let scores = self.counts[..self.required].iter().zip(ease).map(|(&count, &ease)| {
            if count < SETTLED { count * u32::from(ease) } else { u32::MAX }
        });
        let least = scores.clone().min().filter(|&least| least < u32::MAX)?;
        scores.into_iter().position(|score| score == least).map(|line| line as u32)
    }

    fn next_open(&self, graph: &Graph, line: u32, from: usize) -> Option<(usize, u32)> {
        let squares = graph.squares_on(line).iter().copied().enumerate();
        squares.skip(from).find(|&(_, square)| self.open[square as usize])
    }

    fn queens(&self, _: &Graph) -> Vec<u32> {
        self.queens.clone()
    }
}
