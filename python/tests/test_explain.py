import json
from html.parser import HTMLParser

import pytest
import queens_rs as q


def test_it_is_what_the_binary_gives(binary, tmp_path):
    explanation = q.explain(5, method="sets", lang="zh", limit=30)
    args = "explain 5 --method sets --lang zh"
    assert f"{explanation}\n" == binary(f"{args} --limit 30")
    assert explanation.data() == json.loads(binary(f"{args} --limit 30 --json"))
    explanation.save(tmp_path / "page.html")
    assert (tmp_path / "page.html").read_text("utf-8") == binary(f"{args} --html -")


@pytest.mark.parametrize("method", ["forward", "fewest", "repair"])
def test_a_puzzle_and_a_seed_are_passed_on(binary, method):
    explanation = q.explain(6, method=method, seed=3, place=[(1, 3)], block=["a1"])
    args = f"explain 6 --method {method} --seed 3 --place 1,3 --block a1"
    assert f"{explanation}\n" == binary(args)
    assert explanation.data() == json.loads(binary(f"{args} --json"))
    assert explanation.data()["totals"]["solutions"] == 1
    assert explanation.html() == binary(f"{args} --html -")


def test_a_notebook_gets_the_page_in_one_frame():
    tags = []
    parser = HTMLParser()
    parser.handle_starttag = lambda tag, attributes: tags.append((tag, dict(attributes)["srcdoc"]))
    parser.feed(q.explain(4)._repr_html_())
    assert tags == [("iframe", q.explain(4).html())]


def test_a_notebook_gets_text_for_a_larger_board():
    assert q.explain(13)._repr_html_() is None
    assert "left out" in repr(q.explain(13))
