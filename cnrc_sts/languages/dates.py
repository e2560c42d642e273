"""The weekdays and months that a text names, by CLDR's names for them."""

import re
from collections import defaultdict
from functools import cache
from typing import NamedTuple

from cnrc_sts.languages.codes import Language
from cnrc_sts.languages.locales import locales_of

_UNSPACED = "\u0e00"  # From here on, scripts join a name to the words around it.
_SHORTEST_STEM, _LONGEST_ENDING = 4, 4  # Letters.
_LETTER = r"[^\W\d_]"


class Date(NamedTuple):
    """A weekday or a month."""

    kind: str
    number: int


class Named(NamedTuple):
    dates: frozenset[Date]  # Several, where one name begins like another.
    span: tuple[int, int]


def dates_in(text: str, language: Language) -> list[Named]:
    """Those that are written out, whatever their endings: listopad, listopada, w listopadzie."""
    pattern, stems = _stems(language)
    return [Named(stems[match[1] or match[2]], match.span()) for match in pattern.finditer(_lower(text))]


def dates_called(word: str, language: Language) -> frozenset[Date]:
    """What a name or an abbreviation may stand for. In Spanish, mar is Tuesday or March."""
    return _by_name(language, ("wide", "abbreviated")).get(_lower(word).rstrip("."), frozenset())


def _lower(text: str) -> str:
    return text.replace("İ", "i").lower()  # That letter alone would change the length.


@cache
def _by_name(language: Language, widths: tuple[str, ...]) -> dict[str, frozenset[Date]]:
    table = defaultdict(set)
    for locale in locales_of(language):
        for kind, names in (("weekday", locale.days), ("month", locale.months)):
            for context, width in ((each, width) for each in ("format", "stand-alone") for width in widths):
                for number, name in names[context][width].items():
                    table[_lower(name).rstrip(".")].add(Date(kind, number))
    return {name: frozenset(dates) for name, dates in table.items()}


@cache
def _stems(language: Language) -> tuple[re.Pattern[str], dict[str, frozenset[Date]]]:
    names = dict(_by_name(language, ("wide",)))
    # Chinese has 周三 beside 星期三, and 3月 beside 三月.
    abbreviations = _by_name(language, ("abbreviated",)).items()
    names |= {name: dates for name, dates in abbreviations if name[-1] > "\u2e7f" and name[1:]}
    stems: dict[str, frozenset[Date]] = {}
    for name, dates in names.items():
        for stem in {name, name.removeprefix("de ").removeprefix("d’").removesuffix("-feira"), _stem(name)}:
            stems[stem] = stems.get(stem, frozenset()) | dates
    longest_first = sorted(stems, key=len, reverse=True)
    joined = "|".join(re.escape(stem) for stem in longest_first if stem[-1] > _UNSPACED) or "(?!)"
    spaced = "|".join(
        rf"{re.escape(stem)}(?={_LETTER}{{0,{_LONGEST_ENDING * (len(stem) >= _SHORTEST_STEM)}}}(?!\w))"
        for stem in longest_first
        if stem[-1] < _UNSPACED
    )
    return re.compile(rf"(?<![\d十])({joined})|(?<!\w)({spaced or '(?!)'})\w*"), stems


def _stem(name: str) -> str:
    """Without a last vowel, which the cases of many languages replace."""
    return name[:-1] if len(name) > _SHORTEST_STEM and name[-1] in "aeiouаяеьйηςύ" else name
