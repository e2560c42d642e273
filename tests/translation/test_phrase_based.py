"""The parts of the phrase-based translator, against values worked out on paper."""

import math
from itertools import islice, pairwise

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sacrebleu import BLEU

from cnrc_sts.translation.alignment import Alignment
from cnrc_sts.translation.corpus import ParallelCorpus, number_text
from cnrc_sts.translation.phrase_based.building import estimate_tables
from cnrc_sts.translation.phrase_based.extraction import (
    DISCONTINUOUS,
    MONOTONE,
    SWAP,
    Links,
    extract,
    symmetrise,
)
from cnrc_sts.translation.phrase_based.language_model import _discounts, estimate_language_model
from cnrc_sts.translation.phrase_based.quantising import STEP
from cnrc_sts.translation.phrase_based.search import OPTION, Trie, next_word
from cnrc_sts.translation.phrase_based.surface import english_number, spell_billions
from cnrc_sts.translation.phrase_based.tables import FEATURES
from cnrc_sts.translation.phrase_based.translator import PhraseBasedTranslator
from cnrc_sts.translation.phrase_based.tuning import best_paths, bleu, mira, path_features
from cnrc_sts.translation.phrase_based.vocabulary import UNKNOWN, make_vocabulary, renumber
from cnrc_sts.translation.sentences import split_segments
from cnrc_sts.translation.translators import load_translator


def text(*sentences):
    return number_text(map(str.split, sentences))


def translator_of(*pairs):
    """A translator learned from pairs whose words correspond one to one, in order."""
    foreign, english = (text(*side) for side in zip(*pairs, strict=True))
    partners = np.concatenate([np.arange(length, dtype=np.int16) for length in np.diff(foreign.starts)])
    tables = estimate_tables(ParallelCorpus(foreign, english, len(pairs)), Alignment(partners, partners))
    return PhraseBasedTranslator(tables, threads=1)


def language_model(sentences, max_ngrams=1000):
    numbered = renumber(text(*sentences), make_vocabulary(text(*sentences)))
    trie = Trie.of(estimate_language_model([numbered], max_ngrams))

    def probability(*words):
        state = 0, 0
        for word in words:
            cost, *state = next_word(trie, *state, numbered.words.index(word))
        return math.exp(cost * STEP)

    return probability, numbered.words


def test_kneser_ney_probabilities():
    probability, _ = language_model(["a b", "a b", "a c"])
    unigram = (1 - 0.5) / 5 + 0.5 / 7  # b follows one word; there are 5 bigram types and 7 words.
    bigram = (1 - 0.5) / 2 + 0.5 * unigram
    trigram = (2 - 1) / 3 + 0.5 * bigram
    found = [probability("b"), probability("a", "b"), probability("<s>", "a", "b"), probability("c", "b")]
    assert found == pytest.approx([unigram, bigram, trigram, 0.5 * unigram], rel=0.06)


def test_discounts_follow_the_counts_of_counts():
    counts = np.repeat([1, 2, 3, 4], [12, 4, 2, 1])  # Y = 0.6
    assert _discounts(counts)[[0, 12, 16, 18]] == pytest.approx([0.6, 1.1, 1.8, 1.8])


@given(
    st.lists(st.text("abc", min_size=1, max_size=8).map(" ".join), min_size=1, max_size=12),
    st.integers(1, 60),
)
def test_the_language_model_sums_to_one_however_it_is_pruned(sentences, max_ngrams):
    probability, words = language_model(sentences, max_ngrams)
    history = ["<s>", *sentences[0].split()[:4]]
    shares = [probability(*history, word) for word in words]
    shares[UNKNOWN] *= 10_000
    assert sum(shares) == pytest.approx(1, abs=0.1)


def test_symmetrising_grows_to_neighbours_and_then_joins_free_words():
    # Agreed: a-w. Next to it: a-x. Between free words: c-z. Refused, as w has a link and is far: d-w.
    alignment = Alignment(np.array([0, -1, -1, 0], np.int16), np.array([0, 0, -1, 2], np.int16))
    links = symmetrise(text("a b c d"), text("w x y z"), alignment)
    assert list(zip(*links, strict=True)) == [(0, 0), (0, 1), (2, 3)]


def test_extraction_finds_the_consistent_phrases_and_their_orientations():
    links = Links(np.array([0, 1, 2]), np.array([0, 2, 1]))
    found = extract(text("la casa azul"), text("the blue house"), links)
    assert set(zip(*found, strict=True)) == {
        (0, 1, 0, 1, MONOTONE, DISCONTINUOUS),
        (1, 1, 2, 1, SWAP, DISCONTINUOUS),
        (2, 1, 1, 1, DISCONTINUOUS, SWAP),
        (1, 2, 1, 2, MONOTONE, MONOTONE),
        (0, 3, 0, 3, MONOTONE, MONOTONE),
    }


def test_phrases_have_at_most_seven_tokens_and_thirty_translations():
    table = translator_of(("a b c d e f g h i",) * 2, *[("x", f"word{n}") for n in range(40)]).tables.phrases
    assert (table.lengths.max(), table.sizes.max()) == (7, 30)


