"""`number`, where a lower limit has become an upper one, or the other way round."""

import re

from cnrc_sts.features.analysis import Pair, Sentence
from cnrc_sts.features.flags.finding import Finding
from cnrc_sts.features.flags.quantities import shared_quantities
from cnrc_sts.languages.bounds import Bound, bounds_in, comparisons_in
from cnrc_sts.text.preparation import Span

Wrong = tuple[list[Bound], list[Bound]]

_BETWEEN = re.compile(r":? ?(?:[^\W\d_]{1,4} )?[$€£]?")  # A limit's word and its number: minimum of 3.
_MOST = 30  # Limits on a side.


def locate(pair: Pair) -> Finding | None:
    theirs = bounds_in(pair.target.text, pair.target.language)
    if not (wrong := _opposed(pair, theirs) or _opposed_before_a_number(pair, theirs)):
        return None
    source, target = (
        [side.prepared.origin(bound.start, bound.end) for bound in bounds]
        for side, bounds in zip((pair.source, pair.target), wrong, strict=True)
    )
    note = "one is a lower limit and the other an upper one"
    return Finding("number", *pair.in_input_order(source, target), note=note)


def _opposed(pair: Pair, theirs: list[Bound]) -> Wrong | None:
    """One side has only lower limits, and the other only upper ones."""
    ours = bounds_in(pair.source.text, pair.source.language) if theirs else []
    is_opposed = ours and {bound.is_upper for bound in ours}.isdisjoint(bound.is_upper for bound in theirs)
    return (ours, theirs) if is_opposed else None


def _opposed_before_a_number(pair: Pair, theirs: list[Bound]) -> Wrong | None:
    """The same number or placeholder follows "at least" on one side, and "less than" on the other."""
    if not shared_quantities(pair):
        return None
    if not (theirs := theirs + comparisons_in(pair.target.text, pair.target.language)):
        return None
    text, language = pair.source.text, pair.source.language
    ours = bounds_in(text, language) + comparisons_in(text, language)
    for source, target in shared_quantities(pair):
        one, other = _before(source[0], ours, pair.source), _before(target[0], theirs, pair.target)
        if len(source) == len(target) == 1 and one and other and _are_opposed(one, other):
            return [one], [other]
    return None


def _are_opposed(one: Bound, other: Bound) -> bool:
    """A plain comparison may be denied by a word that is not known, such as "impossible"."""
    return one.is_upper != other.is_upper and {one.wording, other.wording} != {"comparison", "denial"}


def _before(quantity: Span, bounds: list[Bound], side: Sentence) -> Bound | None:
    for bound in bounds[:_MOST]:
        end = side.prepared.origin(bound.start, bound.end)[1]
        if end <= quantity[0] and _BETWEEN.fullmatch(side.prepared.original, end, quantity[0]):
            return bound
    return None
