"""The outputs of the joint encoder, a network that was tuned to read both texts at once."""

import math
from collections.abc import Callable, Iterable, Sequence

import numpy as np

from cnrc_sts.features.analysis import Pair
from cnrc_sts.features.analysis.comparison import NOT_WRONG
from cnrc_sts.features.analysis.judgement import judgements
from cnrc_sts.features.registry import Feature, register
from cnrc_sts.networks.joint import Judgement


def _joint(value: Callable[[Judgement], float]) -> Callable[[Judgement], float]:
    """Register a feature whose pairs go through the network together."""

    def compute(pairs: Sequence[Pair]) -> Iterable[float]:
        return map(value, judgements(pairs))

    register(Feature(value.__name__, ("joint",), ("joint_encoder",), value.__doc__ or "", compute, __name__))
    return value


@_joint
def joint_similarity(judgement: Judgement) -> float:
    """The similarity that the joint encoder gives, from 0 to 1."""
    return min(max(judgement.similarity / 5, 0), 1)


@_joint
def joint_error(judgement: Judgement) -> float:
    """The joint encoder's log odds of a serious error of meaning, kept within 6 of zero."""
    return min(max(judgement.error, -6), 6)


@_joint
def joint_worst_word(judgement: Judgement) -> float:
    """The joint encoder's log odds that the most doubtful word is not said by the other side."""
    return max(float(side.wrong.max(initial=NOT_WRONG)) for side in judgement.tags)


@_joint
def joint_wrong_amount(judgement: Judgement) -> float:
    """How many word pieces the joint encoder expects to be wrong: log(1 + the sum of their chances)."""
    return math.log1p(sum(float((1 + np.tanh(side.wrong / 2)).sum()) / 2 for side in judgement.tags))
