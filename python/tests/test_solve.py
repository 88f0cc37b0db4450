import gc
import pickle
import random
from itertools import islice, permutations

import numpy as np
import pytest
import queens_rs as q


def oracle(n):
    """Every solution in order, by a search too plain to be wrong."""
    return [
        cols
        for cols in permutations(range(n))
        if len({c + r for r, c in enumerate(cols)}) == len({c - r for r, c in enumerate(cols)}) == n
    ]


@pytest.mark.parametrize("n", range(9))
def test_every_form_lists_the_solutions_in_order(n):
    expected = oracle(n)
    rows = [["." * c + "Q" + "." * (n - 1 - c) for c in cols] for cols in expected]
    assert q.solve_n_queens(n) == rows
    assert [board.columns for board in q.solutions(n)] == expected
    assert [board.columns for board in q.solution_array(n)] == expected
    array = np.asarray(q.solution_array(n))
    assert array.shape == (len(expected), n)
    assert list(map(tuple, array.tolist())) == expected


def test_every_function_honours_a_puzzle():
    rng, boards = random.Random(51), oracle(7)
    squares = [(row, col) for row in range(7) for col in range(7)]
    for _ in range(60):
        place, block = rng.sample(squares, rng.randrange(3)), rng.sample(squares, 6)
        expected = [
            q.Board(cols)
            for cols in boards
            if all(cols[r] == c for r, c in place) and all(cols[r] != c for r, c in block)
        ]
        assert list(q.solutions(7, place=place, block=block)) == expected
        assert list(q.solution_array(7, place=place, block=block)) == expected
        assert q.count(7, place=place, block=block) == len(expected)
        assert q.find(7, place=place, block=block) in (expected or [None])
        assert sorted(q.find(7, place=place, block=block, limit=50)) == expected


def test_a_puzzle_can_be_stated_in_many_ways(tmp_path):
    text, file = "..Q.\n....\n....\n....\n", tmp_path / "puzzle.txt"
    file.write_text(text, encoding="utf-16")
    with file.open("rb") as opened:
        for puzzle in (text, text.encode(), file, opened):
            assert q.find(puzzle=puzzle) == q.Board([2, 0, 3, 1])
    for place in ("c4", ["c4"], ["0,2"], {(0, 2)}, [[0, 2]], np.array([[0, 2]]), {0: 2}.items()):
        assert q.find(4, place=place) == q.Board([2, 0, 3, 1])


def test_unique_and_limit(published):
    assert len(list(q.solutions(10, unique=True))) == published[10][1]
    assert len(q.solution_array(10, unique=True)) == published[10][1]
    assert list(q.solutions(12, limit=2000)) == list(islice(q.solutions(12), 2000))
    assert len(q.solution_array(12, limit=0)) == 0


def test_the_iterator_is_lazy_and_stays_exhausted():
    assert next(q.solutions(24)).is_solution()
    boards = q.solutions(4)
    assert (len(list(boards)), list(boards)) == (2, [])


def test_boards_share_no_list():
    boards = q.solve_n_queens(4)
    boards[0][0] = "changed"
    assert boards[1] == q.solve_n_queens(4)[1]


@pytest.mark.parametrize("switch", [gc.disable, gc.enable])
def test_a_large_answer_leaves_the_collector_as_it_was(switch, published):
    switch()
    assert len(q.solve_n_queens(13)) == published[13][0]
    assert gc.isenabled() == (switch is gc.enable)


def test_numpy_views_the_array_and_keeps_it_alive():
    boards = q.solution_array(9)
    view, last = np.asarray(boards), boards[-1]
    assert np.shares_memory(view, np.asarray(boards))
    assert not view.flags.writeable
    del boards
    gc.collect()
    q.solution_array(9, unique=True)
    assert q.Board(view[-1]) == last
    assert np.diff(view).min() < 0


@pytest.mark.parametrize("format", ["grid", "json", "columns", "fen", "pretty", "svg"])
def test_text_is_what_the_binary_prints(format, binary, tmp_path):
    q.write_solutions(tmp_path / "out", 6, format=format)
    assert (tmp_path / "out").read_text("utf-8") == binary(f"solve 6 --format {format}")
    assert f"{q.find(9, seed=5):{format}}\n" == binary(f"find 9 --seed 5 --format {format}")


def test_a_refused_write_leaves_the_file_alone(tmp_path):
    file = tmp_path / "out"
    file.write_text("mine")
    for n in (10, 11, 40):
        with pytest.raises(q.TooLargeError):
            q.write_solutions(file, n + 1, format="svg")
    assert file.read_text() == "mine"
    q.write_solutions(file, 3)
    assert file.read_text() == ""


def test_a_checkpoint_is_not_overwritten(tmp_path):
    file = tmp_path / "13.ckpt"
    q.count(13, checkpoint=file)
    before = file.read_bytes()
    with pytest.raises(q.QueensError, match="checkpoint"):
        q.write_solutions(file, 4)
    assert file.read_bytes() == before


@pytest.mark.parametrize("n", [0, 3, 9])
def test_an_array_pickles(n):
    boards = q.solution_array(n)
    for protocol in range(pickle.HIGHEST_PROTOCOL + 1):
        copy = pickle.loads(pickle.dumps(boards, protocol))
        assert (copy.shape, list(copy)) == (boards.shape, list(boards))


def test_find_with_a_limit():
    assert len(set(q.find(500, limit=20))) == 20
    assert q.find(500, limit=1, seed=4) == [q.find(500, seed=4)]
    assert q.find(3, limit=2) == q.find(8, limit=0) == []


def test_find():
    assert [n for n in range(50) if not q.find(n)] == [2, 3]
    assert q.find(100_000, seed=1) == q.find(100_000, seed=1) != q.find(100_000, seed=2)
    assert q.find(100_000, seed=1).is_solution()
    assert q.find(100, random=True) != q.find(100, random=True)
