"""Fitting the output layer: least squares, then isotonic regression (Lo et al., "Fitted Output Layer")."""

from dataclasses import replace
from typing import Self

import numpy as np
from numpy.typing import ArrayLike
from scipy.optimize import isotonic_regression
from sklearn.base import BaseEstimator, RegressorMixin
from sklearn.utils.validation import check_is_fitted, validate_data

from cnrc_sts.scoring.layer import Array, Layer

# Without the isotonic layer: the linear score itself, eased into the ends of the scale rather than clipped.
STRAIGHT = np.array([[-10.0, -0.5, 0.25, 4.75, 5.5, 15.0], [0.0, 0.05, 0.25, 4.75, 4.95, 5.0]])
_MARGIN = 0.02  # Of the scale, kept free at each end for pairs more extreme than any in training.
_REACH = 5.0  # How far past the last knot a linear score must be to reach the end of the scale.


class OutputLayer(RegressorMixin, BaseEstimator):  # type: ignore[misc]
    """A scikit-learn regressor whose predictions keep to the range of its targets, whatever their scale.

    `ridge` penalises the weights of the standardised features, per training pair; 0 is least squares.
    """

    def __init__(self, *, ridge: float = 0.0, isotonic: bool = True) -> None:
        self.ridge = ridge
        self.isotonic = isotonic

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        features, targets = validate_data(self, X, y, dtype=np.float64, y_numeric=True)
        self.range_ = float(targets.min()), float(targets.max())
        gold = np.interp(targets.astype(float), self.range_, (0, 5))
        self.layer_ = least_squares(features, gold, self.ridge)
        if self.isotonic:
            self.layer_ = replace(self.layer_, knots=isotonic_knots(self.layer_.linear(features), gold))
        return self

    def predict(self, X: ArrayLike) -> Array:
        check_is_fitted(self)
        scores = self.layer_(validate_data(self, X, dtype=np.float64, reset=False))
        return np.asarray(np.interp(scores, (0, 5), self.range_))


def least_squares(features: Array, gold: Array, ridge: float) -> Layer:
    """The w that minimises mean((z w - gold)^2) + ridge |w|^2, for the standardised features z.

    Nested cross-validation fits thousands, so this is solved directly: an estimator's checks cost more.
    """
    means, spreads = features.mean(axis=0), features.std(axis=0)
    spreads[spreads < 1e-9] = np.inf  # A constant feature gets no weight.
    standard = (features - means) / spreads
    products = standard.T @ standard / len(gold) + ridge * np.eye(len(means))
    weights, *_ = np.linalg.lstsq(products, standard.T @ (gold - gold.mean()) / len(gold), rcond=1e-13)
    return Layer(weights / spreads, means, float(gold.mean()), STRAIGHT)


def isotonic_knots(linear: Array, gold: Array) -> Array:
    """A knot at the centre of each flat step of the isotonic fit: a curve that always rises keeps ranks."""
    _, tie, counts = np.unique(linear.round(9), return_inverse=True, return_counts=True)
    fitted = isotonic_regression(np.bincount(tie, gold) / counts, weights=counts).x[tie]
    levels, step = np.unique(fitted.round(9), return_inverse=True)
    centres = np.maximum.accumulate(np.bincount(step, linear) / np.bincount(step))  # Whatever the rounding.
    levels = _MARGIN + levels * (5 - 2 * _MARGIN) / 5
    return np.array([[centres[0] - _REACH, *centres, centres[-1] + _REACH], [0.0, *levels, 5.0]])
