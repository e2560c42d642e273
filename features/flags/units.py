"""`number`, where a number or a placeholder has another unit: {size} MB for {size} GB, or mg for mg/kg."""

import re

from cnrc_sts.features.analysis import Pair, Sentence
from cnrc_sts.features.flags.finding import Finding
from cnrc_sts.features.flags.quantities import shared_quantities
from cnrc_sts.languages.numbers.unit_names import DURATION, KINDS, Measure, measure_opening, mentions
from cnrc_sts.text.preparation import Span

_REACH = 60  # Characters.


def locate(pair: Pair) -> Finding | None:
    """Only units of one kind are compared, since a short name is often another word."""
    for places in shared_quantities(pair):
        ours, theirs = (
            [_measure_after(side, span) for span in spans]
            for side, spans in zip((pair.source, pair.target), places, strict=True)
        )
        if all(one and other and _differ(one, other, pair) for one in ours for other in theirs):
            spans = [
                [
                    (start, end + measure.end)
                    for (start, end), measure in zip(own, measures, strict=True)
                    if measure
                ]
                for own, measures in zip(places, (ours, theirs), strict=True)
            ]
            return Finding("number", *pair.in_input_order(*spans))
    return None


def _measure_after(side: Sentence, span: Span) -> Measure | None:
    original, end = side.prepared.original, span[1]
    if original[end - 1].isdigit() and re.match(r"[sm]\b", original[end : end + 2]):
        return None  # 5m people in the 1990s.
    return measure_opening(original[end : end + _REACH], side.language)


def _differ(ours: Measure, theirs: Measure, pair: Pair) -> bool:
    if ours.unit.isdisjoint(theirs.unit):
        return _are_rivals(ours.unit, theirs.unit)
    return _lacks_divisor(ours, theirs, pair.target) or _lacks_divisor(theirs, ours, pair.source)


def _are_rivals(first: frozenset[str], second: frozenset[str]) -> bool:
    return first.isdisjoint(second) and not _kinds(first).isdisjoint(_kinds(second))


def _kinds(units: frozenset[str]) -> set[str]:
    return {KINDS[unit] for unit in units}


def _lacks_divisor(own: Measure, other: Measure, other_side: Sentence) -> bool:
    """A rate in time has too many wordings to be missed: daily, Stundenkilometer, 时速."""
    for divisor in own.per:
        if any(divisor & each for each in other.per):
            continue
        if any(_are_rivals(divisor, each) for each in other.per):
            return True
        if DURATION not in _kinds(divisor) and not mentions(other_side.text, divisor, other_side.language):
            return True
    return False
