import pickle
from xml.etree import ElementTree

import numpy as np
import pytest
import queens_rs as q


@pytest.mark.parametrize("blocks", [False, True])
def test_puzzles_are_those_of_the_binary_and_have_one_solution(blocks, binary):
    made = q.puzzles(9, 3, seed=7, blocks=blocks)
    assert "\n\n".join(made) + "\n" == binary("puzzle 9 --seed 7 --count 3" + " --blocks" * blocks)
    assert q.puzzle(9, seed=7, blocks=blocks) == made[0]
    for puzzle in made:
        assert list(q.solutions(puzzle=puzzle)) == [puzzle.solution]
    assert pickle.loads(pickle.dumps(made[0])).solution == made[0].solution


def test_a_puzzle_keeps_its_base_or_is_none():
    assert q.puzzle(8, place="a8", block="b8").startswith("Q#")
    assert q.puzzle(3) is None
    with pytest.raises(q.TooLargeError):
        q.puzzle(1000)
    with pytest.raises(q.TimeLimitError):
        q.puzzle(40, blocks=True, time_limit=0.01)


def test_notebooks_show_the_pictures_of_the_binary(binary, tmp_path):
    assert q.puzzle(8, seed=1)._repr_svg_() == binary("puzzle 8 --seed 1 --format svg")
    sheet = q.draw(q.puzzles(8, 4, seed=1))
    assert sheet._repr_svg_() == binary("puzzle 8 --seed 1 --count 4 --format svg")
    assert f"{sheet}\n" == binary("puzzle 8 --seed 1 --count 4 --format pretty")
    sheet.save(tmp_path / "sheet.svg")
    assert (tmp_path / "sheet.svg").read_text("utf-8") == sheet.svg()
    assert q.draw(q.find(8)).svg() == q.find(8)._repr_svg_()


@pytest.mark.parametrize(
    "board", [[0, 1, 2], "0 1 2", ["Q..", ".Q.", "..Q"], np.eye(3, dtype=int), q.Board([0, 1, 2])]
)
def test_draw_takes_what_check_takes(board):
    drawing = q.draw(board)
    assert f"{drawing:grid}" == "Q..\n.Q.\n..Q"
    assert str(drawing).endswith("the queens on b2 and c1 share a diagonal")
    elements = ElementTree.fromstring(drawing.svg()).iter()
    assert sum(element.tag.endswith("}line") for element in elements) == 2


def test_draw_puts_answers_on_their_puzzle():
    assert [str(q.draw([1, 3, 0, 2], place="b4")).count(queen) for queen in "♛♕"] == [1, 3]
    assert f"{q.draw(size=2, place='a1', block='b2'):grid}" == ".#\nQ."
    with pytest.raises(q.InputError, match="n = 4, not 5"):
        q.draw([1, 3, 0, 2], size=5)


def test_only_the_picture_of_many_boards_is_refused():
    drawing = q.draw(q.solution_array(11))
    assert drawing._repr_svg_() is None
    assert str(drawing).count("♛") == 11 * 2680
    with pytest.raises(q.TooLargeError):
        drawing.svg()


def test_export_gives_what_the_binary_prints(binary, tmp_path):
    expected = binary("export 40 --place 3,4")
    assert q.export(40, place=[(3, 4)]) == expected
    assert q.export(40, place=[(3, 4)], file=tmp_path / "40.cnf") is None
    with pytest.raises(q.TooLargeError):
        q.export(1001, file=tmp_path / "40.cnf")
    assert (tmp_path / "40.cnf").read_text() == expected
