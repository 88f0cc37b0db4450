function solveNQueens(n) {
  const cols = new Set();
  const diffs = new Set(); // col - row
  const sums = new Set(); // row + col
  const queens = [];
  const found = [];

  function fill(row) { //: start
    if (row === n) {
      found.push(queens.map(draw)); //: solution
      return;
    }
    for (let col = 0; col < n; col++) { //: try
      const [d, s] = [col - row, row + col]; //: try
      if (cols.has(col) || diffs.has(d) || sums.has(s)) { //: try reject
        continue; //: reject
      }
      cols.add(col); //: place
      diffs.add(d); //: place
      sums.add(s); //: place
      queens.push(col); //: place
      fill(row + 1); //: place
      cols.delete(col); //: backtrack
      diffs.delete(d); //: backtrack
      sums.delete(s); //: backtrack
      queens.pop(); //: backtrack
    }
  }

  function draw(col) {
    return ".".repeat(col) + "Q" + ".".repeat(n - col - 1);
  }

  fill(0);
  return found;
}
