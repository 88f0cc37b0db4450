import pytest
import queens_rs as q


def test_symmetric_counts_give_the_classes(published):
    for n in range(2, len(published)):
        total, classes = published[n]
        half, quarter = q.count(n, symmetry="half"), q.count(n, symmetry="quarter")
        assert total + half + 2 * quarter == 8 * classes
    assert q.count(4, symmetry="quarter", place="b4") == 1


@pytest.mark.parametrize("keywords", [{"symmetry": "mirror"}, {"symmetry": "half", "unique": True}])
def test_a_symmetry_that_makes_no_sense_is_refused(keywords):
    with pytest.raises(q.InputError):
        q.count(8, **keywords)


def test_an_approximation_is_the_binarys_and_covers_the_count(published, binary):
    found = q.approximate(19, seconds=0, seed=3, threads=2)
    assert f"{found}\n" == binary("count 19 --approximate=0 --seed 3 --threads 2")
    assert 0 < abs(found.value - published[19][0]) < 4 * found.standard_error
    assert found.samples == 64


def test_an_approximation_has_limits():
    with pytest.raises(q.TooLargeError):
        q.approximate(129)
    with pytest.raises(q.InputError):
        q.approximate(20, seconds=-1)
    with pytest.raises(q.TimeLimitError):
        q.approximate(20, seconds=float("inf"), time_limit=0.05)
