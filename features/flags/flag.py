"""What every check returns."""

from collections.abc import Iterable
from typing import NamedTuple


class Flag(NamedTuple):
    name: str
    source: tuple[int, ...]  # Token indices of the words concerned; either side may have none.
    target: tuple[int, ...]


# The tokens concerned on the source and target sides, or None where the check finds nothing wrong.
Finding = tuple[Iterable[int], Iterable[int]] | None
