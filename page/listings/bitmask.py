class Solution:
    def solveNQueens(self, n: int) -> list[list[str]]:
        full = (1 << n) - 1
        queens: list[int] = []
        found: list[list[str]] = []

        # Bit c of a mask: column c of this row is attacked.
        def fill(cols: int, diag: int, anti: int) -> None:  #: start
            if len(queens) == n:
                found.append([draw(c) for c in queens])  #: solution
                return
            free = full & ~(cols | diag | anti)
            while free:  #: try
                bit = free & -free  #: try
                queens.append(bit.bit_length() - 1)  #: place
                d, a = (diag | bit) << 1, (anti | bit) >> 1  #: place
                fill(cols | bit, d, a)  #: place
                queens.pop()  #: backtrack
                free ^= bit  #: backtrack

        def draw(col: int) -> str:
            return "." * col + "Q" + "." * (n - col - 1)

        fill(0, 0, 0)
        return found
