from random import Random


class Solution:
    # Gives one solution, or none if it gives up.
    def solveNQueens(self, n: int) -> list[list[str]]:
        random = Random(0)

        def clashes(row: int, col: int) -> int:
            count = 0
            for r, c in enumerate(queens):
                if r != row and abs(c - col) in (0, abs(r - row)):
                    count += 1
            return count

        def draw(col: int) -> str:
            return "." * col + "Q" + "." * (n - col - 1)

        line = range(n)
        for _ in range(50):  #: start restart
            queens = [random.randrange(n) for _ in line]  #: place
            for _ in range(5 * n):
                bad = [r for r in line if clashes(r, queens[r])]
                if not bad:  #: solution
                    return [[draw(c) for c in queens]]  #: solution
                row = random.choice(bad)  #: lift
                costs = [clashes(row, c) for c in line]  #: lift
                least = min(costs)  #: move
                best = [c for c in line if costs[c] == least]  #: move
                queens[row] = random.choice(best)  #: move
        return []  #: give_up
