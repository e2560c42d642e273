"""From a matrix of word similarities and the words' weights to one number."""

import math
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from cnrc_sts.networks.pooling import Floats

CONTENT_WORD = 10.0  # The idf of a typical one.
LONGEST = 25  # Content words. The training pairs say nothing of longer texts, so length stops counting here.
_MOST_MATCHED = 1500  # Words a side in one matching, whose time can grow with the cube of their number.


class BestMatches(NamedTuple):
    """A value for each side. w_i is a word's weight, and s_i its highest similarity to a word opposite."""

    coverage: tuple[float, ...]  # sum(w_i * s_i) / sum(w_i)
    sharpest: tuple[float, ...]  # max(w_i * (1 - s_i)) / 10


def best_matches(similarity: Floats, row_weights: Floats, column_weights: Floats) -> BestMatches:
    sides = []
    for axis, weights in ((1, row_weights), (0, column_weights)):
        losses = weights * (1 - similarity.max(axis=axis))
        sides.append((1 - float(losses.sum() / weights.sum()), float(losses.max()) / CONTENT_WORD))
    return BestMatches(*zip(*sides, strict=True))


def allowance(coverage: float, row_weights: Floats, column_weights: Floats) -> float:
    """ln(1 + (1 - coverage) * n), for a length of n content words: people forgive longer texts more."""
    length = math.sqrt(float(row_weights.sum() * column_weights.sum())) / CONTENT_WORD
    return math.log1p(max(1 - coverage, 0) * min(length, LONGEST))


def has_counterpart(best_similarity: Floats) -> Floats:
    """sigmoid(12 (s - 0.4)): near 1 for a loose match as for a perfect one."""
    return np.asarray(1 / (1 + np.exp(12 * (0.4 - best_similarity))))


def weighted_mean(values: Floats, weights: Floats) -> float:
    return float(values @ weights / weights.sum())


def harmonic_mean(first: float, second: float) -> float:
    """2ab / (a + b), and 0 unless both are positive."""
    return 2 * first * second / (first + second) if first > 0 and second > 0 else 0.0


def one_to_one(similarity: Floats) -> list[tuple[int, int]]:
    """The (row, column) pairs of the one-to-one matching with the greatest total."""
    from scipy.optimize import linear_sum_assignment

    rows, columns = linear_sum_assignment(similarity, maximize=True)
    return list(zip(rows.tolist(), columns.tolist(), strict=True))


def phrase_similarity(similarity: Floats, row_weights: Floats, column_weights: Floats) -> float:
    """The harmonic mean, over the two sides, of sum(w_i * s_i) / sum(w_i).

    s_i is word i's similarity to its partner in the best one-to-one matching, and 0 if it has none.
    """
    if not similarity.size:
        return 0.0
    # The solver copies any matrix that is tall, single-precision or to be maximised.
    if len(row_weights) > len(column_weights):
        similarity, row_weights, column_weights = similarity.T, column_weights, row_weights
    row_shares, column_shares = (each.astype(float) / each.sum() for each in (row_weights, column_weights))
    rows, columns = _weighted_matching(similarity, row_shares, column_shares)
    matched = similarity[rows, columns]
    return harmonic_mean(
        float(matched @ row_weights[rows] / row_weights.sum()),
        float(matched @ column_weights[columns] / column_weights.sum()),
    )


def _weighted_matching(similarity: Floats, row_shares: Floats, column_shares: Floats) -> NDArray[np.intp]:
    """The matched rows, and their columns. Very long texts are matched stretch against stretch."""
    from scipy.optimize import linear_sum_assignment

    height, width = similarity.shape
    count, found = math.ceil(height / _MOST_MATCHED), []
    for stretch in range(count):
        rows, columns = (slice(n * stretch // count, n * (stretch + 1) // count) for n in (height, width))
        costs = np.add.outer(-row_shares[rows], -column_shares[columns])
        costs *= similarity[rows, columns]
        found.append(np.add(linear_sum_assignment(costs), [[rows.start], [columns.start]]))
    return np.hstack(found)
