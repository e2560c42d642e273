"""Which runs of two and three words occur in real Spanish, as one bit for each hashed run."""

import zlib
from collections.abc import Iterable, Sequence
from functools import cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from cnrc_sts.base.storage import SHIPPED, reading

SHIPPED_NGRAMS = SHIPPED / "spanish-ngrams.npz"

_ORDERS = (2, 3)
_BITS = 25  # About 8 in 100 unseen runs then pass as seen.
_MIXER = np.uint64(0x9E3779B97F4A7C15)

Hashes = NDArray[np.uint64]


def _word_hashes(sentences: Iterable[Sequence[str]]) -> Hashes:
    """Each sentence opens with an empty word."""
    return np.fromiter(
        (zlib.crc32(word.encode()) + 1 for words in sentences for word in ("", *words)), np.uint64
    )


def _ngram_hashes(words: Hashes, order: int) -> Hashes:
    count = max(len(words) - order + 1, 0)
    hashes = np.zeros(count, np.uint64)
    for offset in range(order):
        hashes = (hashes + words[offset : offset + count]) * _MIXER
    return hashes


def _slots(hashes: Hashes) -> NDArray[np.intp]:
    return (hashes >> np.uint64(64 - _BITS)).astype(np.intp)


def save_ngrams(path: Path, sentences: Iterable[Sequence[str]]) -> None:
    """Keep the runs that occur at least twice in sentences of lowercased tokens."""
    words, seen = _word_hashes(sentences), np.zeros(2**_BITS, bool)
    for order in _ORDERS:
        hashes, counts = np.unique(_ngram_hashes(words, order), return_counts=True)
        seen[_slots(hashes[counts > 1])] = True
    np.savez_compressed(path, seen=np.packbits(seen, bitorder="little"))


@cache
def _seen() -> NDArray[np.uint8]:
    with reading(SHIPPED, "table of n-grams"), np.load(SHIPPED_NGRAMS) as arrays:
        return np.asarray(arrays["seen"])


def unseen_share(tokens: Sequence[str], order: int) -> float:
    slots = _slots(_ngram_hashes(_word_hashes([tokens]), order))
    return 1 - float((_seen()[slots >> 3] >> (slots & 7) & 1).mean()) if len(slots) else 0.0
