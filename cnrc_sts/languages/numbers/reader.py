"""Reading one number from the tokens of a text: its scales, fraction, time of day or date."""

import re
from collections.abc import Sequence
from enum import IntEnum
from functools import lru_cache
from typing import NamedTuple

from cnrc_sts.base.text import Language, Token
from cnrc_sts.languages.numbers import words as vocabulary

_DIGITS = re.compile(r"[0-9]+(?:[.,:][0-9]+)*")
_CLOCK = re.compile(r"([01]?\d|2[0-4])[:.]([0-5]\d)(?::00)?")
_DATE = re.compile(r"(\d{1,4})([-/.])(\d\d?)\2(\d{1,4})(?![-/.]?\d)")


class Certainty(IntEnum):
    HINT = 0  # Can answer for a number on the other side, but is never missed: una, both, decade.
    LIKELY = 1  # Missed only if the other side has a number in its place: one, first, March.
    SURE = 2


class Number(NamedTuple):
    start: int  # Token indices, as in a slice.
    end: int
    values: frozenset[float]  # Every reading.
    certainty: Certainty = Certainty.SURE
    metric: tuple[float, ...] = ()  # For miles, feet and the like: about how much in metric units.


@lru_cache(maxsize=200_000)
def may_start(word: str, language: Language) -> bool:
    return bool(
        word in vocabulary.OTHERS[language]
        or word in vocabulary.SCALES[language]
        or word in vocabulary.calendar(language)
        or word in vocabulary.ROMAN
        or _DIGITS.search(word)
        or vocabulary.spelled((word,), language)
    )


