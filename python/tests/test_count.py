import pickle

import pytest
import queens_rs as q


def test_counts_are_the_published_ones(published):
    assert [(q.count(n), q.count(n, unique=True)) for n in range(15)] == published[:15]


@pytest.mark.parametrize(
    "options",
    [
        {"threads": 1},
        {"threads": 3},
        {"device": "cpu"},
        {"simd": "portable"},
        {"memory": "256M"},
        {"memory": 1 << 28},
        {"time_limit": float("inf")},
        {"save_after": None},
    ],
    ids=str,
)
def test_options_leave_the_count_as_it_is(options, published):
    assert q.count(13, **options) == published[13][0]


def test_a_puzzle_can_have_symbols_of_its_own():
    text = {"puzzle": "*...\n....\n....\n....", "read_as": "grid"}
    assert q.count(**text, symbols={"*": "blocked"}) == 2
    assert q.count(**text, symbols={"*": "queen"}) == 0
    assert q.estimate(**text, symbols={"*": "blocked"}).units == 1


def test_a_checkpoint_is_shared_with_the_binary(tmp_path, binary, caplog):
    file = tmp_path / "13.ckpt"
    total = int(binary(f"count 13 --checkpoint {file}"))
    assert q.count(13, checkpoint=file) == total
    assert "resuming" in caplog.text
    assert q.estimate(13, checkpoint=file).units == 0
    with pytest.raises(q.InputError, match="13"):
        q.count(12, checkpoint=file)


def test_shards_add_up(tmp_path, published):
    files = [tmp_path / "0", tmp_path / "1"]
    assert q.count(13, shard=(0, 2), checkpoint=files[0]) is None
    partial = q.merge(files[0])
    assert (partial.n, partial.count, partial.unfinished_shards) == (13, None, {2: [1]})
    assert 0 < partial.missing_units < partial.units
    q.count(13, shard="1/2", checkpoint=str(files[1]))
    assert q.merge(iter(files), output=tmp_path / "all").count == published[13][0]

    audit = q.audit(tmp_path / "all", sample=3, seed=7, plain=True)
    assert audit
    assert (audit.checked, audit.seed, audit.mismatches) == (3, 7, [])
    assert pickle.loads(pickle.dumps(audit)) == audit


def test_named_units_are_audited(tmp_path):
    file = tmp_path / "13.ckpt"
    q.count(13, checkpoint=file)
    assert [q.audit(file, unit=unit).checked for unit in (0, [3, 5], range(4))] == [1, 2, 4]
    for bad in [{"unit": 10**6}, {"unit": -1}, {"unit": []}, {"unit": 1, "sample": 2}]:
        with pytest.raises(q.InputError, match="unit"):
            q.audit(file, **bad)


def test_damage_fails_an_audit(tmp_path):
    file = tmp_path / "13.ckpt"
    q.count(13, checkpoint=file)
    lines = file.read_text().splitlines(keepends=True)
    lines[-2] = "damaged\n"
    file.write_text("".join(lines))
    audit = q.audit([file], sample=1)
    assert not audit
    assert audit.damaged_lines == 1


def test_a_stopped_count_saves_itself(state_folder, caplog, published):
    def stop_once_saved(_):
        if "saving to" in caplog.text:
            raise KeyboardInterrupt

    options = {"threads": 1, "device": "cpu", "save_after": 0}
    with pytest.raises(KeyboardInterrupt):
        q.count(20, progress=stop_once_saved, **options)
    assert "saved in" in caplog.text
    (saved,) = state_folder.iterdir()
    assert q.merge(saved).n == 20

    assert q.count(14, **options) == published[14][0]
    assert list(state_folder.iterdir()) == [saved]


def test_estimate():
    estimate = q.estimate(16, seconds=0.01, device="cpu")
    assert estimate.device == "cpu"
    assert min(estimate.seconds, estimate.memory, estimate.units, estimate.sampled) > 0
