"""Features from static vectors and the lexicon: no network runs on a sentence."""

import math
from collections.abc import Iterable, Sequence

from cnrc_sts.features.analysis import Pair
from cnrc_sts.features.analysis.matching import CONTENT_WORD, LONGEST
from cnrc_sts.features.analysis.static_matches import linked_content, match_together, static_matches
from cnrc_sts.features.registry import Feature, PairFunction, feature, register
from cnrc_sts.languages.codes import ENGLISH
from cnrc_sts.translation.further_lexicons import FurtherLexicon


def static_feature(function: PairFunction) -> PairFunction:
    """Register a function of a pair's `static_matches`, which are worked out for a batch at once."""

    def compute(pairs: Sequence[Pair]) -> Iterable[float]:
        match_together(pairs)
        return map(function, pairs)

    needs = "word_weights", "lexicon", "vectors"
    register(Feature(function.__name__, ("static",), needs, function.__doc__ or "", compute, __name__))
    return function


def _as_in_spanish(coverage: float, pair: Pair) -> float:
    """Make up for the matches that a smaller lexicon misses, so that one layer serves every language."""
    if pair.target.language == ENGLISH and isinstance(pair.lexicon, FurtherLexicon):
        return min(coverage / pair.lexicon.coverage, 1)
    return coverage


@static_feature
def static_alignment_low(pair: Pair) -> float:
    """How well the words of the less covered side find a match, by static vectors."""
    return _as_in_spanish(min(static_matches(pair).coverage), pair)


@static_feature
def static_alignment_high(pair: Pair) -> float:
    """How well the words of the better covered side find a match, by static vectors."""
    return _as_in_spanish(max(static_matches(pair).coverage), pair)


@static_feature
def static_sharpest_difference(pair: Pair) -> float:
    """Whether each side has a weighty word with no counterpart, by static vectors."""
    return min(static_matches(pair).sharpest)


@feature("static", needs=("word_weights", "lexicon"))
def shared_content(pair: Pair) -> float:
    """How much content the lexicon finds on both sides.

    ln(1 + n), for the summed idf of a side's linked content words in tens; the lower of the two.
    """
    return math.log1p(min(linked_content(pair) / CONTENT_WORD, LONGEST))
