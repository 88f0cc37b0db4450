#include <string>
#include <unordered_set>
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
    unordered_set<int> cols, diffs, sums;
    vector<string> board;
    vector<vector<string>> found;

    void fill(int row) { //: start
        if (row == n) {
            found.push_back(board); //: solution
            return;
        }
        for (int col = 0; col < n; col++) { //: try
            int d = col - row, s = row + col; //: try
            if (cols.count(col) || diffs.count(d) || sums.count(s)) { //: try reject
                continue; //: reject
            }
            cols.insert(col); //: place
            diffs.insert(d); //: place
            sums.insert(s); //: place
            board[row][col] = 'Q'; //: place
            fill(row + 1); //: place
            cols.erase(col); //: backtrack
            diffs.erase(d); //: backtrack
            sums.erase(s); //: backtrack
            board[row][col] = '.'; //: backtrack
        }
    }
};
