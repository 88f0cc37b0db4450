//! Sets of rows or columns, and the four classes of squares.

/// Whether a row or column, counted from 0, is even or odd.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Parity {
    Even,
    Odd,
}

impl Parity {
    pub const BOTH: [Parity; 2] = [Parity::Even, Parity::Odd];
}

/// The squares whose rows have one parity and whose columns have one parity.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Class {
    pub rows: Parity,
    pub cols: Parity,
}

impl Class {
    pub fn colour(self) -> Colour {
        if self.rows == self.cols { Colour::Black } else { Colour::White }
    }
}

/// Two classes that share diagonals with each other and with no third.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Colour {
    /// EE and OO, the colour of the top left square.
    Black,
    /// EO and OE.
    White,
}

impl Colour {
    pub const BOTH: [Colour; 2] = [Colour::Black, Colour::White];

    pub fn other(self) -> Colour {
        Colour::BOTH[1 - self as usize]
    }

    /// The class on the even rows, which a join stores bit-sliced.
    pub fn sliced(self) -> Class {
        Class { rows: Parity::Even, cols: Parity::BOTH[self as usize] }
    }

    /// The class on the odd rows, which a join streams past the other.
    pub fn streamed(self) -> Class {
        Class { rows: Parity::Odd, cols: Parity::BOTH[1 - self as usize] }
    }
}

/// A set of rows or of columns, a bit for each.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Lines(pub u32);

impl Lines {
    /// All the lines of one parity on an `n`×`n` board.
    pub fn all(n: usize, parity: Parity) -> Lines {
        (parity as usize..n).step_by(2).collect()
    }

    pub fn len(self) -> usize {
        self.0.count_ones() as usize
    }

    /// The lines in ascending order.
    pub fn iter(self) -> impl Iterator<Item = usize> + Clone {
        let mut rest = self.0;
        std::iter::from_fn(move || {
            let line = (rest != 0).then(|| rest.trailing_zeros() as usize);
            rest &= rest.wrapping_sub(1);
            line
        })
    }

    pub fn without(self, other: Lines) -> Lines {
        Lines(self.0 & !other.0)
    }

    pub fn meets(self, other: Lines) -> bool {
        self.0 & other.0 != 0
    }

    /// The mirror image, which sends line x to n − 1 − x.
    pub fn reversed(self, n: usize) -> Lines {
        Lines(self.0.reverse_bits() >> (32 - n))
    }

    /// The subsets of `size` lines, ascending as numbers.
    pub fn subsets(self, size: usize) -> impl Iterator<Item = Lines> {
        let next = move |&set: &u32| (set != self.0).then(|| set.wrapping_sub(self.0) & self.0);
        std::iter::successors(Some(0), next).map(Lines).filter(move |set| set.len() == size)
    }
}

impl FromIterator<usize> for Lines {
    fn from_iter<I: IntoIterator<Item = usize>>(lines: I) -> Lines {
        Lines(lines.into_iter().fold(0, |set, line| set | 1 << line))
    }
}
