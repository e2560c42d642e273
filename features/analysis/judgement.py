"""What the joint encoder makes of a pair and of each of its words."""

from collections.abc import Sequence

from cnrc_sts.features.analysis import Pair, once
from cnrc_sts.features.analysis.comparison import by_word
from cnrc_sts.networks.joint import Judgement
from cnrc_sts.networks.pooling import Floats


def judgements(pairs: Sequence[Pair]) -> list[Judgement]:
    """Those not yet judged go through the network together. With none, it is not loaded."""
    if new := [pair for pair in pairs if judgements not in pair.memo]:
        judged = new[0].resources.joint_encoder.judge([(pair.source.text, pair.target.text) for pair in new])
        for pair, judgement in zip(new, judged, strict=True):
            pair.memo[judgements] = judgement
    return [pair.memo[judgements] for pair in pairs]


@once
def jointly_wrong_words(pair: Pair) -> tuple[Floats, Floats]:
    """For each word of the source and of the target, the log odds that the other side does not say it."""
    source, target = judgements([pair])[0].tags
    return by_word(pair.source, *source), by_word(pair.target, *target)
