"""How well the words of a pair answer to each other, as the flags judge it."""

from typing import NamedTuple, TypeVar

import numpy as np
from numpy.typing import NDArray

from cnrc_sts.features.analysis import Pair, Sentence, once
from cnrc_sts.features.analysis.links import lexical_links
from cnrc_sts.networks.pooling import Floats, unit

_Cell = TypeVar("_Cell", bound=np.generic)

_LEXICAL_BONUS = 0.3


@once
def rule_cosines(pair: Pair) -> Floats:
    """Cosines between words in context, by the encoder that the rules' thresholds were set on."""
    encoder = pair.resources.rule_encoder
    if encoder == pair.resources.name("encoder"):
        return pair.contextual_similarity
    source, target = (unit(side.states_of(encoder)[side.words]) for side in (pair.source, pair.target))
    return source @ target.T


@once
def affinity(pair: Pair) -> Floats:
    """The cosine of two words in context, plus a bonus if they are translations or cognates."""
    scores: Floats = rule_cosines(pair).copy()
    np.add(scores, _LEXICAL_BONUS, out=scores, where=lexical_links(pair))
    return scores


@once
def anchors(pair: Pair) -> dict[int, int]:
    """Source to target, for content words that are each other's best match and a good one."""
    scores = affinity(pair)
    forward = scores.argmax(axis=1).tolist()
    backward = (scores == scores.max(axis=0)).argmax(axis=0).tolist()  # A plain argmax copies the matrix.
    source_content, target_content = pair.source.is_content, pair.target.is_content
    return {
        i: j
        for i, j in enumerate(forward)
        if backward[j] == i and source_content[i] and target_content[j] and scores[i, j] > 0.55
    }


class View(NamedTuple):
    """A pair as seen from one side, whose words are the rows of each matrix."""

    pair: Pair
    side: Sentence
    other: Sentence

    @property
    def cosines(self) -> Floats:
        return self._turned(rule_cosines(self.pair))

    @property
    def linked(self) -> NDArray[np.bool_]:
        return self._turned(lexical_links(self.pair))

    @property
    def affinity(self) -> Floats:
        return self._turned(affinity(self.pair))

    def _turned(self, matrix: NDArray[_Cell]) -> NDArray[_Cell]:
        return matrix if self.side is self.pair.source else matrix.T


def views(pair: Pair) -> tuple[View, View]:
    return View(pair, pair.source, pair.target), View(pair, pair.target, pair.source)
