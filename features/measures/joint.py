"""The outputs of the joint encoder, a network that was tuned to read both texts at once."""

import math
from collections.abc import Callable, Iterable, Sequence

from cnrc_sts.features.analysis import Pair
from cnrc_sts.features.analysis.judgement import judgements
from cnrc_sts.features.measures import outputs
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
    return outputs.share_of_scale(judgement.similarity)


@_joint
def joint_error(judgement: Judgement) -> float:
    """The joint encoder's log odds of a serious error of meaning, kept within 6 of zero."""
    return outputs.bounded(judgement.error)


@_joint
def joint_worst_word(judgement: Judgement) -> float:
    """The joint encoder's log odds that the most doubtful word is not said by the other side."""
    return outputs.worst(side.wrong for side in judgement.tags)


@_joint
def joint_wrong_amount(judgement: Judgement) -> float:
    """How many word pieces the joint encoder expects to be wrong: log(1 + the sum of their chances)."""
    return math.log1p(outputs.expected_count(side.wrong for side in judgement.tags))
