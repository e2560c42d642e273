"""`roles`: who did what to whom is reversed."""

from bisect import bisect_left

import numpy as np

from cnrc_sts.features.analysis import Concerned, Pair
from cnrc_sts.features.analysis.affinity import affinity
from cnrc_sts.features.analysis.reversal import reversed_roles

_SHORT = 12  # Words.
_CLOSE = 0.75  # In affinity.

suspect = reversed_roles


def check(pair: Pair) -> Concerned:
    """A long sentence offers many loose matches, so there the verb and both participants need close ones."""
    if not (tokens := suspect(pair)) or len(pair.target.words) <= _SHORT:
        return tokens
    source, target = (
        [bisect_left(side.words, token) for token in own]
        for side, own in zip((pair.source, pair.target), tokens, strict=True)
    )
    is_close = affinity(pair)[np.ix_(source, target)].max(axis=1) >= _CLOSE
    return tokens if (is_close | ~pair.source.is_content[source]).all() else None
