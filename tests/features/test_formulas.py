import math

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays

from cnrc_sts.features.analysis.matching import allowance, best_matches, phrase_similarity
from cnrc_sts.features.measures.meant import Parse, meant_features
from cnrc_sts.languages.identification import assign
from cnrc_sts.languages.ngrams import unseen_share
from cnrc_sts.languages.tokens import lower_tokens
from cnrc_sts.languages.word_weights import CountedWeights, over_passages
from cnrc_sts.text.cleaning import clean

ROLE_WEIGHTS = {"action": 0.4, "agent": 0.2, "patient": 0.2, "beneficiary": 0.1, "others": 0.1}


def test_word_weights():
    weight = CountedWeights({"the": 14, "cat": 4}, sentences=14)
    assert [weight("the"), weight("cat"), weight("unseen")] == [1, 2, 4]


def test_weights_over_passages():
    # A word in every sentence is in every passage. One in 1 of 1,023 is in about 1 of 102.8.
    assert over_passages(np.array([1, 10], np.float32)) == pytest.approx([1, math.log2(103.8)], abs=1e-3)


def test_best_matches_may_use_a_word_twice():
    matches = best_matches(np.array([[1, 0.2], [0.8, 0.4]]), np.array([10, 30]), np.array([10, 10]))
    assert matches.coverage == pytest.approx([(10 + 24) / 40, (10 + 4) / 20])
    assert matches.sharpest == pytest.approx([0.6, 0.6])


def test_the_length_allowance_stops_growing():
    assert allowance(0.5, np.array([20.0]), np.array([80.0])) == pytest.approx(math.log(3))
    assert allowance(0.5, np.array([9e4]), np.array([9e4])) == pytest.approx(math.log(13.5))


def test_an_unmatched_word_stays_in_the_denominator():
    # One side scores 1 and the other 1 / (1 + 3); their harmonic mean is 0.4.
    assert phrase_similarity(np.array([[1.0, 0.1]]), np.array([2.0]), np.array([1.0, 3.0])) == pytest.approx(
        0.4
    )


@pytest.mark.parametrize(("words", "matched"), [(1500, 1500), (1502, 1500)])
def test_very_long_texts_are_matched_stretch_against_stretch(words, matched):
    # The first and last words have changed places. In two stretches, those two lose their partners.
    similarity = np.eye(words)[[-1, *range(1, words - 1), 0]]
    assert phrase_similarity(similarity, np.ones(words), np.ones(words)) == pytest.approx(matched / words)


@given(arrays(float, (3, 4), elements=st.floats(0, 1)))
def test_phrase_similarity_is_bounded_and_omission_caps_it(similarity):
    assert 0 <= phrase_similarity(similarity, np.ones(3), np.ones(4)) <= 6 / 7 + 1e-9


def parse(text, *frames, coverage=None, spanish=False):
    words = text.split()
    frames = [{role: [slice(at, at + 1)] for role, at in frame.items()} for frame in frames]
    return Parse(words, np.ones(len(words)), frames, coverage or [1] * len(frames), spanish)


def meant(source, target):
    similarity = np.equal.outer(source.forms, target.forms).astype(float)
    return meant_features(similarity, source, target, ROLE_WEIGHTS)


SVO = {"agent": 0, "action": 1, "patient": 2}


def test_swapped_roles_leave_only_the_action():
    # q = 0.4 / (0.4 + 0.2 + 0.2) on each side. The two absent roles take the phrase similarity.
    features = meant(parse("dog bit man", SVO), parse("man bit dog", SVO))
    assert features == pytest.approx([1, 0.5, 1, 1, 0, 0, 0, 0, 1, 1, 1, 1])


def test_an_unmatched_frame_costs_its_coverage():
    # P = 1 and R = 0.75 / (0.75 + 0.25), so MEANT = 6/7. One of the target's two actions is matched.
    longer = parse("dog bit man ran", SVO, {"action": 3}, coverage=[0.75, 0.25])
    assert meant(parse("dog bit man", SVO), longer)[1:4] == pytest.approx([6 / 7, 1, 0.5])


def test_a_subject_that_spanish_drops_is_not_missing():
    frame, english = {"action": 0, "patient": 1}, parse("we bought bread", SVO)
    assert meant(parse("bought bread", frame, spanish=True), english)[1] == 1
    # In English it is: R = 0.6 / 0.8.
    assert meant(parse("bought bread", frame), english)[1] == pytest.approx(6 / 7)


def test_verbless_texts_fall_back_on_their_words():
    assert meant(parse("oil prices"), parse("oil prices")) == [1] * 12
    assert meant(parse("oil prices"), parse("royal wedding")) == [0] * 12


def test_tokens():
    assert lower_tokens("She didn’t pay $1,250.50 in the U.S.") == [
        "she", "did", "n't", "pay", "$", "1,250.50", "in", "the", "u.s.",
    ]  # fmt: skip


@given(st.text())
def test_cleaning_twice_changes_nothing(text):
    assert clean(clean(text)) == clean(text)


@pytest.mark.parametrize(
    ("first", "second", "expected"),
    [
        ("Gracias.", "Thank you.", ("es", "en")),
        ("Pedro quiere a Lucía.", "Lucía loves Pedro.", ("es", "en")),
        ("María García López llamó a José Núñez.", "María García López called José Núñez.", ("es", "en")),
        ("No.", "The shop is closed.", ("es", "en")),
        ("El gato duerme en la cama.", "Los niños juegan en la calle.", ("es", "es")),
        ("The cat is asleep.", "Children play in the street.", ("en", "en")),
    ],
)
def test_orientation_in_either_order(first, second, expected):
    assert assign(first, second, ("es", "en")) == expected
    assert assign(second, first, ("es", "en")) == expected[::-1]


def test_scrambled_spanish_is_less_fluent():
    assert unseen_share(lower_tokens("La mayor parte de la población"), 2) == 0
    assert unseen_share(lower_tokens("Los casa del comieron una ellos"), 3) > 0.5
