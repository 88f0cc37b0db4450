"""List, count, find, check and explain N-Queens solutions, fast.

>>> import queens_rs
>>> queens_rs.solve_n_queens(4)
[['.Q..', '...Q', 'Q...', '..Q.'], ['..Q.', 'Q...', '...Q', '.Q..']]
>>> queens_rs.count(12)
14200
>>> queens_rs.find(4)
Board([1, 3, 0, 2])

Several functions share these keywords:

place, block
    Squares that must have a queen, and squares that must not. A square is `(row, col)`, counted
    from 0 at the top left, or for n <= 26 a chess square such as `"b4"`.
puzzle
    A drawn board, with `Q` for a queen and `#` for a blocked square: a text, a `pathlib.Path` or
    an open file. It makes `n` optional.
read_as, symbols
    What that text cannot say: its shape, such as `"grid"`, and its symbols, as `{"*": "blocked"}`.
threads
    The most threads to use. By default, all cores.
time_limit
    Seconds from the call, after which it raises `TimeLimitError`.
simd
    `"avx512"`, `"avx2"`, `"neon"` or `"portable"`. By default, the fastest.
progress
    Called ten times a second with the share that is done, from 0 to 1, and with 1.0 at the end.
    An exception from it stops the job.
"""

from ._approximate import Approximation, approximate
from ._check import Diagnosis, Problem, Report, check, check_files
from ._count import Audit, Estimate, Merged, Mismatch, audit, count, estimate, merge
from ._draw import Drawing, draw
from ._explain import Explanation, explain
from ._export import export
from ._make import Puzzle, puzzle, puzzles
from ._native import VERSION, Board, BoardArray
from ._solve import find, solution_array, solutions, solve_n_queens, write_solutions
from .errors import (
    DisagreementError,
    GpuError,
    InputError,
    QueensError,
    TimeLimitError,
    TooLargeError,
)

__version__ = VERSION

__all__ = [
    "Approximation",
    "Audit",
    "Board",
    "BoardArray",
    "Diagnosis",
    "DisagreementError",
    "Drawing",
    "Estimate",
    "Explanation",
    "GpuError",
    "InputError",
    "Merged",
    "Mismatch",
    "Problem",
    "Puzzle",
    "QueensError",
    "Report",
    "TimeLimitError",
    "TooLargeError",
    "approximate",
    "audit",
    "check",
    "check_files",
    "count",
    "draw",
    "estimate",
    "explain",
    "export",
    "find",
    "merge",
    "puzzle",
    "puzzles",
    "solution_array",
    "solutions",
    "solve_n_queens",
    "write_solutions",
]
