"""Scoring and evaluating, on spaces built from the examples and with the shipped lexicon."""

import json
import subprocess
import sys
import warnings
from types import SimpleNamespace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from cnrc_sts.relatedness import METHODS, build_space, score_relatedness
from cnrc_sts.relatedness.translating import PairTranslator


@pytest.fixture(scope="module")
def spaces(examples, tmp_path_factory):
    folder = tmp_path_factory.mktemp("spaces")
    with warnings.catch_warnings(action="ignore"):
        return {
            code: build_space(examples / "relatedness" / f"{code}.jsonl", folder / code, language=code)
            for code in ("en", "es")
        }


@pytest.fixture
def run(cli, spaces):
    both = ("--space", spaces["en"].path, "--space", spaces["es"].path)
    return lambda *arguments, method="esa": cli("relatedness", *arguments, *both, "--method", method)


@pytest.mark.parametrize("method", METHODS)
def test_the_score_is_the_mean_over_languages(run, spaces, method):
    english = spaces["en"].relatedness("dog", "tiger", method)
    spanish = spaces["es"].relatedness("perro", "tigre", method)
    expected = (0, f"{(english + spanish) / 2:.4f}\n", "")
    assert run("score", "dog", "tiger", method=method) == expected
    assert run("score", "perro", "tigre", "--language", "es", method=method) == expected
    assert spaces["en"].relatedness("cat", "dog", method) > spaces["en"].relatedness("cat", "loan", method)


WORDS = st.sampled_from(["cat", "dogs", "river", "bank", "money", "the", "zyx", "7", "?", "song"])
TEXTS = st.lists(WORDS | st.text(max_size=4), max_size=6).map(" ".join)


@given(TEXTS, TEXTS, st.sampled_from(METHODS))
def test_scores_are_symmetric_and_from_zero_to_one(spaces, first, second, method):
    score = spaces["en"].relatedness(first, second, method)
    assert 0 <= score <= 1
    assert score == spaces["en"].relatedness(second, first, method)
    assert spaces["en"].relatedness(f"cat {first}", f"Cat {first}", method) == 1


def lexicon(to_english=None, from_english=None):
    return SimpleNamespace(
        to_english=lambda word, n: to_english.get(word, []),
        from_english=lambda word, n: from_english.get(word, []),
    )


@pytest.mark.parametrize("method", METHODS)
def test_each_word_chooses_the_sense_of_the_other(spaces, method):
    entries = {"bank": [("banco", 0.55), ("orilla", 0.45)], "sea": [("mar", 1)], "loan": [("préstamo", 1)]}
    translator = PairTranslator("en", spaces["es"], {"es": lexicon(from_english=entries)}, method)
    assert translator.translate(("bank", "sea")) == ("orilla", "mar")
    assert translator.translate(("bank", "loan")) == ("banco", "préstamo")
    assert translator.translate(("the bank of Oz", "a sea")) == ("banco Oz", "mar")


def test_two_foreign_languages_meet_in_english(spaces):
    lexicons = {"ro": lexicon({"pisică": [("cat", 1)]}), "es": lexicon(from_english={"cat": [("gato", 1)]})}
    assert PairTranslator("ro", spaces["es"], lexicons, "esa").translate(("pisică", "piano")) == (
        "gato",
        "piano",
    )


def test_the_shipped_translator_serves_the_english_space(spaces):
    result = score_relatedness(
        [("el dinero", "el banco")], [spaces["en"]], "esa", language="es", translator="shipped"
    )
    assert result.scores == [spaces["en"].relatedness("money", "bank", "esa")]


def test_evaluate_with_the_users_translations(run, spaces, examples, tmp_path):
    folder = examples / "relatedness"
    options = ("--translations", f"es={folder / 'pairs.es.tsv'}", "--json", "--plot", tmp_path / "plot.png")
    report = json.loads(run("evaluate", folder / "pairs.tsv", *options).out)
    assert [row["size"] for row in report["by_size"]] == [1, 2]
    assert all(row["harmonic"] > 0.7 for row in report["by_size"])
    each = spaces["en"].relatedness("cat", "tiger", "esa"), spaces["es"].relatedness("gato", "tigre", "esa")
    assert report["scores"][4] == pytest.approx(sum(each) / 2)
    assert (tmp_path / "plot.png").read_bytes().startswith(b"\x89PNG")


def test_unknown_words_are_named_counted_and_kept(run, tmp_path):
    (tmp_path / "pairs.tsv").write_text(
        "# A\tB\tmean\ncat\tdog\t7,5\n\ncat\tzyxx\t5\n# note\ncat\tmoney\t1\n"
    )
    _, out, err = run("evaluate", tmp_path / "pairs.tsv", "--json")
    report = json.loads(out)
    assert (len(report["scores"]), report["scores"][1], report["unknown"]) == (3, 0, 1)
    assert "unknown to the en space: zyxx" in err
    assert "1 of the pairs scored 0" in err


@pytest.mark.parametrize(
    ("content", "options", "message"),
    [
        ("cat\tdog\t7\ncat\tsea\n", (), "line 2"),
        ("cat\tdog\t7\ncat\tsea\t7\n", (), "differ"),
        ("", (), "at least two"),
        ("cat\tdog\t7\ncat\tsea\t1\n", ("--language", "ro"), "no space for"),
        ("cat\tdog\t7\ncat\tsea\t1\n", ("--lexicon", "file"), "LANG=FILE"),
        ("cat\tdog\t7\ncat\tsea\t1\n", ("--translations", "es=one.tsv"), "2 pairs but 1"),
    ],
)
def test_mistakes_are_named(run, tmp_path, monkeypatch, content, options, message):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "pairs.tsv").write_text(content)
    (tmp_path / "one.tsv").write_text("gato\tperro\n")
    code, _, err = run("evaluate", "pairs.tsv", *options)
    assert code == 2
    assert message in err


def test_quoted_scores_are_read_and_an_empty_side_is_reported(run, tmp_path):
    (tmp_path / "pairs.tsv").write_text('"cat"\t"dog"\t"7"\nTotal\t\t1\n')
    _, out, err = run("evaluate", tmp_path / "pairs.tsv", "--json")
    assert json.loads(out)["by_size"][0]["pearson"] == pytest.approx(1)
    assert "line 2: a side is empty" in err


def test_romanian_needs_a_lexicon_and_long_texts_are_refused(run):
    assert "--lexicon ro=FILE" in run("score", "pisică", "câine", "--language", "ro").err
    assert "limit" in run("score", "cat " * 6000, "dog").err


def test_importing_is_light():
    code = "import sys, cnrc_sts.relatedness; print({'spacy', 'gensim', 'scipy'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "set()\n"
