"""Comparing numbers where a language's are only partly understood, so that digits must decide."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from cnrc_sts.languages.numbers.generic import ASCII_DIGITS
from cnrc_sts.languages.numbers.matching import unconverted
from cnrc_sts.languages.numbers.number import Certainty, Number
from cnrc_sts.languages.numbers.words import MONTH
from cnrc_sts.languages.tokens import Token


class Numbered(NamedTuple):
    tokens: Sequence[Token]
    numbers: list[Number]

    def groups(self, number: Number) -> set[float]:
        """Its runs of digits, each as a number: 12, 3 and 2020 in 12/03/2020."""
        if number.by_value:
            return set()
        written = " ".join(token.text for token in self.tokens[number.start : number.end])
        return {float(run[:15]) for run in re.findall("[0-9]+", written.translate(ASCII_DIGITS))}

    def is_scaled(self, number: Number) -> bool:
        return number.end - number.start > 1 and number.least > 100 * max(self.groups(number), default=0)


def loosely_unmatched(first: Numbered, second: Numbered) -> tuple[list[Number], list[Number]]:
    """Numbers that differ; or one that only one side has, if it is too long to have been spelled out."""
    everything = first.numbers + second.numbers
    left, right = (unconverted(_absent(*sides), everything) for sides in ((first, second), (second, first)))
    if left and right:
        return left, right
    return [n for n in left if _is_long(n, first)], [n for n in right if _is_long(n, second)]


def _absent(own: Numbered, other: Numbered) -> list[Number]:
    values = {reading for number in other.numbers for reading in readings(number)}
    groups = {group for number in other.numbers for group in other.groups(number)}
    # Where a scale was read on both sides, the same digits may still be another amount.
    unscaled = {group for n in other.numbers if not other.is_scaled(n) for group in other.groups(n)}

    def is_matched(number: Number) -> bool:
        same_digits = own.groups(number) <= (unscaled if own.is_scaled(number) else groups)
        return not values.isdisjoint(readings(number)) or (bool(own.groups(number)) and same_digits)

    return [n for n in own.numbers if (n.certainty == Certainty.SURE or own.groups(n)) and not is_matched(n)]


def readings(number: Number) -> set[float]:
    """Also March as 3, 18:45 as 18 or 6 and 45, and the 1980s as 80."""
    found = set(number.values)
    for value in () if number.by_value else number.values:
        if MONTH <= value <= 12 * MONTH:
            found.add(value / MONTH)
        elif 1 <= value <= 24 and (number.end - number.start > 1 or len(number.values) > 1 or value > 12):
            minutes = round(value % 1 * 60, 6)
            is_a_time = minutes % 5 == 0 and (minutes or len(number.values) > 1)
            found |= {value // 1, value // 1 % 12, minutes} - {0} if is_a_time else set()
    return found


def _is_long(number: Number, side: Numbered) -> bool:
    return bool(side.groups(number._replace(by_value=False))) and len(f"{number.least:.0f}".strip("-0")) >= 3
