"""Counts and lists as messages give them."""

from collections.abc import Sequence


def counted(count: int, noun: str) -> str:
    """Such as "1 finding" and "1,200 findings"."""
    return f"{count:,} {noun}" if count == 1 else f"{count:,} {noun}s"


def first_few(names: Sequence[object], most: int = 3) -> str:
    """The first names with commas between, and "and more" if some are left out."""
    listed = ", ".join(map(str, names[:most]))
    return f"{listed} and more" if len(names) > most else listed
