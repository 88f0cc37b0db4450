function solveNQueens(n) {
  const board = Array.from({ length: n }, () => Array(n).fill("."));
  const found = [];

  function fill(row) { //: start
    if (row === n) {
      found.push(board.map((r) => r.join(""))); //: solution
      return;
    }
    for (let col = 0; col < n; col++) { //: try
      if (attacked(row, col)) { //: try reject
        continue; //: reject
      }
      board[row][col] = "Q"; //: place
      fill(row + 1); //: place
      board[row][col] = "."; //: backtrack
    }
  }

  // Scans up, up-left and up-right.
  function attacked(row, col) {
    for (const step of [0, -1, 1]) {
      let [r, c] = [row - 1, col + step];
      for (; r >= 0 && c >= 0 && c < n; r--, c += step) {
        if (board[r][c] === "Q") return true;
      }
    }
    return false;
  }

  fill(0);
  return found;
}
