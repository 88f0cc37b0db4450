import io
import json
import pickle
from types import SimpleNamespace

import numpy as np
import pytest
import queens_rs as q


def forms(columns):
    """One board, in each way that people hold it."""
    board = q.Board(columns)
    matrix = np.eye(len(columns), dtype=int)[columns]
    return [
        board,
        columns,
        tuple(columns),
        [col + 1 for col in columns],
        np.array(columns),
        board.rows(),
        [row + "\n" for row in board.rows()],
        [list(row) for row in board.rows()],
        matrix,
        matrix.tolist(),
        matrix.astype(bool),
        matrix.astype(float),
        np.matrix(matrix),
        [[" Q"[cell] for cell in row] for row in matrix],
        list(enumerate(columns)),
        {(row + 1, col + 1) for row, col in enumerate(columns)},
        np.argwhere(matrix),
        dict(enumerate(columns)),
    ]


@pytest.mark.filterwarnings("ignore:the matrix subclass")
@pytest.mark.parametrize(("columns", "valid"), [([1, 3, 0, 2], True), ([2, 1, 3, 0], False)])
def test_one_board_in_any_form(columns, valid):
    for board in forms(columns):
        for given, boards in [(board, 1), ([board, board], 2)]:
            report = q.check(given)
            assert (bool(report), report.boards, report.n) == (valid, boards, 4), given


def test_a_data_frame_is_read_by_its_rows():
    frame = SimpleNamespace(to_numpy=lambda: np.asarray(q.solution_array(6)))
    assert q.check(frame, all=True)


def test_texts(tmp_path):
    file = tmp_path / "boards.txt"
    file.write_text("1 3 0 2\n2 1 3 0\n")
    for text in (file, file.read_text(), file.read_bytes(), io.StringIO(file.read_text())):
        assert q.check(text).problems == [(2, 2, "the queens on 0,2 and 1,1 share a diagonal")]


@pytest.mark.parametrize("n", [0, 1, 2, 4, 11])
def test_a_whole_answer_in_any_form(n):
    array = q.solution_array(n)
    for answer in (q.solve_n_queens(n), q.solutions(n), set(array), array, np.asarray(array)):
        report = q.check(answer, all=True, size=n)
        assert report
        assert report.boards == len(array)


def test_the_report_names_each_fault():
    first, missing, *rest = q.solutions(6)
    report = q.check([first, first, *rest, [0, 10**30, -1, 1, 2, 3], [0]], all=True)
    assert (report.boards, report.invalid, report.repeated) == (6, 2, 1)
    assert [problem.board for problem in report.problems] == [2, 5, 6]
    assert (report.missing, report.missing_count) == ([missing], 1)
    assert "board 2: it repeats board 1" in str(report)
    assert pickle.loads(pickle.dumps(report)) == report


def test_an_exception_from_the_boards_passes_through():
    with pytest.raises(ZeroDivisionError):
        q.check([1 // row] for row in (1, 0))


def test_a_list_that_contains_itself_is_refused():
    endless = []
    endless.append(endless)
    with pytest.raises(TypeError):
        q.check(endless)


@pytest.mark.parametrize(
    ("answer", "kind"),
    [
        ([[], []], "empty"),
        ([[None] * 4] * 2, "empty"),
        ([[["."] * 4] * 4] * 2, "empty"),
        ([[0] * 4] * 2, "same"),
        ([[0, 1, 2, 3], [3, 2, 1, 0]], "diagonals"),
    ],
)
def test_a_bug_gets_its_diagnosis(answer, kind):
    report = q.check(answer, lang="zh")
    assert [diagnosis.kind for diagnosis in report.diagnoses] == [kind]
    assert str(report).startswith(report.diagnoses[0].text)
    assert str(report).splitlines()[-1].startswith("错误")


def test_answers_to_puzzles_and_classes_are_marked():
    answer = list(q.solutions(8, place=["b4"], block=[(0, 0)]))
    assert q.check(answer, all=True, place=["b4"], block=[(0, 0)])
    assert not q.check(answer, all=True)
    assert q.check(
        [[2, 0, 3, 1]], all=True, puzzle=".*..\n....\n....\n....", symbols={"*": "blocked"}
    )
    assert q.check(q.solutions(8, unique=True), all=True, unique=True)
    assert q.check(q.solutions(8), unique=True).repeated == 80


def test_the_report_says_how_a_text_was_read():
    report = q.check("Answer:\n2\n4\n1\n3", read_as="columns")
    assert report.reading == "read as lists of columns, counted from 1; skipped line 1"
    assert json.loads(report.json)["valid"]


def test_each_file_gets_a_report(tmp_path):
    files = [tmp_path / name for name in ("right", "wrong", "broken", "absent")]
    for file, text in zip(files, ["1 3 0 2", "2 0 3 1", "2 O 3 l"]):
        file.write_text(text)
    reports = q.check_files(files, place=iter(["b4"]))
    assert [bool(report) for report in reports.values()] == [True, False, False, False]
    assert [report.error is None for report in reports.values()] == [True, True, False, False]
