class Solution:
    def solveNQueens(self, n: int) -> list[list[str]]:
        queens: list[int] = []
        found: list[list[str]] = []

        def has_clash() -> bool:
            for row, col in enumerate(queens):
                for r, c in enumerate(queens[:row]):
                    if c == col or abs(c - col) == row - r:  #: reject
                        return True  #: reject
            return False

        def draw(col: int) -> str:
            return "." * col + "Q" + "." * (n - col - 1)

        def fill(row: int) -> None:  #: start
            if row == n:
                if not has_clash():
                    found.append([draw(c) for c in queens])  #: solution
                return
            for col in range(n):  #: try
                queens.append(col)  #: place
                fill(row + 1)  #: place
                queens.pop()  #: backtrack

        fill(0)
        return found
