"""The readings that a number's neighbouring words allow. Each rule is a function."""

import re

from cnrc_sts.languages.numbers.amounts import read_amount, read_plain
from cnrc_sts.languages.numbers.clock import times_of
from cnrc_sts.languages.numbers.number import Certainty, Number, Passage, number
from cnrc_sts.languages.numbers.words import ABBREVIATED_SCALES, DEGREE_SIGNS, DIGITS, POSSIBLE_SCALES


class _Reading:
    """A number as it was read, and its end, values and certainty as the rules have left them."""

    def __init__(self, passage: Passage, bare: Number) -> None:
        self.passage, self.words, self.vocabulary = passage, passage.words, passage.vocabulary
        self.bare, self.start = bare, bare.start
        self.end, self.values, self.certainty = bare.end, set(bare.values), bare.certainty
        self.implied = frozenset[float]()
        self.word, self.before = self.words[bare.start], self.words[bare.start - 1]
        self.suffix = DIGITS.sub("", self.word) if self.word[0].isdigit() else ""
        self.unit = self.suffix or self.words[passage.past_hyphen(bare.end)]

    def is_degrees(self, unit: str) -> bool:
        return unit in DEGREE_SIGNS or unit in self.vocabulary.degrees


def in_context(passage: Passage, bare: Number) -> Number:
    reading = _Reading(passage, bare)
    for rule in (_per_cent_or_small, _understood_two, _and_a_half, _worth_of_unit, _abbreviated_scale):
        rule(reading)
    if price := _with_cents(reading):
        return price
    if negative := _below_zero(reading):
        return negative
    _decade(reading)
    _short_year(reading)
    if whole := _slashed_fraction(reading) or _spelled_year(reading):
        return whole
    last = _range_end(reading)
    _time_of_day(reading, last)
    return Number(
        bare.start,
        reading.end,
        frozenset(reading.values),
        reading.certainty,
        _metric(reading, last),
        reading.implied,
    )


def _per_cent_or_small(reading: _Reading) -> None:
    """A percentage is always a number. One, first and second are often mere words."""
    value, is_spelled = reading.bare.least, not reading.word[0].isdigit()
    if per_cent := reading.passage.phrase_at(reading.end, reading.vocabulary.per_cent):
        reading.end += len(per_cent.split())
        reading.certainty = Certainty.SURE
    elif value == 1 or (value < 3 and is_spelled and reading.word != reading.vocabulary.two):
        reading.certainty = min(reading.certainty, Certainty.LIKELY)


def _understood_two(reading: _Reading) -> None:
    """The two of "the two sides" and "two-seat" often goes without saying."""
    is_bound = reading.before in reading.vocabulary.definite_articles or reading.words[reading.end] == "-"
    is_idiom = reading.passage.phrase_at(reading.start, reading.vocabulary.idioms)
    if reading.bare.least == 2 and reading.word.isalpha() and (is_bound or is_idiom):
        reading.certainty = Certainty.LIKELY


def _and_a_half(reading: _Reading) -> None:
    """Dos meses y medio."""
    after_noun = reading.passage.phrase_at(reading.end + 1, reading.vocabulary.and_a_half)
    if after_noun and reading.words[reading.end].isalpha():
        reading.values.add(reading.bare.least + 0.5)


def _worth_of_unit(reading: _Reading) -> None:
    """5m may be five million, and two decades twenty years."""
    factors = POSSIBLE_SCALES.get(reading.unit) or reading.vocabulary.factors.get(reading.unit, ())
    worths = {value * factor for value in reading.values for factor in factors}
    reading.implied = frozenset(worths - reading.values if reading.unit not in POSSIBLE_SCALES else ())
    reading.values |= worths


def _abbreviated_scale(reading: _Reading) -> None:
    if scale := ABBREVIATED_SCALES.get(reading.unit) or reading.vocabulary.scales.get(reading.suffix):
        reading.values = {value * scale for value in reading.bare.values}


