"""Scale words as CLDR abbreviates them (Mio., млрд, M), and as they are inflected."""

import os
import re
from collections import defaultdict
from functools import cache
from typing import NamedTuple

from cnrc_sts.languages.codes import Language
from cnrc_sts.languages.locales import locale_of

# Chinese puts "more than" between a number and its scale: 550多万.
_WORD = re.compile(r" ?(?:[多余餘](?P<han>[万萬亿億])|(?P<word>[^\W\d_]{1,20}+)(?![\w-]))")
_HAN = {"万": 1e4, "萬": 1e4, "亿": 1e8, "億": 1e8}
_PATTERN = re.compile(r"(0{1,15})\s?([^\W\d_]+)(?:'\.')?")
_CLEAR, _SHORTEST_STEM = 3, 5  # Letters.


class Scale(NamedTuple):
    value: float
    length: int  # In characters, with the space before it.
    is_clear: bool  # If not, it may be another word: M for metres, or Millionäre.


def scale_opening(text: str, language: Language) -> Scale | None:
    """The scale with which the text after a number starts, if any."""
    if not (found := _WORD.match(text)):
        return None
    if found["han"]:
        return Scale(_HAN[found["han"]], found.end(), True)
    word, short = found["word"], _words(language, "short")
    lower = word.lower()
    if value := short.get(lower) or (len(word) > 2 and short.get(lower.removesuffix("s"))):
        return Scale(value, found.end(), len(word) >= _CLEAR) if word.isupper() or word[1:] else None
    value = next((value for stem, value in _stems(language) if lower.startswith(stem)), None)
    return Scale(value, found.end(), False) if value else None


@cache
def _words(language: Language, width: str) -> dict[str, float]:
    locale = locale_of(language)
    forms = locale.compact_decimal_formats.get(width, {}).values() if locale else ()
    return {
        match[2].lower(): float(magnitude) / 10 ** (len(match[1]) - 1)
        for patterns in forms
        for magnitude, pattern in patterns.items()
        if (match := _PATTERN.fullmatch(pattern.pattern))
    }


@cache
def _stems(language: Language) -> list[tuple[str, float]]:
    """What the plural forms of each scale have in common, the longest first."""
    forms = defaultdict(list)
    for word, value in _words(language, "long").items():
        forms[value].append(word)
    stems = [(os.path.commonprefix(words), value) for value, words in forms.items()]  # noqa: RUF071
    return sorted((each for each in stems if len(each[0]) >= _SHORTEST_STEM), key=lambda each: -len(each[0]))
