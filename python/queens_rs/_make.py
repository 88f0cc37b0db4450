"""New puzzles."""

from __future__ import annotations

from random import getrandbits

from . import _native
from ._draw import draw
from ._native import Board, Control
from ._types import Shape, Simd, Squares, Symbols, Text


class Puzzle(str):
    """A puzzle with exactly one solution. It is its grid, so `puzzle=` and `draw` take it."""

    solution: Board

    def _repr_svg_(self) -> str | None:
        return draw(self).svg() if self else None


def puzzles(
    n: int | None = None,
    count: int = 1,
    *,
    seed: int | None = None,
    blocks: bool = False,
    place: Squares = (),
    block: Squares = (),
    puzzle: Text | None = None,
    read_as: Shape | None = None,
    symbols: Symbols | None = None,
    time_limit: float | None = None,
    simd: Simd | None = None,
) -> list[Puzzle]:
    """`count` different puzzles, as `puzzle` makes one, or fewer if the board has no more.

    >>> len(puzzles(8, 6)), len(puzzles(4, 100)), len(puzzles(3, 1))
    (6, 8, 0)
    """
    control = Control(None, time_limit, simd, None)
    seed = getrandbits(64) if seed is None else seed
    base = _native.Puzzle(n, place, block, puzzle, read_as, symbols)
    made = []
    for grid, solution in _native.make_puzzles(base, blocks, count, seed, control):
        made.append(Puzzle(grid))
        made[-1].solution = solution
    return made


def puzzle(
    n: int | None = None,
    *,
    seed: int | None = None,
    blocks: bool = False,
    place: Squares = (),
    block: Squares = (),
    puzzle: Text | None = None,
    read_as: Shape | None = None,
    symbols: Symbols | None = None,
    time_limit: float | None = None,
    simd: Simd | None = None,
) -> Puzzle | None:
    """A puzzle with exactly one solution and no clue to spare, or `None` if there is none.

    The clues are given queens, or with `blocks` blocked squares. They are added to what `place`,
    `block` and `puzzle` state. `seed` gives the puzzle of `queens puzzle --seed`, and by default
    comes from Python's `random` module.

    >>> from queens_rs import solutions
    >>> made = puzzle(8)
    >>> list(solutions(puzzle=made)) == [made.solution]
    True
    """
    made = puzzles(
        n,
        seed=seed,
        blocks=blocks,
        place=place,
        block=block,
        puzzle=puzzle,
        read_as=read_as,
        symbols=symbols,
        time_limit=time_limit,
        simd=simd,
    )
    return made[0] if made else None
