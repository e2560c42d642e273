"""How much each word counts: its inverse document frequency in a fixed corpus, or an estimate of that."""

import math
from collections.abc import Mapping, Sequence
from functools import cache, lru_cache
from pathlib import Path
from typing import Protocol

import numpy as np
from numpy.typing import NDArray

from cnrc_sts.base.storage import SHIPPED, reading
from cnrc_sts.base.word_cache import CACHED_WORDS
from cnrc_sts.languages.codes import ENGLISH, Language
from cnrc_sts.text.cleaning import unaccent

SHIPPED_WORD_WEIGHTS = SHIPPED / "word-weights.npz"
SHIPPED_PIECES = SHIPPED / "piece-frequencies.npz"
SHIPPED_SALIENCE = SHIPPED / "salience.npz"

_NO_WORD = "q_" * 20
_LONGEST_PIECE = 16  # Characters.


class WordWeights(Protocol):
    def __call__(self, word: str) -> float:
        """The weight of a lower-case word."""

    def of(self, words: Sequence[str]) -> NDArray[np.float32]:
        """The weight of each."""


class CountedWeights:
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


class EstimatedWeights:
    """For a language with no counts: a rising function of -ln p(word), by a multilingual unigram model.

    That model has the frequencies of word pieces in a hundred languages, and a word is its likeliest pieces.
    """

    def __init__(
        self, pieces: Sequence[str], surprisals: Sequence[float], knots: NDArray[np.float64]
    ) -> None:
        """The first piece stands for a run of characters that are in none."""
        self._surprisals = dict(zip(pieces, surprisals, strict=True))
        self._of_unknown, self._last_resort = surprisals[0], max(surprisals) + 10
        self._weight = lru_cache(maxsize=CACHED_WORDS)(
            lambda word: float(np.interp(self.surprisal(word), *knots))
        )

    def surprisal(self, word: str) -> float:
        """With the mark of a space before it or, as in scripts that have no spaces, without."""
        readings = ["▁" + word[:40], word[:40]] if word[:1] > "\u0dff" else ["▁" + word[:40]]
        return min(map(self._of_likeliest_pieces, readings))

    def _of_likeliest_pieces(self, text: str) -> float:
        """Viterbi's search. The tokeniser's own takes a second to load, and 250 MB."""
        known = self._surprisals.get
        # For each length: the cost that ranks its best cutting, its surprisal, and whether it ends unknown.
        best = [(0.0, 0.0, False)] + [(math.inf, math.inf, False)] * len(text)
        for start, character in enumerate(text):
            cost, surprisal, ends_unknown = best[start]
            for end in range(start + 1, min(start + _LONGEST_PIECE, len(text)) + 1):
                if (own := known(text[start:end])) and cost + own < best[end][0]:
                    best[end] = cost + own, surprisal + own, False
            if not known(character) and cost + self._last_resort < best[start + 1][0]:
                added = 0 if ends_unknown else self._of_unknown
                best[start + 1] = cost + self._last_resort, surprisal + added, True
        return best[-1][1]

    def __call__(self, word: str) -> float:
        return self._weight(word)

    def of(self, words: Sequence[str]) -> NDArray[np.float32]:
        return np.array(list(map(self._weight, words)), np.float32)


def word_weights(language: Language) -> WordWeights:
    return shipped_word_weights(language) if language in counted_languages() else _estimated_weights()


@cache
def _estimated_weights() -> EstimatedWeights:
    with reading(SHIPPED, "table of word pieces"), np.load(SHIPPED_PIECES) as arrays:
        pieces = arrays["pieces"].tobytes().decode().split("\n")
        return EstimatedWeights(pieces, arrays["surprisals"].tolist(), arrays["knots"])


@cache
def counted_languages() -> tuple[Language, ...]:
    with reading(SHIPPED, "word weights"), np.load(SHIPPED_WORD_WEIGHTS) as arrays:
        return tuple(name.removesuffix("_words") for name in arrays if name.endswith("_words"))


def rarity(word: str, language: Language) -> float:
    """How many bits short of an unseen word's idf: 0 for an unseen word, about -17 for the commonest."""
    weights = word_weights(language)
    return weights(word) - weights(_NO_WORD)


def over_passages(weights: NDArray[np.float32], sentences: int = 10) -> NDArray[np.float32]:
    """The weights that counting passages in place of sentences would give, which discount common words more.

    A word in a share p of the sentences is in about 1 - exp(-10 p) of the passages.
    """
    shares = 1 / (2 ** weights.astype(float) - 1)
    return np.asarray(np.log2(1 - 1 / np.expm1(-sentences * shares)), np.float32)


@cache
def shipped_word_weights(language: Language) -> CountedWeights:
    with reading(SHIPPED, "word weights"), np.load(SHIPPED_WORD_WEIGHTS) as arrays:
        words = arrays[f"{language}_words"].tobytes().decode().split("\n")
        counts = dict(zip(words, arrays[f"{language}_counts"].tolist(), strict=True))
        return CountedWeights(counts, int(arrays[f"{language}_sentences"]))


@cache
def shipped_salience() -> dict[str, float]:
    """How strongly each English word colours the default encoder's sentence vector; 1 is average."""
    with reading(SHIPPED, "salience"), np.load(SHIPPED_SALIENCE) as arrays:
        return dict(
            zip(shipped_word_weights(ENGLISH).words, arrays["of_english_words"].tolist(), strict=True)
        )


def save_word_counts(path: Path, tables: Mapping[Language, tuple[Mapping[str, int], int]]) -> None:
    arrays = {}
    for language, (counts, sentences) in tables.items():
        arrays[f"{language}_words"] = np.frombuffer("\n".join(counts).encode(), np.uint8)
        arrays[f"{language}_counts"] = np.array(list(counts.values()), np.int32)
        arrays[f"{language}_sentences"] = np.array(sentences)
    np.savez_compressed(path, allow_pickle=False, **arrays)
