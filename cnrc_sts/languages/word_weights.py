"""How much each word counts: its inverse document frequency in a fixed corpus."""

import math
from collections.abc import Mapping, Sequence
from functools import cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from cnrc_sts.base.storage import SHIPPED, reading
from cnrc_sts.base.text import Language, unaccent

SHIPPED_WORD_WEIGHTS = SHIPPED / "word-weights.npz"
SHIPPED_SALIENCE = SHIPPED / "salience.npz"


class WordWeights:
    """weight = log2(1 + (N + 1) / (df + 1)), for a word in df of N sentences."""

    def __init__(self, counts: Mapping[str, int], sentences: int) -> None:
        self.words = list(counts)  # Commonest first.
        frequencies = np.fromiter(counts.values(), float, len(counts))
        weights = np.log2(1 + (sentences + 1) / (frequencies + 1)).tolist()
        self._weights: dict[str, float] = dict(zip(self.words, weights, strict=True))
        self._unseen = math.log2(sentences + 2)

    def __call__(self, word: str) -> float:
        return self._weights.get(word) or self._weights.get(unaccent(word), self._unseen)

    def of(self, words: Sequence[str]) -> NDArray[np.float32]:
        known = self._weights.get
        return np.array([known(word) or self(word) for word in words], np.float32)


def over_passages(weights: NDArray[np.float32], sentences: int = 10) -> NDArray[np.float32]:
    """The weights that counting passages in place of sentences would give, which discount common words more.

    A word in a share p of the sentences is in about 1 - exp(-10 p) of the passages.
    """
    shares = 1 / (2 ** weights.astype(float) - 1)
    return np.asarray(np.log2(1 - 1 / np.expm1(-sentences * shares)), np.float32)


@cache
def shipped_word_weights(language: Language) -> WordWeights:
    with reading(SHIPPED, "word weights"), np.load(SHIPPED_WORD_WEIGHTS) as arrays:
        words = arrays[f"{language}_words"].tobytes().decode().split("\n")
        counts = dict(zip(words, arrays[f"{language}_counts"].tolist(), strict=True))
        return WordWeights(counts, int(arrays[f"{language}_sentences"]))


@cache
def shipped_salience() -> dict[str, float]:
    """How strongly each English word colours the default encoder's sentence vector; 1 is average."""
    with reading(SHIPPED, "salience"), np.load(SHIPPED_SALIENCE) as arrays:
        return dict(zip(shipped_word_weights("en").words, arrays["of_english_words"].tolist(), strict=True))


def save_word_counts(path: Path, tables: Mapping[Language, tuple[Mapping[str, int], int]]) -> None:
    arrays = {}
    for language, (counts, sentences) in tables.items():
        arrays[f"{language}_words"] = np.frombuffer("\n".join(counts).encode(), np.uint8)
        arrays[f"{language}_counts"] = np.array(list(counts.values()), np.int32)
        arrays[f"{language}_sentences"] = np.array(sentences)
    np.savez_compressed(path, allow_pickle=False, **arrays)
