"""Words aligned by the encoder alone, which needs no lexicon and so serves every language."""

import numpy as np

from cnrc_sts.features.analysis import Pair, once
from cnrc_sts.features.analysis.matching import BestMatches, best_matches, phrase_similarity
from cnrc_sts.features.registry import feature

plain_feature = feature("plain", needs=("encoder", "word_weights"))


@once
def _matches(pair: Pair) -> BestMatches:
    return best_matches(pair.contextual_similarity, pair.source.weights, pair.target.weights)


@plain_feature
def plain_alignment_low(pair: Pair) -> float:
    """How well the words of the less covered side find a match, with no lexicon."""
    return min(_matches(pair).coverage)


@plain_feature
def plain_alignment_high(pair: Pair) -> float:
    """How well the words of the better covered side find a match, with no lexicon."""
    return max(_matches(pair).coverage)


@plain_feature
def plain_one_to_one(pair: Pair) -> float:
    """How well the words match when each may be used only once, with no lexicon."""
    return phrase_similarity(
        np.maximum(pair.contextual_similarity, 0), pair.source.weights, pair.target.weights
    )


@plain_feature
def plain_sharpest_difference(pair: Pair) -> float:
    """Whether each side has a weighty word with no counterpart, with no lexicon."""
    return min(_matches(pair).sharpest)
