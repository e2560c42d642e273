"""The MT route (Lo et al., section 2.2): features of a pair that has been put into English."""

from collections.abc import Sequence
from functools import partial

from cnrc_sts.features.analysis import Pair
from cnrc_sts.features.analysis.english import BIASES, in_english
from cnrc_sts.features.measures.meant import register_table_1
from cnrc_sts.features.registry import Feature, register


def _cross_encoder(pairs: Sequence[Pair]) -> list[float]:
    english = [(pair.source.text, pair.target.text) for pair in in_english(pairs, "mt1")]
    return pairs[0].resources.cross_encoder.score(english)


for _bias in BIASES:
    register_table_1(_bias, f"{_bias}_", "meant", ("translator",), partial(in_english, bias=_bias))

register(
    Feature(
        "cross_encoder",
        (),
        ("translator", "cross_encoder"),
        "An English cross-encoder's similarity between the translation and the English side.",
        _cross_encoder,
        __name__,
    )
)
