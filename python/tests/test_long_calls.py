"""Ctrl-C, the GIL and progress. The calls here would run for minutes or for years."""

import _thread
import os
import threading
from collections import deque
from concurrent.futures import ThreadPoolExecutor
from itertools import repeat

import pytest
import queens_rs as q

# The last eight rows have seven columns between them, which a search learns only at the bottom.
CROWDED = [(row, col) for row in range(24, 32) for col in range(32) if col % 5]
ENDLESS = {
    "count": lambda: q.count(24, device="cpu"),
    "estimate": lambda: q.estimate(26, seconds=3600, device="cpu"),
    "iterate": lambda: deque(q.solutions(20), maxlen=0),
    "search without a board": lambda: next(q.solutions(32, block=CROWDED)),
    "array": lambda: q.solution_array(32, limit=10**7),
    "write": lambda: q.write_solutions(os.devnull, 24),
    "check": lambda: q.check(repeat([1, 3, 0, 2])),
}


@pytest.mark.parametrize("name", ENDLESS)
def test_ctrl_c_stops_it(name):
    """The timer is a Python thread, so it fires only if the call gives up the GIL."""
    timer = threading.Timer(0.2, _thread.interrupt_main)
    timer.start()
    try:
        with pytest.raises(KeyboardInterrupt):
            ENDLESS[name]()
    finally:
        timer.cancel()
    assert q.count(8) == 92


def test_progress_rises_and_can_stop_a_job():
    shares = []

    def note(share):
        shares.append(share)
        if len(shares) > 2 and share > 0:
            raise LookupError

    with pytest.raises(LookupError):
        q.count(21, threads=1, device="cpu", progress=note)
    assert shares == sorted(shares)
    assert 0 <= shares[0] <= shares[-1] < 1


@pytest.mark.parametrize("job", [q.count, q.find, q.solution_array])
def test_progress_ends_at_one(job):
    shares = []
    job(8, progress=shares.append)
    assert shares[-1] == 1


def test_threads_can_call_at_once(published):
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(q.count, range(15))) == [total for total, _ in published[:15]]
