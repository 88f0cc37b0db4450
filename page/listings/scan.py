class Solution:
    def solveNQueens(self, n: int) -> list[list[str]]:
        board = [["."] * n for _ in range(n)]
        found: list[list[str]] = []

        def fill(row: int) -> None:  #: start
            if row == n:
                found.append(["".join(r) for r in board])  #: solution
                return
            for col in range(n):  #: try
                if attacked(row, col):  #: try reject
                    continue  #: reject
                board[row][col] = "Q"  #: place
                fill(row + 1)  #: place
                board[row][col] = "."  #: backtrack

        def attacked(row: int, col: int) -> bool:
            for step in (0, -1, 1):  # up, up-left, up-right
                r, c = row - 1, col + step
                while r >= 0 and 0 <= c < n:
                    if board[r][c] == "Q":
                        return True
                    r, c = r - 1, c + step
            return False

        fill(0)
        return found
