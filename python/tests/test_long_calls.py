"""Ctrl-C, the GIL and progress. The calls here would run for minutes or for years."""

import _thread
import os
import signal
import threading
import time
from collections import deque
from concurrent.futures import ThreadPoolExecutor
from itertools import islice, repeat
from pathlib import Path

import pytest
import queens_rs as q

# Fractions of queens only just fit beside this band, so a search neither succeeds nor ends.
BAND = [(row, col) for row in range(31) for col in range(31) if abs(row - col) < 7]
TRIANGLE = [(row, col) for row in range(32) for col in range(row - 16)]
ENDLESS = {
    "count a puzzle": lambda: q.count(32, block=TRIANGLE, device="cpu"),
    "count": lambda: q.count(24, device="cpu"),
    "estimate": lambda: q.estimate(26, seconds=3600, device="cpu"),
    "iterate": lambda: deque(q.solutions(20), maxlen=0),
    "search without a board": lambda: next(q.solutions(31, block=BAND)),
    "find": lambda: q.find(31, block=BAND),
    "find many": lambda: q.find(20, limit=10**9),
    "array": lambda: q.solution_array(32, limit=10**7),
    "write": lambda: q.write_solutions(os.devnull, 24),
    "check": lambda: q.check(repeat([1, 3, 0, 2])),
}


def thread_count():
    return len(list(Path("/proc/self/task").glob("*")))


@pytest.mark.parametrize("name", ENDLESS)
def test_ctrl_c_stops_it(name):
    """The timer is a Python thread, so it fires only if the call gives up the GIL."""
    threads = thread_count()
    timer = threading.Timer(0.2, _thread.interrupt_main)
    timer.start()
    try:
        with pytest.raises(KeyboardInterrupt):
            ENDLESS[name]()
    finally:
        timer.cancel()
    assert q.count(8) == 92
    deadline = time.monotonic() + 60
    while thread_count() > threads:
        assert time.monotonic() < deadline, "the job's threads go on"
        time.sleep(0.01)


def test_an_interrupted_iterator_that_is_kept_comes_to_rest():
    boards = q.solutions(31, block=BAND, threads=2)
    threading.Timer(0.2, _thread.interrupt_main).start()
    with pytest.raises(KeyboardInterrupt):
        next(boards)
    deadline, used = time.monotonic() + 60, 1
    while used > 0.01:
        assert time.monotonic() < deadline, "the iterator's threads go on"
        before = time.process_time()
        time.sleep(0.2)
        used = time.process_time() - before


@pytest.mark.skipif(not hasattr(os, "fork"), reason="needs fork")
@pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
@pytest.mark.parametrize("threads", [1, 2])
def test_a_forked_child_goes_on_unless_it_lacks_threads(threads, published):
    boards, left = q.solutions(14, threads=threads), published[14][0] - 50_000
    deque(islice(boards, 50_000), maxlen=0)
    child = os.fork()
    if child == 0:
        code = 1
        try:
            signal.alarm(120)
            code = 0 if sum(1 for _ in boards) == left else 1
        except q.QueensError as error:
            code = 2 if "forked" in str(error) else 1
        finally:
            os._exit(code)
    assert os.waitstatus_to_exitcode(os.waitpid(child, 0)[1]) == (0 if threads == 1 else 2)
    assert sum(1 for _ in boards) == left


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
