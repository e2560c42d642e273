"""From scored pairs to a model."""

import os
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, TypedDict, Unpack

import numpy as np

from cnrc_sts.assessment.datasets import Data, Dataset, read_datasets, sentences_of, without_sentences
from cnrc_sts.base.errors import InputError, warn
from cnrc_sts.base.storage import PathLike
from cnrc_sts.features.registry import needs_of
from cnrc_sts.features.resources import DEFAULTS, Resources
from cnrc_sts.fitting.feature_cache import cached_feature_matrix
from cnrc_sts.fitting.selection import CrossValidation, check_trainable
from cnrc_sts.formats.pairs import Layout
from cnrc_sts.languages.identification import check_languages
from cnrc_sts.scoring.batching import checked_pairs
from cnrc_sts.scoring.model import Model
from cnrc_sts.scoring.presets import feature_names, preset_named


class Options(TypedDict, total=False):
    """The keyword options of `train` and `ablate`, named as the commands' flags are."""

    gold: PathLike | None
    exclude: Data | None
    folds: str
    seed: int
    ridge: float | None
    languages: str
    columns: str | Sequence[str | int] | None
    header: bool | None
    encoding: str | None
    device: str
    encoder: PathLike | None
    vectors: PathLike | None
    lexicon: PathLike | None
    translator: PathLike | None
    roles: PathLike | None
    space: PathLike | None


@dataclass
class Experiment:
    """Training data with its features computed, ready to be cross-validated."""

    validation: CrossValidation
    resources: Resources
    record: dict[str, Any]


def prepare(data: Data, preset: str, names: Sequence[str], options: Options) -> Experiment:
    if unknown := options.keys() - Options.__annotations__.keys():
        raise TypeError(f"unexpected keyword argument {min(unknown)!r}")
    folds, seed = options.get("folds", "rows"), options.get("seed", 0)
    ridge = preset_named(preset).ridge if (asked := options.get("ridge")) is None else asked
    if not 0 <= ridge < np.inf or not 0 <= seed < 2**32:
        raise InputError("--ridge must be 0 or more, and --seed from 0 to 4294967295")
    languages = check_languages(options.get("languages", "auto"))
    resources = Resources(resource_names(options, names), device=options.get("device", "cpu"))
    layout = Layout.of(options.get("columns"), options.get("header"), options.get("encoding"))
    datasets = read_datasets(data, options.get("gold"), layout)
    read = sum(len(dataset.pairs) for dataset in datasets)
    if exclude := options.get("exclude"):
        keys = sentences_of(exclude, Layout(encoding=layout.encoding))
        datasets = [without_sentences(dataset, keys) for dataset in datasets]
    datasets = [dataset for dataset in datasets if len(dataset.pairs)]
    gold = np.array([score for dataset in datasets for score in dataset.gold], float)
    sets = np.repeat(np.arange(len(datasets)), [len(dataset.pairs) for dataset in datasets] or 0)
    if read > len(gold) == 0:
        raise InputError(f"--exclude leaves none of the {read} pairs")
    check_trainable(gold, sets, folds)
    matrix = np.concatenate([features_of(dataset, names, resources, languages) for dataset in datasets])
    record = {
        "preset": preset,
        "sets": [{"name": dataset.name, "pairs": len(dataset.pairs)} for dataset in datasets],
        "pairs": len(gold),
        "excluded": read - len(gold),
        "folds": folds,
        "seed": seed,
        "ridge": ridge,
    }
    return Experiment(
        CrossValidation(matrix, gold, sets, folds=folds, seed=seed, ridge=ridge), resources, record
    )


def features_of(dataset: Dataset, names: Sequence[str], resources: Resources, languages: str) -> Any:
    return cached_feature_matrix(checked_pairs(dataset.pairs), names, resources, languages, dataset.name)


def resource_names(options: Mapping[str, Any], features: Sequence[str]) -> dict[str, str]:
    """The resources that the user chose, local ones by their full path."""
    names = {kind: os.fspath(options[kind]) for kind in DEFAULTS if options.get(kind) is not None}
    for kind in sorted(names.keys() - _drawn_on(features)):
        warn(f"--{kind} has no effect: none of these features uses it")
    return {kind: os.path.abspath(name) if os.path.exists(name) else name for kind, name in names.items()}


def _drawn_on(features: Sequence[str]) -> set[str]:
    needs = set(needs_of(features))
    return needs | {"encoder"} if "vectors" in needs else needs


def train(
    data: Data,
    *,
    preset: str = "balanced",
    features: Sequence[str] | str | None = None,
    **options: Unpack[Options],
) -> Model:
    """Fit a model. Cross-validation chooses among the preset's features; `features` are all kept."""
    recipe = preset_named(preset)
    names = feature_names(recipe.features if features is None else features)
    experiment = prepare(data, preset, names, options)
    validation, resources = experiment.validation, experiment.resources
    if np.ptp(validation.features, axis=0).max() == 0:
        raise InputError("every feature is constant on these pairs: there is nothing to fit")
    choice = validation.choose(recipe.selection if features is None else "all")
    selected = [names[column] for column in choice.columns]
    return Model(
        names,
        selected,
        validation.fit(choice.columns, choice.isotonic).layer_,
        resources,
        {kind: resources.identity(kind) for kind in sorted(_drawn_on(names))},
        experiment.record | {"isotonic": choice.isotonic, "cross_validated_pearson": choice.score},
    )
