import java.util.*;

class Solution {
    private final Set<Integer> cols = new HashSet<>();
    private final Set<Integer> diffs = new HashSet<>();
    private final Set<Integer> sums = new HashSet<>();
    private int n;
    private int[] queens;
    private List<List<String>> found;

    public List<List<String>> solveNQueens(int n) {
        this.n = n;
        queens = new int[n];
        found = new ArrayList<>();
        fill(0);
        return found;
    }

    private void fill(int row) { //: start
        if (row == n) {
            found.add(draw()); //: solution
            return;
        }
        for (int col = 0; col < n; col++) { //: try
            if (cols.contains(col) //: try reject
                    || diffs.contains(col - row) //: try reject
                    || sums.contains(row + col)) { //: try reject
                continue; //: reject
            }
            cols.add(col); //: place
            diffs.add(col - row); //: place
            sums.add(row + col); //: place
            queens[row] = col; //: place
            fill(row + 1); //: place
            cols.remove(col); //: backtrack
            diffs.remove(col - row); //: backtrack
            sums.remove(row + col); //: backtrack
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
