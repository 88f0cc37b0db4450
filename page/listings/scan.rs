type Board = Vec<Vec<char>>;
type Boards = Vec<Vec<String>>;

impl Solution {
    pub fn solve_n_queens(n: i32) -> Boards {
        let n = n as usize;
        let mut found = Vec::new();
        fill(0, &mut vec![vec!['.'; n]; n], &mut found);
        found
    }
}

fn fill(row: usize, board: &mut Board, found: &mut Boards) { //: start
    if row == board.len() {
        let rows = board.iter().map(String::from_iter); //: solution
        found.push(rows.collect()); //: solution
        return;
    }
    for col in 0..board.len() { //: try
        if attacked(board, row, col) { //: try reject
            continue; //: reject
        }
        board[row][col] = 'Q'; //: place
        fill(row + 1, board, found); //: place
        board[row][col] = '.'; //: backtrack
    }
}

fn attacked(board: &Board, row: usize, col: usize) -> bool {
    let up = || board[..row].iter().rev();
    let (left, right) = ((0..col).rev(), col + 1..board.len());
    up().any(|r| r[col] == 'Q')
        || up().zip(left).any(|(r, c)| r[c] == 'Q')
        || up().zip(right).any(|(r, c)| r[c] == 'Q')
}
