"""Differences that vectors pass over: length, numbers and negation."""

import math

from cnrc_sts.features.analysis import Pair
from cnrc_sts.features.registry import feature
from cnrc_sts.languages.negation import find_negations, may_be_negated
from cnrc_sts.languages.numbers.matching import find_numbers, unmatched_numbers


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
    numbers = (find_numbers(side.text, side.tokens, side.language) for side in (pair.source, pair.target))
    return sum(map(len, unmatched_numbers(*numbers))) / math.sqrt(
        len(pair.source.words) + len(pair.target.words)
    )


@feature("mismatch")
def negation_mismatch(pair: Pair) -> float:
    """Whether only one side is negated."""
    first, second = (
        may_be_negated(side.forms, side.language) and bool(find_negations(side.tokens, side.language))
        for side in (pair.source, pair.target)
    )
    return float(first != second)
