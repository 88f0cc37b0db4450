import java.util.*;

class Solution {
    private int n;
    private char[][] board;
    private List<List<String>> found;

    public List<List<String>> solveNQueens(int n) {
        this.n = n;
        board = new char[n][n];
        for (char[] row : board) Arrays.fill(row, '.');
        found = new ArrayList<>();
        fill(0);
        return found;
    }

    private void fill(int row) { //: start
        if (row == n) {
            List<String> rows = new ArrayList<>(); //: solution
            for (char[] r : board) rows.add(new String(r)); //: solution
            found.add(rows); //: solution
            return;
        }
        for (int col = 0; col < n; col++) { //: try
            if (attacked(row, col)) { //: try reject
                continue; //: reject
            }
            board[row][col] = 'Q'; //: place
            fill(row + 1); //: place
            board[row][col] = '.'; //: backtrack
        }
    }

    // Scans up, up-left and up-right.
    private boolean attacked(int row, int col) {
        for (int step : new int[] {0, -1, 1}) {
            int r = row - 1, c = col + step;
            for (; r >= 0 && c >= 0 && c < n; r--, c += step) {
                if (board[r][c] == 'Q') return true;
            }
        }
        return false;
    }
}
