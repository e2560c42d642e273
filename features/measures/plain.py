"""Words aligned by the encoder alone, which needs no lexicon and so serves every language."""

import numpy as np

from cnrc_sts.features.analysis import Pair, Sentence, once
from cnrc_sts.features.analysis.matching import (
    BestMatches,
    best_matches,
    harmonic_mean,
    phrase_similarity,
    weighted_mean,
)
from cnrc_sts.features.registry import feature
from cnrc_sts.networks.pooling import Floats, unit

plain_feature = feature("plain", needs=("encoder", "word_weights"))

_BLOCK = 500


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


@feature(needs=("encoder", "word_weights"))
def yisi(pair: Pair) -> float:
    """How well the word pieces of both sides find a match, as in YiSi-2.

    Each piece takes its best cosine on the other side, weighted by the idf of its word. This is the harmonic
    mean of the two sides' weighted means.
    """
    (first, first_weights), (second, second_weights) = map(_weighted_pieces, (pair.source, pair.target))
    of_first, of_second = _best_cosines(first, second)
    return harmonic_mean(weighted_mean(of_first, first_weights), weighted_mean(of_second, second_weights))


def _best_cosines(first: Floats, second: Floats) -> tuple[Floats, Floats]:
    """For each row of either. In blocks, since a long text may have 20,000 pieces."""
    blocks = (first[start : start + _BLOCK] @ second.T for start in range(0, len(first), _BLOCK))
    rows, columns = zip(*((block.max(axis=1), block.max(axis=0)) for block in blocks), strict=True)
    return np.concatenate(rows), np.max(columns, axis=0)


def _weighted_pieces(side: Sentence) -> tuple[Floats, Floats]:
    _, states, offsets = side.encoding.pieces
    if not offsets:
        return unit(states), np.ones(len(states), np.float32)
    weights = np.full(len(side.tokens), side.weights.min() / 10, np.float32)  # For punctuation.
    weights[side.words] = side.weights
    owners = np.searchsorted([token.end for token in side.tokens], [end for _, end in offsets])
    return unit(states[1:-1]), weights[np.minimum(owners, len(weights) - 1)]
