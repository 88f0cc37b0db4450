use std::collections::HashSet;

impl Solution {
    pub fn solve_n_queens(n: i32) -> Vec<Vec<String>> {
        let mut search = Search::default();
        search.fill(n, 0);
        search.found
    }
}

#[derive(Default)]
struct Search {
    cols: HashSet<i32>,
    diffs: HashSet<i32>, // col - row
    sums: HashSet<i32>,  // row + col
    queens: Vec<usize>,
    found: Vec<Vec<String>>,
}

impl Search {
    fn fill(&mut self, n: i32, row: i32) { //: start
        if row == n {
            self.found.push(draw(&self.queens)); //: solution
            return;
        }
        for col in 0..n { //: try
            if self.cols.contains(&col) //: try reject
                || self.diffs.contains(&(col - row)) //: try reject
                || self.sums.contains(&(row + col)) //: try reject
            {
                continue; //: reject
            }
            self.cols.insert(col); //: place
            self.diffs.insert(col - row); //: place
            self.sums.insert(row + col); //: place
            self.queens.push(col as usize); //: place
            self.fill(n, row + 1); //: place
            self.cols.remove(&col); //: backtrack
            self.diffs.remove(&(col - row)); //: backtrack
            self.sums.remove(&(row + col)); //: backtrack
            self.queens.pop(); //: backtrack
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
