class Solution:
    def solveNQueens(self, n: int) -> list[list[str]]:
        cols: set[int] = set()
        diffs: set[int] = set()  # col - row
        sums: set[int] = set()  # row + col
        queens: list[int] = []
        found: list[list[str]] = []

        def fill(row: int) -> None:  #: start
            if row == n:
                found.append([draw(c) for c in queens])  #: solution
                return
            for col in range(n):  #: try
                d, s = col - row, row + col  #: try
                if col in cols or d in diffs or s in sums:  #: try reject
                    continue  #: reject
                cols.add(col)  #: place
                diffs.add(d)  #: place
                sums.add(s)  #: place
                queens.append(col)  #: place
                fill(row + 1)  #: place
                cols.remove(col)  #: backtrack
                diffs.remove(d)  #: backtrack
                sums.remove(s)  #: backtrack
                queens.pop()  #: backtrack

        def draw(col: int) -> str:
            return "." * col + "Q" + "." * (n - col - 1)

        fill(0)
        return found
