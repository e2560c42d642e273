"""A fitted output layer: a dot product, then a rising curve. Using it needs numpy alone."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

Array = NDArray[np.float64]


@dataclass(frozen=True, eq=False)
class Layer:
    """score = curve(baseline + sum_i weights_i * (x_i - means_i)), the curve joining its knots with lines."""

    weights: Array
    means: Array  # Of the features in training.
    baseline: float
    knots: Array  # Two rows: linear scores, and the scores that they become.

    def __post_init__(self) -> None:
        parts = (self.weights, self.means, self.baseline, self.knots)
        if not all(np.isfinite(part).all() for part in parts):
            raise ValueError("the output layer holds values that are not finite")
        if self.weights.ndim != 1 or self.weights.shape != self.means.shape:
            raise ValueError("the weights and the means differ in number")
        _, scores = self.knots
        if len(scores) < 2 or (np.diff(self.knots) < 0).any() or scores[0] < 0 or scores[-1] > 5:
            raise ValueError("the curve does not rise from 0 to 5")

    def contributions(self, features: Array) -> Array:
        return (np.ascontiguousarray(features) - self.means) * self.weights

    def linear(self, features: Array) -> Array:
        # Not a matrix product, whose rounding would depend on the number of rows.
        total: Array = self.baseline + self.contributions(features).sum(axis=1)
        return total

    def __call__(self, features: Array) -> Array:
        return np.asarray(np.interp(self.linear(features), *self.knots))
