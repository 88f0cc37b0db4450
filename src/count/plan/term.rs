//! One term of the count: the solutions with a given number of queens in EE.
//!
//! A term is a sum over four sets: the rows Re and columns Ce of the queens in EE, and the rows Ro
//! and columns Co of those in OO. The white classes take the lines that are left. The code names a
//! set by its *rank*, its place in the term's order.
//!
//! Symmetry maps entries of the sum to equal entries. Of each such orbit, the term keeps those in
//! which Re outranks the sets that it can be exchanged with, and weights them to stand for the rest.

use std::ops::Range;

use super::lines::{Class, Colour, Lines, Parity};
use super::open::{Open, black_sets};
use crate::Puzzle;

/// Weights are in thirds, since three sets can tie for the highest rank.
pub const WEIGHT_SCALE: u32 = 3;

/// What the symmetries of the board do to a term.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Symmetries {
    /// A puzzle has none.
    None,
    /// Odd n. The flips reverse Re or Ce, so only the smaller of a set and its reversal has a
    /// rank. Transposition exchanges Re and Ce.
    Odd,
    /// Even n. Four symmetries exchange Re, Ce, reversed Ro and reversed Co. The mirror swaps the
    /// colours, and so gives the same sum for a term that is left out.
    Even,
    /// As `Even`, but with as many queens of each colour, so the mirror stays in the term and
    /// complements the sets. A set and its complement rank side by side, and Re is the second.
    Balanced,
}

/// What one or more of the four sets contribute to an entry's weight.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Standing {
    /// How many sets these stand for; 0 if the term leaves them out.
    copies: u32,
    /// How many of them rank level with Re.
    ties: u32,
}

impl Standing {
    pub fn and(self, other: Standing) -> Standing {
        Standing { copies: self.copies * other.copies, ties: self.ties + other.ties }
    }
}

/// The standing of a tile or of one set, as a number below 6 that a GPU can look up.
#[cfg(feature = "gpu")]
impl Standing {
    pub fn number(self) -> u8 {
        (2 * self.copies + self.ties) as u8
    }

    pub fn numbered(number: u32) -> Standing {
        Standing { copies: number / 2, ties: number % 2 }
    }
}

#[derive(Debug)]
pub struct Term {
    /// Its place among the terms of the count.
    pub index: usize,
    pub n: usize,
    pub open: Open,
    /// The number of queens in EE.
    a: usize,
    symmetries: Symmetries,
    /// Re and Ro, by rank.
    row_sets: [Vec<Lines>; 2],
    /// Ce and Co, by rank.
    col_sets: [Vec<Lines>; 2],
    /// The ranks of the Ce and Co that are their own reversals.
    palindromes: [Vec<usize>; 2],
}

impl Term {
    /// The terms that can have solutions. The board is from 6×6 to 32×32.
    pub fn all(puzzle: &Puzzle) -> Vec<Term> {
        let (n, open) = (puzzle.n(), Open::of(puzzle));
        let terms = (n % 2..=n.div_ceil(2)).filter_map(|a| {
            let black = 2 * a - n % 2;
            let symmetries = match (2 * black).cmp(&n) {
                _ if !diagonals_suffice(n, black.max(n - black)) => return None,
                _ if !puzzle.is_empty() => Symmetries::None,
                _ if n % 2 == 1 => Symmetries::Odd,
                std::cmp::Ordering::Less => return None,
                std::cmp::Ordering::Equal => Symmetries::Balanced,
                std::cmp::Ordering::Greater => Symmetries::Even,
            };
            Some(Term::new(open.clone(), a, symmetries))
        });
        let has_sets =
            |term: &Term| term.row_sets.iter().chain(&term.col_sets).all(|sets| !sets.is_empty());
        terms.filter(has_sets).enumerate().map(|(index, term)| Term { index, ..term }).collect()
    }

    fn new(open: Open, a: usize, symmetries: Symmetries) -> Term {
        let n = open.by_row.len();
        let sets =
            |open| [black_sets(open, Parity::Even, a), black_sets(open, Parity::Odd, a - n % 2)];
        let (mut row_sets, mut col_sets) = (sets(&open.by_row), sets(&open.by_col));
        if symmetries != Symmetries::None {
            let [even, odd] = &mut col_sets;
            match symmetries {
                Symmetries::Odd => even.retain(|&set| set <= set.reversed(n)),
                Symmetries::Balanced => {
                    let all = Lines::all(n, Parity::Even);
                    even.sort_by_key(|&set| set.min(all.without(set)));
                }
                _ => {}
            }
            if n.is_multiple_of(2) {
                *odd = even.iter().map(|set| set.reversed(n)).collect();
            }
            row_sets = col_sets.clone();
        }
        if symmetries == Symmetries::Balanced {
            row_sets[0] = col_sets[0].iter().copied().skip(1).step_by(2).collect();
        }
        let palindromes = col_sets.each_ref().map(|sets| {
            (0..sets.len()).filter(|&rank| sets[rank] == sets[rank].reversed(n)).collect()
        });
        Term { index: 0, n, open, a, symmetries, row_sets, col_sets, palindromes }
    }

    /// The number of queens in a class.
    pub fn queens(&self, class: Class) -> usize {
        match (class.colour(), class.rows) {
            (Colour::Black, Parity::Even) => self.a,
            (Colour::Black, Parity::Odd) => self.a - self.n % 2,
            (Colour::White, _) => self.n.div_ceil(2) - self.a,
        }
    }

    /// The number of queens of a colour.
    pub fn queens_on(&self, colour: Colour) -> usize {
        self.queens(colour.sliced()) + self.queens(colour.streamed())
    }

