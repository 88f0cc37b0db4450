import java.util.*;

class Solution {
    private int n;
    private int[] queens;
    private List<List<String>> found;

    public List<List<String>> solveNQueens(int n) {
        this.n = n;
        queens = new int[n];
        found = new ArrayList<>();
        fill(0, 0, 0, 0);
        return found;
    }

    // Bit c of a mask: column c of this row is attacked.
    private void fill(int row, int cols, int diag, int anti) { //: start
        if (row == n) {
            found.add(draw()); //: solution
            return;
        }
        int full = (1 << n) - 1;
        int free = full & ~(cols | diag | anti);
        while (free != 0) { //: try
            int bit = free & -free; //: try
            queens[row] = Integer.numberOfTrailingZeros(bit); //: place
            int d = (diag | bit) << 1, a = (anti | bit) >> 1; //: place
            fill(row + 1, cols | bit, d, a); //: place
            free ^= bit; //: backtrack
        }
    }

    private List<String> draw() {
        List<String> rows = new ArrayList<>();
        for (int col : queens) {
            String after = ".".repeat(n - col - 1);
            rows.add(".".repeat(col) + "Q" + after);
        }
        return rows;
    }
}
