"""A raised flag, with the words that it points at."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from cnrc_sts.text.message import Severity
from cnrc_sts.text.preparation import Prepared, Span


class Finding(NamedTuple):
    """A flag, and where the words concerned start and end in the first text and in the second.

    The spans point into each prepared text's `original`. Either side may have none. An "error" is certain
    from the texts and their format's rules, and a "warning" is a judgement.
    """

    flag: str
    first: Sequence[Span]
    second: Sequence[Span]
    severity: Severity = "warning"
    note: str = ""  # What is wrong, where the words do not show it: "the form few is missing".

    def words(self, texts: Iterable[Prepared]) -> list[list[str]]:
        """The words concerned in each of the two texts."""
        sides = zip(texts, (self.first, self.second), strict=True)
        return [[text.original[start:end] for start, end in spans] for text, spans in sides]