def _with_cents(reading: _Reading) -> Number | None:
    """Doce euros con cincuenta, five dollars and 20 cents."""
    vocabulary, words = reading.vocabulary, reading.words
    at = reading.end + (words[reading.end] in vocabulary.currencies)
    cents = read_plain(reading.passage, at + 1) if words[at] in vocabulary.before_cents else None
    if not cents or not cents.certainty or cents.least >= 100 or cents.least % 1 or reading.bare.least % 1:
        return None
    is_named = words[cents.end] in vocabulary.cents
    is_last = at > reading.end and vocabulary.before_cents[words[at]] and not words[cents.end].isalnum()
    if not (is_named or is_last):
        return None
    values = {reading.bare.least + cents.least / 100, reading.bare.least, cents.least}
    return number(reading.start, cents.end + is_named, values)


def _below_zero(reading: _Reading) -> Number | None:
    is_degrees = reading.is_degrees(reading.unit)
    if phrase := reading.passage.phrase_at(reading.end + is_degrees, reading.vocabulary.below_zero):
        reading.end += is_degrees + len(phrase.split())
    elif not (is_degrees and _is_signed(reading)):
        return None
    return number(reading.start, reading.end, (-value for value in reading.values))


def _is_signed(reading: _Reading) -> bool:
    earlier = reading.words[reading.start - 2]
    has_sign = reading.before in ("-", "−", *reading.vocabulary.minus)
    return has_sign and earlier not in reading.vocabulary.not_before_minus and not earlier[-1:].isdigit()


def _decade(reading: _Reading) -> None:
    """The 1990s."""
    if reading.suffix == "s" or reading.words[reading.end] == "'s":
        reading.values |= {reading.bare.least % 100, 1900 + reading.bare.least % 100}


def _short_year(reading: _Reading) -> None:
    """The 11 of 2010-11."""
    first = reading.words[reading.start - 2]
    if reading.before in ("-", "/", "–") and reading.bare.least < 100 and re.fullmatch("[0-9]{4}", first):
        reading.values.add(int(first) // 100 * 100 + reading.bare.least)


def _slashed_fraction(reading: _Reading) -> Number | None:
    above, (slash, below) = reading.bare.least, reading.words[reading.end : reading.end + 2]
    if slash != "/" or above >= 10 or below not in ("2", "3", "4", "5", "8"):
        return None
    return number(reading.start, reading.end + 2, {above / int(below), above, int(below)})


def _spelled_year(reading: _Reading) -> Number | None:
    """Nineteen eighty-four."""
    century = reading.bare.least
    year = read_plain(reading.passage, reading.end) if 10 < century < 21 and reading.word.isalpha() else None
    if not year or not 9 < year.least < 100:
        return None
    return number(reading.start, year.end, {century * 100 + year.least})


def _range_end(reading: _Reading) -> Number | None:
    """The number that ends a range, whose scale this one may share: from 3 to 5 million."""
    if reading.words[reading.end] not in reading.vocabulary.ranges:
        return None
    last = read_amount(reading.passage, reading.end + 1)
    if last and (unscaled := read_plain(reading.passage, last.start)) and unscaled.least:
        reading.values |= {value * last.least / unscaled.least for value in reading.bare.values}
    return last


def _time_of_day(reading: _Reading, last: Number | None) -> None:
    if reading.bare.least > 24:
        return
    reading.end, times = times_of(reading.passage, reading.bare, reading.end, reading.suffix, last)
    reading.values |= times
    if times and (reading.end > reading.bare.end or reading.bare.least not in times):
        reading.values, reading.certainty = times, Certainty.SURE


def _metric(reading: _Reading, last: Number | None) -> tuple[float, ...]:
    """For a language that has other measures."""
    value, to_metric = reading.bare.least, reading.vocabulary.to_metric
    unit = reading.words[last.end] if last else reading.unit
    if to_metric and reading.passage.phrase_at(
        reading.end + reading.is_degrees(unit), ("fahrenheit", "f", "ºf")
    ):
        return ((value - 32) / 1.8,)
    return tuple(value * factor for factor in to_metric.get(unit, ()))
