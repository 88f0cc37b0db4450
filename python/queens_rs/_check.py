"""Whether boards are solutions, and why not."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple

from . import _native
from ._native import Board, Control
from ._types import FilePath, Shape, Squares, Symbols, Text
from .errors import InputError, TimeLimitError


class Problem(NamedTuple):
    """A board that is invalid or repeated."""

    board: int
    """Which board, counted from 1."""
    line: int | None
    """The line where it starts, if it came from a text."""
    reason: str


class Diagnosis(NamedTuple):
    """A pattern in a wrong answer."""

    kind: str
    """Its name, such as `"piled_up"`."""
    text: str
    """The pattern, and on a second line its likely cause."""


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
    diagnoses: list[Diagnosis]
    """What the problems have in common, if anything."""
    reading: str | None
    """How a text was read: its shape, its base and the lines skipped."""
    text: str = field(repr=False)
    json: str = field(repr=False)
    """What `queens check --json` prints, but for the name of a file."""
    error: str | None = None
    """From `check_files`, why the file could not be read."""

    def __bool__(self) -> bool:
        return self.valid

    def __str__(self) -> str:
        return self.text


def check(
    boards: Text | Iterable[Any] | Mapping[int, int],
    *,
    all: bool = False,
    unique: bool = False,
    size: int | None = None,
    place: Squares = (),
    block: Squares = (),
    puzzle: Text | None = None,
    read_as: Shape | None = None,
    symbols: Symbols | None = None,
    lang: Literal["en", "zh"] = "en",
    time_limit: float | None = None,
) -> Report:
    """Says whether boards are solutions, why not, and what the bug may be.

    It takes one board or any iterable of boards. A board is a `Board`, a list of columns counted
    from 0 or from 1, a list of rows, a matrix of cells, pairs of row and column, or a dict from
    row to column. It also takes all that `queens check` reads, as a text, a `pathlib.Path` or an
    open file. `read_as` and `symbols`, such as `{"*": "queen"}`, settle what a text cannot.

    `all` also checks that no solution is repeated or missing, and `size` that n is this. With
    `place`, `block` or `puzzle` the boards must solve that puzzle, and with `unique` each stands
    for its class of rotations and reflections.

    >>> bool(check([1, 3, 0, 2]))
    True
    >>> print(check([1, 3, 0, 2], place=["a1"]).problems[0].reason)
    it lacks the puzzle's queen on a1
    >>> check([[".Q..", "...Q", "Q...", "..Q."]], all=True).diagnoses[0].kind
    'only_one'
    """
    keywords = {
        "all": all,
        "unique": unique,
        "size": size,
        "place": place,
        "block": block,
        "puzzle": puzzle,
        "read_as": read_as,
        "symbols": symbols,
        "lang": lang,
    }
    found = _native.check(by_rows(boards), keywords, Control(None, time_limit, None, None))
    found["problems"] = [Problem(*fields) for fields in found["problems"]]
    found["diagnoses"] = [Diagnosis(*fields) for fields in found["diagnoses"]]
    return Report(**found)


def check_files(files: Iterable[FilePath], **keywords: Any) -> dict[FilePath, Report]:
    """Gives each file its report from `check`, with the same keywords for all.

    The report of a file that cannot be read is false, and has the cause in `error`.
    """
    import json  # Only here, since they would slow down every `import queens_rs`.
    from pathlib import Path

    if isinstance(files, (str, Path)):
        raise TypeError("files must be a list of paths")
    # An open file or an iterator would serve only the first answer.
    if hasattr(keywords.get("puzzle"), "read"):
        keywords["puzzle"] = keywords["puzzle"].read()
    for squares in ("place", "block"):
        if not isinstance(keywords.get(squares, ""), str):
            keywords[squares] = list(keywords[squares])
    reports = {}
    for file in files:
        try:
            reports[file] = check(Path(file), **keywords)
        except TimeLimitError:
            raise
        except (InputError, OSError) as error:
            cause = str(error)
            data = json.dumps({"valid": False, "error": cause})
            reports[file] = Report(False, 0, None, 0, 0, [], [], None, [], None, cause, data, cause)
    return reports


def by_rows(boards: Any) -> Any:
    """Going through a data frame would give its labels, and through a `matrix` more matrices."""
    if hasattr(boards, "to_numpy"):
        boards = boards.to_numpy()
    return boards.__array__() if hasattr(boards, "__array__") else boards
