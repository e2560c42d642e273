"""Progress bars. They stay off until a program asks for them, and show on a terminal only."""

import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import TypeVar

T = TypeVar("T")

_wanted = False
_hidden: set[str] = set()


def show_progress(wanted: bool = True) -> None:
    global _wanted
    _wanted = wanted


def progress_is_shown() -> bool:
    return _wanted and sys.stderr.isatty()


@contextmanager
def bar_hidden(description: str) -> Iterator[None]:
    """For a caller that shows the same progress with a bar of its own."""
    _hidden.add(description)
    try:
        yield
    finally:
        _hidden.discard(description)


def track(items: Iterable[T], description: str, *, total: int | None = None, unit: str = "it") -> Iterable[T]:
    """The same items, with a bar if they take more than a second."""
    if not progress_is_shown() or description in _hidden:
        return items
    from tqdm import tqdm

    return tqdm(items, description, total=total, unit=unit, leave=False, delay=1)
