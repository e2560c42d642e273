"""A raised flag, with the words that it points at."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from cnrc_sts.text.preparation import Prepared, Span


class Finding(NamedTuple):
    """A flag, and where the words concerned start and end in the first text and in the second.

    The spans point into each prepared text's `original`. Either side may have none.
    """

    flag: str
    first: Sequence[Span]
    second: Sequence[Span]

    def words(self, texts: Iterable[Prepared]) -> list[list[str]]:
        """The words concerned in each of the two texts."""
        sides = zip(texts, (self.first, self.second), strict=True)
        return [[text.original[start:end] for start, end in spans] for text, spans in sides]
