"""What the comparer is taught in its second tuning, and in what shares."""

from experiments.comparer import curriculum as first
from experiments.comparer.near_misses import Source
from experiments.cross_encoder import strings
from experiments.cross_encoder.curriculum import later_sources
from experiments.cross_encoder.judged import Judged

# Against their shares in the first tuning and in the joint encoder's. Strings are short, and so are cheap.
_STRINGS = 3.0
_FACTORS = {
    "published strings": 2.5,
    "sentence lost": 0.5,
    "corrected errors": 0.2,
    "corrected style": 0.5,
    "people's scores": 1.3,
    "captions and headlines": 1.5,
    "minimal pairs": 0.7,
    "swapped in prose": 2.5,
    "reordered": 0.7,
    "dictionary": 0.6,
}
_SHARES = {"wrong words": 8, "directions": 2.5, "judged by the joint encoder": 75}


def sources() -> dict[str, tuple[float, Source]]:
    of_strings = {name: (_STRINGS * share, draw) for name, (share, draw) in strings.sources().items()}
    own = later_sources() | {"judged by the joint encoder": Judged()}
    shares = first.sources() | of_strings | {name: (share, own[name]) for name, share in _SHARES.items()}
    return {name: (share * _FACTORS.get(name, 1), draw) for name, (share, draw) in shares.items()}


def curriculum() -> Source:
    return first.mixed(sources().values())
