"""From the outputs of a tuned network to the values of features."""

from collections.abc import Iterable

import numpy as np

from cnrc_sts.features.analysis.comparison import NOT_WRONG
from cnrc_sts.networks.pooling import Floats


def share_of_scale(similarity: float) -> float:
    """From 0 to 1. A network may overshoot the scale of 0 to 5 a little."""
    return min(max(similarity / 5, 0), 1)


def bounded(log_odds: float) -> float:
    """Kept within 6 of zero."""
    return min(max(log_odds, -6), 6)


def worst(sides: Iterable[Floats]) -> float:
    """The highest of the word pieces' log odds of being wrong."""
    return max(float(side.max(initial=NOT_WRONG)) for side in sides)


def expected_count(sides: Iterable[Floats]) -> float:
    """The sum of the chances that those log odds stand for."""
    return float((1 + np.tanh(np.concatenate(list(sides)) / 2)).sum()) / 2
