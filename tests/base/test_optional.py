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
