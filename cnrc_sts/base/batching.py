"""Cutting a stream of pairs into batches."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import TypeVar

T = TypeVar("T")

# Enough for sentences of one length to share an encoder batch, yet small in memory.
BATCH_PAIRS = 512
_BATCH_CHARACTERS = 150_000


def batches(
    items: Iterable[T], texts_of: Callable[[T], Sequence[str]], size: int = BATCH_PAIRS
) -> Iterator[list[T]]:
    """Lists of at most `size` items, and fewer where their texts are long."""
    batch: list[T] = []
    characters = 0
    for item in items:
        batch.append(item)
        characters += sum(map(len, texts_of(item)))
        if len(batch) == size or characters >= _BATCH_CHARACTERS:
            yield batch
            batch, characters = [], 0
    if batch:
        yield batch


def one_ahead(items: Iterable[T]) -> Iterator[T]:
    """The same items, each made before the one ahead of it is handed over."""
    waiting: list[T] = []
    for item in items:
        waiting.append(item)
        if len(waiting) == 2:
            yield waiting.pop(0)
    yield from waiting
