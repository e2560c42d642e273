"""Fitting the output layer: least squares, then isotonic regression (Lo et al., "Fitted Output Layer")."""

from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike
from sklearn.base import BaseEstimator, RegressorMixin
from sklearn.isotonic import IsotonicRegression
from sklearn.linear_model import LinearRegression, Ridge
from sklearn.utils.validation import check_is_fitted, validate_data

from cnrc_sts.scoring.layer import Array, Layer

# Without the isotonic layer: the linear score itself, eased into the ends of the scale rather than clipped.
STRAIGHT = np.array([[-10.0, -0.5, 0.25, 4.75, 5.5, 15.0], [0.0, 0.05, 0.25, 4.75, 4.95, 5.0]])
_MARGIN = 0.02  # Of the scale, kept free at each end for pairs more extreme than any in training.
_REACH = 5.0  # How far past the last knot a linear score must be to reach the end of the scale.


class OutputLayer(RegressorMixin, BaseEstimator):  # type: ignore[misc]
    """A scikit-learn regressor from features to scores in 0-5.

    `ridge` penalises the weights of the standardised features, per training pair; 0 is least squares.
    """

    def __init__(self, *, ridge: float = 0.0, isotonic: bool = True) -> None:
        self.ridge = ridge
        self.isotonic = isotonic

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        features, gold = validate_data(self, X, y, dtype=np.float64, y_numeric=True)
        means, spreads = features.mean(axis=0), features.std(axis=0)
        spreads[spreads < 1e-9] = np.inf  # A constant feature gets no weight.
        regression = Ridge(alpha=self.ridge * len(gold)) if self.ridge else LinearRegression()
        regression.fit((features - means) / spreads, gold)
        self.layer_ = Layer(regression.coef_ / spreads, means, float(regression.intercept_), STRAIGHT)
        if self.isotonic:
            knots = isotonic_knots(self.layer_.linear(features), gold)
            self.layer_ = Layer(self.layer_.weights, means, self.layer_.baseline, knots)
        return self

    def predict(self, X: ArrayLike) -> Array:
        check_is_fitted(self)
        return self.layer_(validate_data(self, X, dtype=np.float64, reset=False))

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.regressor_tags.poor_score = True  # On targets outside 0-5.
        return tags


def isotonic_knots(linear: Array, gold: Array) -> Array:
    """A knot at the centre of each flat step of the isotonic fit: a curve that always rises keeps ranks."""
    fitted = IsotonicRegression(y_min=0, y_max=5).fit_transform(linear, gold)
    levels, step = np.unique(fitted.round(9), return_inverse=True)
    centres = np.bincount(step, linear) / np.bincount(step)
    levels = _MARGIN + levels * (5 - 2 * _MARGIN) / 5
    return np.array([[centres[0] - _REACH, *centres, centres[-1] + _REACH], [0.0, *levels, 5.0]])
