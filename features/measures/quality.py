"""Fluency and faithfulness: features for machine translation into Spanish, where most pairs are close."""

import math

import numpy as np

from cnrc_sts.features.analysis import Pair
from cnrc_sts.features.analysis.matching import weighted_mean
from cnrc_sts.features.registry import feature
from cnrc_sts.languages.codes import SPANISH
from cnrc_sts.languages.ngrams import unseen_share
from cnrc_sts.languages.word_weights import counted_languages
from cnrc_sts.networks.pooling import unit

_VERY_RARE = 17.0  # An idf.
_TRANSLATIONS = 10


def _unseen(pair: Pair, order: int) -> float:
    spanish = [side for side in (pair.source, pair.target) if side.language == SPANISH]
    return max(
        (unseen_share([token.text.lower() for token in side.tokens], order) for side in spanish), default=0
    )


@feature("quality", "fluency", needs=("ngrams",))
def unseen_bigrams(pair: Pair) -> float:
    """The share of the Spanish side's two-word runs that real Spanish lacks."""
    return _unseen(pair, 2)


@feature("quality", "fluency", needs=("ngrams",))
def unseen_trigrams(pair: Pair) -> float:
    """The share of the Spanish side's three-word runs that real Spanish lacks."""
    return _unseen(pair, 3)


@feature("quality", "fluency", needs=("word_weights",))
def rarity(pair: Pair) -> float:
    """How rare the Spanish side's words are, on average."""
    return float(pair.source.weights.mean())


@feature(
    "quality", "faithfulness", needs=("word_weights",), speaks=lambda pack: pack.code in counted_languages()
)
def words_left_in_english(pair: Pair) -> float:
    """Lower-case English words that were copied into the Spanish side.

    ln(1 + their count)
    """
    if pair.source.language == pair.target.language:
        return 0.0
    in_spanish, in_english = pair.source.pack.weights, pair.target.pack.weights
    english = set(pair.target.forms)
    copied = [word for word, _, _ in pair.source.tokens if word.isalpha() and word in english]
    return math.log1p(sum(in_spanish(word) > min(in_english(word) + 1, _VERY_RARE) for word in copied))


@feature("quality", "faithfulness", needs=("encoder",))
def weakest_word(pair: Pair) -> float:
    """How well the worst matched English word is matched."""
    return float(pair.contextual_similarity.max(axis=0).min())


@feature("quality", "faithfulness", needs=("encoder",))
def word_support(pair: Pair) -> float:
    """How well the Spanish words are matched, small words counting as much as the rest."""
    return float(pair.contextual_similarity.max(axis=1).mean())


@feature("quality", "faithfulness", needs=("encoder",))
def word_fidelity(pair: Pair) -> float:
    """How well the Spanish words are matched once most of their shared context is taken out."""
    source, target = (
        unit(side.vectors - 0.9 * side.vectors.mean(axis=0)) for side in (pair.source, pair.target)
    )
    return float((source @ target.T).max(axis=1).mean())


@feature("quality", "faithfulness", needs=("lexicon",))
def translation_probability(pair: Pair) -> float:
    """How likely the lexicon finds the Spanish words as translations of the English ones."""
    spanish, translations = set(pair.source.forms), pair.resources.lexicon.from_english
    chances = [
        1
        if word in spanish
        else sum(chance for other, chance in translations(word, _TRANSLATIONS) if other in spanish)
        for word in pair.target.forms
    ]
    return sum(chances) / len(chances)


@feature("quality", "faithfulness", needs=("lexicon", "word_weights"))
def ambiguity(pair: Pair) -> float:
    """How hard the English words are to translate: how far each is from having one sure translation."""
    best = [pair.resources.lexicon.from_english(word, 1) for word in pair.target.forms]
    return 1 - weighted_mean(
        np.array([each[0][1] if each else 0 for each in best], np.float32), pair.target.weights
    )


@feature("quality", "faithfulness", needs=("roles",))
def lost_verbs(pair: Pair) -> float:
    """How many fewer predicates the Spanish side has, up to three."""
    return float(np.clip(len(pair.target.frames) - len(pair.source.frames), 0, 3))
