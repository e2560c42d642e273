"""The weighted term-article matrix that ESA and LSA share, and the weights of a text's terms."""

from collections.abc import Iterator, Mapping

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from cnrc_sts.relatedness.index import FEWEST_ARTICLES, SMALL_CORPUS, Index

FEWEST_WORDS = 100  # Content words that an article must have.


class WeightedArticles:
    """weight = (1 + ln tf) * ln(N / df), scaled to unit length within each article.

    Short articles are left out, unless they are most of the corpus's text.
    """

    def __init__(self, index: Index) -> None:
        self._index = index
        lengths = np.concatenate([np.bincount(b.articles, ~index.is_stop[b.words]) for b in index.batches])
        self.keeps_short = bool(lengths[lengths >= FEWEST_WORDS].sum() < lengths.sum() / 2)
        self._is_kept = lengths >= (1 if self.keeps_short else FEWEST_WORDS)
        self.count = int(self._is_kept.sum())
        spread = sum(np.bincount(counts.indices, minlength=len(index.terms)) for counts in self._counts())
        is_common_enough = spread >= (FEWEST_ARTICLES if self.count >= SMALL_CORPUS else 1)
        self.idf = np.where(is_common_enough, np.log(max(self.count, 1) / np.maximum(spread, 1)), 0.0)

    def _counts(self) -> Iterator[sparse.csr_array]:
        done = 0
        for batch in self._index.batches:
            counts = batch.counts(len(self._index.is_stop))
            yield counts[np.flatnonzero(self._is_kept[done : done + counts.shape[0]])][
                :, self._index.word_numbers
            ]
            done += counts.shape[0]

    def __iter__(self) -> Iterator[sparse.csr_array]:
        """The matrix in batches, an article a row."""
        for weights in self._counts():
            weights.data = (1 + np.log(weights.data)) * self.idf[weights.indices]
            weights.eliminate_zeros()
            weights.data /= np.repeat(np.sqrt(weights.power(2).sum(axis=1)), np.diff(weights.indptr))
            yield weights


def term_weights(counts: Mapping[int, int], idf: NDArray[np.float64]) -> NDArray[np.float64]:
    """(1 + ln tf) * idf, for a text given as the count of each row."""
    weights: NDArray[np.float64] = (1 + np.log(list(counts.values()))) * idf[list(counts)]
    return weights


def cosine(a: NDArray[np.float64], b: NDArray[np.float64]) -> float:
    """The cosine, floored at 0."""
    product = float(a @ b)
    return min(1.0, product / float(np.sqrt((a @ a) * (b @ b)))) if product > 0 else 0.0
