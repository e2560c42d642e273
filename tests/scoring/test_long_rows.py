"""Rows at the limits are scored in bounded memory, and those past them refused."""

import random
import tracemalloc

import pytest

import cnrc_sts
from cnrc_sts.features.analysis import mapping
from cnrc_sts.features.measures import plain


def letters(count, seed):
    return " ".join(random.Random(seed).choices("abcdefghijklmnopqrstuvwxyz", k=count))


@pytest.mark.parametrize("text", [letters(5001, 0), "?!" * 2501], ids=["letters", "marks"])
def test_too_many_words_are_refused_and_can_be_skipped(cli, tmp_path, text):
    (tmp_path / "pairs.txt").write_text(f"{text}\tA cat.\nUn gato.\tA cat.\n")
    outcome = cli("predict", tmp_path / "pairs.txt", "--model", "fast", "--on-error", "skip")
    assert "words and marks, and the limit is 5,000" in outcome.err
    assert [float(score) > 0 for score in outcome.out.split()] == [False, True]


def test_the_most_words_allowed_take_under_800_mb():
    model = cnrc_sts.load("fast")
    model.score("Un gato.", "A cat.")
    tracemalloc.start()
    try:
        model.score(letters(5000, 0), letters(5000, 1), languages="es,es")
        assert tracemalloc.get_traced_memory()[1] < 800e6
    finally:
        tracemalloc.stop()


def test_blocks_give_what_the_whole_matrix_does(monkeypatch):
    pair = [("El banco central subió ayer los tipos de interés.", "The central bank raised its rates.")]
    features = cnrc_sts.PairFeatures("phrase,static,yisi")
    whole = features.transform(pair)
    for module in (mapping, plain):
        monkeypatch.setattr(module, "_BLOCK", 2)
    assert features.transform(pair) == pytest.approx(whole, abs=1e-5)
