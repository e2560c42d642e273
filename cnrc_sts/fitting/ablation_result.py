"""What `ablate` gives. A figure is None where a tuned network has met nearly all the pairs."""

from typing import TypedDict

from cnrc_sts.fitting.experiment import Record, SetSize


class SubsetRow(TypedDict):
    """Some features, cross-validated on the `pairs` that no network behind them or the full set has met.

    `linear` and `isotonic` are its figures without and with that layer. `pearson` and the `tests` are as
    `train` would have them. `difference` is from all the features, with its 95% `interval`.
    """

    kind: str
    name: str
    label: str
    features: list[str]
    pairs: int
    linear: float | None
    isotonic: float | None
    pearson: float | None
    difference: float | None
    interval: list[float] | None
    tests: dict[str, float | None]


class LayerRow(TypedDict):
    """The best single feature, and the selected ones under each layer: cross-validated, or on a test set."""

    name: str
    top_feature: float | None
    linear: float | None
    isotonic: float | None


class Ablation(Record):
    """What `train` records, with the rows of the tables.

    `same_folds_pearson` is the figure on the very folds that chose, which flatters. `kept` is the share of
    the folds that kept each feature, and `correlations` each one's own with the gold.
    """

    same_folds_pearson: float | None
    kept: dict[str, float]
    tests: list[SetSize]
    correlations: dict[str, float | None]
    layers: list[LayerRow]
    subsets: list[SubsetRow]
