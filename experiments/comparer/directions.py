"""Translations whose English has its two ends changed: from Rome to Milan, for from Milan to Rome."""

import random
import re
from collections.abc import Iterable

from cnrc_sts.features.comparer.examples import Example, sound
from cnrc_sts.languages.pack import pack_of
from experiments.comparer.corpora import Translation
from experiments.comparer.near_misses import Source

_NAME = r"[A-Z]\w+(?: [A-Z]\w+)*"
_LAST_WORD = r"(?:the |an? |your |my )?[a-z]{3,}(?<!ing)(?=[.,?!]|$| (?:in|on|at|by|and|is|was)\b)"
_ENDS = (
    (_NAME, _NAME),
    (r"\d[\d.,:]*%?", r"\d+(?:[.,:]\d+)*%?"),
    (r"(?:the |an? |your |my )?[a-z]{3,}", _LAST_WORD),
)
_FRAMES = (
    ("from", "to|into"),
    ("(?:convert|translat|turn|chang|mov|cop|renam)(?:e?[sd]?|ing|y|ied)", "to|into"),
    ("(?:replac|overwrit)(?:e[sd]?|ing)", "with|by"),
    ("prefer(?:s|red)?", "to|over"),
)
_PATTERNS = [
    re.compile(rf"\b(?i:{opening}) (?P<start>{start})(?P<link> (?:{link}) )(?P<end>{end})")
    for opening, link in _FRAMES
    for start, end in _ENDS
] + [re.compile(rf"(?P<start>{_NAME})(?P<link> (?:is|was|are|has) (?:\w+er|more \w+) than )(?P<end>{_NAME})")]
_LONGEST = 150  # Characters of English.
_HAS_A_FRAME = re.compile(r" (?:to|into|with|by|over|than) ")


def reversed_direction(foreign: str, english: str) -> Example | None:
    for match in filter(None, (pattern.search(english) for pattern in _PATTERNS)):
        start, link, end = match.group("start", "link", "end")
        if start != end and not any(pack_of("en").is_function_word(each.lower()) for each in (start, end)):
            first, last = match.start("start"), match.end("end")
            marks = [(first, first + len(end)), (last - len(start), last)]
            changed = english[:first] + end + link + start + english[last:]
            return Example(foreign, changed, (2.0, 3.5), 1.0, None, marks)
    return None


def directions(translations: Iterable[Translation]) -> Source:
    groups: dict[str, list[list[Example]]] = {}
    for foreign, english in translations:
        is_likely = len(english) <= _LONGEST and _HAS_A_FRAME.search(english)
        if is_likely and (wrong := reversed_direction(foreign, english)):
            groups.setdefault(english, []).append([sound(foreign, english), wrong])
    by_english = list(groups.values())

    def draw(chance: random.Random) -> list[Example]:
        return chance.choice(chance.choice(by_english))

    return draw
