import copy
import pickle
from xml.etree import ElementTree

import numpy as np
import pytest
import queens_rs as q
from queens_rs import Board

FOUR = Board([1, 3, 0, 2])


def test_a_board_is_a_value():
    assert Board(iter([1, 3, 0, 2])) == FOUR != Board([2, 0, 3, 1])
    assert FOUR != (1, 3, 0, 2)
    assert len({*q.solutions(8), *q.solutions(8)}) == 92
    assert sorted(set(q.solutions(8))) == list(q.solutions(8))
    with pytest.raises(AttributeError):
        FOUR.columns = ()


@pytest.mark.parametrize("protocol", range(pickle.HIGHEST_PROTOCOL + 1))
@pytest.mark.parametrize("n", [0, 4, 1000])
def test_it_survives_pickling(n, protocol):
    board = q.find(n)
    assert pickle.loads(pickle.dumps(board, protocol)) == copy.deepcopy(board) == board


def test_it_is_a_sequence_of_columns():
    assert (FOUR.n, len(FOUR), FOUR.columns, list(FOUR)) == (4, 4, (1, 3, 0, 2), [1, 3, 0, 2])
    assert (FOUR[1], FOUR[-1], list(reversed(FOUR))) == (3, 2, [2, 0, 3, 1])
    for row in (4, -5):
        with pytest.raises(IndexError):
            FOUR[row]
    large = q.find(100_000)
    assert large.columns is large.columns
    assert np.asarray(large).tolist() == list(large)


@pytest.mark.parametrize("part", [np.s_[:], np.s_[1:3], np.s_[::-2], np.s_[-2:99], np.s_[3:1]])
def test_slices_are_those_of_a_tuple(part):
    for sequence in (FOUR, q.find(0), q.find(5000), q.solution_array(6)):
        assert sequence[part] == tuple(sequence)[part]


def test_text():
    assert FOUR.rows() == [".Q..", "...Q", "Q...", "..Q."]
    assert str(FOUR) == f"{FOUR}" == ".Q..\n...Q\nQ...\n..Q."
    assert eval(repr(FOUR)) == FOUR
    large = q.find(100_000)
    assert str(large) == " ".join(map(str, large))
    assert len(repr(large)) < 100


def test_pictures():
    for pictured, queens in [(FOUR, 4), (q.solution_array(6), 24)]:
        elements = ElementTree.fromstring(pictured._repr_svg_()).iter()
        assert sum(element.get("href") == "#queen" for element in elements) == queens
    assert q.find(101)._repr_svg_() is None
    assert q.solution_array(10)._repr_svg_() is None


def test_queens_may_attack_each_other():
    assert FOUR.is_solution()
    assert not Board([0, 1, 2, 3]).is_solution()
