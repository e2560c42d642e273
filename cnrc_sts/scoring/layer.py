"""A fitted output layer: a dot product, then a rising curve. Using it needs numpy alone."""

from dataclasses import dataclass
from typing import Any, ClassVar

import numpy as np
from numpy.typing import NDArray

Array = NDArray[np.float64]


@dataclass(frozen=True, eq=False)
class Layer:
    """score = curve(baseline + sum_i weights_i * (x_i - means_i)), the curve joining its knots with lines."""

    kind: ClassVar[str] = "linear"

    weights: Array
    means: Array  # Of the features in training.
    baseline: float
    knots: Array  # Two rows: linear scores, and the scores that they become.

    def __post_init__(self) -> None:
        check_parts(self)
        if self.weights.ndim != 1 or self.weights.shape != self.means.shape:
            raise ValueError("the weights and the means differ in number")

    def contributions(self, features: Array) -> Array:
        return (np.ascontiguousarray(features) - self.means) * self.weights

    def linear(self, features: Array) -> Array:
        # Not a matrix product, whose rounding would depend on the number of rows.
        total: Array = self.baseline + self.contributions(features).sum(axis=1)
        return total

    def __call__(self, features: Array) -> Array:
        return np.asarray(np.interp(self.linear(features), *self.knots))


def check_parts(layer: Any) -> None:
    """Refuse a layer whose values are not finite, or whose curve does not rise within the scale."""
    if not all(np.isfinite(part).all() for part in vars(layer).values()):
        raise ValueError("the output layer holds values that are not finite")
    _, scores = layer.knots
    if len(scores) < 2 or (np.diff(layer.knots) < 0).any() or scores[0] < 0 or scores[-1] > 5:
        raise ValueError("the curve does not rise from 0 to 5")
