"""The search, step by step."""

from __future__ import annotations

from typing import Any, Literal

from . import _native
from ._types import FilePath, Shape, Squares, Symbols, Text
from .errors import TooLargeError


class Explanation:
    """One search. A notebook plays it as a page, up to n = 12; elsewhere it shows as text."""

    def __init__(self, search: _native.Explanation) -> None:
        self._search = search

    def __repr__(self) -> str:
        return self._search.text().rstrip("\n")

    def data(self) -> dict[str, Any]:
        """The steps and the totals, as `queens explain --json` gives them."""
        import json  # Only here, since it would slow down every `import queens_rs`.

        data: dict[str, Any] = json.loads(self._search.json())
        return data

    def html(self) -> str:
        """The page that plays the search. It is one file, and works offline."""
        return self._search.page()

    def save(self, file: FilePath) -> None:
        """Writes the page to a file, unless that is a checkpoint."""
        self._search.save(file)

    def _repr_html_(self) -> str | None:
        from html import escape

        try:
            page = escape(self.html())
        except TooLargeError:
            return None
        # The frame keeps the page's styles and keys apart from the notebook's.
        return (
            '<iframe title="N-Queens search" sandbox="allow-scripts allow-downloads"'
            ' allow="clipboard-write"'
            f' style="width: 100%; height: 760px; border: 0" srcdoc="{page}"></iframe>'
        )


def explain(
    n: int | None = None,
    *,
    method: Literal["loops", "scan", "sets", "bitmask", "forward", "fewest", "repair"] = "scan",
    seed: int = 0,
    lang: Literal["en", "zh"] = "en",
    limit: int | None = None,
    place: Squares = (),
    block: Squares = (),
    puzzle: Text | None = None,
    read_as: Shape | None = None,
    symbols: Symbols | None = None,
) -> Explanation:
    """Shows how a textbook method searches, in English or Chinese.

    `limit` is the most steps that the text and the data hold: by default 200 and 250,000.
    `seed` sets the random choices of `repair`. The search starts from the puzzle, if one is given.

    >>> explain(4).data()["steps"][0]
    {'kind': 'try', 'row': 0, 'col': 0}
    """
    start = _native.Puzzle(n, place, block, puzzle, read_as, symbols)
    return Explanation(_native.Explanation(start, method, seed, lang, limit))
