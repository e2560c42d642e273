"""The features as a scikit-learn transformer."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import Any, Self

import numpy as np
from sklearn.base import BaseEstimator, TransformerMixin

from cnrc_sts.features.registry import Matrix
from cnrc_sts.features.resources import Resources
from cnrc_sts.fitting.experiment import resource_names
from cnrc_sts.formats.given import given_pairs
from cnrc_sts.scoring.pipeline import Pipeline
from cnrc_sts.scoring.presets import feature_names


@lru_cache(maxsize=2)
def _resources(names: tuple[tuple[str, str], ...], device: str) -> Resources:
    """Shared, so that each clone in a cross-validation does not load the encoder again."""
    return Resources(dict(names), device=device)


class PairFeatures(TransformerMixin, BaseEstimator):  # type: ignore[misc]
    """Pairs of texts in, a column for each feature out. `features` names features, groups or presets.

    It learns nothing from the data, so features may be computed once, outside a cross-validation.
    """

    def __init__(
        self,
        features: Sequence[str] | str = "balanced",
        *,
        languages: str = "auto",
        device: str = "cpu",
        encoder: str | None = None,
        vectors: str | None = None,
        lexicon: str | None = None,
        translator: str | None = None,
        roles: str | None = None,
        space: str | None = None,
    ) -> None:
        self.features = features
        self.languages = languages
        self.device = device
        self.encoder = encoder
        self.vectors = vectors
        self.lexicon = lexicon
        self.translator = translator
        self.roles = roles
        self.space = space

    def fit(self, X: object = None, y: object = None) -> Self:
        feature_names(self.features)  # A wrong name fails here.
        return self

    def transform(self, X: Iterable[Sequence[str]]) -> Matrix:
        names = feature_names(self.features, self.encoder)
        resources = _resources(tuple(resource_names(self.get_params(), names).items()), self.device)
        return Pipeline(resources, [names]).matrix(*given_pairs(X, self.languages))

    def get_feature_names_out(self, input_features: object = None) -> Any:
        return np.array(feature_names(self.features, self.encoder), dtype=object)

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.requires_fit = False
        tags.input_tags.string = True
        return tags
