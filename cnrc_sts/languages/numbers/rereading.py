"""A closer reading of a text's numbers, beside its partner, for the `number` flag.

Models were fitted to what `reader.py` finds, so that stays as it is. Each rule here amends it.
"""

import re
import unicodedata
from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from cnrc_sts.languages.codes import ENGLISH, Language
from cnrc_sts.languages.numbers.eras import era_beside, hebrew_years, other_months, unmarked_years
from cnrc_sts.languages.numbers.generic import ASCII_DIGITS
from cnrc_sts.languages.numbers.han import NUMERAL, NUMERALS, han_value
from cnrc_sts.languages.numbers.loose import Numbered
from cnrc_sts.languages.numbers.number import Certainty, Number
from cnrc_sts.languages.numbers.scales import scale_opening
from cnrc_sts.languages.numbers.words import DIGITS, written
from cnrc_sts.languages.pack import pack_of
from cnrc_sts.languages.tokens import Token

_NEARBY = 24  # Characters.
_MOST_AMENDED = 100  # Numbers, or stretches of one kind. A table with more is left as it was read.
_WRITES_HAN = ("zh", "ja")

_ALWAYS_OPEN = re.compile(r"(?<![\d/])(?:24 ?h? ?[/x×*] ?7(?:/365)?|7 ?[/x×*] ?24)(?![\d/])")
_ALL_OF_ALL = re.compile(r"(?<!\d)(24|7)\D{1,12}\1(?!\d)")
_SPACED_TIME = re.compile(r"(?<![\d:])([01]?\d|2[0-4])(?: : ?|: | ?h | h)([0-5]\d)(?![\d:])")
_TIME = re.compile(r"\d ?[:hH] ?\d\d")
_DOTTED_TIME = re.compile(r"([01]?\d|2[0-4])\.([0-5]\d)")
_HALF_OF_THE_DAY = re.compile(r"\d ?[ap]\.?m\b", re.IGNORECASE)
_PART_OF_AN_HOUR = re.compile(r"\d:(?:15|30|45)\b|\b(?:half past|quarter (?:past|to))\b")
_CLOCK_WORDS_ARE_READ = (ENGLISH, "es", *_WRITES_HAN)
_DECIMAL = re.compile(r"\d\d?[.,]\d\d? ?%?")
_GROUPED = re.compile(r"(?<!\d)\d++(?:(?:[ .-]|\) ?| ?\(| - )\d++)*+")
_GROUPS = re.compile(r"[ ()-]|\.\d++\.")  # One point alone may be a decimal one.
_SHORTEST_TELEPHONE, _LONGEST_CODE, _EXACT = 7, 3, 15  # Digits.
_TENTHS = rf"(?<![\d.])(\d\d?(?:\.\d)?|{NUMERAL}(?:[点點]?{NUMERAL})?) ?"
_PART_PAID = re.compile(rf"{_TENTHS}折")
_TENTHS_OF = re.compile(rf"{_TENTHS}[割成할](?:(\d)分)?")
_PRICE_CUT = re.compile(r"\b(?:off|discount|sav(?:e|ing)|reduc)", re.IGNORECASE)
_HEBREW_YEAR = re.compile('ת[א-ת]{1,3}["״][א-ת]')
_YEAR_SIGN = re.compile(" ?[年년]")
_REPUBLIC_OF_CHINA = 1911  # Taiwan often leaves its era unsaid.
_DAYS = frozenset(map(float, range(1, 32)))


class Reading(NamedTuple):
    """A text and the numbers that were found in it."""

    text: str
    tokens: Sequence[Token]
    numbers: list[Number]
    language: Language

    def tokens_over(self, start: int, end: int) -> tuple[int, int]:
        """The slice of the tokens that a stretch of characters touches."""
        return (
            bisect_right(self.tokens, start, key=lambda token: token.end),
            bisect_left(self.tokens, end, key=lambda token: token.start),
        )


def reread(own: Reading, other: Reading) -> list[Number]:
    """The numbers of one side of a pair."""
    if len(own.numbers) > _MOST_AMENDED:
        return own.numbers
    own, other = (each._replace(text=each.text.translate(ASCII_DIGITS)) for each in (own, other))
    numbers = _with_sums([_amended(number, own, other) for number in own.numbers], own)
    times = _always_open, _spaced_times, _dotted_times, _parts_of_hours
    for rule in (*times, _telephones, _discounts, _years_in_letters):
        for _, new in zip(range(_MOST_AMENDED), rule(own, other), strict=False):
            numbers = [each for each in numbers if each.end <= new.start or new.end <= each.start] + [new]
    if own.language in _WRITES_HAN:
        numbers += _han_numbers(own, numbers)
    numbers = [each._replace(is_indivisible=_is_indivisible(each, own, other)) for each in numbers]
    return sorted(numbers, key=lambda number: number.start)


