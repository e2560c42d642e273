"""Alignment of the words that carry the subject, whatever wording the two sides share around them."""

import numpy as np

from cnrc_sts.features.analysis import Pair, Sentence
from cnrc_sts.features.analysis.links import content_weights, paraphrase_links, word_similarity
from cnrc_sts.features.analysis.mapping import likeliest_english
from cnrc_sts.features.analysis.matching import has_counterpart, weighted_mean
from cnrc_sts.features.registry import feature
from cnrc_sts.networks.pooling import Floats


def _matched(pair: Pair, axis: int) -> Floats:
    return has_counterpart(word_similarity(pair).max(axis))


@feature("encoder", "content", needs=("encoder", "word_weights", "lexicon", "salience"))
def salient_words(pair: Pair) -> float:
    """How many of the less covered side's most telling words have a counterpart."""

    def weights(side: Sentence) -> Floats:
        salience = np.array(
            [pair.resources.salience.get(word, 1) for word in likeliest_english(side)], np.float32
        )
        return side.weights * salience**2

    return min(weighted_mean(_matched(pair, axis), weights(side)) for axis, side in pair.sides)


@feature("encoder", "content", needs=("encoder", "word_weights", "lexicon"))
def content_words(pair: Pair) -> float:
    """How many of the better covered side's content words have a counterpart."""
    return max(weighted_mean(_matched(pair, axis), content_weights(side)) for axis, side in pair.sides)


@feature("encoder", "content", needs=("word_weights", "lexicon"))
def linked_words(pair: Pair) -> float:
    """How many of the less covered side's rarer words the lexicon finds on the other side."""
    linked = paraphrase_links(pair)
    return min(
        weighted_mean(np.asarray(linked.any(axis), np.float32), side.weights**2) for axis, side in pair.sides
    )
