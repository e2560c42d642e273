"""`omission`: a stretch of one side has no counterpart, and the other side has nothing to spare for it."""

import math
from typing import NamedTuple

import numpy as np

from cnrc_sts.features.analysis import Concerned, Pair, Sentence, once
from cnrc_sts.features.analysis.affinity import View, views
from cnrc_sts.networks.pooling import Floats

_PRESENT, _ABSENT = 0.9, 0.6  # A word's best affinity; in between it is partly missing.
_TAKEN = 0.1  # By how much a word's best match may prefer another word and still count for it.
_SHORT_GAP = 2.0  # A gap of fewer content words than this needs more evidence.
# Longer pairs are translated more freely, so they need more evidence.
_NEEDED, _NEEDED_PER_CHARACTER, _MOST_NEEDED = 3.4, 0.007, 5.0
# Content words, beyond those that the other side leaves unmatched: the fewest, and enough in a sentence.
_NET_GAP, _CLEAR_GAP = 1.5, 2.0
# More evidence for the flag, and yet more on the side of the wordier language: backup, copia de seguridad.
_MARGIN, _MARGIN_IF_WORDIER = 0.5, 1.0


class _Gap(NamedTuple):
    side: Sentence
    words: range
    margin: float  # By which its evidence passes what is needed.
    net: float  # Its size, less what the other side leaves unmatched.


def check(pair: Pair) -> Concerned:
    """A gap that is clearly more than one language's way to say the other's word."""
    if not (gap := _gap(pair)):
        return None
    if gap.net >= _CLEAR_GAP and pair.target.text.endswith("."):  # Labels are reworded more freely.
        return suspect(pair)
    shortest = min(side.pack.relative_length or 1 for side in (pair.source, pair.target))
    needed = _MARGIN if gap.side.pack.relative_length == shortest else _MARGIN_IF_WORDIER
    return suspect(pair) if gap.net >= _NET_GAP and gap.margin >= needed else None


def suspect(pair: Pair) -> Concerned:
    if not (gap := _gap(pair)):
        return None
    tokens = [gap.side.words[word] for word in gap.words]
    return (tokens, []) if gap.side is pair.source else ([], tokens)


@once
def _gap(pair: Pair) -> _Gap | None:
    """evidence = gap - min(what the other side leaves unmatched, 6) + min((a - b) / sqrt((a + b) / 2), 5).

    The gap is in content words, and a and b are the lengths of this side and the other. A free
    translation leaves words unmatched on both sides and keeps its length; an omission does neither.
    """
    sides = pair.source, pair.target
    if not (pair.lexicon and all(side.pack.relative_length for side in sides)):
        return None
    missing = [_missing(view) for view in views(pair)]
    lengths = [_length(side) for side in sides]
    mean = sum(lengths) / 2
    for own, other in ((0, 1), (1, 0)):
        if missing[own].sum() <= missing[other].sum():
            continue
        gap, words = _longest_gap(missing[own], sides[own])
        surplus = (lengths[own] - lengths[other]) / math.sqrt(mean)
        evidence = gap - min(missing[other].sum(), 6) + min(surplus, 5)
        evidence -= 1.5 * max(_SHORT_GAP - gap, 0)
        needed = min(_NEEDED + _NEEDED_PER_CHARACTER * mean, _MOST_NEEDED)
        if gap >= 1 and evidence >= needed:
            return _Gap(sides[own], words, evidence - needed, gap - missing[other].sum())
    return None


def _length(side: Sentence) -> float:
    return sum(len(form) + 1 for form in side.forms) / (side.pack.relative_length or 1)


def _missing(view: View) -> Floats:
    """From 0 for a word with a counterpart to 1 for a content word without one."""
    side, other, scores = view.side, view.other, view.affinity
    best = scores.max(axis=1)
    preferred = scores.max(axis=0)[scores.argmax(axis=1)]
    support = best - np.maximum(preferred - best - _TAKEN, 0)
    missing: Floats = np.clip((_PRESENT - support) / (_PRESENT - _ABSENT), 0, 1) * side.is_content
    # A number or a name may be spelled out on one side only.
    if other.numbers:
        spelled = {token for n in side.numbers for token in range(n.start + 1, n.end)}
        missing[[word for word, token in enumerate(side.words) if token in spelled]] = 0
    if _acronyms(other) - _acronyms(side):
        missing[[side.tokens[token].text.istitle() for token in side.words]] = 0
    return missing


def _acronyms(side: Sentence) -> set[str]:
    return {token.text for token in side.tokens if len(token.text) > 1 and token.text.isupper()}


def _longest_gap(missing: Floats, side: Sentence) -> tuple[float, range]:
    """The stretch with the most missing words, less those present: a maximum subarray."""
    gains = np.where(side.is_content, 1.5 * missing - 0.5, 0).tolist()
    best, stretch, total, start = 0.0, range(0), 0.0, 0
    for index, gain in enumerate(gains):
        if total <= 0:  # So no stretch starts with a function word.
            total, start = 0.0, index
        total += gain
        if total > best:
            best, stretch = total, range(start, index + 1)
    return best, stretch
