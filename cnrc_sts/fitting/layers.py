"""Fitting each kind of output layer, up to its curve."""

from collections.abc import Callable
from typing import Any

import numpy as np
from sklearn.ensemble import GradientBoostingRegressor
from sklearn.svm import SVR

from cnrc_sts.fitting.regression import STRAIGHT, least_squares
from cnrc_sts.scoring.layer import Array, Layer
from cnrc_sts.scoring.nonlinear import AnyLayer, KernelLayer, TreeLayer

_DEPTH, _TREES, _RATE = 3, 200, 0.04


def _linear(features: Array, gold: Array, ridge: float, seed: int) -> Layer:
    return least_squares(features, gold, ridge)


def _svr(features: Array, gold: Array, ridge: float, seed: int) -> KernelLayer:
    """A radial kernel on standardised features, with gamma = 1 / (2 * their number)."""
    means, spreads = features.mean(axis=0), features.std(axis=0)
    spreads[spreads < 1e-9] = np.inf
    scales = 1 / (spreads * np.sqrt(2 * len(means)))
    fitted = SVR(gamma=1.0, epsilon=0.3).fit((features - means) * scales, gold)
    supports, weights = fitted.support_vectors_.round(6), fitted.dual_coef_[0].round(6)
    return KernelLayer(means, float(fitted.intercept_[0]), STRAIGHT, scales, supports, weights)


def _boosting(features: Array, gold: Array, ridge: float, seed: int) -> TreeLayer:
    fitted = GradientBoostingRegressor(
        n_estimators=_TREES,
        learning_rate=_RATE,
        max_depth=_DEPTH,
        min_samples_leaf=3,
        subsample=0.6,
        max_features=0.5,
        random_state=seed,
    ).fit(features, gold)
    trees = zip(*(_completed(each.tree_) for each in fitted.estimators_[:, 0]), strict=True)
    columns, thresholds, leaves = map(np.array, trees)
    return TreeLayer(features.mean(axis=0), float(gold.mean()), STRAIGHT, columns, thresholds, _RATE * leaves)


def _completed(tree: Any) -> tuple[Array, Array, Array]:
    """Its nodes level by level. A leaf above the last level leads to itself both ways."""
    nodes, inner = [0], 2**_DEPTH - 1
    for at in range(inner):
        node = nodes[at]
        is_leaf = tree.children_left[node] < 0
        nodes += [node, node] if is_leaf else [tree.children_left[node], tree.children_right[node]]
    return (
        np.maximum(tree.feature[nodes[:inner]], 0),
        tree.threshold[nodes[:inner]],
        tree.value[nodes[inner:], 0, 0],
    )


FITTERS: dict[str, Callable[[Array, Array, float, int], AnyLayer]] = {
    "linear": _linear,
    "svr": _svr,
    "boosting": _boosting,
}
