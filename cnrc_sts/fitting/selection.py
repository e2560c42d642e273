"""Cross-validation, and choosing the features and the isotonic layer by it."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from sklearn.model_selection import GroupKFold, KFold

from cnrc_sts.base.correlation import pearson
from cnrc_sts.base.errors import InputError, argument
from cnrc_sts.fitting.layers import FITTERS
from cnrc_sts.fitting.regression import isotonic_knots
from cnrc_sts.scoring.layer import Array
from cnrc_sts.scoring.nonlinear import AnyLayer

Mask = NDArray[np.bool_]

FOLDS = 10

_SMALLEST_SET = 10  # The correlation of a smaller set is noise.
_REAL_GAIN = 0.0002  # A smaller one is no reason to give up a feature.


class Choice(NamedTuple):
    """Some columns of features, and whether the isotonic layer follows."""

    columns: list[int]
    isotonic: bool


class Nested(NamedTuple):
    """Held-out predictions, and what each fold chose without sight of the pairs that it predicted."""

    predictions: Array
    choices: list[Choice]


def check_trainable(gold: Array, sets: NDArray[np.intp], folds: str) -> None:
    """Refuse gold that cannot be cross-validated."""
    if len(gold) < FOLDS:
        raise InputError(
            f"there are {len(gold)} scored pairs, and {FOLDS}-fold cross-validation needs {FOLDS}"
        )
    if not np.isfinite(gold).all():
        raise InputError("a gold score is NaN or infinite")
    if np.ptp(gold) == 0:
        raise InputError(f"the gold scores are constant (all {gold[0]:g}): there is nothing to fit")
    if folds == "sets" and len(np.unique(sets)) < 2:
        raise InputError(f"{argument('folds', 'sets')} holds out whole sets, so it needs at least two")


class CrossValidation:
    """Seeded folds over one feature matrix. The whole output layer is fitted inside each fold."""

    def __init__(
        self,
        features: Array,
        gold: Array,
        sets: NDArray[np.intp],
        *,
        folds: str,
        seed: int,
        ridge: float,
        layer: str = "linear",
    ) -> None:
        self.features, self.gold, self.sets = features, gold, sets
        self.folds, self.seed, self.ridge, self.layer = folds, seed, ridge, layer
        self._predicted: dict[tuple[int, ...], Array] = {}
        count = len(np.unique(sets))
        if folds == "sets" and count > 1:
            splits = GroupKFold(min(FOLDS, count), shuffle=True, random_state=seed).split(gold, groups=sets)
        else:
            splits = KFold(min(FOLDS, len(gold)), shuffle=True, random_state=seed).split(gold)
        self.splits = list(splits)

    def fit(self, columns: Sequence[int], isotonic: bool) -> AnyLayer:
        """The layer on all the pairs."""
        return self._layers(columns, np.arange(len(self.gold)))[isotonic]

    def _layers(self, columns: Sequence[int], rows: NDArray[np.intp]) -> tuple[AnyLayer, AnyLayer]:
        """The layer on these rows, without the isotonic curve and with it."""
        features, gold = self.features[:, columns][rows], self.gold[rows]
        layer = FITTERS[self.layer](features, gold, self.ridge, self.seed)
        return layer, replace(layer, knots=isotonic_knots(layer.linear(features), gold))

    def predictions(self, columns: Sequence[int], isotonic: bool) -> Array:
        """Each pair's score by a layer that was fitted on the other folds."""
        key = tuple(sorted(columns))
        if key not in self._predicted:
            predicted = self._predicted[key] = np.empty((2, len(self.gold)))
            # Each fold's mean would run against its own pairs, and show a correlation where there is none.
            is_constant = not np.ptp(self.features[:, key], axis=0).any()
            predicted[:] = self.gold.mean()
            for fitting, held_out in () if is_constant else self.splits:
                layers = self._layers(key, fitting)
                linear = layers[0].linear(self.features[:, key][held_out])
                predicted[:, held_out] = [np.interp(linear, *layer.knots) for layer in layers]
        return np.asarray(self._predicted[key][int(isotonic)])

    def scored_sets(self, counted: Mask | None = None) -> list[Mask]:
        """The `counted` rows of each set that has a correlation. The tiny sets count as one."""
        counted = np.ones(len(self.gold), bool) if counted is None else counted
        is_tiny = np.bincount(self.sets, counted)[self.sets] < _SMALLEST_SET
        groups = np.where(is_tiny, -1, self.sets)
        sets = [(groups == each) & counted for each in np.unique(groups)]
        return [rows for rows in sets if rows.sum() >= _SMALLEST_SET and np.ptp(self.gold[rows]) > 0] or [
            counted
        ]

    def correlation(self, predicted: Array, counted: Mask | None = None) -> float:
        """The size-weighted mean of each set's Pearson, as in SemEval, over all rows or the `counted`."""
        sets = self.scored_sets(counted)
        scores = np.nan_to_num([pearson(predicted[rows], self.gold[rows]) for rows in sets])
        return float(np.average(scores, weights=[rows.sum() for rows in sets]))

    def score(self, columns: Sequence[int], isotonic: bool) -> float:
        """The correlation of the held-out predictions. It flatters whatever was chosen by it."""
        return self.correlation(self.predictions(columns, isotonic))

    def ranked(self, columns: Sequence[int]) -> list[int]:
        """The columns by falling strength of their own correlation with the gold."""
        return sorted(columns, key=lambda column: -abs(self.correlation(self.features[:, column])))

    def choose(self, selection: str, among: Sequence[int] | None = None, isotonic: str = "auto") -> Choice:
        """The columns and the curve that score best. Ties go to the simpler choice.

        The `selection` "ranked" keeps the best run of top-ranked features, as the paper does, and "top" the
        first alone. "pruned" drops each feature, weakest first, that is constant or makes the linear score
        worse. "all" keeps them all. `isotonic` is "yes", "no", or "auto" to choose.
        """
        subsets = [list(range(self.features.shape[1]) if among is None else among)]
        if selection == "ranked":
            ranked = self.ranked(subsets[0])
            subsets = [ranked[:count] for count in range(1, len(ranked) + 1)]
        elif selection == "top":
            subsets = [self.ranked(subsets[0])[:1]]
        elif selection == "pruned":
            subsets = [self._pruned(self.ranked(subsets[0]))]
        curves = (False, True) if isotonic == "auto" else (isotonic == "yes",)
        choices = [Choice(sorted(subset), curve) for subset in subsets for curve in curves]
        if len(choices) == 1:
            return choices[0]
        return max(choices, key=lambda choice: round(self.score(*choice), 9))

    def _pruned(self, ranked: list[int]) -> list[int]:
        kept, best = ranked, self.score(ranked, False)
        for column in reversed(ranked):
            rest = [other for other in kept if other != column]
            needed = _REAL_GAIN if np.ptp(self.features[:, column]) else -1e-9
            if rest and (score := self.score(rest, False)) >= best + needed:
                kept, best = rest, score
        return kept

    def nested(self, selection: str, among: Sequence[int] | None = None, isotonic: str = "auto") -> Nested:
        """Cross-validate `choose` itself: each fold chooses by folds of its own training pairs."""
        predicted = np.empty(len(self.gold))
        choices = [inner.choose(selection, among, isotonic) for inner in self._inner]
        for choice, (_, held_out) in zip(choices, self.splits, strict=True):
            predicted[held_out] = self.predictions(*choice)[held_out]
        return Nested(predicted, choices)

    @cached_property
    def _inner(self) -> list["CrossValidation"]:
        parts = ((self.features[rows], self.gold[rows], self.sets[rows]) for rows, _ in self.splits)
        return [
            CrossValidation(*each, folds=self.folds, seed=self.seed, ridge=self.ridge, layer=self.layer)
            for each in parts
        ]
