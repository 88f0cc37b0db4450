type Boards = Vec<Vec<String>>;

impl Solution {
    pub fn solve_n_queens(n: i32) -> Boards {
        let mut found = Vec::new();
        fill(n as usize, &mut Vec::new(), &mut found);
        found
    }
}

fn fill(n: usize, queens: &mut Vec<usize>, found: &mut Boards) { //: start
    if queens.len() == n {
        if !has_clash(queens) {
            found.push(draw(queens)); //: solution
        }
        return;
    }
    for col in 0..n { //: try
        queens.push(col); //: place
        fill(n, queens, found); //: place
        queens.pop(); //: backtrack
    }
}

fn has_clash(queens: &[usize]) -> bool {
    for (row, &col) in queens.iter().enumerate() {
        for (r, &c) in queens[..row].iter().enumerate() {
            if c == col || c.abs_diff(col) == row - r { //: reject
                return true; //: reject
            }
        }
    }
    false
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
