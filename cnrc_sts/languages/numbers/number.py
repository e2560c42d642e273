"""A number found in a text, and the text as the readers of numbers see it."""

from collections.abc import Iterable, Sequence
from enum import IntEnum
from typing import NamedTuple

from cnrc_sts.languages.numbers.words import NumberWords
from cnrc_sts.languages.tokens import Token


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
    implied: frozenset[float] = frozenset()  # The values that only its unit gives: 24 for two years.
    by_value: bool = False  # It is matched whole, and not by its digits: 85折 is 15% off.

    @property
    def least(self) -> float:
        return min(self.values)


def number(start: int, end: int, values: Iterable[float], certainty: Certainty = Certainty.SURE) -> Number:
    return Number(start, end, frozenset(values), certainty)


class Passage:
    def __init__(self, text: str, tokens: Sequence[Token], words: list[str], vocabulary: NumberWords) -> None:
        self.text, self.tokens, self.vocabulary = text, tokens, vocabulary
        self.words = [*words, *[""] * 8]  # In lower case. Looking past either end finds nothing.

    def phrase_at(self, index: int, phrases: Iterable[str]) -> str:
        """Which of the phrases starts at this token, if any."""
        ahead = " ".join(self.words[index : index + 5]) + " "
        return next((phrase for phrase in phrases if ahead.startswith(phrase + " ")), "")

    def past_hyphen(self, index: int) -> int:
        return index + (self.words[index] == "-")

    def is_scale(self, index: int) -> bool:
        return self.words[index] in self.vocabulary.scales
