"""Correlation coefficients. Each is NaN when a side is constant."""

import numpy as np
from numpy.typing import ArrayLike


def pearson(first: ArrayLike, second: ArrayLike) -> float:
    """r = cov(x, y) / (sd(x) * sd(y))"""
    x, y = np.asarray(first, dtype=float), np.asarray(second, dtype=float)
    if len(x) < 2 or np.ptp(x) == 0 or np.ptp(y) == 0:
        return float("nan")
    return float(np.corrcoef(x, y)[0, 1])


def spearman(first: ArrayLike, second: ArrayLike) -> float:
    """Pearson's r between ranks; ties share their mean rank."""
    from scipy.stats import rankdata

    return pearson(rankdata(first), rankdata(second))
