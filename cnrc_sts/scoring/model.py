"""A fitted model: it loads, scores, explains and saves."""

import os
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np

from cnrc_sts.base.errors import InputError, argument, warn
from cnrc_sts.base.storage import SHIPPED, PathLike
from cnrc_sts.languages.expectation import DetectedLanguages
from cnrc_sts.networks.pooling import Floats
from cnrc_sts.scoring.baselines import BASELINES, baseline
from cnrc_sts.scoring.batching import Columns, batches, checked_pairs, checked_texts, given_pairs
from cnrc_sts.scoring.coverage import reduced_recipes
from cnrc_sts.scoring.layer import Array
from cnrc_sts.scoring.manifest import Manifest, read_model
from cnrc_sts.scoring.pipeline import Pipeline, Texts, check_uses
from cnrc_sts.scoring.presets import PRESETS, shipped_name
from cnrc_sts.scoring.scorer import Verdict
from cnrc_sts.text.preparation import prepare

Pairs = Iterable[Sequence[str]] | Iterable[Mapping[str, Any]]


class Model:
    """Made by `load` or `train`; the constructor is not public.

    `name` is what it was loaded by.
    `feature_names` are the columns of `features`; the output layer weighs those in `selected`.
    `languages` are the two that it expects unless told. `training` records the sets, the seed and the
    cross-validated score.

    Each method takes `languages`: "fr,en" for French and then English, "fr+en" for those two in either
    order, or "auto" to identify each side. `pairs` may also be a data frame or dicts, whose text columns are
    found as a file's are, or named in `columns`. A missing value in those is an empty side.
    """

    def __init__(self, manifest: Manifest, name: str = "unsaved") -> None:
        self.name = name
        self.feature_names = list(manifest.feature_names)
        self.selected = list(manifest.scorer.fits[0].features)
        self.languages = manifest.scorer.languages
        self.training = manifest.training
        self._manifest, self._scorer = manifest, manifest.scorer

    def score(self, first: str, second: str, *, languages: str = "auto") -> float:
        """How close two texts are in meaning, from 0 to 5."""
        return float(self.predict([(first, second)], languages=languages)[0])

    def predict(
        self,
        pairs: Pairs,
        *,
        languages: str = "auto",
        translations: Iterable[str] | None = None,
        columns: Columns = None,
    ) -> Array:
        """A score for each pair. `translations` gives each pair's foreign side in English, for MT models."""
        given = None if translations is None else list(translations)
        verdicts = self._judge(*given_pairs(pairs, languages, columns), given)
        return np.array([verdict.score for verdict in verdicts])

    def check(
        self, pairs: Pairs, *, languages: str = "auto", columns: Columns = None
    ) -> list[dict[str, Any]]:
        """For each pair its `score`, the names of its error `flags` and, if the model has one, its `risk`."""
        from cnrc_sts.features.flags import FLAGS

        return [
            {"score": each.score, "flags": [finding.name for finding in each.findings]}
            | ({} if each.risk is None else {"risk": each.risk})
            for each in self._judge(*given_pairs(pairs, languages, columns), None, FLAGS)
        ]

    def features(self, pairs: Pairs, *, languages: str = "auto", columns: Columns = None) -> Array:
        """A row for each pair and a column for each of `feature_names`: NaN where its languages lack one."""
        reduced = reduced_recipes(self.feature_names, ()) if self._scorer.fits[1:] else []
        pipeline = Pipeline(self._scorer.resources, [self.feature_names, *reduced], self.languages)
        return pipeline.matrix(*given_pairs(pairs, languages, columns))

    def embed(self, texts: Iterable[str]) -> Floats:
        """A row for each text: its unit vector from the model's encoder, or zeros if it is empty."""
        prose, resources = [prepare(text).text for text in checked_texts(texts)], self._scorer.resources
        resources.verify(["encoder"])
        vectors = np.zeros((len(prose), resources.encoder.size), np.float32)
        for rows in batches((row for row, text in enumerate(prose) if text), lambda row: [prose[row]]):
            encodings = resources.encoder.encode([prose[row] for row in rows], [()] * len(rows))
            vectors[rows] = [encoding.vector for encoding in encodings]
        return vectors

    def explain(self, first: str, second: str, *, languages: str = "auto") -> dict[str, Any]:
        """Why a pair gets its score, as data that JSON can hold."""
        from cnrc_sts.features.flags import FLAGS

        expectation = self._scorer.pipeline.expectation(languages)
        return next(self._scorer.explain(checked_pairs([(first, second)]), expectation, None, FLAGS))

    def save(self, folder: PathLike) -> None:
        self._manifest.save(folder)

    def _judge(
        self, texts: Texts, languages: str, translations: list[str] | None, flags: Collection[str] = ()
    ) -> list[Verdict]:
        expectation, surprises = self._scorer.pipeline.expectation(languages), DetectedLanguages()
        verdicts = list(self._scorer.judge(texts, expectation, translations, flags))
        for verdict in verdicts:
            # Where the language was identified and served, there is nothing to put right.
            surprises.add(verdict.surprise if verdict.is_misread else None)
        surprises.warn_if_most()
        return verdicts


def manifest_of(model: Model) -> Manifest:
    """What a model is made of, for the other packages of the project."""
    return model._manifest


def load(
    model: PathLike = "balanced",
    *,
    device: str = "cpu",
    translator: PathLike | None = None,
    lexicon: PathLike | None = None,
    encoder: PathLike | None = None,
) -> Model:
    """A shipped model by its name, or a saved one by its folder.

    `translator` and `lexicon` replace the model's own. With those of another language, it expects that one.
    `encoder` is for the baselines, "cosine" and "yisi", which are not fitted to any.
    """
    given = {"translator": translator, "lexicon": lexicon, "encoder": encoder}
    replaced = {kind: resource_name(name) for kind, name in given.items() if name is not None}
    if model in BASELINES and not Path(model, "model.json").is_file():
        manifest = baseline(os.fspath(model), device, replaced)
    elif encoder is not None:
        raise InputError(
            f"{model} was fitted to its encoder: {argument('encoder')} goes with cosine, yisi or `train`"
        )
    else:
        manifest = read_model(_folder_of(model), device, replaced)
    for kind in replaced:
        check_uses(kind, manifest.scorer.fits[0].features, kind)
    return Model(manifest, os.fspath(model))


def _folder_of(model: PathLike) -> Path:
    shipped = shipped_name(model) if isinstance(model, str) else None
    folder = SHIPPED / "models" / shipped if shipped else Path(model)
    if shipped and Path(model, "model.json").is_file():
        warn(f"{model} is the shipped model; for the one saved here, say ./{model}")
    if folder.name == "model.json" and folder.is_file():
        folder = folder.parent
    if not folder.exists():
        raise InputError(
            f"there is no model at {model}; the shipped ones are {', '.join([*PRESETS, *BASELINES])}"
        )
    return folder


def resource_name(name: PathLike) -> str:
    """A local resource goes by its full path."""
    return os.path.abspath(name) if os.path.exists(name) else os.fspath(name)


def with_max_risk(model: Model, max_risk: float) -> Model:
    """The same model, with another threshold for the `meaning` flag."""
    if not 0 <= max_risk <= 1:
        raise InputError(f"{argument('max_risk')} must be from 0 to 1, not {max_risk:g}")
    manifest = manifest_of(model)
    if not (checking := manifest.scorer.checking):
        raise InputError(f"{model.name} has no risk: {argument('max_risk')} goes with balanced and best")
    scorer = replace(manifest.scorer, checking=checking._replace(max_risk=max_risk))
    return Model(manifest._replace(scorer=scorer), model.name)
