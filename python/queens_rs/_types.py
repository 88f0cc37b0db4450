"""What the shared keywords take."""

from collections.abc import Callable, Iterable, Sequence
from os import PathLike
from typing import IO, Literal, Union

FilePath = Union[str, PathLike[str]]
# A `str` is the text itself, never the name of a file.
Text = Union[str, bytes, PathLike[str], IO[str], IO[bytes]]
Squares = Iterable[Union[str, Sequence[int]]]
Shape = Literal["grid", "columns", "pairs", "digits", "bits", "model", "chess", "fen", "param"]
Symbols = dict[str, Literal["queen", "empty", "blocked"]]
Progress = Callable[[float], object]
Simd = Literal["avx512", "avx2", "neon", "portable"]
Device = Literal["auto", "cpu", "gpu"]
Format = Literal["grid", "json", "columns", "fen", "pretty", "svg"]