def _is_indivisible(number: Number, own: Reading, other: Reading) -> bool:
    """Whether it must be matched whole. The first reading lets 10:30 pass for 11:30, and 13.5 for 14.5."""
    if any(number.values & each.values for each in other.numbers[:_MOST_AMENDED]):
        return False
    text = own.text[own.tokens[number.start].start : own.tokens[number.end - 1].end]
    if _TIME.search(text) or _DOTTED_TIME.fullmatch(text):
        return _has_a_time(other)
    return bool(_DECIMAL.fullmatch(text))


def _amended(number: Number, own: Reading, other: Reading) -> Number:
    """By what stands just before and after its digits."""
    if not (
        digits := DIGITS.search(own.text, own.tokens[number.start].start, own.tokens[number.end - 1].end)
    ):
        return number
    before = own.text[max(digits.start() - _NEARBY, 0) : digits.start()]
    after = own.text[digits.end() : digits.end() + _NEARBY]
    if not re.search(r"\d[.,] ?$", before) and (scaled := _scaled(number, digits, own, other)):
        return scaled
    if not digits[0].isdigit() or len(digits[0]) > 4:
        return number
    value = float(digits[0])
    if after.lstrip().startswith(other_months(own.language)):
        return number._replace(values=_DAYS, certainty=Certainty.HINT, by_value=True)
    if re.search(r"(?<![\w.])\.$", before):  # .5
        return number._replace(values=number.values | {float(f".{digits[0]}")})
    if re.search("[A-Z]{2}-$", before):  # COVID-19 is the coronavirus.
        return number._replace(certainty=min(number.certainty, Certainty.LIKELY))
    if own.language == ENGLISH and re.match(r" ?(?:°|degrees)(?! ?[Cc](?:\b|el|en))", after):
        return number._replace(metric=(*number.metric, (value - 32) / 1.8))
    return number._replace(values=number.values | _years(value, before, after, own.language))


def _years(year: float, before: str, after: str, language: Language) -> set[float]:
    if era := era_beside(before, after, language):
        return era.gregorian(year)
    if year >= 1000 or not (_YEAR_SIGN.match(after) or before.endswith("'")):
        return unmarked_years(year, language)
    years = {1900 + year, 2000 + year} if year < 100 else set()
    return years | {_REPUBLIC_OF_CHINA + year} if language == "zh" and 50 < year < 150 else years


def _scaled(number: Number, digits: re.Match[str], own: Reading, other: Reading) -> Number | None:
    """A word that may be no scale is one beside a currency sign, or if the other side has a scale."""
    scale = scale_opening(own.text[digits.end() : digits.end() + _NEARBY], own.language)
    if not scale or Numbered(own.tokens, []).is_scaled(number):
        return None
    end = digits.end() + scale.length
    counts = written(pack_of(own.language).number_vocabulary, digits[0])
    values = frozenset(float(f"{count * scale.value:.15g}") for count in counts)
    neighbours = own.text[max(digits.start() - 1, 0) : digits.start()] + own.text[end : end + 2]
    is_price = any(unicodedata.category(each) == "Sc" for each in neighbours)
    if not values:
        return None
    if is_price or any(map(Numbered(other.tokens, []).is_scaled, other.numbers[:_MOST_AMENDED])):
        is_plain = any(counts & each.values for each in other.numbers if len(each.values) == 1)
    else:
        is_plain = not scale.is_clear
    if is_plain:
        return number._replace(values=number.values | values)
    return number._replace(end=own.tokens_over(digits.start(), end)[1], values=values)


def _with_sums(numbers: list[Number], own: Reading) -> list[Number]:
    """2 млн 300 тыс. is one number."""
    summed: list[Number] = []
    is_scaled = Numbered(own.tokens, []).is_scaled
    for number in numbers:
        last = summed[-1] if summed else None
        between = [token.text for token in own.tokens[last.end : number.start]] if last else None
        if last and between in ([], ["."]) and last.least > number.least >= 1000 and is_scaled(last):
            number = number._replace(values=number.values | {last.least + number.least})
            summed[-1] = last._replace(values=last.values | {last.least + number.least})
        summed.append(number)
    return summed


def _has_a_time(side: Reading) -> bool:
    return bool(_TIME.search(side.text) or _HALF_OF_THE_DAY.search(side.text))


def _hint(own: Reading, match: re.Match[str], values: set[float]) -> Number:
    return Number(*own.tokens_over(*match.span()), frozenset(values), Certainty.HINT, by_value=True)


def _always_open(own: Reading, other: Reading) -> Iterator[Number]:
    """24/7 may be put in words of any kind, or as "24 h/24 et 7 j/7"."""
    spelled_out = _ALL_OF_ALL.finditer(own.text) if _ALWAYS_OPEN.search(other.text) else ()
    return (_hint(own, match, {24, 7, 365}) for match in (*_ALWAYS_OPEN.finditer(own.text), *spelled_out))


def _spaced_times(own: Reading, other: Reading) -> Iterator[Number]:
    """10 : 30, where the other side has a time too."""
    for match in _SPACED_TIME.finditer(own.text) if _has_a_time(other) else ():
        yield Number(*own.tokens_over(*match.span()), _hours(match))


