"""Times of day, read again beside the other side of a pair. A time's value is its hours since midnight."""

import re
from collections.abc import Iterator

from cnrc_sts.languages.codes import ENGLISH
from cnrc_sts.languages.numbers.number import Certainty, Number
from cnrc_sts.languages.numbers.reading import Reading

_ALWAYS_OPEN = re.compile(r"(?<![\d/])(?:24 ?h? ?[/x×*] ?7(?:/365)?|7 ?[/x×*] ?24)(?![\d/])")
_ALL_OF_ALL = re.compile(r"(?<!\d)(24|7)\D{1,12}\1(?!\d)")
_TIME = re.compile(r"\d ?[:hH] ?\d\d")
_SPACED = re.compile(r"(?<![\d:])([01]?\d|2[0-4])(?: : ?|: | ?h | h)([0-5]\d)(?![\d:])")
_DOTTED = re.compile(r"([01]?\d|2[0-4])\.([0-5]\d)")
_HALF_OF_THE_DAY = re.compile(r"\d ?[ap]\.?m\b", re.IGNORECASE)
_UNTIL_THE_AFTERNOON = re.compile(r" ?(?:[-–]|to|and) ?\d\d?(?:[:.]\d\d)? ?p\.?m\b", re.IGNORECASE)
_PART_OF_AN_HOUR = re.compile(r"\d:(?:15|30|45)\b|\b(?:half past|quarter (?:past|to))\b")
_CLOCK_WORDS_ARE_READ = (ENGLISH, "es", "ja", "zh")
# These say "half eight" for 7:30.
_COUNT_TO_THE_NEXT_HOUR = re.compile("af|ca|cs|da|de|et|fi|hr|hu|id|lt|lv|nl|no|pl|ru|sk|sl|sr|sv|uk")


def has_a_time(side: Reading) -> bool:
    """Whether a text has what can only be one."""
    return bool(_TIME.search(side.text) or _HALF_OF_THE_DAY.search(side.text))


def may_be_a_time(written: str) -> bool:
    """Whether a number has the form of hours and minutes."""
    return bool(_TIME.search(written) or _DOTTED.match(written))


def always_open(own: Reading, other: Reading) -> Iterator[Number]:
    """24/7 may be put in words of any kind, or as "24 h/24 et 7 j/7"."""
    spelled_out = _ALL_OF_ALL.finditer(own.text) if _ALWAYS_OPEN.search(other.text) else ()
    for match in (*_ALWAYS_OPEN.finditer(own.text), *spelled_out):
        yield own.number_at(match, {24, 7, 365}, Certainty.HINT)


def spaced_times(own: Reading, other: Reading) -> Iterator[Number]:
    """10 : 30, where the other side has a time too."""
    for match in _SPACED.finditer(own.text) if has_a_time(other) else ():
        yield Number(*own.tokens_over(*match.span()), _hours(match))


def dotted_times(own: Reading, other: Reading) -> Iterator[Number]:
    """18.55 may be a time, where the other side has 6:55 p.m."""
    if own.language in _CLOCK_WORDS_ARE_READ or not has_a_time(other):
        return
    for number in own.numbers:
        if match := _DOTTED.fullmatch(own.written(number)):
            yield number._replace(values=number.values | _hours(match))


def afternoon_ranges(own: Reading, _: Reading) -> Iterator[Number]:
    """In 2-6pm, the 2 is of the afternoon too."""
    for number in own.numbers:
        if number.least < 12 and _UNTIL_THE_AFTERNOON.match(own.text, own.tokens[number.end - 1].end):
            yield number._replace(values=number.values | {number.least + 12})


def parts_of_hours(own: Reading, other: Reading) -> Iterator[Number]:
    """7:30 may be put in words that are not read, beside its hour or the next: "halb acht"."""
    if other.language in _CLOCK_WORDS_ARE_READ or _TIME.search(other.text):
        return
    for number in own.numbers:
        if _PART_OF_AN_HOUR.search(own.written(number)):
            hour, part = divmod(number.least, 1)
            may_be_next = part > 0.5 or _COUNT_TO_THE_NEXT_HOUR.fullmatch(other.language)
            named = (hour, hour + 1) if may_be_next else (hour,)
            yield number._replace(values=number.values | {(each - 1) % 12 + 1 for each in named})


def _hours(clock: re.Match[str]) -> frozenset[float]:
    """A time that may be of either half of the day has two values."""
    time = float(f"{int(clock[1]) + int(clock[2]) / 60:.15g}")
    return frozenset({time, float(f"{time + 12:.15g}")} if time < 13 else {time})
