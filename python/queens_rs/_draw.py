"""Pictures of boards and puzzles."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from typing import Any

from . import _native
from ._check import by_rows
from ._types import FilePath, Shape, Squares, Symbols, Text
from .errors import TooLargeError


class Drawing:
    """Boards to look at. A notebook shows the picture, and a terminal the text.

    `f"{drawing:grid}"` gives another of the formats of `queens draw`.
    """

    def __init__(self, boards: _native.Drawings) -> None:
        self._boards = boards

    def __format__(self, name: str) -> str:
        return self._boards.text(name or "pretty").rstrip("\n")

    def __repr__(self) -> str:
        return format(self)

    def svg(self) -> str:
        """One picture of up to 1,000 boards."""
        return self._boards.text("svg")

    def save(self, file: FilePath) -> None:
        """Writes the SVG picture to a file."""
        self._boards.save(file)

    def _repr_svg_(self) -> str | None:
        try:
            return self.svg()
        except TooLargeError:
            return None


def draw(
    boards: Text | Iterable[Any] | Mapping[int, int] | None = None,
    *,
    size: int | None = None,
    place: Squares = (),
    block: Squares = (),
    puzzle: Text | None = None,
    read_as: Shape | None = None,
    symbols: Symbols | None = None,
) -> Drawing:
    """Draws all that `check` takes, partial and wrong boards too, up to n = 100.

    With `place`, `block` or `puzzle` it draws the boards on that puzzle, or without boards the
    puzzle alone. The other keywords are those of `check`.

    >>> print(draw([0, 2, 2]))  # doctest: +NORMALIZE_WHITESPACE
     3  ♛! ·  ·
     2  ·  ╲  ♛!
     1  ·  ·  ♛!
        a  b  c
    the queens on a3 and c1 share a diagonal
    the queens on c2 and c1 share a column
    """
    # Any other list of strings holds the rows of one board.
    if isinstance(boards, (list, tuple)) and boards and all(map(_is_grid, boards)):
        boards = "\n\n".join(boards)
    return Drawing(_native.Drawings(by_rows(boards), size, place, block, puzzle, read_as, symbols))


def _is_grid(value: object) -> bool:
    return isinstance(value, str) and "\n" in value.strip()
