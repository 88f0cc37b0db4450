//! The bottom of the search tree, where nearly all of the nodes are, in vector lanes.

use super::level::{LINES, Level, Spared, unpack};
use super::{Node, Order, Problem, bits};
use crate::{InstructionSet, vector::vectorized};

/// Walks a subtree of at most [`LINES`] rows depth first, a level full of boards at a time.
pub(super) struct Bottom {
    /// `levels[k]` holds boards that have k rows to fill. The moves of `levels[1]` end a board.
    levels: Vec<Level>,
    /// No lower level has moves.
    current: usize,
    /// `spared[k]` has an entry for each row after the one that level k fills.
    spared: Vec<[Spared; LINES]>,
    /// Where the subtree's rows, in the order of filling, and its columns are on the board.
    rows: Vec<usize>,
    cols: [u16; LINES],
    /// A board with the queens that the whole subtree shares.
    shared: Vec<u16>,
    /// Room for the moves that [`Bottom::take_boards`] traces back.
    trail: Vec<u16>,
}

impl Bottom {
    pub fn new(problem: &Problem) -> Bottom {
        let most_rows = problem.rows.len().clamp(1, LINES);
        Bottom {
            levels: (0..=most_rows).map(Level::new).collect(),
            current: 1,
            spared: vec![[[0; _]; _]; most_rows + 1],
            rows: Vec::new(),
            cols: [0; _],
            shared: problem.placed.clone(),
            trail: Vec::new(),
        }
    }

    /// Begins on the subtree of `node`, numbering its own rows and columns from 0.
    pub fn start(&mut self, problem: &Problem, node: &Node, order: Order) {
        let mut rows: Vec<usize> = bits(node.undecided).collect();
        if order == Order::Any {
            rows.sort_by_key(|&row| node.open[row].count_ones());
        }
        let cols = rows.iter().fold(0, |cols, &row| cols | node.open[row]);
        bits(cols).zip(&mut self.cols).for_each(|(col, place)| *place = problem.cols[col]);
        let numbering = Renumbering::new(cols);

        for (index, &row) in rows.iter().enumerate() {
            let tables = &mut self.spared[rows.len() - index];
            for col in bits(node.open[row]) {
                let (spared, col) = (problem.spared(row, col), numbering.of(1 << col).ilog2());
                for (table, &later) in tables.iter_mut().zip(&rows[index + 1..]) {
                    table[col as usize] = numbering.of(spared[later]);
                }
            }
        }
        for (&row, open) in problem.rows.iter().zip(node.open) {
            self.shared[usize::from(row)] = problem.cols[open.trailing_zeros() as usize];
        }
        let open: Vec<u16> = rows.iter().map(|&row| numbering.of(node.open[row])).collect();
        self.rows = rows.iter().map(|&row| problem.rows[row].into()).collect();
        self.current = rows.len().max(1);
        self.levels[self.current].start(&open);
    }

    /// Whether any of the subtree is left.
    pub fn is_busy(&self) -> bool {
        self.levels[self.current..].iter().any(Level::has_moves)
    }

    /// Fills one more level. Call it when it is busy, and no boards are ready.
    pub fn advance(&mut self, instruction_set: InstructionSet) {
        while !self.levels[self.current].has_moves() {
            self.current += 1;
        }
        let spared = &self.spared[self.current][..self.current - 1];
        let [.., below, level] = &mut self.levels[..=self.current] else { unreachable!() };
        vectorized!(instruction_set, simd => level.descend(simd, spared, below));
        self.current -= 1;
    }

    /// Abandons the subtree.
    pub fn clear(&mut self) {
        self.levels.iter_mut().for_each(|level| _ = level.take_moves(usize::MAX));
    }

    /// Whether whole boards are ready to be taken.
    pub fn has_boards(&self) -> bool {
        self.levels[1].has_moves()
    }

    /// Drops the boards that are ready, and tells how many they were.
    pub fn skip_boards(&mut self) -> usize {
        self.levels[1].take_moves(usize::MAX).len()
    }

    /// Appends the columns of up to `most` ready boards, at least one, and tells how many they were.
    pub fn take_boards(&mut self, most: usize, columns: &mut Vec<u16>) -> usize {
        self.trail.clear();
        self.trail.extend(self.levels[1].take_moves(most));
        let (start, n) = (columns.len(), self.shared.len());
        let end = start + self.trail.len() * n;
        columns.extend(&self.shared);
        while columns.len() < end {
            columns.extend_from_within(start..columns.len().min(start + end - columns.len()));
        }
        for (level, &row) in self.levels[1..].iter().zip(self.rows.iter().rev()) {
            let origin = &*level.origin;
            for (board, last_move) in columns[start..].chunks_exact_mut(n).zip(&mut self.trail) {
                let (parent, col) = unpack(*last_move);
                board[row] = self.cols[col];
                *last_move = origin[parent];
            }
        }
        self.trail.len()
    }
}

/// Numbers up to 16 columns from 0, and drops the others. It has a table for each byte of a set.
struct Renumbering([[u16; 256]; 4]);

impl Renumbering {
    fn new(cols: u32) -> Renumbering {
        let mut tables = [[0; 256]; 4];
        let mut used = 0;
        for (table, cols) in tables.iter_mut().zip(cols.to_le_bytes()) {
            for bit in 0..8 {
                let is_kept = u32::from(cols >> bit & 1);
                let new_bit = (is_kept << used) as u16;
                let (without, with) = table.split_at_mut(1 << bit);
                without.iter().zip(with).for_each(|(without, with)| *with = without | new_bit);
                used += is_kept;
            }
        }
        Renumbering(tables)
    }

    fn of(&self, set: u32) -> u16 {
        let parts = self.0.iter().zip(set.to_le_bytes());
        parts.fold(0, |set, (table, byte)| set | table[usize::from(byte)])
    }
}
