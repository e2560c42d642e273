"""What a scanner of one placeholder syntax finds in a text."""

from collections.abc import Callable, Iterator
from typing import NamedTuple


class Piece(NamedTuple):
    """A stretch of a message that its program does not show as it stands."""

    start: int
    end: int
    kind: str  # That of a `Mark`, or "escape" for a stretch that only stands for other characters.
    key: str = ""
    shown: str | None = None  # What the reader sees, where that is no value that the program fills in.


Scanner = Callable[[str], Iterator[Piece]]


def escape(span: tuple[int, int], shown: str) -> Piece:
    """A stretch that stands for other characters, as %% does for %."""
    return Piece(*span, "escape", shown=shown)


def invalid(start: int, end: int, text: str, why: str) -> Piece:
    """A stretch that the syntax does not allow. It stays in the prose."""
    return Piece(start, end, "invalid", why, text[start:end])
