"""Every solution, or one."""

from __future__ import annotations

from collections.abc import Iterator
from random import getrandbits
from typing import overload

from . import _native
from ._native import Board, BoardArray, Control, Puzzle
from ._types import FilePath, Format, Progress, Shape, Simd, Squares, Symbols, Text
from .errors import InputError


def solve_n_queens(n: int) -> list[list[str]]:
    """Every solution as rows of `Q` and `.`: the answer to LeetCode 51. Stops at n = 15."""
    return _native.solve_n_queens(n)


def solutions(
    n: int | None = None,
    *,
    unique: bool = False,
    limit: int | None = None,
    place: Squares = (),
    block: Squares = (),
    puzzle: Text | None = None,
    read_as: Shape | None = None,
    symbols: Symbols | None = None,
    threads: int | None = None,
    time_limit: float | None = None,
    simd: Simd | None = None,
) -> Iterator[Board]:
    """The solutions in order, lazily and in constant memory.

    `unique` keeps the first board of each class under rotation and reflection, and `limit` stops
    after that many boards. `help(queens_rs)` has the other keywords.

    >>> next(solutions(8, place=["b4"]))
    Board([0, 6, 4, 7, 1, 3, 5, 2])
    """
    control = Control(threads, time_limit, simd, None)
    return _native.Solutions(
        Puzzle(n, place, block, puzzle, read_as, symbols), unique, limit, control
    )


def solution_array(
    n: int | None = None,
    *,
    unique: bool = False,
    limit: int | None = None,
    place: Squares = (),
    block: Squares = (),
    puzzle: Text | None = None,
    read_as: Shape | None = None,
    symbols: Symbols | None = None,
    threads: int | None = None,
    time_limit: float | None = None,
    simd: Simd | None = None,
    progress: Progress | None = None,
) -> BoardArray:
    """As `solutions`, all at once in up to 4 GiB, which `numpy.asarray` views without a copy.

    >>> solution_array(8).shape
    (92, 8)
    """
    control = Control(threads, time_limit, simd, progress)
    return _native.solution_array(
        Puzzle(n, place, block, puzzle, read_as, symbols), unique, limit, control
    )


def write_solutions(
    file: FilePath,
    n: int | None = None,
    *,
    format: Format = "grid",
    unique: bool = False,
    limit: int | None = None,
    place: Squares = (),
    block: Squares = (),
    puzzle: Text | None = None,
    read_as: Shape | None = None,
    symbols: Symbols | None = None,
    threads: int | None = None,
    time_limit: float | None = None,
    simd: Simd | None = None,
    progress: Progress | None = None,
) -> None:
    """As `solutions`, into the file of this name, which gets what `queens solve` prints."""
    control = Control(threads, time_limit, simd, progress)
    _native.write_solutions(
        file, format, Puzzle(n, place, block, puzzle, read_as, symbols), unique, limit, control
    )


@overload
def find(
    n: int | None = None,
    *,
    limit: None = None,
    seed: int | None = None,
    random: bool = False,
    place: Squares = (),
    block: Squares = (),
    puzzle: Text | None = None,
    read_as: Shape | None = None,
    symbols: Symbols | None = None,
    threads: int | None = None,
    time_limit: float | None = None,
    simd: Simd | None = None,
    progress: Progress | None = None,
) -> Board | None: ...
@overload
def find(
    n: int | None = None,
    *,
    limit: int,
    seed: int | None = None,
    random: bool = False,
    place: Squares = (),
    block: Squares = (),
    puzzle: Text | None = None,
    read_as: Shape | None = None,
    symbols: Symbols | None = None,
    threads: int | None = None,
    time_limit: float | None = None,
    simd: Simd | None = None,
    progress: Progress | None = None,
) -> list[Board]: ...
def find(
    n: int | None = None,
    *,
    limit: int | None = None,
    seed: int | None = None,
    random: bool = False,
    place: Squares = (),
    block: Squares = (),
    puzzle: Text | None = None,
    read_as: Shape | None = None,
    symbols: Symbols | None = None,
    threads: int | None = None,
    time_limit: float | None = None,
    simd: Simd | None = None,
    progress: Progress | None = None,
) -> Board | list[Board] | None:
    """One solution, for any size, or `None` once it is proved that there is none.

    With `limit`, a list of that many different solutions in any order, or of all if there are
    fewer.

    `seed` picks a random board, the same as `queens find --seed` does. `random` draws the seed
    from Python's `random` module. `help(queens_rs)` has the other keywords.

    >>> find(1_000_000, seed=7).is_solution()
    True
    >>> find(6, place=[(0, 0)]) is None
    True
    >>> len(find(6, place=[(0, 1)], limit=2))
    1
    """
    if random:
        if seed is not None:
            raise InputError("give seed or random, not both")
        seed = getrandbits(64)
    control = Control(threads, time_limit, simd, progress)
    most = 1 if limit is None else limit
    boards = _native.find(Puzzle(n, place, block, puzzle, read_as, symbols), most, seed, control)
    return next(iter(boards), None) if limit is None else boards
