//! Some queens on a board of up to 128 rows, as sets of lines.

/// The lines that have no queen yet.
#[derive(Clone, Copy)]
pub struct Partial {
    rows: u128,
    columns: u128,
    /// By 127 − row + column.
    diagonals: Diagonals,
    /// By row + column.
    antidiagonals: Diagonals,
}

impl Partial {
    pub fn new(n: usize) -> Partial {
        let (lines, all) = (u128::MAX.unbounded_shr(128 - n as u32), Diagonals([u64::MAX; 4]));
        Partial { rows: lines, columns: lines, diagonals: all, antidiagonals: all }
    }

    #[inline(always)]
    pub fn place(&mut self, row: u32, col: u32) {
        self.rows ^= 1 << row;
        self.columns ^= 1 << col;
        self.diagonals.remove(127 - row + col);
        self.antidiagonals.remove(row + col);
    }

    #[inline(always)]
    pub fn empty_rows(&self) -> impl Iterator<Item = u32> {
        let mut rows = self.rows;
        std::iter::from_fn(move || {
            let row = (rows != 0).then(|| rows.trailing_zeros())?;
            rows &= rows - 1;
            Some(row)
        })
    }

    #[inline(always)]
    pub fn empty_columns(&self) -> u128 {
        self.columns
    }

    /// The squares of an empty row that no queen attacks.
    #[inline(always)]
    pub fn safe_columns(&self, row: u32) -> u128 {
        self.columns & self.diagonals.window(127 - row) & self.antidiagonals.window(row)
    }
}

/// A set of diagonals of one direction.
#[derive(Clone, Copy)]
struct Diagonals([u64; 4]);

impl Diagonals {
    #[inline(always)]
    fn remove(&mut self, index: u32) {
        self.0[index as usize / 64 % 4] ^= 1 << (index % 64);
    }

    /// The 128 from `first` on, which is below 128.
    #[inline(always)]
    fn window(&self, first: u32) -> u128 {
        let word = |index: usize| u128::from(self.0[first as usize / 64 % 2 + index]);
        let half = |index| ((word(index + 1) << 64 | word(index)) >> (first % 64)) as u64;
        u128::from(half(1)) << 64 | u128::from(half(0))
    }
}
