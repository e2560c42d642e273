"""`omission`: a stretch of one side has no counterpart, and the other side has nothing to spare for it."""

import numpy as np

from cnrc_sts.features.analysis import Pair, Sentence
from cnrc_sts.features.encoder import Floats
from cnrc_sts.features.flags.flag import Finding
from cnrc_sts.features.flags.links import affinity, is_content


def check(pair: Pair) -> Finding:
    return None
