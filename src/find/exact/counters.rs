//! A position on a graph of any size: a count of the open squares on each line, and a trail of the
//! closed squares to take moves back with.

use super::super::graph::Graph;
use super::Position;

/// Added to the count of a line that needs no queen, so that it never looks short.
const SETTLED: u32 = 1 << 30;

pub struct Counters<'g> {
    graph: &'g Graph,
    open: Vec<bool>,
    counts: Vec<u32>,
    queens: Vec<u32>,
    closed: Vec<u32>,
    /// The lengths of `queens` and `closed` before each move.
    moves: Vec<(usize, usize)>,
    /// Lines that are down to one open square.
    forced: Vec<u32>,
}

impl<'g> Counters<'g> {
    /// The start, with its forced queens. `None` if they leave a line without an open square.
    pub fn new(graph: &'g Graph) -> Option<Counters<'g>> {
        let count = |line| {
            graph.squares_on(line).len() as u32 + if line < graph.required() { 0 } else { SETTLED }
        };
        let mut position = Counters {
            graph,
            open: vec![true; graph.squares() as usize],
            counts: (0..graph.lines() as u32).map(count).collect(),
            queens: Vec::new(),
            closed: Vec::new(),
            moves: Vec::new(),
            forced: (0..graph.required()).filter(|&line| count(line) <= 1).collect(),
        };
        position.put_forced().is_ok().then_some(position)
    }

    /// The graph of the lines that still need a queen.
    pub fn rest(&self) -> Graph {
        let needs_queen = |line| self.counts[line as usize] < SETTLED;
        self.graph.retain(needs_queen, |square| self.open[square as usize])
    }

    fn put(&mut self, queen: u32) {
        self.queens.push(queen);
        let lines = self.graph.lines_of(queen);
        lines[..2].iter().for_each(|&line| self.counts[line as usize] += SETTLED);
        for &square in lines.iter().flat_map(|&line| self.graph.squares_on(line)) {
            if std::mem::take(&mut self.open[square as usize]) {
                self.closed.push(square);
                for &line in &self.graph.lines_of(square)[..2] {
                    self.counts[line as usize] -= 1;
                    if self.counts[line as usize] == 1 {
                        self.forced.push(line);
                    }
                }
            }
        }
    }

    fn put_forced(&mut self) -> Result<(), u32> {
        while let Some(line) = self.forced.pop() {
            if self.counts[line as usize] < SETTLED {
                self.put(self.next_open(line, 0).ok_or(line)?.1);
            }
        }
        Ok(())
    }
}

impl Position for Counters<'_> {
    fn place(&mut self, square: u32) -> Result<(), u32> {
        self.moves.push((self.queens.len(), self.closed.len()));
        self.forced.clear();
        self.put(square);
        self.put_forced().inspect_err(|_| self.undo())
    }

    fn undo(&mut self) {
        let (queens, closed) = self.moves.pop().expect("a move was made");
        for square in self.closed.drain(closed..) {
            self.open[square as usize] = true;
            for &line in &self.graph.lines_of(square)[..2] {
                self.counts[line as usize] += 1;
            }
        }
        for queen in self.queens.drain(queens..) {
            for &line in &self.graph.lines_of(queen)[..2] {
                self.counts[line as usize] -= SETTLED;
            }
        }
    }

    #[inline(always)]
    fn tightest(&self, ease: &[u16]) -> Option<u32> {
        let scores = self.counts[..self.graph.required() as usize].iter().zip(ease).map(
            |(&count, &ease)| if count < SETTLED { count * u32::from(ease) } else { u32::MAX },
        );
        let least = scores.clone().min().filter(|&least| least < u32::MAX)?;
        scores.into_iter().position(|score| score == least).map(|line| line as u32)
    }

    fn next_open(&self, line: u32, from: usize) -> Option<(usize, u32)> {
        let squares = self.graph.squares_on(line).iter().copied().enumerate();
        squares.skip(from).find(|&(_, square)| self.open[square as usize])
    }

    fn queens(&self) -> Vec<u32> {
        self.queens.clone()
    }
}