    /// The colour with more queens; black if they have as many.
    pub fn heavy(&self) -> Colour {
        if 2 * self.queens_on(Colour::Black) >= self.n { Colour::Black } else { Colour::White }
    }

    /// How many more queens the heavy colour has than the light one.
    pub fn excess(&self) -> usize {
        2 * self.queens_on(self.heavy()) - self.n
    }

    /// The rows of a class, given the rank of Re or Ro.
    pub fn rows(&self, class: Class, rank: usize) -> Lines {
        self.share(class, class.rows, self.row_sets[class.rows as usize][rank])
    }

    /// The columns of a class, given the rank of Ce or Co.
    pub fn cols(&self, class: Class, rank: usize) -> Lines {
        self.share(class, class.cols, self.col_sets[class.cols as usize][rank])
    }

    fn share(&self, class: Class, parity: Parity, black: Lines) -> Lines {
        match class.colour() {
            Colour::Black => black,
            Colour::White => Lines::all(self.n, parity).without(black),
        }
    }

    /// The ranks of Re.
    pub fn re_ranks(&self) -> Range<usize> {
        0..self.row_sets[0].len()
    }

    /// The number of ranks of Ce or Co.
    pub fn col_count(&self, parity: Parity) -> usize {
        self.col_sets[parity as usize].len()
    }

    /// The ranks of Ro that the term keeps with this Re. They only grow with `re`.
    pub fn ro_ranks(&self, re: usize) -> Range<usize> {
        0..self.rivals(re, Parity::Odd).map_or(self.row_sets[1].len(), |level| level.end)
    }

    /// The ranks of Ce or Co that the term keeps with this Re. They only grow with `re`.
    pub fn col_ranks(&self, re: usize, parity: Parity) -> Range<usize> {
        0..self.rivals(re, parity).map_or(self.col_count(parity), |level| level.end)
    }

    /// The entries in the matrix of a tile with this Re.
    pub fn entries(&self, re: usize) -> usize {
        self.col_ranks(re, Parity::Even).len() * self.col_ranks(re, Parity::Odd).len()
    }

    /// The ranks level with `re`, if symmetry exchanges Re with sets of this parity.
    fn rivals(&self, re: usize, parity: Parity) -> Option<Range<usize>> {
        match (self.symmetries, parity) {
            (Symmetries::None, _) | (Symmetries::Odd, Parity::Odd) => None,
            (Symmetries::Balanced, _) => Some(2 * re..2 * re + 2),
            _ => Some(re..re + 1),
        }
    }

    /// The standing of a tile's Re and Ro.
    pub fn tile_standing(&self, re: usize, ro: usize) -> Standing {
        let re_standing = Standing { copies: self.copies(Parity::Even, re), ties: 0 };
        re_standing.and(self.standing(re, Parity::Odd, ro))
    }

    /// The standing of Ce, Co or Ro beside this Re.
    #[inline]
    pub fn standing(&self, re: usize, parity: Parity, rank: usize) -> Standing {
        match self.rivals(re, parity) {
            None => Standing { copies: 1, ties: 0 },
            Some(level) if rank >= level.end => Standing { copies: 0, ties: 0 },
            Some(level) => {
                Standing { copies: self.copies(parity, rank), ties: u32::from(rank >= level.start) }
            }
        }
    }

    /// Some kept `ranks` in runs of equal standing, counted from their start. There are few runs.
    pub fn standings(
        &self,
        re: usize,
        parity: Parity,
        ranks: Range<usize>,
    ) -> impl Iterator<Item = (Range<usize>, Standing)> {
        let first_tie = self.rivals(re, parity).map_or(usize::MAX, |level| level.start);
        let mut start = ranks.start;
        std::iter::from_fn(move || {
            let at = (start < ranks.end).then_some(start)?;
            let next_palindrome =
                self.palindromes[parity as usize].iter().find(|&&rank| rank >= at);
            let changes =
                next_palindrome.map(|&rank| rank.max(at + 1)).into_iter().chain([first_tie]);
            start = changes.filter(|&rank| rank > at).fold(ranks.end, usize::min);
            Some((at - ranks.start..start - ranks.start, self.standing(re, parity, at)))
        })
    }

    fn copies(&self, parity: Parity, rank: usize) -> u32 {
        let stands_for_reversal = self.symmetries == Symmetries::Odd
            && !self.palindromes[parity as usize].contains(&rank);
        1 + u32::from(stands_for_reversal)
    }

    /// The weight of an entry, at most 24, from the joint standing of its four sets.
    #[inline]
    pub fn weight(&self, standing: Standing) -> u32 {
        let images = match self.symmetries {
            Symmetries::None => 1,
            Symmetries::Odd => 2,
            Symmetries::Even | Symmetries::Balanced => 8,
        };
        WEIGHT_SCALE * images * standing.copies / (1 + standing.ties)
    }
}

/// Whether one colour has the diagonals for this many queens.
///
/// Measured from the centre, (r + c)² + (r − c)² = 2r² + 2c². Summed over the queens, the left side
/// is least on the innermost diagonals, and the right side is greatest on the outermost lines. For
/// n ≤ 32 this leaves at most 12 queens in a class.
fn diagonals_suffice(n: usize, queens: usize) -> bool {
    // Twelve times the sum of the squares of k consecutive lines around the centre.
    let spread = |k: usize| k * k * k - k;
    // A colour's diagonals lie two apart, which makes their squares four times as large.
    2 * 4 * spread(queens) <= 2 * 2 * (spread(n) - spread(n - queens))
}
