"""Years of other calendars: 令和3年 and พ.ศ. 2564 are 2021. ICU has CLDR's names for their eras."""

import re
from datetime import datetime
from functools import cache
from typing import NamedTuple

from cnrc_sts.languages.codes import Language

# A year within each era of modern times. June is past every calendar's new year but the lunar one's.
_SAMPLES = {
    "japanese": (1900, 1920, 1950, 2000, 2020),
    "roc": (2020,),
    "buddhist": (2020,),
    "islamic": (2020,),
    "persian": (2020,),
    "indian": (2020,),
}
# ICU lacks the Vikram era, and gives the years of the others in letters or in cycles.
_OFFSETS = {"vikram": -57, "dangi": -2333, "hebrew": -3761}
_STRADDLING = ("persian", "indian", "vikram", "hebrew")  # Their years start in the midst of a Gregorian one.
# The calendars in use beside the Gregorian one whose years may stand with no era.
_PREFERRED = {
    "ar": ("islamic",),
    "fa": ("persian", "islamic"),
    "he": ("hebrew",),
    "hi": ("indian", "vikram"),
    "ko": ("dangi",),
    "ne": ("vikram",),
    "ps": ("persian",),
    "th": ("buddhist",),
}
_RECENT = range(1800, 2200)
_LUNAR_YEAR, _HIJRA = 0.970229, 621.5643  # In Gregorian years.
_UNWRITTEN = re.compile(r"[\s.\u0640\u200c\u200d]")  # Writers differ in these.


class Era(NamedTuple):
    calendar: str
    offset: int

    def gregorian(self, year: float) -> set[float]:
        """The one or two years that a year of the era overlaps."""
        if self.calendar == "islamic":
            start = _HIJRA + _LUNAR_YEAR * year
            return {start // 1, (start + _LUNAR_YEAR) // 1}
        return {year + self.offset, year + self.offset + (self.calendar in _STRADDLING)}


def era_beside(before: str, after: str, language: Language) -> Era | None:
    """The era that is named at the end of the text before a number, or at the start of that after it."""
    ends, starts = _spellings(language)
    found = ends.search(before) or starts.match(after)
    return _eras(language)[_UNWRITTEN.sub("", found[0])] if found else None


def unmarked_years(year: float, language: Language) -> set[float]:
    """What a number with no era may be in a language that mostly counts years in another way."""
    if language not in _PREFERRED:
        return set()
    known = [*_eras(language).values(), *map(Era, _OFFSETS, _OFFSETS.values())]
    eras = (era for era in known if era.calendar in _PREFERRED[language])
    return {each for era in eras for each in era.gregorian(year) if each in _RECENT}


@cache
def hebrew_years() -> dict[str, set[float]]:
    """The Gregorian years of each that Hebrew writes in letters, such as תשפ"א."""
    days = (datetime(year, 6, 15) for year in _RECENT)
    return {_formatted("y", day, "he", "hebrew").replace("״", '"'): {day.year - 1, day.year} for day in days}


@cache
def other_months(language: Language) -> tuple[str, ...]:
    """The months of a language's own calendars, which start on other days than the Gregorian ones."""
    days = [datetime(2020, month, day) for month in range(1, 13) for day in (1, 16)]
    calendars = set(_PREFERRED.get(language, ())) & {"islamic", "persian", "hebrew"}
    return tuple({_formatted("MMMM", day, language, calendar) for calendar in calendars for day in days})


def _formatted(pattern: str, day: datetime, locale: str, calendar: str) -> str:
    from icu4py.messageformat import MessageFormat

    return MessageFormat(f"{{day,date,{pattern}}}", f"{locale}@calendar={calendar}").format({"day": day})


@cache
def _eras(language: Language) -> dict[str, Era]:
    eras = {}
    for calendar, years in _SAMPLES.items():
        for day in (datetime(year, 6, 15) for year in years):
            era = Era(calendar, day.year - int(_formatted("y", day, "en", calendar)))
            for locale in (language, "zh_Hant") if language == "zh" else (language,):
                has_initials = (language, calendar) == ("ja", "japanese")  # R5 for 令和5.
                for name in _formatted("G|GGGGG" if has_initials else "G|GGGG", day, locale, calendar).split(
                    "|"
                ):
                    eras[_UNWRITTEN.sub("", name)] = era
    return eras


@cache
def _spellings(language: Language) -> tuple[re.Pattern[str], re.Pattern[str]]:
    gap = f"{_UNWRITTEN.pattern}{{0,3}}"
    names = "|".join(
        gap.join(map(re.escape, name)) for name in sorted(_eras(language), key=len, reverse=True)
    )
    letter = r"[^\W\d\u0e00-\uffff]"  # Of a script that has spaces.
    return re.compile(rf"(?<!{letter})(?:{names}){gap}$"), re.compile(rf" ?(?:{names})\u0640?+(?!{letter})")
