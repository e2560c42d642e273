"""`number`, where each side names a weekday or a month that the other lacks."""

import re

from cnrc_sts.features.analysis import Pair, Sentence
from cnrc_sts.features.flags.finding import Finding
from cnrc_sts.languages.codes import ENGLISH
from cnrc_sts.languages.dates import Date, Named, dates_called, dates_in

_BEFORE_MAY = re.compile(
    r"(?:\b(?:in|of|last|next|since|until|by|from|to|early|late|for)|\d) $", re.IGNORECASE
)
_DAY_FIRST = re.compile(r"(?<![\d.])[0-3]?\d\. ?(0?[1-9]|1[0-2])\. ?(?:19|20)\d\d(?!\d)")  # 11.05.2025


def locate(pair: Pair) -> Finding | None:
    theirs = _named(pair.target)
    ours = _named(pair.source) if theirs else []
    for kind in ("weekday", "month") if ours else ():
        source = _lacking(ours, theirs, kind, pair.target)
        target = _lacking(theirs, ours, kind, pair.source)
        if source and target:
            spans = (
                [side.prepared.origin(*each.span) for each in named]
                for side, named in ((pair.source, source), (pair.target, target))
            )
            return Finding("number", *pair.in_input_order(*spans))
    return None


def _named(side: Sentence) -> list[Named]:
    """An abbreviation counts only where it is the whole text."""
    if len(side.words) == 1 and (dates := dates_called(side.forms[0], side.language)):
        return [Named(dates, side.tokens[side.words[0]][1:])]
    found = dates_in(side.text, side.language)
    if side.language == ENGLISH:
        return [each for each in found if _is_english_date(side.text, *each.span)]
    in_digits = _DAY_FIRST.finditer(side.text)
    return found + [Named(frozenset({Date("month", int(each[1]))}), each.span()) for each in in_digits]


def _is_english_date(text: str, start: int, end: int) -> bool:
    """Not "they may march", Augusta or Mrs May. Monday night is often the night before Tuesday."""
    word, before, after = text[start:end], text[max(start - 10, 0) : start], text[end : end + 6]
    if after == " night" or (word == "May" and not (_BEFORE_MAY.search(before) or after[1:2].isdigit())):
        return False
    is_name = dates_called(word, ENGLISH) or dates_called(word.removesuffix("s"), ENGLISH)
    return bool(is_name) and word.istitle()


def _lacking(own: list[Named], others: list[Named], kind: str, other_side: Sentence) -> list[Named]:
    """The other side may also abbreviate a name."""
    theirs = {date for each in others for date in each.dates}
    for form in set(other_side.forms):
        theirs |= dates_called(form, other_side.language) if len(form) > 2 else set()
    return [
        each
        for each in own
        if each.dates.isdisjoint(theirs) and any(date.kind == kind for date in each.dates)
    ]
