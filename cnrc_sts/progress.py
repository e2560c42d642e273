"""Progress bars. They stay off until a program asks for them, and show on a terminal only."""

import sys
from collections.abc import Iterable
from typing import TypeVar

T = TypeVar("T")

_wanted = False


def show_progress(wanted: bool = True) -> None:
    global _wanted
    _wanted = wanted


def progress_is_shown() -> bool:
    return _wanted and sys.stderr.isatty()


def track(items: Iterable[T], description: str, *, total: int | None = None, unit: str = "it") -> Iterable[T]:
    """The same items, with a bar if they take more than a second."""
    if not progress_is_shown():
        return items
    from tqdm import tqdm

    return tqdm(items, description, total=total, unit=unit, leave=False, delay=1)
