"""Counts, and their checkpoints."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass
from os import PathLike
from typing import Any, Literal, NamedTuple

from . import _native
from ._native import Control, Counter, Puzzle
from ._types import Device, FilePath, Progress, Shape, Simd, Squares, Symbols, Text
from .errors import InputError


def count(
    n: int | None = None,
    *,
    unique: bool = False,
    symmetry: Literal["half", "quarter"] | None = None,
    device: Device = "auto",
    memory: int | str | None = None,
    checkpoint: FilePath | None = None,
    shard: tuple[int, int] | str | None = None,
    save_after: float | None = 60,
    place: Squares = (),
    block: Squares = (),
    puzzle: Text | None = None,
    read_as: Shape | None = None,
    symbols: Symbols | None = None,
    threads: int | None = None,
    time_limit: float | None = None,
    simd: Simd | None = None,
    progress: Progress | None = None,
) -> int | Any:  # `Any` stands for a shard's `None`, so that other callers need not test for it.
    """The number of solutions, or with `unique` of their classes under rotation and reflection.

    `symmetry` counts only the boards that this turn leaves as they are, on the CPU and without
    saving.

    `device="auto"` starts the GPU's driver for a count of over a second. A process that forks after
    that cannot use CUDA in its children, so pass `"cpu"`, or spawn the workers.

    `memory` is a number of bytes, or a size such as `"16G"`.

    `checkpoint` names a file that records finished work, and from which the count resumes. Without
    one, a count that has run for `save_after` seconds saves itself in the user's state folder, and
    the same call resumes it. `None` turns that off.

    `shard=(i, k)` counts only share i, from 0, of k into the checkpoint, and returns `None`.
    `merge` adds the shards up. `help(queens_rs)` has the other keywords.

    >>> count(8), count(8, unique=True), count(8, place=["a1"])
    (92, 12, 4)
    """
    control = Control(threads, time_limit, simd, progress)
    board = Puzzle(n, place, block, puzzle, read_as, symbols)
    if symmetry is not None:
        if unique or checkpoint is not None or shard is not None or device == "gpu":
            raise InputError("symmetry does not go with unique, checkpoint, shard or the GPU")
        return _native.count_symmetric(board, symmetry, control)
    return Counter(board, unique, device, memory, checkpoint, shard, save_after).run(control)


@dataclass(frozen=True)
class Estimate:
    """What a count would take on this machine."""

    seconds: float
    memory: int
    """Bytes, at the peak."""
    device: str
    units: int
    """The units of work that are left to count."""
    sampled: float
    """The share of the work that was timed."""
    least_seconds: float
    most_seconds: float
    """The real time will very likely lie between these."""


def estimate(
    n: int | None = None,
    *,
    seconds: float | None = None,
    device: Device = "auto",
    memory: int | str | None = None,
    checkpoint: FilePath | None = None,
    shard: tuple[int, int] | str | None = None,
    place: Squares = (),
    block: Squares = (),
    puzzle: Text | None = None,
    read_as: Shape | None = None,
    symbols: Symbols | None = None,
    threads: int | None = None,
    time_limit: float | None = None,
    simd: Simd | None = None,
) -> Estimate:
    """Projects what `count` would take, from a short sample or one of about `seconds`."""
    control = Control(threads, time_limit, simd, None)
    board = Puzzle(n, place, block, puzzle, read_as, symbols)
    counter = Counter(board, False, device, memory, checkpoint, shard, None)
    return Estimate(**counter.estimate(seconds, control))


@dataclass(frozen=True)
class Merged:
    """What some checkpoints hold between them."""

    n: int
    count: int | None
    """The number of solutions, or `None` while units are missing."""
    units: int
    missing_units: int
    unfinished_shards: dict[int, list[int]]
    """For each k in use, the shards that would finish the count."""


def merge(files: FilePath | Iterable[FilePath], *, output: FilePath | None = None) -> Merged:
    """Adds up checkpoints of one count. `output` names a checkpoint that gathers their records."""
    return Merged(**_native.merge(_listed(files), output))


class Mismatch(NamedTuple):
    """A record that an audit could not confirm."""

    file: str
    line: int
    unit: int
    recorded: int
    recomputed: int


@dataclass(frozen=True)
class Audit:
    """What an audit found. It is true if it passed."""

    passed: bool
    seed: int
    units: int
    recorded: int
    """The units that the files have records of."""
    checked: int
    damaged_lines: int
    mismatches: list[Mismatch]

    def __bool__(self) -> bool:
        return self.passed


def audit(
    files: FilePath | Iterable[FilePath],
    *,
    sample: int | None = None,
    seed: int | None = None,
    unit: int | Iterable[int] | None = None,
    plain: bool = False,
    memory: int | str | None = None,
    threads: int | None = None,
    time_limit: float | None = None,
    simd: Simd | None = None,
    progress: Progress | None = None,
) -> Audit:
    """Recomputes a random `sample` of the records in checkpoints, by default 20, on the CPU.

    `unit` names one or more units to check instead, even if their records contradict each other.
    `plain` enumerates placements one by one instead of joining them, which is much slower.
    """
    control = Control(threads, time_limit, simd, progress)
    units = [] if unit is None else list(unit) if isinstance(unit, Iterable) else [unit]
    if unit is not None and (not units or sample is not None or seed is not None):
        raise InputError("unit takes one or more units, and neither sample nor seed")
    found = _native.audit(_listed(files), sample, seed, units, plain, memory, control)
    found["mismatches"] = [Mismatch(*fields) for fields in found["mismatches"]]
    return Audit(**found)


def _listed(files: FilePath | Iterable[FilePath]) -> list[FilePath]:
    return [files] if isinstance(files, (str, PathLike)) else list(files)