class NumberReader:
    def __init__(self, text: str, tokens: Sequence[Token], words: list[str], language: Language) -> None:
        self.text, self.tokens, self.language = text, tokens, language
        self.words = [*words, *[""] * 8]  # Looking past either end finds nothing.
        self.scales = vocabulary.SCALES[language]

    def read(self, start: int) -> list[Number]:
        word = self.words[start]
        if _DIGITS.search(word):
            return self._date(start) or self._digits(start)
        if word in vocabulary.ROMAN:
            return self._roman(start)
        if named := vocabulary.calendar(self.language).get(word):
            # "may" and "march" are verbs, and "mar" is the sea.
            clear = (len(word) > 3 and word != "march") or self.tokens[start].text in ("March", "May")
            return [self._number(start, start + 1, {named}, Certainty.LIKELY if clear else Certainty.HINT)]
        if word == "medio" and self.words[start - 2 : start] == ["año", "y"]:
            return [self._number(start - 2, start + 1, {1.5, 18, 0.5}, Certainty.HINT)]
        if found := self._time_in_words(start) or self._fraction(start):
            return [found]
        if amount := self._amount(start):
            return [self._in_context(amount)]
        if other := vocabulary.OTHERS[self.language].get(word):
            return [self._number(start, start + 1, set(other), Certainty.HINT)]
        return []

    def _number(self, start: int, end: int, values: set[float], certainty: Certainty) -> Number:
        return Number(start, end, frozenset(values), certainty)

    def _after(self, index: int, phrases: Sequence[str]) -> str:
        """Which of the phrases starts at this token, if any."""
        ahead = " ".join(self.words[index : index + 5]) + " "
        return next((phrase for phrase in phrases if ahead.startswith(phrase + " ")), "")

    def _date(self, start: int) -> list[Number]:
        """12/03/2020: either of the first two may be the month."""
        match = _DATE.match(self.text, self.tokens[start].start)
        if not match or len(match[1]) == 3 or len(match[4]) == 3 or len(match[1] + match[4]) < 3:
            return []
        end = start + (1 if match[2] == "." else 5)
        first, second, third = float(match[1]), float(match[3]), float(match[4])
        day, year = (third, first) if first > 31 else (first, third)
        parts = [{part, part * vocabulary.MONTH} for part in (day, second)]
        parts.append({year, 1900 + year, 2000 + year} if year < 100 else {year})
        return [self._number(start, end, part, Certainty.SURE) for part in parts]

    def _digits(self, start: int) -> list[Number]:
        word = self.words[start]
        if amount := self._amount(start):
            return [self._in_context(amount)]
        if clock := _CLOCK.fullmatch(word.replace("h", ":")):
            time = int(clock[1]) + int(clock[2]) / 60
            return [self._in_context(self._number(start, start + 1, {time}, Certainty.SURE))]
        # A code, a version or a score: H1N1, 2.4.1, 3:1.
        certainty = Certainty.SURE if word[0].isdigit() else Certainty.LIKELY
        parts = re.findall("[0-9]+", word)
        return [
            Number(start, start + 1, vocabulary.written(part, self.language), certainty) for part in parts
        ]

    def _roman(self, start: int) -> list[Number]:
        word, before = self.tokens[start].text, self.words[start - 1]
        century = before in ("siglo", "siglos")
        numbered = start > 0 and self.tokens[start - 1].text[0].isupper()
        if not century and not (word.isupper() and (len(word) > 1 or numbered)):
            return []
        value = vocabulary.ROMAN[word.lower()]
        values = {value, (value - 1) * 100.0} if century else {value}
        return [
            self._number(
                start, start + 1, values, Certainty(century + (century or len(word) > 1 or before == "war"))
            )
        ]

    def _piece(self, start: int) -> Number | None:
        """A number up to its first scale word."""
        word = self.words[start]
        if match := _DIGITS.match(word):
            digits, end = match[0], start + 1
            if ":" in digits or _DIGITS.search(word, match.end()):
                return None
            while re.fullmatch(r"\d{1,3}( \d{3})*", digits) and re.match(r"\d{3}(\D|$)", self.words[end]):
                digits, end = f"{digits} {self.words[end]}", end + 1
            digits = _DIGITS.findall(digits.replace(" ", ""))[0]
            values = set(vocabulary.written(digits, self.language))
            if end > start + 1 and "000" not in digits:  # Perhaps a telephone number.
                values |= {float(part) for part in self.words[start:end] if part.isdecimal()}
            return self._number(start, end, values, Certainty.SURE) if values else None
        end = start
        while end < start + 6 and self.words[end] and self.words[end] not in self.scales:
            end += 1
        found = vocabulary.spelled(tuple(self.words[start:end]), self.language) if end > start else None
        if not found:
            return None
        length, value, ordinal = found
        certainty = Certainty.LIKELY if ordinal else Certainty.SURE
        if length == 1 and word in vocabulary.ARTICLES:
            certainty = Certainty.HINT
        return self._number(start, start + length, {value}, certainty)

    def _amount(self, start: int) -> Number | None:
        """Pieces and scale words: 2,5 mil millones, two hundred and five thousand, millón y medio."""
        piece = self._piece(start)
        if not piece and self.words[start] in vocabulary.HALF:
            skipped = self.words[start + 1] == "a"
            if self.words[start + 1 + skipped] in self.scales:
                piece = self._number(start, start + 1 + skipped, {0.5}, Certainty.SURE)
        if not piece and self.words[start] in self.scales:
            vague = self.words[start] in vocabulary.PLURAL_SCALES
            piece = self._number(start, start, {1.0}, Certainty.LIKELY if vague else Certainty.SURE)
        if not piece:
            return None
        readings = [self._scaled(value, piece.end) for value in sorted(piece.values)]
        end = readings[0][1]
        certainty = Certainty.SURE if end > piece.end > start else piece.certainty
        return self._number(start, end, {value for value, _ in readings}, certainty)

    def _scaled(self, value: float, end: int) -> tuple[float, int]:
        terms, scale = [value], 1.0
        for _ in range(12):
            hyphen = self.words[end] == "-"
            if half := self._after(end, vocabulary.AND_A_HALF):
                terms[-1] += scale / 2
                end += len(half.split())
            elif self.words[end + hyphen] in self.scales:
                scale = self.scales[self.words[end + hyphen]]
                group = terms.pop()
                while terms and terms[-1] < scale:
                    group += terms.pop()
                terms.append(group * scale)
                end += 1 + hyphen
                if self.words[end] in ("de", "of") and self.words[end + 1] in vocabulary.PLURAL_SCALES:
                    end += 1
            elif scale > 1 and (rest := self._remainder(end, scale)):
                terms.append(min(rest.values))
                end, scale = rest.end, 1.0
            else:
                break
        return sum(terms), end

    def _remainder(self, start: int, scale: float) -> Number | None:
        """The "and five" of "a hundred and five", but not the "and two" of "one hundred and two hundred"."""
        rest = self._piece(start + (self.words[start] == "and"))
        if not rest or max(rest.values) >= scale or self.scales.get(self.words[rest.end]) == scale:
            return None
        in_digits = self.words[rest.start][0].isdigit()
        if in_digits and (rest.start > start or self.words[rest.end] not in self.scales) and scale != 1000:
            return None
        if in_digits and self.language == "en" and self.words[rest.end] not in self.scales:
            return None
        return rest if rest.certainty or self.words[rest.start] == "uno" else None

    def _fraction(self, start: int) -> Number | None:
        """Two thirds, tres cuartas partes: also the percentage, and minutes if it is part of an hour."""
        above = self._piece(start)
        at = above.end + (self.words[above.end] == "-") if above else start
        below = vocabulary.DENOMINATORS[self.language].get(self.words[at])
        count = min(above.values) if above else 1.0
        if above and above.certainty == Certainty.LIKELY:  # The second quarter.
            return None
        if (
            not below
            or count >= below
            or self.words[at + 1] in self.scales
            or self.words[at + 2] in self.scales
        ):
            return None
        share = count / below
        values = {share, float(round(share * 100))} | ({share * 60} if below in (2, 4) else set())
        if count == 1 and below > 2:  # "A third" is an ordinal too.
            values.add(below)
        certainty = Certainty.SURE if count > 1 else Certainty(self.words[at] not in vocabulary.VAGUE_PARTS)
        return self._number(start, at + 1, values, certainty)

    def _time_in_words(self, start: int) -> Number | None:
        """Half past three, a quarter to five, ten past six."""
        piece = self._piece(start)
        minutes = min(piece.values) if piece else {"half": 30, "quarter": 15}.get(self.words[start])
        at = piece.end if piece else start + 1
        back = self.words[at] == "to" and (not piece or self.words[start - 1] == "at")
        if not minutes or not (back or self.words[at] == "past"):
            return None
        hour = self._piece(at + 1)
        if not hour or min(hour.values) > 12 or (back and minutes % 5):
            return None
        time = min(hour.values) + (-minutes if back else minutes) / 60
        return self._number(start, hour.end, {time, time + 12}, Certainty.SURE)

    def _in_context(self, number: Number) -> Number:
        """Add the readings that the neighbouring words allow."""
        start, end, values = number.start, number.end, set(number.values)
        word, before, value = self.words[start], self.words[start - 1], min(number.values)
        suffix = _DIGITS.sub("", word) if word[0].isdigit() else ""
        unit = suffix or self.words[end + (self.words[end] == "-")]
        certainty = number.certainty
        if percent := self._after(end, vocabulary.PER_CENT):
            end, certainty = end + len(percent.split()), Certainty.SURE
        elif value == 1 or (value < 3 and not word[0].isdigit() and word not in ("dos", "two")):
            certainty = min(certainty, Certainty.LIKELY)
        if value == 2 and (before in ("the", "los", "las") or self.words[end] == "-") and word.isalpha():
            certainty = Certainty.LIKELY  # "The two sides" and "two-seat" often go without saying.
        if self._after(end + 1, vocabulary.AND_A_HALF) and self.words[end].isalpha():  # Dos meses y medio.
            values.add(value + 0.5)
        if factors := vocabulary.FACTORS.get(unit):
            values |= {each * factor for each in values for factor in factors}
        if scale := vocabulary.ABBREVIATED_SCALES.get(unit) or self.scales.get(suffix):
            values = {each * scale for each in number.values}
        if below_zero := self._after(end + (unit in vocabulary.DEGREES), vocabulary.BELOW_ZERO):
            end += (unit in vocabulary.DEGREES) + len(below_zero.split())
        if below_zero or (unit in vocabulary.DEGREES and self._is_signed(start)):
            return self._number(start, end, {-each for each in values}, Certainty.SURE)
        if suffix == "s" or self.words[end] == "'s":  # The 1990s.
            values |= {value % 100, 1900 + value % 100}
        if self.words[end] == "/" and value < 10 and self.words[end + 1] in ("2", "3", "4", "5", "8"):
            below = int(self.words[end + 1])
            return self._number(start, end + 2, {value / below, value, below}, Certainty.SURE)
        if before in ("-", "/", "–") and value < 100 and re.fullmatch("[0-9]{4}", self.words[start - 2]):
            values.add(int(self.words[start - 2]) // 100 * 100 + value)  # 2010-11
        if 10 < value < 21 and word.isalpha() and (year := self._piece(end)) and 9 < min(year.values) < 100:
            return self._number(start, year.end, {value * 100 + min(year.values)}, Certainty.SURE)
        last = self._amount(end + 1) if self.words[end] in vocabulary.RANGES else None
        if last and (plain := self._piece(last.start)) and min(plain.values):  # From 3 to 5 million.
            values |= {each * min(last.values) / min(plain.values) for each in number.values}
        if value <= 24:
            end, times = self._times(number, end, suffix, last)
            values |= times
            if times and (end > number.end or value not in times):
                values, certainty = times, Certainty.SURE
        unit = self.words[last.end] if last else unit
        metric = [value * factor for factor in vocabulary.TO_METRIC.get(unit, ())]
        if self._after(end + (unit in vocabulary.DEGREES), ("fahrenheit", "f", "ºf")):
            metric = [(value - 32) / 1.8]
        return Number(
            start, end, frozenset(values), certainty, tuple(metric) if self.language == "en" else ()
        )

    def _is_signed(self, start: int) -> bool:
        sign, before = self.words[start - 1], self.words[start - 2]
        return sign in ("-", "−", "minus", "menos") and before != "al" and not before[-1:].isdigit()

    def _times(self, number: Number, end: int, suffix: str, last: Number | None) -> tuple[int, set[float]]:
        """Readings as a time of day, in hours, and where that time ends."""
        word, time = self.words[number.start], min(number.values)
        on_the_clock = self.words[number.start - 1] in ("las", "la", "at") or ":" in word
        if clock := _CLOCK.fullmatch(word):
            time = int(clock[1]) + int(clock[2]) / 60
        elif on_the_clock:
            sign = {"y": 1, "menos": -1}.get(self.words[end])
            at = end + (bool(sign) or self.words[end] == "-")
            piece = self._piece(at) if sign or word.isalpha() else None
            minutes = 15 if self.words[at] == "cuarto" else min(piece.values) if piece else 0
            if 0 < minutes < 60 and minutes % 5 == 0:
                time, end = time + (sign or 1) * minutes / 60, piece.end if piece else at + 1
        half_day = suffix or self._after(last.end if last else end, vocabulary.HALF_DAYS)
        half_day = half_day or self._after(end, vocabulary.HALF_DAYS)
        if half_day in vocabulary.PM and not last:
            return end, {time % 12 + 12}
        if half_day in vocabulary.MORNING:
            return end, {time, time % 12}
        if on_the_clock or half_day in vocabulary.HALF_DAYS:
            return end, {time, time + 12} if time < 13 and word[0] != "0" else {time}
        return end, {time} if clock and self.words[end] in ("h", "horas", "hours", "hrs") else set()
