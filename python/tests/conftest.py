import os
import signal
import subprocess
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]

# A shell starts its background jobs with Ctrl-C ignored, and Python then leaves it so.
signal.signal(signal.SIGINT, signal.default_int_handler)


@pytest.fixture(autouse=True)
def state_folder(tmp_path, monkeypatch):
    """Never the user's own."""
    monkeypatch.setenv("QUEENS_STATE_DIR", str(tmp_path / "state"))
    return tmp_path / "state"


@pytest.fixture(scope="session")
def published():
    """For each n, the number of solutions and of their classes."""
    lines = (ROOT / "tests/published-counts.tsv").read_text().splitlines()[2:22]
    return [tuple(map(int, line.split("\t")[1:])) for line in lines]


@pytest.fixture
def binary():
    """Gives what the `queens` command prints. `cargo build` makes it."""
    path = Path(os.environ.get("CARGO_TARGET_DIR", ROOT / "target"), "debug/queens")
    return lambda args: subprocess.check_output([path, *args.split()], encoding="utf-8")
