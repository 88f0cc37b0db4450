"""Approximate counts."""

from __future__ import annotations

from dataclasses import dataclass, field
from random import getrandbits

from . import _native
from ._native import Control, Puzzle
from ._types import Progress, Shape, Simd, Squares, Symbols, Text


@dataclass(frozen=True)
class Approximation:
    """An estimate of a count. It prints as `queens count --approximate` does."""

    value: float
    standard_error: float
    """0 if the count turned out to need no samples, and infinite if no sample met a solution."""
    samples: int
    text: str = field(repr=False)

    def __str__(self) -> str:
        return self.text


def approximate(
    n: int | None = None,
    *,
    seconds: float | None = None,
    seed: int | None = None,
    place: Squares = (),
    block: Squares = (),
    puzzle: Text | None = None,
    read_as: Shape | None = None,
    symbols: Symbols | None = None,
    threads: int | None = None,
    time_limit: float | None = None,
    simd: Simd | None = None,
    progress: Progress | None = None,
) -> Approximation:
    """An unbiased estimate of the number of solutions, up to n = 128, with its standard error.

    It samples for `seconds`, by default 10. Without a `seed`, it draws one from Python's `random`
    module. `help(queens_rs)` has the other keywords.

    >>> found = approximate(20, seconds=0.1)
    >>> found.standard_error < 0.1 * found.value
    True
    """
    control = Control(threads, time_limit, simd, progress)
    seed = getrandbits(64) if seed is None else seed
    board = Puzzle(n, place, block, puzzle, read_as, symbols)
    return Approximation(**_native.approximate(board, seconds, seed, control))
