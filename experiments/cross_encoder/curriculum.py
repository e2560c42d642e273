"""What the cross-encoder is taught, and in what shares: interface strings, and the comparer's sources."""

import random
from collections.abc import Callable
from itertools import chain

from cnrc_sts.features.comparer.examples import Example
from experiments.comparer import curriculum as of_comparer
from experiments.comparer.corpora import prose
from experiments.comparer.directions import directions
from experiments.comparer.near_misses import Source
from experiments.cross_encoder import strings
from experiments.cross_encoder.mirror_words import mirror_words
from experiments.cross_encoder.projects import messages
from experiments.cross_encoder.wrong_words import wrong_words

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
# From each of these minutes on, some shares are others. Planted errors are learned sooner than real ones.
_CHANGES = {
    147: {"news spans": 2, "assessed": 2.5, "critical": 1, "people's scores": 17},
    207: {"wrong words": 30},
    243: {"directions": 2.5},
    260: {"wrong words": 14},
    480: {"mirror words": 110},
    500: {"mirror words": 6, "people's scores": 24, "captions and headlines": 12},
}


def turned(example: Example) -> Example:
    return example._replace(
        first=example.second,
        second=example.first,
        wrong_in_first=example.wrong_in_second,
        wrong_in_second=example.wrong_in_first,
    )


def later_sources() -> dict[str, Source]:
    """Those that have no share before a change gives them one."""
    corpora = [*of_comparer.everyday_and_captions().values(), *prose().values()]
    strings = [
        (texts[0], each.english) for each in messages("tuning") for texts in each.translations.values()
    ]
    return {
        "wrong words": wrong_words(),
        "directions": directions(chain(*corpora, strings)),
        "mirror words": mirror_words(chain(*corpora, strings)),
    }


def sources() -> dict[str, tuple[float, Source]]:
    shared = of_comparer.sources()
    own = strings.sources() | {name: (0, source) for name, source in later_sources().items()}
    return {name: (share, shared[name][1]) for name, share in _SHARES.items()} | own


def curriculum() -> Callable[[random.Random, float], list[Example]]:
    """Draws examples for a minute of the tuning. Either side may come first."""
    own, shares, mixes = sources(), {}, {}
    for minute, changes in [(0, {}), *_CHANGES.items()]:
        shares |= changes
        mixes[minute] = of_comparer.mixed(
            (shares.get(name, share), source) for name, (share, source) in own.items()
        )

    def draw(chance: random.Random, minute: float) -> list[Example]:
        examples = mixes[max(start for start in mixes if start <= minute)](chance)
        return list(map(turned, examples)) if chance.random() < 0.5 else examples

    return draw
