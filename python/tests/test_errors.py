import errno
import pickle
from contextlib import suppress
from pathlib import Path

import pytest
import queens_rs as q

# Each call, the exception that it raises, and some words of the message.
REFUSALS = [
    ("q.count(-1)", q.InputError, "n must be 0 or more, not -1"),
    ("q.count(8.0)", TypeError, "n must be a whole number, not float"),
    ("q.count('8')", TypeError, "not str"),
    ("q.count()", TypeError, "size n"),
    ("q.count(40)", q.TooLargeError, "find"),
    ("q.count(10**30)", q.TooLargeError, "too large"),
    ("q.count(8, threads=0)", q.InputError, "threads"),
    ("q.count(8, time_limit=-1)", q.InputError, "time_limit"),
    ("q.count(8, time_limit=float('nan'))", q.InputError, "time_limit"),
    ("q.count(8, device='tpu')", q.InputError, "tpu"),
    ("q.count(8, simd='mmx')", q.InputError, "mmx"),
    ("q.count(8, memory='lots')", q.InputError, "16G"),
    ("q.count(20, memory=1000)", q.InputError, "memory"),
    ("q.count(8, progress=True)", TypeError, "function"),
    ("q.count(8, shard=(0, 2))", q.InputError, "checkpoint"),
    ("q.count(8, shard=(2, 2))", q.InputError, "no shard 2/2"),
    ("q.count(8, shard=3)", TypeError, "pair"),
    ("q.count(8, unique=True, place='a1')", q.InputError, "empty board"),
    ("q.count(24, time_limit=0.01, device='cpu')", q.TimeLimitError, "time limit"),
    ("q.solve_n_queens(16)", q.TooLargeError, "`solutions`"),
    ("q.solve_n_queens(None)", TypeError, "NoneType"),
    ("q.solution_array(18)", q.TooLargeError, "`solutions`"),
    ("q.solutions(33)", q.TooLargeError, "32"),
    ("q.solutions(2**63)", q.TooLargeError, "find"),
    ("q.solutions(8, limit=-1)", q.InputError, "limit"),
    ("list(q.solutions(32, time_limit=0.01))", q.TimeLimitError, "time limit"),
    ("q.find(10**9 + 1)", q.TooLargeError, "1000000000"),
    ("q.find(8, seed=1, random=True)", q.InputError, "not both"),
    ("q.find(8, seed=2**64)", q.TooLargeError, "seed"),
    ("q.find(8, place=[(8, 0)])", q.InputError, "off the 8×8 board"),
    ("q.find(8, place=[(-1, 0)])", q.InputError, "0 or more"),
    ("q.find(8, place=(4, 1))", TypeError, "write a list such as"),
    ("q.find(8, block=['z'])", q.InputError, "no square"),
    ("q.find(8, block=None)", TypeError, "lists of squares"),
    ("q.find(5, puzzle='..\\n..')", q.InputError, "n = 2, not 5"),
    ("q.find(puzzle=8)", TypeError, "puzzle must be"),
    ("q.Board([0, 2])", q.InputError, "off the 2×2 board"),
    ("q.Board('01')", TypeError, "whole number"),
    ("q.find(10_001).rows()", q.TooLargeError, "10000"),
    ("format(q.find(8), 'png')", q.InputError, "formats"),
    ("q.check('')", q.InputError, "no board"),
    ("q.check('boards.txt')", q.InputError, ""),
    ("q.check([], all=True)", q.InputError, "--size"),
    ("q.check({0: 2, 1: 4, 2: 1, 3: 3})", q.InputError, "different numbers"),
    ("q.check([1, 3, 0, 2], read_as='chart')", q.InputError, "the shapes are"),
    ("q.check([1, 3, 0, 2], symbols={'*': 'king'})", q.InputError, "no symbol"),
    ("q.check([1, 3, 0, 2], symbols='*')", TypeError, "dict"),
    ("q.check([1, 3, 0, 2], lang='fr')", q.InputError, "no language"),
    ("q.check([1, 3, 0, 2], place='e5')", q.InputError, "off the 4×4 board"),
    ("q.check([{1, 3, 0, 2}])", TypeError, "row order"),
    ("q.Board({0: 1, 1: 0})", TypeError, "row order"),
    ("q.check(None)", TypeError, "NoneType"),
    ("q.check([1, '3'])", TypeError, "column"),
    ("q.check([[1, 3, 0, 2], None])", TypeError, "a board must be"),
    ("q.check(['.Q..', '...Q'])", q.InputError, "board 1"),
    ("q.check([(0, 1), (1, 3), (2, 0), 3])", TypeError, "pair"),
    ("q.explain(33)", q.TooLargeError, "32"),
    ("q.explain(4, method='guess')", q.InputError, "bitmask"),
    ("q.explain(13).html()", q.TooLargeError, "n = 12"),
    ("q.merge([])", q.InputError, ""),
]


@pytest.mark.parametrize(("call", "kind", "words"), REFUSALS, ids=[row[0] for row in REFUSALS])
def test_bad_calls_say_why(call, kind, words):
    with pytest.raises(kind) as raised:
        eval(call)
    assert words in str(raised.value)
    assert type(pickle.loads(pickle.dumps(raised.value))) is raised.type


def test_a_count_on_the_gpu_is_right_or_refused():
    with suppress(q.GpuError):
        assert q.count(12, device="gpu") == q.count(12, device="cpu")


def test_the_exceptions_are_ordinary_ones():
    assert issubclass(q.TooLargeError, ValueError)
    assert issubclass(q.TimeLimitError, TimeoutError)


@pytest.mark.parametrize(
    "call",
    [
        q.check,
        q.merge,
        lambda file: q.find(puzzle=file),
        lambda file: q.count(8, checkpoint=file),
        lambda file: q.write_solutions(file, 8),
    ],
)
def test_a_missing_file_is_named(call, tmp_path):
    file = tmp_path / "no" / "file"
    with pytest.raises(FileNotFoundError) as raised:
        call(file)
    assert raised.value.filename == str(file)


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs a full disk")
def test_a_full_disk_is_an_os_error():
    with pytest.raises(OSError, match="/dev/full") as raised:
        q.write_solutions("/dev/full", 8)
    assert raised.value.errno == errno.ENOSPC
