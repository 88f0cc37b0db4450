#include <string>
#include <vector>
using namespace std;

class Solution {
public:
    vector<vector<string>> solveNQueens(int size) {
        n = size;
        board.assign(n, string(n, '.'));
        found.clear();
        fill(0);
        return found;
    }

private:
    int n;
    vector<string> board;
    vector<vector<string>> found;

    void fill(int row) { //: start
        if (row == n) {
            found.push_back(board); //: solution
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
    bool attacked(int row, int col) const {
        for (int step : {0, -1, 1}) {
            int r = row - 1, c = col + step;
            for (; r >= 0 && c >= 0 && c < n; r--, c += step) {
                if (board[r][c] == 'Q') return true;
            }
        }
        return false;
    }
};
