"""`language`: a side is clearly in another language than was expected."""

from cnrc_sts.features.analysis import Concerned, Pair


def check(pair: Pair) -> Concerned:
    source, target = (side.words if side.seems_to_be else [] for side in (pair.source, pair.target))
    return (source, target) if source or target else None
