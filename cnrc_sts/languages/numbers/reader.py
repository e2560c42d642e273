"""Finding the numbers of a text: amounts, dates, times, codes, Roman numerals and months."""

import re
from collections.abc import Sequence
from itertools import compress, count

from cnrc_sts.languages.numbers.amounts import read_amount, read_fraction
from cnrc_sts.languages.numbers.clock import clock_time, read_minutes_then_hour
from cnrc_sts.languages.numbers.context import in_context
from cnrc_sts.languages.numbers.generic import ASCII_DIGITS, plainly_written
from cnrc_sts.languages.numbers.number import Certainty, Number, Passage, number
from cnrc_sts.languages.numbers.words import DIGITS, MONTH, ROMAN, NumberWords, may_start_number, written
from cnrc_sts.languages.tokens import Token

_DATE = re.compile(r"(\d{1,4})([-/.])(\d\d?)\2(\d{1,4})(?![-/.]?\d)")


def find_numbers(text: str, tokens: Sequence[Token], vocabulary: NumberWords) -> list[Number]:
    """The numbers of a cleaned text, in order."""
    words = [token[0].lower() for token in tokens]
    if not vocabulary.is_complete and not text.isascii():
        words = [plainly_written(vocabulary, word) for word in words]
        text = text.translate(ASCII_DIGITS)
    starts = list(compress(count(), map(may_start_number(vocabulary), words)))
    if not starts:
        return []
    passage, numbers = Passage(text, tokens, words, vocabulary), list[Number]()
    for start in starts:
        if not numbers or start >= numbers[-1].end:
            numbers += _read(passage, start)
    return [
        each._replace(values=frozenset(float(f"{value:.15g}") for value in each.values)) for each in numbers
    ]


def _read(passage: Passage, start: int) -> list[Number]:
    word = passage.words[start]
    if DIGITS.search(word):
        return _date(passage, start) or _digits(passage, start)
    if word in ROMAN:
        return _roman(passage, start)
    if word in passage.vocabulary.calendar:
        return [_month_or_weekday(passage, start)]
    found = _year_and_a_half(passage, start) or read_minutes_then_hour(passage, start)
    if found := found or read_fraction(passage, start):
        return [found]
    if amount := read_amount(passage, start):
        return [in_context(passage, amount)]
    other = passage.vocabulary.others.get(word)
    return [number(start, start + 1, other, Certainty.HINT)] if other else []


def _date(passage: Passage, start: int) -> list[Number]:
    """12/03/2020: either of the first two may be the month."""
    match = _DATE.match(passage.text, passage.tokens[start].start)
    if not match or len(match[1]) == 3 or len(match[4]) == 3 or len(match[1] + match[4]) < 3:
        return []
    end = start + (1 if match[2] == "." else 5)
    first, second, third = float(match[1]), float(match[3]), float(match[4])
    day, year = (third, first) if first > 31 else (first, third)
    parts = [{part, part * MONTH} for part in (day, second)]
    parts.append({year, 1900 + year, 2000 + year} if year < 100 else {year})
    return [number(start, end, part) for part in parts]


def _digits(passage: Passage, start: int) -> list[Number]:
    word = passage.words[start]
    if amount := read_amount(passage, start):
        return [in_context(passage, amount)]
    if (time := clock_time(word.replace("h", ":"))) is not None:
        return [in_context(passage, number(start, start + 1, {time}))]
    # A code, a version or a score: H1N1, 2.4.1, 3:1.
    certainty = Certainty.SURE if word[0].isdigit() else Certainty.LIKELY
    parts = re.findall("[0-9]+", word)
    return [number(start, start + 1, written(passage.vocabulary, part), certainty) for part in parts]


def _roman(passage: Passage, start: int) -> list[Number]:
    numeral, before = passage.tokens[start].text, passage.words[start - 1]
    value = ROMAN[numeral.lower()]
    if before in passage.vocabulary.centuries:
        return [number(start, start + 1, {value, (value - 1) * 100.0})]
    follows_name = start > 0 and passage.tokens[start - 1].text[0].isupper()
    if not numeral.isupper() or (len(numeral) == 1 and not follows_name):
        return []
    is_likely = len(numeral) > 1 or before in passage.vocabulary.numbered
    return [number(start, start + 1, {value}, Certainty.LIKELY if is_likely else Certainty.HINT)]


def _month_or_weekday(passage: Passage, start: int) -> Number:
    """Short names are often other words: "mar" is the sea."""
    word, vocabulary = passage.words[start], passage.vocabulary
    is_clear = passage.tokens[start].text.istitle() if word in vocabulary.ambiguous_months else len(word) > 3
    return number(
        start, start + 1, {vocabulary.calendar[word]}, Certainty.LIKELY if is_clear else Certainty.HINT
    )


def _year_and_a_half(passage: Passage, last: int) -> Number | None:
    if last < 2 or not passage.phrase_at(last - 2, passage.vocabulary.year_and_a_half):
        return None
    return number(last - 2, last + 1, {1.5, 18, 0.5}, Certainty.HINT)
