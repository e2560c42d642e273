from cnrc_sts.features.analysis import Pair
from cnrc_sts.features.flags.flag import Finding


def check(pair: Pair) -> Finding:
    return None
