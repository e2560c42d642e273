"""A text with the numbers that were found in it."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from cnrc_sts.languages.codes import Language
from cnrc_sts.languages.numbers.number import Certainty, Number
from cnrc_sts.languages.tokens import Token


class Reading(NamedTuple):
    """One side of a pair."""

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

    def written(self, number: Number) -> str:
        """How a number stands in the text."""
        return self.text[self.tokens[number.start].start : self.tokens[number.end - 1].end]

    def number_at(self, match: re.Match[str], values: Iterable[float], certainty: Certainty) -> Number:
        """A number that is compared by these values, whatever its digits."""
        return Number(*self.tokens_over(*match.span()), frozenset(values), certainty, by_value=True)
