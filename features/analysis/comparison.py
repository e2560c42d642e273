"""What the comparer makes of a pair and of each of its words."""

from collections.abc import Sequence

import numpy as np

from cnrc_sts.features.analysis import Pair, Sentence, once
from cnrc_sts.features.comparer.head import Comparison
from cnrc_sts.networks.encoder import PieceStates
from cnrc_sts.networks.pooling import Floats

NOT_WRONG = -12.0  # The log odds of a word that the encoder did not read.


def _pieces(side: Sentence) -> PieceStates:
    return side.batch.encoding(side.text, side.resources.comparer_name).pieces


@once
def comparison(pair: Pair) -> Comparison:
    """The comparer's outputs for the pair."""
    return pair.resources.comparer.compare(_pieces(pair.source), _pieces(pair.target))


@once
def wrong_words(pair: Pair) -> tuple[Floats, Floats]:
    """For each word of the source and of the target, the log odds that the other side does not say it."""
    source, target = comparison(pair).wrong
    return (
        by_word(pair.source, _pieces(pair.source).offsets, source),
        by_word(pair.target, _pieces(pair.target).offsets, target),
    )


def by_word(side: Sentence, offsets: Sequence[tuple[int, int]], values: Floats) -> Floats:
    """The highest value among each word's pieces. A piece may span several words of an unspaced script."""
    highest = np.full(len(side.tokens), NOT_WRONG, np.float32)
    if offsets:
        starts, ends = np.array(offsets).T
        first = np.searchsorted([token.end for token in side.tokens], starts, side="right")
        last = np.searchsorted([token.start for token in side.tokens], ends) - 1
        in_word = first <= last
        for owners in (first, last):
            np.maximum.at(highest, np.compress(in_word, owners), values[in_word])
    words: Floats = highest[side.words]
    return words
