import numpy as np
import pytest

from cnrc_sts.base.errors import ResourceError
from cnrc_sts.translation.alignment import Alignment
from cnrc_sts.translation.corpus import ParallelCorpus, number_text
from cnrc_sts.translation.lexicon import SHIPPED_LEXICON, Lexicon
from cnrc_sts.translation.lexicon_building import estimate_lexicon


@pytest.fixture(scope="module")
def shipped():
    return Lexicon.load()


def lexicon_of(*rows):
    """Rows are a foreign text, its English, and the partners of each side's tokens."""
    foreign, english, *partners = zip(*rows, strict=True)
    sides = (number_text(map(str.split, side)) for side in (foreign, english))
    alignment = Alignment(*(np.concatenate(side).astype(np.int16) for side in partners))
    return estimate_lexicon(ParallelCorpus(*sides, len(rows)), alignment)


def test_probabilities_count_agreed_links_fully_and_one_way_links_a_tenth():
    lexicon = lexicon_of(
        ("Casa", "House", [0], [0]),
        ("casa", "house", [0], [0]),
        ("casa", "home", [0], [0]),
        ("casa", "home", [0], [-1]),
    )
    assert dict(lexicon.to_english("casa")) == pytest.approx({"house": 2 / 3.1, "home": 1.1 / 3.1}, abs=1e-3)
    assert lexicon.from_english("home") == [("casa", 1.0)]


def test_a_rare_word_collects_no_words_that_only_one_direction_gives_it():
    lexicon = lexicon_of(("ornitorrinco", "the odd platypus", [2], [0, 0, 0]))
    assert lexicon.to_english("ornitorrinco") == [("platypus", 1.0)]
    assert lexicon.english_words() == ["platypus"]


def test_romanian_is_found_with_cedilla_comma_or_neither():
    lexicon = lexicon_of(("ţară", "country", [0], [0]))
    assert [lexicon.to_english(word) for word in ("ţară", "țară", "tara")] == [[("country", 1.0)]] * 3


@pytest.mark.parametrize(
    ("spanish", "english"), [("gato", "cat"), ("cebollas", "onions"), ("canción", "song"), ("ajo", "garlic")]
)
def test_the_shipped_lexicon_goes_both_ways(shipped, spanish, english):
    assert shipped.to_english(spanish)[0][0] == english
    assert shipped.from_english(english)[0][0] == spanish


def test_accents_may_be_missing_but_count_when_present(shipped):
    assert shipped.to_english("murcielago") == shipped.to_english("murciélago") != []
    assert [shipped.to_english(word)[0][0] for word in ("el", "él")] == ["the", "he"]


def test_translations_are_limited_and_likeliest_first(shipped):
    probabilities = [probability for _, probability in shipped.to_english("de", n=99)]
    assert probabilities == sorted(probabilities, reverse=True)
    assert (len(probabilities), len(shipped.to_english("de"))) == (10, 5)
    assert shipped.to_english("zxqwy") == shipped.to_english("1987") == shipped.to_english("") == []


@pytest.mark.usefixtures("aligner")
def test_the_command_learns_from_parallel_files_and_a_dictionary(cli, examples, tmp_path):
    (tmp_path / "words.tsv").write_text("nutria\totter\n" * 5)
    files = examples / "spanish.txt", examples / "english.txt"
    output = tmp_path / "mine"
    assert (
        cli(
            "build", "lexicon", "--parallel", *files, "--dictionary", tmp_path / "words.tsv", "-o", output
        ).code
        == 0
    )
    assert Lexicon.load(output).to_english("nutria") == [("otter", 1.0)]
    assert Lexicon.load(output).from_english("dog")[0][0] == "perro"


@pytest.mark.parametrize("damage", [lambda data: data[:9000], lambda data: data[:9000] + b"xx" + data[9002:]])
def test_a_damaged_file_is_a_clear_error(tmp_path, damage):
    (tmp_path / "lexicon").write_bytes(damage(SHIPPED_LEXICON.read_bytes()))
    with pytest.raises(ResourceError, match="damaged"):
        Lexicon.load(tmp_path / "lexicon")


def test_a_newer_file_asks_for_an_upgrade(tmp_path):
    np.savez(tmp_path / "lexicon.npz", format_version=99)
    with pytest.raises(ResourceError, match="upgrade"):
        Lexicon.load(tmp_path / "lexicon.npz")
