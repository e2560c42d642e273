"""Latent Semantic Analysis: a truncated SVD of the term-article matrix."""

from collections.abc import Iterator, Mapping
from itertools import pairwise
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from cnrc_sts.relatedness.profiles import load_array
from cnrc_sts.relatedness.weighting import WeightedArticles, cosine, term_weights

DIMENSIONS = 300
_EXTRA_DIMENSIONS = 100


class _Bags:
    """The articles as gensim streams them, as often as it asks."""

    def __init__(self, articles: WeightedArticles) -> None:
        self._articles = articles

    def __iter__(self) -> Iterator[list[tuple[int, float]]]:
        for batch in self._articles:
            for start, end in pairwise(batch.indptr):
                yield list(
                    zip(batch.indices[start:end].tolist(), batch.data[start:end].tolist(), strict=True)
                )


def build_lsa(articles: WeightedArticles, folder: Path) -> None:
    """With the matrix as U S V', save each term's row of U S^0.5 at unit length."""
    from gensim.models.lsimodel import stochastic_svd

    terms = len(articles.idf)
    rank = min(DIMENSIONS, articles.count, terms)
    vectors, strengths = stochastic_svd(
        _Bags(articles),
        rank,
        terms,
        chunksize=5000,
        extra_dims=min(_EXTRA_DIMENSIONS, terms - rank),
        power_iters=2,
        dtype=np.float32,
        random_seed=0,
    )
    # With fewer independent articles than dimensions, rounding leaves the last strengths at 0 or NaN.
    vectors = np.ascontiguousarray(vectors * np.sqrt(np.nan_to_num(strengths)), np.float32)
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
