"""The outputs of the comparer, a network that was tuned to compare two texts word by word."""

import math

from cnrc_sts.features.analysis import Pair
from cnrc_sts.features.analysis.comparison import comparison
from cnrc_sts.features.measures import outputs
from cnrc_sts.features.registry import feature

comparer_feature = feature("comparer", needs=("comparer",))


@comparer_feature
def compared_similarity(pair: Pair) -> float:
    """The similarity that the comparer gives, from 0 to 1."""
    return outputs.share_of_scale(comparison(pair).similarity)


@comparer_feature
def compared_error(pair: Pair) -> float:
    """The comparer's log odds of a serious error of meaning, kept within 6 of zero."""
    return outputs.bounded(comparison(pair).error)


@comparer_feature
def worst_word(pair: Pair) -> float:
    """The log odds that the most doubtful word is not said by the other side."""
    return outputs.worst(comparison(pair).wrong)


@comparer_feature
def wrong_amount(pair: Pair) -> float:
    """How many word pieces the comparer expects to be wrong: log(1 + the sum of their chances)."""
    return math.log1p(outputs.expected_count(comparison(pair).wrong))
