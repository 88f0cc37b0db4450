"""Puzzles as formulas."""

from __future__ import annotations

from typing import Any

from . import _native
from ._native import Puzzle
from ._types import FilePath, Shape, Squares, Symbols, Text


def export(
    n: int | None = None,
    *,
    file: FilePath | None = None,
    place: Squares = (),
    block: Squares = (),
    puzzle: Text | None = None,
    read_as: Shape | None = None,
    symbols: Symbols | None = None,
) -> (
    str | Any
):  # `Any` stands for the `None` of a file, so that other callers need not test for it.
    """The puzzle in DIMACS CNF, for SAT solvers. With `file`, it goes there instead.

    Variable `r * n + c + 1` is true if a queen stands in row r and column c.
    `check(model, size=n)` reads a solver's output.

    >>> export(4).splitlines()[1:3]
    ['p cnf 16 84', '1 2 3 4 0']
    """
    return _native.export(Puzzle(n, place, block, puzzle, read_as, symbols), file)
