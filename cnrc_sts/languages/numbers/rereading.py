"""A closer reading of a text's numbers, beside its partner, for the `number` flag.

Models were fitted to what `reader.py` finds, so that stays as it is. Each rule here amends it.
"""

import math
import re
import unicodedata
from collections.abc import Iterator

from cnrc_sts.languages.codes import ENGLISH, Language
from cnrc_sts.languages.numbers.eras import era_beside, hebrew_years, other_months, unmarked_years
from cnrc_sts.languages.numbers.generic import ASCII_DIGITS
from cnrc_sts.languages.numbers.han import NUMERAL, NUMERALS, han_value
from cnrc_sts.languages.numbers.loose import Numbered, readings
from cnrc_sts.languages.numbers.number import Certainty, Number
from cnrc_sts.languages.numbers.reading import Reading
from cnrc_sts.languages.numbers.scales import scale_opening
from cnrc_sts.languages.numbers.times import (
    afternoon_ranges,
    always_open,
    dotted_times,
    has_a_time,
    may_be_a_time,
    parts_of_hours,
    spaced_times,
)
from cnrc_sts.languages.numbers.words import DIGITS, written
from cnrc_sts.languages.pack import pack_of

_NEARBY = 24  # Characters.
_MOST_AMENDED = 100  # Numbers, or stretches of one kind. A table with more is left as it was read.
_WRITES_HAN = ("zh", "ja")

_DECIMAL = re.compile(r"(\d{1,3})[.,](\d\d?) ?%?")
_LIKELY_TIME = re.compile(r"\d\d?\.(?:15|30|45)")
_ONLY_LOOKS_SO = re.compile(r"\d+:\d+[ ,.]000|\d\d?\.1?\d\. [a-z]")  # A ratio, and a day with its month.
_GROUPED = re.compile(r"(?<!\d)\d++(?:(?:[ .-]|\) ?| ?\(| - )\d++)*+")
_GROUPS = re.compile(r"[ ()-]|\.\d++\.")  # One point alone may be a decimal one.
_SHORTEST_TELEPHONE, _LONGEST_CODE, _EXACT = 7, 3, 15  # Digits.
_SAME_TELEPHONE = math.inf  # The value of one that both sides have, which no other number can match.
_TENTHS = rf"(?<![\d.])(\d\d?(?:\.\d)?|{NUMERAL}(?:[点點]?{NUMERAL})?) ?"
_PART_PAID = re.compile(rf"{_TENTHS}折")
_TENTHS_OF = re.compile(rf"{_TENTHS}[割成할](?:(\d)分)?")
_PRICE_CUT = re.compile(r"\b(?:off|discount|sav(?:e|ing)|reduc)", re.IGNORECASE)
_HEBREW_YEAR = re.compile('ת[א-ת]{1,3}["״][א-ת]')
_YEAR_SIGN = re.compile(" ?[年년]")
_REPUBLIC_OF_CHINA = 1911  # Taiwan often leaves its era unsaid.
_DAYS = frozenset(map(float, range(1, 32)))


def reread(own: Reading, other: Reading) -> list[Number]:
    """The numbers of one side of a pair."""
    if len(own.numbers) > _MOST_AMENDED:
        return own.numbers
    own, other = (each._replace(text=each.text.translate(ASCII_DIGITS)) for each in (own, other))
    numbers = _with_sums([_amended(number, own, other) for number in own.numbers], own)
    # Where two of these read the same words, the later one holds.
    times = always_open, spaced_times, dotted_times, parts_of_hours, afternoon_ranges
    for rule in (*times, _telephones, _discounts, _years_in_letters):
        for _, new in zip(range(_MOST_AMENDED), rule(own, other), strict=False):
            numbers = [each for each in numbers if each.end <= new.start or new.end <= each.start] + [new]
    if own.language in _WRITES_HAN:
        numbers += _han_numbers(own, numbers)
    numbers = [each._replace(by_value=each.by_value or _is_indivisible(each, own, other)) for each in numbers]
    return sorted(numbers, key=lambda number: number.start)


def _is_indivisible(number: Number, own: Reading, other: Reading) -> bool:
    """Whether it must be matched whole: 10:30 is not 11:30, and 0.5 is not 5."""
    theirs = other.numbers[:_MOST_AMENDED]
    if any(number.values & each.values for each in theirs):
        return False
    figure, start = own.written(number), own.tokens[number.start].start
    if _ONLY_LOOKS_SO.match(own.text, start):
        return False
    if (may_be_a_time(figure) and has_a_time(other)) or (number.least < 0 and "+" in other.text):
        return True
    if not (decimal := _DECIMAL.fullmatch(figure)) or _LIKELY_TIME.fullmatch(figure):
        return False
    # Its parts may stand apart on the other side, as those of a date do, or of 4 euros 99.
    whole = (each for each in theirs if not _DECIMAL.fullmatch(other.written(each)))
    parts = {part for each in whole for part in readings(each) | Numbered(other.tokens, []).groups(each)}
    return not {float(decimal[1]), float(decimal[2])} <= parts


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


def _telephones(own: Reading, other: Reading) -> Iterator[Number]:
    """A long row of digits is the same in any groups, and another if one digit differs."""
    ours = _long_rows(own.text)
    theirs, has_code = _long_rows(other.text) if ours else [], "+" in own.text + other.text
    known = {digits for _, digits in ours}
    for match, digits in ours:
        rows = [others for each, others in theirs if _GROUPS.search(f"{match[0]}|{each[0]}")]
        if any(_is_same_row(digits, others, has_code) for others in rows):
            yield own.number_at(match, {_SAME_TELEPHONE}, Certainty.HINT)
        elif any(_differ_in_a_digit(digits, others) for others in rows if others not in known):
            yield own.number_at(match, {float(digits)}, Certainty.SURE)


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
        yield own.number_at(match, values, Certainty.SURE)
    for match in _TENTHS_OF.finditer(own.text):
        share = own.number_at(match, {round(10 * _count(match[1]), 1) + int(match[2] or 0)}, Certainty.HINT)
        if ("割" in match[0] and own.language == "ja") or (match[1].isdigit() and "%" in other.text):
            yield share._replace(certainty=Certainty.SURE)
        elif any(share.values & number.values for number in other.numbers):  # 成 opens many words.
            yield share


def _years_in_letters(own: Reading, _: Reading) -> Iterator[Number]:
    for match in _HEBREW_YEAR.finditer(own.text) if own.language == "he" else ():
        if years := hebrew_years().get(match[0].replace("״", '"')):
            yield own.number_at(match, years, Certainty.HINT)


def _count(numeral: str) -> float:
    return float(numeral) if numeral[0].isdigit() else han_value(numeral)


def _han_numbers(own: Reading, known: list[Number]) -> list[Number]:
    """Many words hold a numeral, so these only answer for the other side's numbers."""
    taken = {token for number in known if number.by_value for token in range(number.start, number.end)}
    hints = []
    for match in re.finditer(rf"(?<![\d.]){NUMERALS.pattern}|元(?=年)", own.text):
        value = 1.0 if match[0] == "元" else han_value(match[0])  # An era's first year.
        era = era_beside(own.text[max(match.start() - _NEARBY, 0) : match.start()], "", own.language)
        hints.append(own.number_at(match, {value, *(era.gregorian(value) if era else ())}, Certainty.HINT))
    return [hint for hint in hints[:_MOST_AMENDED] if hint.start not in taken]
