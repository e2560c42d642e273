"""Remembering a function of each word, on the paths that every word of a corpus takes."""

from collections.abc import Callable
from functools import lru_cache, partial
from typing import TypeVar

T = TypeVar("T")


def for_each_word(function: Callable[..., T]) -> Callable[..., Callable[[str], T]]:
    """f(a, b, word) is then called as f(a, b)(word).

    A cache whose keys are the words themselves is about twice as quick as one whose keys are tuples.
    """
    return lru_cache(maxsize=16)(lambda *fixed: lru_cache(maxsize=100_000)(partial(function, *fixed)))
