//! A position on a small graph, in a few vector registers.
//!
//! Each required line has a 16-bit lane, with a bit for each of its open squares. Lines with more
//! squares go on in a second plane.
//!
//! ```text
//!            row 0      row 1      …   column 0   …
//! plane 0    0‥01011    0‥00100        0‥00110        the line's squares 0 to 15
//! plane 1    0‥00000    0‥00000        0‥00001        its squares 16 to 31
//! ```
//!
//! Placing a queen is an AND with her mask from a table. The mask spares her own square, so a line
//! with a queen keeps one bit, and a line with none is a dead end. That lets all forced queens go
//! down at once: two that attack each other wipe out each other's bits.

use fearless_simd::{prelude::*, u16x32};

use super::super::{bits::ones, graph::Graph};
use super::Position;

const LANES: usize = 32;
const LANE_BITS: usize = 16;

/// `V` vectors of lanes in each of `P` planes.
#[derive(Clone, Copy)]
struct State<S: Simd, const V: usize, const P: usize> {
    open: [[u16x32<S>; V]; P],
    /// The lines that need no queen, and the unused lanes.
    settled: u128,
}

impl<S: Simd, const V: usize, const P: usize> State<S, V, P> {
    #[inline(always)]
    fn add(&mut self, queen: &Self) {
        for plane in 0..P {
            for vector in 0..V {
                self.open[plane][vector] &= queen.open[plane][vector];
            }
        }
        self.settled |= queen.settled;
    }

    #[inline(always)]
    fn counts(&self, vector: usize) -> u16x32<S> {
        let mut counts = self.open[0][vector].count_ones();
        for plane in 1..P {
            counts += self.open[plane][vector].count_ones();
        }
        counts
    }

    /// The lines that have exactly `count` open squares.
    #[inline(always)]
    fn lines_with(&self, count: u16) -> u128 {
        let mut lines = 0;
        for vector in 0..V {
            lines |=
                u128::from(self.counts(vector).simd_eq(count).to_bitmask()) << (LANES * vector);
        }
        lines
    }

    #[inline(always)]
    fn squares_on(&self, line: usize) -> u64 {
        let lane = |plane: usize| u64::from(self.open[plane][line / LANES % V][line % LANES]);
        (0..P).fold(0, |squares, plane| squares | lane(plane) << (LANE_BITS * plane))
    }

    fn close(&mut self, line: usize, slot: usize) {
        self.open[slot / LANE_BITS][line / LANES][line % LANES] &= !(1 << (slot % LANE_BITS));
    }
}

pub struct Lanes<'g, S: Simd, const V: usize, const P: usize> {
    graph: &'g Graph,
    /// For each square, the start with a queen on it.
    masks: Vec<State<S, V, P>>,
    /// The state after each move, and the number of moves made.
    history: Vec<State<S, V, P>>,
    depth: usize,
}

impl<'g, S: Simd, const V: usize, const P: usize> Lanes<'g, S, V, P> {
    /// The start, if the graph fits.
    pub fn new(simd: S, graph: &'g Graph) -> Option<Self> {
        let lines = graph.required() as usize;
        let length = |line: usize| graph.squares_on(line as u32).len();
        if lines > V * LANES || (0..lines).any(|line| length(line) > P * LANE_BITS) {
            return None;
        }
        let unused = u128::MAX.unbounded_shl(lines as u32);
        let mut start = State { open: [[u16x32::splat(simd, !0); V]; P], settled: unused };
        for line in 0..V * LANES {
            let length = if line < lines { length(line) } else { 1 };
            (length..P * LANE_BITS).for_each(|slot| start.close(line, slot));
        }

        // Each square's bits, as a line and a slot.
        let mut bits = vec![Vec::new(); graph.squares() as usize];
        for line in 0..lines {
            for (slot, &square) in graph.squares_on(line as u32).iter().enumerate() {
                bits[square as usize].push((line, slot));
            }
        }
        let mask = |queen: u32| {
            let mut mask = start;
            let in_line = graph.lines_of(queen).into_iter().flat_map(|line| graph.squares_on(line));
            for &square in in_line.filter(|&&square| square != queen) {
                bits[square as usize].iter().for_each(|&(line, slot)| mask.close(line, slot));
            }
            bits[queen as usize].iter().for_each(|&(line, _)| mask.settled |= 1 << line);
            mask
        };
        let masks = (0..graph.squares()).map(mask).collect();
        Some(Lanes { graph, masks, history: vec![start; lines + 2], depth: 0 })
    }
}

impl<S: Simd, const V: usize, const P: usize> Position for Lanes<'_, S, V, P> {
    #[inline(always)]
    fn place(&mut self, square: u32) -> Result<(), u32> {
        let mut state = self.history[self.depth];
        state.add(&self.masks[square as usize]);
        loop {
            let dead = state.lines_with(0);
            if dead != 0 {
                return Err(dead.trailing_zeros());
            }
            let before = &mut self.history[self.depth + 1];
            *before = state;
            let mut forced = state.lines_with(1) & !state.settled;
            if forced == 0 {
                self.depth += 1;
                return Ok(());
            }
            while forced != 0 {
                let line = forced.trailing_zeros();
                forced &= forced - 1;
                let slot = before.squares_on(line as usize).trailing_zeros();
                state.add(&self.masks[self.graph.squares_on(line)[slot as usize] as usize]);
            }
        }
    }

    #[inline(always)]
    fn undo(&mut self) {
        self.depth -= 1;
    }

    #[inline(always)]
    fn tightest(&self, ease: &[u16]) -> Option<u32> {
        let state = &self.history[self.depth];
        if state.settled == u128::MAX {
            return None;
        }
        let simd = state.open[0][0].simd;
        let worst = u16x32::splat(simd, u16::MAX);
        let (mut scores, mut least) = ([worst; V], worst);
        for (vector, score) in scores.iter_mut().enumerate() {
            let ease = u16x32::from_slice(simd, &ease[LANES * vector..][..LANES]);
            let settled = (state.settled >> (LANES * vector)) as u64;
            let settled = fearless_simd::mask16x32::from_bitmask(simd, settled);
            *score = settled.select(worst, state.counts(vector) * ease);
            least = least.min(*score);
        }
        let (least, mut lines) = (least.reduce_min(), 0);
        for (vector, score) in scores.iter().enumerate() {
            lines |= u128::from(score.simd_eq(least).to_bitmask()) << (LANES * vector);
        }
        Some(lines.trailing_zeros())
    }

    #[inline(always)]
    fn next_open(&self, line: u32, from: usize) -> Option<(usize, u32)> {
        let later = self.history[self.depth].squares_on(line as usize) >> from;
        let slot = from + ones(later).next()? as usize;
        Some((slot, self.graph.squares_on(line)[slot]))
    }

    fn queens(&self) -> Vec<u32> {
        let rows = (0..self.graph.required()).filter(|&line| self.graph.is_row(line));
        rows.filter_map(|row| Some(self.next_open(row, 0)?.1)).collect()
    }
}
