"""Remembering a function of each word, on the paths that every word of a corpus takes."""

from collections.abc import Callable
from functools import lru_cache, partial
from typing import TypeVar

T = TypeVar("T")

# Words in one cache. A corpus soon fills it, so that memory stays level, and few of its tokens are rarer.
CACHED_WORDS = 50_000


class _Remembered(dict[str, T]):
    """When full it forgets the words that came last, since the common ones come early."""

    def __init__(self, function: Callable[[str], T]) -> None:
        self._function = function

    def __missing__(self, word: str) -> T:
        if len(self) >= CACHED_WORDS:
            while len(self) > 0.7 * CACHED_WORDS:
                self.popitem()
        value = self[word] = self._function(word)
        return value


def for_each_word(function: Callable[..., T]) -> Callable[..., Callable[[str], T]]:
    """f(a, b, word) is then called as f(a, b)(word).

    A plain dict of the words themselves is several times as quick as an `lru_cache` whose keys are tuples.
    """
    return lru_cache(maxsize=32)(lambda *fixed: _Remembered(partial(function, *fixed)).__getitem__)
