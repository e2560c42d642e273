"""Times of day, as hours: 18:45 is 18.75."""

import re

from cnrc_sts.languages.numbers.amounts import read_plain
from cnrc_sts.languages.numbers.number import Number, Passage, number
from cnrc_sts.languages.numbers.words import AM, PM

_CLOCK = re.compile(r"([01]?\d|2[0-4])[:.]([0-5]\d)(?::00)?")


def clock_time(word: str) -> float | None:
    clock = _CLOCK.fullmatch(word)
    return int(clock[1]) + int(clock[2]) / 60 if clock else None


def read_minutes_then_hour(passage: Passage, start: int) -> Number | None:
    """Half past three, a quarter to five, ten past six."""
    words, vocabulary = passage.words, passage.vocabulary
    counted = read_plain(passage, start)
    minutes = counted.least if counted else vocabulary.parts_of_hour.get(words[start])
    at = counted.end if counted else start + 1
    sign = vocabulary.minutes_before_hour.get(words[at])
    hour = read_plain(passage, at + 1) if sign else None
    if not minutes or not sign or not hour or hour.least > 12:
        return None
    is_a_range = minutes % 5 or (counted and words[start - 1] not in vocabulary.at_hour)  # Five to ten.
    if sign < 0 and is_a_range:
        return None
    time = hour.least + sign * minutes / 60
    return number(start, hour.end, {time, time + 12})


def times_of(
    passage: Passage, hour: Number, end: int, suffix: str, last: Number | None
) -> tuple[int, set[float]]:
    """A number's readings as a time of day, if any, and where that time ends. `last` ends its range."""
    words, vocabulary = passage.words, passage.vocabulary
    word = words[hour.start]
    on_the_clock = words[hour.start - 1] in vocabulary.at_hour or ":" in word
    time = in_digits = clock_time(word)
    if time is None:
        minutes, end = _minutes_after(passage, word, end) if on_the_clock else (0, end)
        time = hour.least + minutes / 60
    morning = (*AM, *vocabulary.morning)
    half_days = (*morning, *PM, *vocabulary.later_in_the_day)
    half_day = (
        suffix or passage.phrase_at(last.end if last else end, half_days) or passage.phrase_at(end, half_days)
    )
    if half_day in PM and not last:
        return end, {time % 12 + 12}
    if half_day in morning:
        return end, {time, time % 12}
    if on_the_clock or half_day in half_days:
        return end, {time, time + 12} if time < 13 and word[0] != "0" else {time}
    return end, {time} if in_digits is not None and words[end] in ("h", "hrs", *vocabulary.hours) else set()


def _minutes_after(passage: Passage, hour: str, end: int) -> tuple[float, int]:
    """Las cinco menos cuarto, at five thirty: the signed minutes, and where they end."""
    words, vocabulary = passage.words, passage.vocabulary
    sign = vocabulary.minutes_after_hour.get(words[end])
    at = end + 1 if sign else passage.past_hyphen(end)
    counted = read_plain(passage, at) if sign or hour.isalpha() else None
    named = vocabulary.parts_of_hour.get(words[at]) if vocabulary.minutes_after_hour else None
    minutes = named or (counted.least if counted else 0)
    if 0 < minutes < 60 and minutes % 5 == 0:
        return (sign or 1) * minutes, counted.end if counted else at + 1
    return 0, end
