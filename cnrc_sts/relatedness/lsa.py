"""Latent Semantic Analysis: a truncated SVD of the term-article matrix."""

from collections.abc import Callable, Mapping
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.linalg import qr

from cnrc_sts.networks.pooling import Floats
from cnrc_sts.relatedness.profiles import load_array
from cnrc_sts.relatedness.weighting import WeightedArticles, cosine, term_weights

DIMENSIONS = 300
_EXTRA_DIMENSIONS, _POWER_ITERATIONS = 100, 2


def _largest_singular(articles: WeightedArticles, rank: int) -> tuple[Floats, Floats]:
    """U and S of the term-article matrix A, by the randomised method of Halko, Martinsson and Tropp (2011).

    Each pass streams the articles, since a whole Wikipedia's would not fit in memory.
    """
    terms, generator = len(articles.idf), np.random.RandomState(0)
    size = min(rank + _EXTRA_DIMENSIONS, terms)

    def basis_of(for_articles: Callable[[Any], NDArray[np.floating]]) -> Floats:
        """An orthonormal basis of A M, where M has a row for each article."""
        total = np.zeros((terms, size), np.float32)
        for batch in articles:
            total += batch.T.astype(np.float32) @ for_articles(batch).astype(np.float32)
        basis: Floats = qr(total, mode="economic", overwrite_a=True)[0]
        return basis

    basis = basis_of(lambda batch: generator.normal(size=(batch.shape[0], size)))
    for _ in range(_POWER_ITERATIONS):
        basis = basis_of(partial(_projected, basis))
    projections = (_projected(basis, batch).astype(float) for batch in articles)
    axes, squares, _ = np.linalg.svd(sum(each.T @ each for each in projections))
    return basis @ axes[:, :rank].astype(np.float32), np.sqrt(squares[:rank])


def _projected(basis: Floats, batch: Any) -> Floats:
    rows: Floats = batch.astype(np.float32) @ basis
    return rows


def build_lsa(articles: WeightedArticles, folder: Path) -> None:
    """With the matrix as U S V', save each term's row of U S^0.5 at unit length."""
    vectors, strengths = _largest_singular(articles, min(DIMENSIONS, articles.count, len(articles.idf)))
    vectors = np.ascontiguousarray(vectors * np.sqrt(strengths), np.float32)
    vectors /= np.maximum(np.linalg.norm(vectors, axis=1, keepdims=True), np.finfo(np.float32).tiny)
    np.save(folder / "lsa-vectors.npy", vectors)


class Lsa:
    def __init__(self, folder: Path, idf: NDArray[np.float64]) -> None:
        self._idf = idf
        self._vectors = load_array(folder / "lsa-vectors.npy", len(idf))

    def knows(self, row: int) -> bool:
        return bool(self._idf[row] > 0)

    def compare(self, first: Mapping[int, int], second: Mapping[int, int]) -> float:
        """The cosine of the two texts' weighted sums of term vectors."""
        return cosine(
            *(term_weights(text, self._idf) @ self._vectors[list(text)] for text in (first, second))
        )
