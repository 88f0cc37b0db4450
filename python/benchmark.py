"""Times the installed package against the binary, and against plain Python.

    cargo build --release && pip install . && python python/benchmark.py [WORD...]

Words choose the rows whose call has one of them. The binary's time includes its start.
"""

from __future__ import annotations

import gc
import os
import subprocess
import sys
import tempfile
from collections.abc import Callable
from functools import partial
from pathlib import Path
from time import perf_counter
from typing import Any

import queens_rs

BINARY = Path(__file__).resolve().parents[1] / "target/release/queens"
# Short jobs are repeated for this long, and the best run counts.
REPEAT_SECONDS = 0.5

# A call, what its result must satisfy, and the command that does the same job.
JOBS = [
    ("count(8)", "result == 92", "count 8"),
    ("count(13)", "result == 73_712", "count 13"),
    ("count(16, unique=True)", "result == 1_846_955", "count 16 --unique"),
    ("count(18)", "result == 666_090_624", "count 18"),
    ("count(18, threads=1)", "result == 666_090_624", "count 18 --threads 1"),
    ("count(8, place='a1')", "result == 4", "count 8 --place a1"),
    ("solve_n_queens(8)", "len(result) == 92", "solve 8 --format json"),
    ("solve_n_queens(12)", "len(result) == 14_200", "solve 12 --format json"),
    ("solve_n_queens(14)", "len(result) == 365_596", "solve 14 --format json"),
    ("next(solutions(24))", "result.is_solution()", "solve 24 --limit 1"),
    ("sum(1 for _ in solutions(8))", "result == 92", "solve 8 --format columns"),
    ("sum(1 for _ in solutions(14))", "result == 365_596", "solve 14 --format columns"),
    ("solution_array(15)", "len(result) == 2_279_184", "solve 15 --format columns"),
    ("solution_array(15, unique=True)", "len(result) == 285_053", "solve 15 --unique"),
    ("write_solutions(os.devnull, 15)", "result is None", "solve 15"),
    ("find(8)", "result.is_solution()", "find 8"),
    ("find(10**7)", "result.is_solution()", "find 10000000"),
    ("find(10**6, seed=3)", "result.is_solution()", "find 1000000 --seed 3"),
    ("find(1000, place=[(5, 9)])", "result[5] == 9", "find 1000 --place 5,9"),
    ("check([1, 3, 0, 2])", "result", "check four.txt"),
    ("check(Path('13.json'))", "result", "check 13.json"),
    ("check(rows_13)", "result", "check 13.json"),
    ("check(rows_13, all=True)", "result", "check 13.json --all"),
    ("check(columns_13)", "result", "check 13.txt"),
    ("check(million)", "result", "check million.txt"),
    ("str(explain(8))", "result", "explain 8"),
    ("explain(8).html()", "result", "explain 8 --html -"),
    ("explain(8).data()", "result['complete']", "explain 8 --json"),
]


def backtrack(n: int) -> list[list[str]]:
    """LeetCode 51 as it is usually solved: with a set for each direction of attack."""
    boards: list[list[str]] = []
    queens: list[int] = []
    columns: set[int] = set()
    falling: set[int] = set()
    rising: set[int] = set()

    def fill(row: int) -> None:
        if row == n:
            boards.append(["." * col + "Q" + "." * (n - 1 - col) for col in queens])
            return
        for col in range(n):
            if col in columns or row - col in falling or row + col in rising:
                continue
            queens.append(col)
            columns.add(col)
            falling.add(row - col)
            rising.add(row + col)
            fill(row + 1)
            queens.pop()
            columns.remove(col)
            falling.remove(row - col)
            rising.remove(row + col)

    fill(0)
    return boards


def make_inputs() -> dict[str, Any]:
    """Writes the files to check into the current folder, and gives the same boards as lists."""
    million = list(queens_rs.find(10**6, seed=1) or ())
    Path("million.txt").write_text(" ".join(map(str, million)))
    Path("four.txt").write_text("1 3 0 2")
    queens_rs.write_solutions("13.json", 13, format="json")
    queens_rs.write_solutions("13.txt", 13, format="columns")
    columns = [list(board) for board in queens_rs.solutions(13)]
    return {"million": million, "rows_13": queens_rs.solve_n_queens(13), "columns_13": columns}


def timed(job: Callable[[], Any]) -> float:
    start = perf_counter()
    result = job()
    gc.collect(0)  # New lists would make the caller's next line pay for this.
    seconds = perf_counter() - start
    del result
    return seconds


def race(call: str, ours: Callable[[], Any], baseline: Callable[[], Any], name: str) -> None:
    """Prints the best time of each. They take turns, so that noise falls on both alike."""
    start, times = perf_counter(), list[tuple[float, float]]()
    while not times or perf_counter() - start < REPEAT_SECONDS:
        times.append((timed(ours), timed(baseline)))
    best, best_baseline = map(min, zip(*times))
    cells = f"{best * 1e3:.3f} | {name} | {best_baseline * 1e3:.3f} | {best / best_baseline:.3g}"
    print(f"| `{call}` | {cells} |", flush=True)


def is_chosen(call: str) -> bool:
    return any(word in call for word in sys.argv[1:] or [""])


def main() -> None:
    print("| Call | ms | Baseline | ms | Ratio of times |\n|---|---|---|---|---|")
    names = {**vars(queens_rs), **make_inputs(), "os": os, "Path": Path}
    for call, condition, args in JOBS:
        if is_chosen(call):
            ours = partial(eval, compile(call, call, "eval"), names)
            assert eval(condition, {"result": ours()}), call
            command = [str(BINARY), *args.split()]
            binary = partial(subprocess.check_call, command, stdout=subprocess.DEVNULL)
            race(call, ours, binary, f"`queens {args}`")
    if is_chosen("backtrack"):
        assert queens_rs.solve_n_queens(9) == backtrack(9)
        ours = partial(queens_rs.solve_n_queens, 12)
        race("solve_n_queens(12)", ours, partial(backtrack, 12), "plain Python")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        os.environ["QUEENS_STATE_DIR"] = folder
        os.chdir(folder)
        main()
        os.chdir(Path(folder).parent)
