"""What the cross-encoder is taught, and in what shares: interface strings, and the comparer's sources."""

import random
from collections.abc import Callable

from cnrc_sts.features.comparer.examples import Example
from experiments.comparer import curriculum as of_comparer
from experiments.comparer.near_misses import Source
from experiments.cross_encoder import strings

# It sees far fewer pairs than the comparer, so more of them carry people's labels.
_SHARES = {
    "people's scores": 20,
    "captions and headlines": 8,
    "related prose": 4,
    "related Wikipedia": 1,
    "comparable Wikipedia": 1.5,
    "shortened": 0.7,
    "machine translations": 1.5,
    "minimal pairs": 7,
    "edited everyday": 3,
    "edited prose": 5,
    "reversed roles": 2,
    "passives": 0.8,
    "fronted phrases": 0.6,
    "swapped in prose": 1.2,
    "wrong commands": 0.7,
    "dates and times": 0.7,
    "dictionary": 2,
    "crawled": 0.7,
    "reordered": 2,
    "perturbed": 1,
    "biomedical": 2.5,
    "news spans": 0.5,
    "assessed": 1.5,
    "critical": 0.7,
}
# Planted errors are learned first. From this minute on, more of the errors are real ones.
_LATER, _LATER_SHARES = 147, {"news spans": 2, "assessed": 2.5, "critical": 1, "people's scores": 17}


def turned(example: Example) -> Example:
    return example._replace(
        first=example.second,
        second=example.first,
        wrong_in_first=example.wrong_in_second,
        wrong_in_second=example.wrong_in_first,
    )


def sources() -> dict[str, tuple[float, Source]]:
    shared = of_comparer.sources()
    return {name: (share, shared[name][1]) for name, share in _SHARES.items()} | strings.sources()


def curriculum() -> Callable[[random.Random, float], list[Example]]:
    """Draws examples for a minute of the tuning. Either side may come first."""
    own = sources()
    early = of_comparer.mixed(own.values())
    later = of_comparer.mixed(
        (_LATER_SHARES.get(name, share), source) for name, (share, source) in own.items()
    )

    def draw(chance: random.Random, minute: float) -> list[Example]:
        examples = (early if minute < _LATER else later)(chance)
        return list(map(turned, examples)) if chance.random() < 0.5 else examples

    return draw
