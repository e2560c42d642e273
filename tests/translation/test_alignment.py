import gzip
import sys

import numpy as np
import pytest

from cnrc_sts.base.errors import InputError, StsWarning
from cnrc_sts.translation.alignment import align
from cnrc_sts.translation.corpus import read_corpus, read_pairs, split_tokens

NOUNS = {"gato": "cat", "perro": "dog", "libro": "book", "coche": "car", "vaso": "glass"}
ADJECTIVES = {"negro": "black", "viejo": "old", "rojo": "red", "nuevo": "new", "sucio": "dirty"}


@pytest.mark.usefixtures("aligner")
def test_both_directions_find_crossing_links(tmp_path):
    lines = [
        f"{noun} {adjective}\t{ADJECTIVES[adjective]} {NOUNS[noun]}"
        for noun in NOUNS
        for adjective in ADJECTIVES
    ]
    lines += [f"{word}\t{english}" for word, english in (NOUNS | ADJECTIVES).items()]
    (tmp_path / "corpus.tsv").write_text("\n".join(lines))
    alignment = align(read_corpus([tmp_path / "corpus.tsv"]))
    for partners in alignment:  # The aligner samples, so a stray link is allowed for.
        assert np.mean(partners[:50] == [1, 0] * 25) > 0.8


def test_hyphens_dashes_and_minus_signs_are_told_apart():
    assert split_tokens("well-known - at -5 —so") == ["well", "-", "known", "–", "at", "−", "5", "–", "so"]


def test_saved_forms_of_a_corpus_read_alike(tmp_path):
    (tmp_path / "a.tsv.gz").write_bytes(gzip.compress("\ufeffel año\tthe year\tnote\r\n\r\nsí\tyes".encode()))
    (tmp_path / "es").write_text("el año\n\nsí\n\n", encoding="cp1252")
    (tmp_path / "en").write_text("the year\nalone\nyes")
    pairs = [("el año", "the year"), ("sí", "yes")]
    assert list(read_pairs(tmp_path / "a.tsv.gz")) == pairs
    assert list(read_pairs((tmp_path / "es", tmp_path / "en"), "cp1252")) == pairs


@pytest.mark.usefixtures("aligner")
def test_files_of_different_lengths_are_refused(tmp_path):
    (tmp_path / "es").write_text("uno\ndos\n")
    (tmp_path / "en").write_text("one\n")
    with pytest.raises(InputError, match=r"es has 2 lines but .*en has 1"):
        read_corpus([(tmp_path / "es", tmp_path / "en")])


def test_overlong_pairs_are_left_out_with_a_warning(tmp_path):
    (tmp_path / "corpus.tsv").write_text("uno\tone\n" + "y " * 101 + "\tand\n")
    with pytest.warns(StsWarning, match="left out 1 "):
        assert read_corpus([tmp_path / "corpus.tsv"]).sentences == 1


@pytest.mark.parametrize("resource", ["lexicon", "translator"])
@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("", "no sentence pairs"),
        ("uno\tone\ndos,two\n", "line 2: no tab"),
        ("uno\tone\rdos\ttwo", "CR alone"),
    ],
)
@pytest.mark.usefixtures("aligner")
def test_a_bad_corpus_is_named_and_nothing_is_written(cli, tmp_path, resource, content, message):
    (tmp_path / "corpus.tsv").write_text(content)
    outcome = cli("build", resource, tmp_path / "corpus.tsv", "-o", tmp_path / "out")
    assert outcome.code == 2
    assert message in outcome.err
    assert [path.name for path in tmp_path.iterdir()] == ["corpus.tsv"]


@pytest.mark.parametrize("resource", ["lexicon", "translator"])
def test_a_missing_aligner_names_the_extra(cli, tmp_path, monkeypatch, resource):
    monkeypatch.setitem(sys.modules, "eflomal", None)
    outcome = cli("build", resource, tmp_path / "corpus.tsv", "-o", tmp_path / "out")
    assert outcome.code == 2
    assert "`build` extra" in outcome.err
