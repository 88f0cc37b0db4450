#include <bit>
#include <string>
#include <vector>
using namespace std;

class Solution {
public:
    vector<vector<string>> solveNQueens(int size) {
        n = size;
        board.assign(n, string(n, '.'));
        found.clear();
        fill(0, 0, 0, 0);
        return found;
    }

private:
    using Mask = unsigned;
    int n;
    vector<string> board;
    vector<vector<string>> found;

    // Bit c of a mask: column c of this row is attacked.
    void fill(int row, Mask cols, Mask diag, Mask anti) { //: start
        if (row == n) {
            found.push_back(board); //: solution
            return;
        }
        Mask full = (1u << n) - 1;
        Mask free = full & ~(cols | diag | anti);
        while (free != 0) { //: try
            int col = countr_zero(free); //: try
            Mask bit = 1u << col; //: try
            board[row][col] = 'Q'; //: place
            Mask d = (diag | bit) << 1, a = (anti | bit) >> 1; //: place
            fill(row + 1, cols | bit, d, a); //: place
            board[row][col] = '.'; //: backtrack
            free ^= bit; //: backtrack
        }
    }
};
