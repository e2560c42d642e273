"""Remembering a function of each word, on the paths that every word of a corpus takes."""

from collections.abc import Callable
from functools import lru_cache, partial
from typing import TypeVar

T = TypeVar("T")

# Words in one cache. A corpus soon fills it, so that memory stays level, and few of its tokens are rarer.
CACHED_WORDS = 40_000


def for_each_word(function: Callable[..., T]) -> Callable[..., Callable[[str], T]]:
    """f(a, b, word) is then called as f(a, b)(word).

    A cache whose keys are the words themselves is about twice as quick as one whose keys are tuples.
    """
    return lru_cache(maxsize=32)(lambda *fixed: lru_cache(maxsize=CACHED_WORDS)(partial(function, *fixed)))
