"""What every check returns."""

from typing import NamedTuple


class Flag(NamedTuple):
    name: str
    source: tuple[int, ...]  # Token indices of the words concerned; either side may have none.
    target: tuple[int, ...]