def _dotted_times(own: Reading, other: Reading) -> Iterator[Number]:
    """18.55 may be a time, where the other side has 6:55 p.m."""
    if own.language in _CLOCK_WORDS_ARE_READ or not _HALF_OF_THE_DAY.search(other.text):
        return
    for number in own.numbers:
        token = own.tokens[number.start]
        if match := _DOTTED_TIME.fullmatch(own.text, token.start, token.end):
            yield number._replace(values=number.values | _hours(match))


def _hours(clock: re.Match[str]) -> frozenset[float]:
    """Since midnight. A time that may be of either half of the day has two values."""
    time = float(f"{int(clock[1]) + int(clock[2]) / 60:.15g}")
    return frozenset({time, float(f"{time + 12:.15g}")} if time < 13 else {time})


def _parts_of_hours(own: Reading, other: Reading) -> Iterator[Number]:
    """7:30 may be put in words that name either hour, as in "halb acht"."""
    if other.language in _CLOCK_WORDS_ARE_READ or _TIME.search(other.text):
        return
    for number in own.numbers:
        if _PART_OF_AN_HOUR.search(own.text, own.tokens[number.start].start, own.tokens[number.end - 1].end):
            hours = {(number.least // 1 + later - 1) % 12 + 1 for later in (0, 1)}
            yield number._replace(values=number.values | hours)


def _telephones(own: Reading, other: Reading) -> Iterator[Number]:
    """A long row of digits is the same in any groups, and another if one digit differs."""
    ours = _long_rows(own.text)
    theirs, has_code = _long_rows(other.text) if ours else [], "+" in own.text + other.text
    known = {digits for _, digits in ours}
    for match, digits in ours:
        rows = [others for each, others in theirs if _GROUPS.search(f"{match[0]}|{each[0]}")]
        if any(_is_same_row(digits, others, has_code) for others in rows):
            yield _hint(own, match, {0.0})
        elif any(_differ_in_a_digit(digits, others) for others in rows if others not in known):
            yield _hint(own, match, {float(digits)})._replace(certainty=Certainty.SURE)


def _is_same_row(first: str, second: str, has_code: bool) -> bool:
    """A country's code may stand in place of a zero."""
    shorter, longer = sorted((first.lstrip("0"), second.lstrip("0")), key=len)
    return longer.endswith(shorter) and len(longer) - len(shorter) <= (_LONGEST_CODE if has_code else 0)


def _differ_in_a_digit(first: str, second: str) -> bool:
    return len(first) == len(second) <= _EXACT and sum(map(str.__ne__, first, second)) == 1


def _long_rows(text: str) -> list[tuple[re.Match[str], str]]:
    rows = ((match, re.sub(r"\D", "", match[0])) for match in _GROUPED.finditer(text))
    return [row for row in rows if len(row[1]) >= _SHORTEST_TELEPHONE][:_MOST_AMENDED]


def _discounts(own: Reading, other: Reading) -> Iterator[Number]:
    """85折 is 85% of the price, and so 15% off. 3割 and 三成 are 30%."""
    if own.language not in (*_WRITES_HAN, "ko"):
        return
    says_off = other.language == ENGLISH and _PRICE_CUT.search(other.text)
    for match in _PART_PAID.finditer(own.text):
        paid = _count(match[1])
        paid = round(10 * paid, 1) if paid < 10 else paid
        values = {100 - paid} if says_off else {100 - paid, paid, _count(match[1])}
        yield _hint(own, match, values)._replace(certainty=Certainty.SURE)
    for match in _TENTHS_OF.finditer(own.text):
        share = _hint(own, match, {round(10 * _count(match[1]), 1) + int(match[2] or 0)})
        if ("割" in match[0] and own.language == "ja") or (match[1].isdigit() and "%" in other.text):
            yield share._replace(certainty=Certainty.SURE)
        elif any(share.values & number.values for number in other.numbers):  # 成 opens many words.
            yield share


def _years_in_letters(own: Reading, _: Reading) -> Iterator[Number]:
    for match in _HEBREW_YEAR.finditer(own.text) if own.language == "he" else ():
        if years := hebrew_years().get(match[0].replace("״", '"')):
            yield _hint(own, match, years)


def _count(numeral: str) -> float:
    return float(numeral) if numeral[0].isdigit() else han_value(numeral)


def _han_numbers(own: Reading, known: list[Number]) -> list[Number]:
    """Many words hold a numeral, so these only answer for the other side's numbers."""
    taken = {token for number in known if number.by_value for token in range(number.start, number.end)}
    hints = []
    for match in re.finditer(rf"(?<![\d.]){NUMERALS.pattern}|元(?=年)", own.text):
        value = 1.0 if match[0] == "元" else han_value(match[0])  # An era's first year.
        era = era_beside(own.text[max(match.start() - _NEARBY, 0) : match.start()], "", own.language)
        hints.append(_hint(own, match, {value, *(era.gregorian(value) if era else ())}))
    return [hint for hint in hints[:_MOST_AMENDED] if hint.start not in taken]
