"""Whether boards are solutions, and why not."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from . import _native
from ._native import Board, Control
from ._types import Text
from .errors import InputError


class Problem(NamedTuple):
    """A board that is invalid or repeated."""

    board: int
    """Which board, counted from 1."""
    line: int | None
    """The line where it starts, if it came from a text."""
    reason: str


@dataclass(frozen=True)
class Report:
    """What `check` found. It is true if all is well, and prints as `queens check` does."""

    valid: bool
    boards: int
    n: int | None
    """The size that the boards must have, or else the size that they all have."""
    invalid: int
    repeated: int
    problems: list[Problem]
    """The first 100 invalid or repeated boards."""
    missing: list[Board]
    """With `all`, up to 20 of the solutions that are missing."""
    missing_count: int | None
    """With `all`, how many are missing, unless they are too many to count."""
    text: str = field(repr=False)

    def __bool__(self) -> bool:
        return self.valid

    def __str__(self) -> str:
        return self.text


def check(
    boards: Text | Iterable[Any],
    *,
    all: bool = False,
    size: int | None = None,
    time_limit: float | None = None,
) -> Report:
    """Says whether boards are solutions, and why not.

    It takes one board or any iterable of boards. A board is a `Board`, a list of columns counted
    from 0 or from 1, a list of rows, or a matrix of cells. It also takes all that `queens check`
    reads, as a text, a `pathlib.Path` or an open file.

    `all` also checks that no solution is repeated or missing, and `size` that n is this.

    >>> bool(check([1, 3, 0, 2]))
    True
    >>> print(check([[".Q..", "...Q", "Q...", "..Q."]], all=True))
    missing: 2 0 3 1
    invalid: 1 solution is missing
    """
    if hasattr(boards, "to_numpy"):  # Going through a data frame would give its labels.
        boards = boards.to_numpy()
    if _has_cells(boards):
        boards = _as_text(boards)
    found = _native.check(boards, all, size, Control(None, time_limit, None, None))
    found["problems"] = [Problem(*fields) for fields in found["problems"]]
    return Report(**found)


def _has_cells(boards: Any) -> bool:
    """Whether the first innermost list is a row such as `[0, 1, 0, 0]` or `[".", "Q", "."]`."""
    if not _is_list(boards) or not _is_list(row := boards[0]):
        return False
    while _is_list(row[0]):
        row = row[0]
    if isinstance(row, tuple) and len(row) == 2:
        raise InputError("pairs are not read: give the column of each row's queen")
    return len(row) > 1 and all(
        len(cell) <= 1 if isinstance(cell, str) else cell in (0, 1) for cell in row
    )


def _is_list(value: Any) -> bool:
    """Whether it is a list, a tuple or a NumPy array, with something in it."""
    return (isinstance(value, (list, tuple)) or getattr(value, "ndim", 0) > 0) and len(value) > 0


def _as_text(matrices: Any) -> str:
    """Leaves the meaning of each symbol to the reader of texts."""
    import json  # Only here, since it would slow down every `import queens_rs`.

    text = json.dumps(matrices, ensure_ascii=False, default=lambda array: array.tolist())
    return text.replace("true", "1").replace("false", "0")
