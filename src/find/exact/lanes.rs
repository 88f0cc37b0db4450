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

    /// The lines that have no open square, and those that have at most one. It counts no bits,
    /// which is slow without AVX-512.
    #[inline(always)]
    fn short_lines(&self) -> (u128, u128) {
        let (mut closed, mut short) = (0, 0);
        for vector in 0..V {
            let mut any = self.open[0][vector];
            let mut second = any & (any - 1);
            for plane in 1..P {
                let open = self.open[plane][vector];
                second |= open & (open - 1) | open.min(any);
                any |= open;
            }
            closed |= u128::from(any.simd_eq(0).to_bitmask()) << (LANES * vector);
            short |= u128::from(second.simd_eq(0).to_bitmask()) << (LANES * vector);
        }
        (closed, short)
    }

    #[inline(always)]
    fn squares_on(&self, line: usize) -> u64 {
        let lane = |plane: usize| u64::from(self.open[plane][line / LANES % V][line % LANES]);
        (0..P).fold(0, |squares, plane| squares | lane(plane) << (LANE_BITS * plane))
    }

    /// Opens a closed square of a line, or closes an open one.
    #[inline(always)]
    fn toggle(&mut self, line: usize, slot: usize) {
        self.open[slot / LANE_BITS][line / LANES][line % LANES] ^= 1 << (slot % LANE_BITS);
    }
}

pub struct Lanes<S: Simd, const V: usize, const P: usize> {
    /// For each square, the start with a queen on it.
    masks: Vec<State<S, V, P>>,
    /// The state after each move, and the number of moves made.
    history: Vec<State<S, V, P>>,
    depth: usize,
}

impl<S: Simd, const V: usize, const P: usize> Lanes<S, V, P> {
    /// The start, if the graph fits.
    #[inline(always)]
    pub fn new(simd: S, graph: &Graph) -> Option<Self> {
        let lines = graph.required() as usize;
        let length = |line: usize| graph.squares_on(line as u32).len();
        if lines > V * LANES || (0..lines).any(|line| length(line) > P * LANE_BITS) {
            return None;
        }
        let unused = u128::MAX.unbounded_shl(lines as u32);
        let mut start = State { open: [[u16x32::splat(simd, 0); V]; P], settled: unused };
        (lines..V * LANES).for_each(|line| start.toggle(line, 0));

        // Each square's bits, as a line and a slot, in its row and in its column.
        let mut bits = vec![[None; 2]; graph.squares() as usize];
        for line in 0..lines {
            let direction = usize::from(!graph.is_row(line as u32));
            for (slot, &square) in graph.squares_on(line as u32).iter().enumerate() {
                bits[square as usize][direction] = Some((line as u8, slot as u8));
                start.toggle(line, slot);
            }
        }
        let toggle = |state: &mut State<S, V, P>, square: u32| {
            for &(line, slot) in bits[square as usize].iter().flatten() {
                state.toggle(line.into(), slot.into());
            }
        };

        // The start with all the squares of one line closed.
        let mut without = vec![start; graph.lines()];
        for (line, state) in without.iter_mut().enumerate() {
            graph.squares_on(line as u32).iter().for_each(|&square| toggle(state, square));
            state.settled |= if line < lines { 1 << line } else { 0 };
        }
        let mut masks = vec![start; graph.squares() as usize];
        for (queen, mask) in (0..).zip(&mut masks) {
            for line in graph.lines_of(queen) {
                mask.add(&without[line as usize]);
            }
            toggle(mask, queen);
        }
        Some(Lanes { masks, history: vec![start; lines + 2], depth: 0 })
    }
}

impl<S: Simd, const V: usize, const P: usize> Position for Lanes<S, V, P> {
    #[inline(always)]
    fn place(&mut self, graph: &Graph, square: u32) -> Result<(), u32> {
        let mut state = self.history[self.depth];
        state.add(&self.masks[square as usize]);
        loop {
            let (dead, short) = state.short_lines();
            if dead != 0 {
                return Err(dead.trailing_zeros());
            }
            let before = &mut self.history[self.depth + 1];
            *before = state;
            let mut forced = short & !state.settled;
            if forced == 0 {
                self.depth += 1;
                return Ok(());
            }
            while forced != 0 {
                let line = forced.trailing_zeros();
                forced &= forced - 1;
                let slot = before.squares_on(line as usize).trailing_zeros();
                state.add(&self.masks[graph.squares_on(line)[slot as usize] as usize]);
            }
        }
    }

    #[inline(always)]
    fn undo(&mut self, _: &Graph) {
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
    fn next_open(&self, graph: &Graph, line: u32, from: usize) -> Option<(usize, u32)> {
        let later = self.history[self.depth].squares_on(line as usize) >> from;
        let slot = from + ones(later).next()? as usize;
        Some((slot, graph.squares_on(line)[slot]))
    }

    fn queens(&self, graph: &Graph) -> Vec<u32> {
        graph.rows().filter_map(|row| Some(self.next_open(graph, row, 0)?.1)).collect()
    }
}