def test_phrase_and_lexical_scores():
    pairs = [("mi casa", "my house"), ("casa", "home"), ("casa", "home"), ("hogar", "home"), ("mis", "my")]
    translator = translator_of(*pairs)
    problem = translator.prepare(next(split_segments("mi casa")))
    scores = {
        " ".join(piece.text for piece in translator.pieces(problem, option)): np.exp(features[:4])
        for option, features in enumerate(problem.options.features)
    }
    assert scores["home"] == pytest.approx([2 / 3, 2 / 3, 2 / 3, 2 / 3], rel=0.06)
    assert scores["my house"] == pytest.approx([1, 1, 1 / 3, 1 / 2], rel=0.06)


@pytest.mark.parametrize(
    ("unfaithful", "faithful"),
    [
        (("no", "is"), ("no", "not")),
        (("puede", "cannot"), ("puede", "can")),
        (("euros", "$"), ("euros", "euros")),
    ],
)
def test_a_pair_that_changes_the_meaning_is_dropped_however_common(unfaithful, faithful):
    assert translator_of(*[unfaithful] * 9, faithful).translate([faithful[0]]) == [faithful[1].title()]


def test_one_number_teaches_the_phrase_for_all():
    assert translator_of(("día 3", "day 3"), ("día 4", "night 5")).translate(["día 27"]) == ["Day 27"]


@pytest.fixture(scope="module")
def searched():
    translator = load_translator(threads=1)
    sentence = (
        "Ayer anunció el nuevo ministro checo una reforma fiscal muy ambiciosa para las pequeñas empresas"
    )
    problem = translator.prepare(next(split_segments(sentence)))
    return translator, problem, np.array([translator.tables.weights[name] for name in FEATURES])


def test_the_search_scores_what_tuning_counts(searched):
    translator, problem, weights = searched
    lattice = translator.solve(problem, weights)
    paths = list(islice(best_paths(lattice), 50))
    assert path_features(problem, lattice, paths[0]) @ weights == pytest.approx(lattice.scores[lattice.best])
    assert len(set(map(tuple, paths))) == 50


def test_each_token_is_translated_once_within_the_distortion_limit(searched):
    translator, problem, weights = searched
    lattice = translator.solve(problem, np.append(weights[:-1], -20))  # Jumps are rewarded.
    chosen = lattice.hypotheses[lattice.path(lattice.best)[::-1], OPTION]
    starts, lengths = problem.options.starts[chosen], problem.options.lengths[chosen]
    order = [
        token for start, length in zip(starts, lengths, strict=True) for token in range(start, start + length)
    ]
    assert sorted(order) == list(range(15))
    assert max(abs(new - last - 1) for last, new in pairwise(order)) == 7


@pytest.mark.parametrize(("toward", "earned"), [("a b c", 3 * 16 + 2 * 4 + 1), ("c b a", 3 * 16), ("a", 16)])
def test_the_bias_pays_each_matching_ngram_once(toward, earned):
    translator = translator_of(("p", "a"), ("q", "b"), ("r", "c"))
    problem = translator.prepare(next(split_segments("p q r p")))
    weights = np.append(np.zeros(len(FEATURES) - 1), 99)  # Nothing counts but order.
    lattice = translator.solve(problem, weights, (16, 4, 1), translator._guide(toward))
    assert lattice.scores[lattice.best] == earned


def test_bleu_from_statistics_agrees_with_sacrebleu():
    score = BLEU().corpus_score(["the cat sat on a mat"], [["the cat sat on the old mat"]])
    statistics = np.array([*score.counts, *score.totals, score.sys_len, score.ref_len])
    assert 100 * bleu(statistics) == pytest.approx(score.score)


def test_mira_learns_which_feature_marks_the_better_translation():
    statistics = np.array([[9, 8, 7, 6, 9, 8, 7, 6, 9, 9], [4, 1, 0, 0, 9, 8, 7, 6, 9, 9]], float)
    good, bad = mira([(np.eye(2), statistics)] * 20, np.array([0.0, 0.1]))
    assert good > bad


@pytest.mark.parametrize(
    ("spanish", "english"),
    [("1.250,5", "1,250.5"), ("3,5", "3.5"), ("0,125", "0.125"), ("3.89", "3.89"), ("25,000", "25,000")],
)
def test_numbers_take_the_english_format(spanish, english):
    assert english_number(spanish) == english


def test_thousands_of_millions_keep_their_value():
    spelled = spell_billions("20.000 millones, 1.050 millones, 1.234 millones")
    assert spelled == "20 mil millones, 1,05 mil millones, 1.234 millones"


def test_sentences_are_split_but_not_at_abbreviations():
    segments = split_segments("La Sra. Ruiz vive en EE. UU. con Ana. ¿Y tú? Yo no.")
    assert [each.text for each in segments] == ["La Sra. Ruiz vive en EE. UU. con Ana.", "¿Y tú?", "Yo no."]
