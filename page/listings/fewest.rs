type Boards = Vec<Vec<String>>;
// Each empty row, with the columns that it has left.
type Rows = [(usize, Vec<usize>)];

impl Solution {
    pub fn solve_n_queens(n: i32) -> Boards {
        let n = n as usize;
        let rows = (0..n).map(|row| (row, (0..n).collect()));
        let mut found = Vec::new();
        fill(&Vec::from_iter(rows), &mut vec![0; n], &mut found);
        found
    }
}

fn fill(left: &Rows, queens: &mut [usize], found: &mut Boards) { //: start
    if left.is_empty() {
        found.push(draw(queens)); //: solution
        return;
    }
    if left.iter().any(|(_, cols)| cols.is_empty()) { //: wipeout
        return; //: wipeout
    }
    let fewest = left.iter().min_by_key(|(_, cols)| cols.len()); //: try
    let (row, cols) = fewest.unwrap(); //: try
    for &col in cols { //: try
        queens[*row] = col; //: place
        fill(&cross_out(left, *row, col), queens, found); //: place
        queens[*row] = 0; //: backtrack
    }
}

fn cross_out(left: &Rows, row: usize, col: usize) -> Box<Rows> {
    let mut rest = left.to_vec();
    rest.retain(|(r, _)| *r != row);
    for (r, cols) in &mut rest {
        let gap = r.abs_diff(row);
        cols.retain(|&c| c != col && c.abs_diff(col) != gap);
    }
    rest.into()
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
