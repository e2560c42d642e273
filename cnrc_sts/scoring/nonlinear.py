"""Fitted support vector and boosted tree layers, as plain arrays. Using them needs numpy alone."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from typing import ClassVar

import numpy as np

from cnrc_sts.scoring.layer import Array, Layer, check_parts

_ORDERS = 16  # In which the features are put in, to share out a score. Each is also taken backwards.


@dataclass(frozen=True, eq=False)
class _Nonlinear(ABC):
    means: Array  # Of the features in training.
    intercept: float
    knots: Array

    def __post_init__(self) -> None:
        check_parts(self)
        self.linear(self.means[None])  # Arrays that do not fit together fail here.

    @abstractmethod
    def linear(self, features: Array) -> Array:
        """The score before the curve."""

    @property
    def baseline(self) -> float:
        return float(self.linear(self.means[None])[0])

    def contributions(self, row: Array) -> Array:
        """Shapley values by sampling: what each feature adds on moving from its mean to its value.

        They add up to the linear score less the baseline.
        """
        ranks = np.random.RandomState(0).rand(_ORDERS, len(row)).argsort(axis=1)
        ranks = np.concatenate([ranks, len(row) - 1 - ranks])
        is_in = ranks[:, None] < np.arange(len(row) + 1)[:, None]
        scores = self.linear(np.where(is_in, row, self.means).reshape(-1, len(row))).reshape(len(ranks), -1)
        return np.asarray(np.take_along_axis(np.diff(scores), ranks, axis=1).mean(axis=0))

    def __call__(self, features: Array) -> Array:
        return np.asarray(np.interp(self.linear(features), *self.knots))


@dataclass(frozen=True, eq=False)
class KernelLayer(_Nonlinear):
    """intercept + sum_k weights_k exp(-|(x - means) * scales - supports_k|^2)"""

    kind: ClassVar[str] = "svr"

    scales: Array
    supports: Array
    weights: Array

    def linear(self, features: Array) -> Array:
        supports = self.supports.reshape(len(self.weights), len(self.means))
        gaps = (supports - row for row in (features - self.means) * self.scales)
        sums = [np.exp(-np.einsum("ij,ij->i", gap, gap)) @ self.weights for gap in gaps]
        return np.array([each + self.intercept for each in sums], float)


@dataclass(frozen=True, eq=False)
class TreeLayer(_Nonlinear):
    """intercept plus a leaf of each tree. A row is a tree, whose node n leads to 2n + 1 and 2n + 2."""

    kind: ClassVar[str] = "boosting"

    columns: Array  # The feature that each node tests.
    thresholds: Array  # Above it, the second branch is taken.
    leaves: Array

    def linear(self, features: Array) -> Array:
        trees, inner = np.arange(len(self.leaves)), self.columns.shape[1]
        nodes = np.zeros((len(features), len(trees)), int)
        rounded = np.asarray(features, np.float32)  # As in fitting.
        for _ in range(inner.bit_length()):
            values = np.take_along_axis(rounded, self.columns[trees, nodes].astype(int), axis=1)
            nodes = 2 * nodes + 1 + (values > self.thresholds[trees, nodes])
        return np.asarray(self.leaves[trees, nodes - inner].sum(axis=1) + self.intercept)


AnyLayer = Layer | KernelLayer | TreeLayer
