"""Explicit Semantic Analysis: a word means the articles that it weighs most in."""

import math
from collections.abc import Mapping
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from cnrc_sts.relatedness.index import Index
from cnrc_sts.relatedness.profiles import MatrixOnDisk, Profiles, save_profiles
from cnrc_sts.relatedness.weighting import WeightedArticles, cosine, term_weights

WINDOW = 100
SMALLEST_FALL = 0.05


def strongest(weights: NDArray[np.float32]) -> int:
    """How many to keep: up to the end of the first window of 100 that falls by under 5% of the top weight."""
    if len(weights) <= WINDOW:
        return len(weights)
    is_flat = weights[: 1 - WINDOW] - weights[WINDOW - 1 :] < SMALLEST_FALL * weights[0]
    return int(is_flat.argmax()) + WINDOW if is_flat.any() else len(weights)


def build_esa(index: Index, articles: WeightedArticles, folder: Path, scratch: Path) -> None:
    matrix = MatrixOnDisk(scratch / "esa", index.frequencies, articles.count)
    done = 0
    for weights in articles:
        matrix.add(weights.T.tocsr(), first_column=done)
        done += weights.shape[0]
    save_profiles(folder, "esa", matrix.drain(), strongest)


class Esa:
    def __init__(self, folder: Path, idf: NDArray[np.float64]) -> None:
        self._idf = idf
        self._profiles = Profiles(folder, "esa", len(idf))

    def knows(self, row: int) -> bool:
        return self._profiles.knows(row)

    def compare(self, first: Mapping[int, int], second: Mapping[int, int]) -> float:
        """The square root of the cosine of the two texts' weighted sums of term vectors.

        The root keeps the order. Without it, even related words score near 0 beside any shared word.
        """
        vectors = self._profiles.select([*first, *second])
        weights = np.zeros((2, vectors.shape[0]))
        weights[0, : len(first)] = term_weights(first, self._idf)
        weights[1, len(first) :] = term_weights(second, self._idf)
        return math.sqrt(cosine(*(weights @ vectors)))
