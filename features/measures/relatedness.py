"""The measures of Hassan et al. as optional features, on the pair put into English."""

from collections.abc import Sequence
from functools import partial

from cnrc_sts.features.analysis import Pair
from cnrc_sts.features.analysis.english import in_english
from cnrc_sts.features.registry import Feature, register

_METHODS = {"esa": "Explicit", "lsa": "Latent", "ssa": "Salient"}


def _relatedness(method: str, pairs: Sequence[Pair]) -> list[float]:
    space = pairs[0].resources.space
    return [
        space.relatedness(pair.source.text, pair.target.text, method) for pair in in_english(pairs, "mt1")
    ]


for _method, _kind in _METHODS.items():
    _description = f"{_kind} semantic analysis of the translation and the English side."
    register(
        Feature(
            _method,
            ("relatedness",),
            ("space", "translator"),
            _description,
            partial(_relatedness, _method),
            __name__,
        )
    )
