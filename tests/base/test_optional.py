import sys

import pytest


@pytest.mark.parametrize("use", ["space", "vectors"])
def test_gensims_uses_say_that_it_is_missing(cli, examples, tmp_path, monkeypatch, use):
    monkeypatch.setitem(sys.modules, "gensim", None)
    (tmp_path / "vectors.txt").write_text("cat 1 0\ndog 0 1\n")
    commands = {
        "space": ["relatedness", "build", examples / "relatedness" / "en.jsonl", "--language", "en"],
        "vectors": ["train", examples, "--preset", "fast", "--vectors", tmp_path / "vectors.txt"],
    }
    outcome = cli(*commands[use], "-o", tmp_path / "made")
    assert (outcome.code, "needs gensim" in outcome.err, (tmp_path / "made").exists()) == (2, True, False)


@pytest.mark.parametrize("use", ["comparer", "roles", "translator"])
def test_what_needs_torch_names_the_extra(cli, examples, tmp_path, monkeypatch, use):
    monkeypatch.setitem(sys.modules, "torch", None)
    commands = {
        "comparer": ["build", "comparer", "--scores", examples],
        "roles": ["build", "roles", "--propbank", examples / "english.txt"],
        "translator": ["translate", examples / "spanish.txt", "--translator", "someone/theirs"],
    }
    outcome = cli(*commands[use], "-o", tmp_path / "made")
    assert (outcome.code, (tmp_path / "made").exists()) == (2, False)
    assert "needs torch: install cnrc-sts with its `neural` extra" in outcome.err
