"""What kind of error the networks have found, in a language with no rules that could say."""

from functools import partial

import numpy as np
from numpy.typing import NDArray

from cnrc_sts.features.analysis import Pair, Sentence
from cnrc_sts.features.analysis.affinity import rule_cosines
from cnrc_sts.features.comparer.head import Sides
from cnrc_sts.features.resources import Resources
from cnrc_sts.languages.tokens import tokenize
from cnrc_sts.networks.pooling import Floats, unit

Mask = NDArray[np.bool_]

_MARGIN = 2.5  # In log odds: a word that is this near to the worst one shares the blame.
_COUNTERPART = 0.7  # The least cosine of a word with its translation.
_NEGATIVE = 0.35  # The least cosine of a word with the direction of a negation.

# The encoder puts the negations of every language near those of English.
_DENIALS = {
    "We do not agree.": "not",
    "The door is not open.": "not",
    "She never called.": "never",
    "It has no windows.": "no",
}


def kind_of_error(pair: Pair, wrong: Sides) -> str:
    """`negation`, `roles`, `omission` or `meaning`. `wrong` has each word's log odds of being wrong."""
    sides = pair.source, pair.target
    if pair.lexicon and all(side.pack.negations for side in sides):
        return "meaning"
    least = min(max(own.max() for own in wrong) - _MARGIN, 0)
    blamed = [own >= least for own in wrong]
    content = [side.is_content & (own >= 0) for side, own in zip(sides, wrong, strict=True)]
    if any(content[own].sum() >= 2 and not blamed[1 - own].any() for own in (0, 1)):
        return "omission"
    if _are_exchanged(pair, content[0], content[1]):
        return "roles"
    return "negation" if _only_one_denies(pair, blamed) else "meaning"


def _only_one_denies(pair: Pair, blamed: list[Mask]) -> bool:
    """Whether one side alone has a negation, and hardly a word is blamed but it and its neighbours."""
    sides = pair.source, pair.target
    negative = list(map(_negations, sides))
    if negative[0].any() == negative[1].any():
        return False
    own = int(negative[1].any())
    near = np.convolve(negative[own], [1, 1, 1])[1:-1] > 0
    elsewhere = (blamed[own] & ~near & sides[own].is_content).sum()
    opposite = (blamed[1 - own] & sides[1 - own].is_content).sum()
    return bool((near & blamed[own]).any() and elsewhere + opposite <= 2)


def _negations(side: Sentence) -> Mask:
    """For each word, whether it denies something."""
    if side.pack.negations:
        return np.isin(
            side.words, [cue for each in side.pack.negations.find(side.tokens) for cue in each.cues]
        )
    direction = side.resources.loaded_once(_negation_vector, partial(_negation_vector, side.resources))
    return unit(side.vectors - side.vectors.mean(axis=0)) @ direction >= _NEGATIVE


def _negation_vector(resources: Resources) -> Floats:
    """How the state of a negation differs from those of the other words of its sentence."""
    tokens = list(map(tokenize, _DENIALS))
    differences = []
    for own, cue, encoding in zip(
        tokens, _DENIALS.values(), resources.encoder.encode(list(_DENIALS), tokens), strict=True
    ):
        states = unit(encoding.states)
        differences.append(states[[token.text for token in own].index(cue)] - states.mean(axis=0))
    return unit(np.mean(differences, axis=0))


def _are_exchanged(pair: Pair, in_source: Mask, in_target: Mask) -> bool:
    """Whether two wrong words have their translations among the other side's, and so only stand wrongly."""
    matches = rule_cosines(pair)[np.ix_(in_source, in_target)] >= _COUNTERPART
    if min(matches.any(axis=1).sum(), matches.any(axis=0).sum()) < 2:
        return False
    apart = np.ptp(np.flatnonzero(in_target)[matches.any(axis=0)])
    return bool(apart > 1)  # Neighbours are more likely one wrong term.
