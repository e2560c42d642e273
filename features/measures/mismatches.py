"""Differences that vectors pass over: length, numbers and negation."""

import math

from cnrc_sts.features.analysis import Pair, Sentence
from cnrc_sts.features.analysis.numbers import differing_numbers
from cnrc_sts.features.registry import feature


@feature("mismatch", needs=("word_weights",))
def length_mismatch(pair: Pair) -> float:
    """How much more one side says than the other.

    |ln(a / b)|, for the summed idf a and b of the two sides.
    """
    return abs(math.log(pair.source.weights.sum() / pair.target.weights.sum()))


@feature("mismatch")
def number_mismatch(pair: Pair) -> float:
    """Numbers that only one side has.

    Their count, over the square root of the count of words in the pair.
    """
    return sum(map(len, differing_numbers(pair))) / math.sqrt(len(pair.source.words) + len(pair.target.words))


@feature("mismatch", speaks=lambda pack: pack.negations is not None)
def negation_mismatch(pair: Pair) -> float:
    """Whether only one side is negated."""
    return float(_is_negated(pair.source) != _is_negated(pair.target))


def _is_negated(side: Sentence) -> bool:
    negations = side.pack.negations
    return bool(negations and not negations.cues.isdisjoint(side.forms) and negations.find(side.tokens))
