function solveNQueens(n) {
  const full = (1 << n) - 1;
  const queens = [];
  const found = [];

  // Bit c of a mask: column c of this row is attacked.
  function fill(cols, diag, anti) { //: start
    if (queens.length === n) {
      found.push(queens.map(draw)); //: solution
      return;
    }
    let free = full & ~(cols | diag | anti);
    while (free !== 0) { //: try
      const bit = free & -free; //: try
      queens.push(31 - Math.clz32(bit)); //: place
      fill(cols | bit, (diag | bit) << 1, (anti | bit) >> 1); //: place
      queens.pop(); //: backtrack
      free ^= bit; //: backtrack
    }
  }

  function draw(col) {
    return ".".repeat(col) + "Q" + ".".repeat(n - col - 1);
  }

  fill(0, 0, 0);
  return found;
}
