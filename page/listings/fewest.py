# The columns that each empty row has left.
Rows = dict[int, set[int]]


class Solution:
    def solveNQueens(self, n: int) -> list[list[str]]:
        queens = [0] * n
        found: list[list[str]] = []

        def fill(left: Rows) -> None:  #: start
            if not left:
                found.append([draw(c) for c in queens])  #: solution
                return
            if not all(left.values()):  #: wipeout
                return  #: wipeout
            row = min(left, key=lambda r: (len(left[r]), r))  #: try
            for col in sorted(left[row]):  #: try
                queens[row] = col  #: place
                fill(cross_out(left, row, col))  #: place
                queens[row] = 0  #: backtrack

        def cross_out(left: Rows, row: int, col: int) -> Rows:
            rest = {}
            for r in left.keys() - {row}:
                gap = r - row
                rest[r] = left[r] - {col - gap, col, col + gap}
            return rest

        def draw(col: int) -> str:
            return "." * col + "Q" + "." * (n - col - 1)

        fill({row: set(range(n)) for row in range(n)})
        return found
