import sys

import pytest


@pytest.mark.parametrize("library", ["gensim", "mwparserfromhell"])
def test_a_library_that_few_need_is_named(cli, examples, tmp_path, monkeypatch, library):
    monkeypatch.setitem(sys.modules, library, None)
    (tmp_path / "model.bin").write_bytes(b"\xba\x16\x4f\x2f")
    (tmp_path / "dump.xml").write_text("<mediawiki><page><title>Cat</title><ns>0</ns></page></mediawiki>")
    commands = {
        "mwparserfromhell": ["relatedness", "build", tmp_path / "dump.xml", "--language", "en"],
        "gensim": ["train", examples, "--preset", "fast", "--vectors", tmp_path / "model.bin"],
    }
    outcome = cli(*commands[library], "-o", tmp_path / "made")
    assert (outcome.code, (tmp_path / "made").exists()) == (2, False)
    assert f"needs {library}: pip install {library}" in outcome.err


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
