impl Solution {
    pub fn solve_n_queens(n: i32) -> Vec<Vec<String>> {
        let mut search = Search::default();
        search.n = n as usize;
        search.fill(0, 0, 0);
        search.found
    }
}

#[derive(Default)]
struct Search {
    n: usize,
    queens: Vec<usize>,
    found: Vec<Vec<String>>,
}

impl Search {
    // Bit c of a mask: column c of this row is attacked.
    fn fill(&mut self, cols: u32, diag: u32, anti: u32) { //: start
        if self.queens.len() == self.n {
            self.found.push(draw(&self.queens)); //: solution
            return;
        }
        let full = (1 << self.n) - 1;
        let mut free = full & !(cols | diag | anti);
        while free != 0 { //: try
            let col = free.trailing_zeros() as usize; //: try
            let bit = 1 << col; //: try
            self.queens.push(col); //: place
            let (d, a) = ((diag | bit) << 1, (anti | bit) >> 1); //: place
            self.fill(cols | bit, d, a); //: place
            self.queens.pop(); //: backtrack
            free ^= bit; //: backtrack
        }
    }
}

fn draw(queens: &[usize]) -> Vec<String> {
    let mut rows = Vec::new();
    for &col in queens {
        let mut row = ".".repeat(queens.len() - 1);
        row.insert(col, 'Q');
        rows.push(row);
    }
    rows
}
