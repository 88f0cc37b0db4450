import doctest
import sys
from pathlib import Path

import queens_rs


def test_the_examples_in_docstrings():
    modules = [module for name, module in sys.modules.items() if name.startswith("queens_rs")]
    results = [doctest.testmod(module) for module in modules]
    assert sum(result.attempted for result in results) > 0
    assert not any(result.failed for result in results)


def test_the_examples_in_the_manual(tmp_path, monkeypatch):
    manual = (Path(__file__).parents[2] / "docs/python.md").read_text("utf-8")
    monkeypatch.chdir(tmp_path)
    examples = doctest.DocTestParser().get_doctest(manual.replace("```", ""), {}, "manual", "", 0)
    result = doctest.DocTestRunner().run(examples)
    assert (result.failed, result.attempted > 0) == (0, True)
    assert all(f"`{name}" in manual for name in queens_rs.__all__)
