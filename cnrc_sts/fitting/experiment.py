"""Training data with its features computed, ready to be cross-validated."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from cnrc_sts.assessment.datasets import Data, Dataset, read_datasets, sentences_of, without_sentences
from cnrc_sts.base.errors import InputError, argument, warn
from cnrc_sts.base.options import with_defaults
from cnrc_sts.base.storage import resource_name
from cnrc_sts.features.coverage import reduced_feature_lists
from cnrc_sts.features.registry import Matrix, needs_of
from cnrc_sts.features.resources import KINDS, Resources
from cnrc_sts.fitting.feature_cache import cached_feature_matrix
from cnrc_sts.fitting.options import TrainingOptions
from cnrc_sts.fitting.selection import Choice, CrossValidation, check_trainable
from cnrc_sts.formats.given import checked_pairs
from cnrc_sts.formats.options import layout_of
from cnrc_sts.formats.rows import Layout
from cnrc_sts.languages.expectation import Expectation, option_for
from cnrc_sts.networks.tuned import COMPARER
from cnrc_sts.scoring.pipeline import Pipeline
from cnrc_sts.scoring.presets import feature_names, preset_named


@dataclass
class Experiment:
    names: list[str]  # The preset's or the user's features, as far as the languages allow.
    columns: list[str]  # Of the validation's matrix: those, then the others that were asked for.
    validation: CrossValidation
    resources: Resources
    expectation: Expectation
    record: dict[str, Any]
    selection: str  # See CrossValidation.choose.
    pairs: set[tuple[str, ...]]

    def choice(self) -> Choice:
        return self.validation.choose(self.selection, range(len(self.names)))

    def matrix(self, dataset: Dataset) -> Matrix:
        """The same columns for other data."""
        return _matrix(dataset, self.columns, self.resources, self.expectation)


def _matrix(dataset: Dataset, names: list[str], resources: Resources, expectation: Expectation) -> Matrix:
    return cached_feature_matrix(checked_pairs(dataset.pairs), names, resources, expectation, dataset.name)


def prepare(data: Data, given: TrainingOptions, others: Sequence[str] = ()) -> Experiment:
    """Read the data and work out the options' features, and the `others` too."""
    options = with_defaults(TrainingOptions, given)
    preset = preset_named(options["preset"], options["encoder"])
    names = feature_names(
        preset.features if options["features"] is None else options["features"], options["encoder"]
    )
    ridge = preset.ridge if options["ridge"] is None else options["ridge"]
    if not 0 <= ridge < np.inf or not 0 <= options["seed"] < 2**32:
        raise InputError(
            f"{argument('ridge')} must be 0 or more, and {argument('seed')} from 0 to 4294967295"
        )
    resources = Resources(resource_names(options, [*names, *others]), device=options["device"])
    layout = layout_of(options)
    datasets, excluded = _datasets(data, options, layout)
    gold = np.array([score for dataset in datasets for score in dataset.gold], float)
    sets = np.repeat(np.arange(len(datasets)), [len(dataset.pairs) for dataset in datasets] or 0)
    check_trainable(gold, sets, options["folds"])

    feature_lists = [
        names,
        *(reduced_feature_lists(names, fallback_features(options)) if options["features"] is None else []),
    ]
    pipeline, declared = Pipeline(resources, feature_lists), {dataset.languages for dataset in datasets}
    expectation = pipeline.expectation(
        option_for(options["languages"], declared.pop() if len(declared) == 1 else None)
    )
    names = list(feature_lists[pipeline.check(expectation)])
    columns = list(dict.fromkeys([*names, *others]))
    matrix = np.concatenate([_matrix(each, columns, resources, expectation) for each in datasets])
    record = {
        "preset": options["preset"],
        "sets": [{"name": dataset.name, "pairs": len(dataset.pairs)} for dataset in datasets],
        "pairs": len(gold),
        "excluded": excluded,
        "folds": options["folds"],
        "seed": options["seed"],
        "ridge": ridge,
        "layer": options["layer"],
    }
    validation = CrossValidation(
        matrix, gold, sets, folds=options["folds"], seed=options["seed"], ridge=ridge, layer=options["layer"]
    )
    # Choosing fits the layer hundreds of times, which only the linear one is quick enough for.
    selection = preset.selection if options["features"] is None and options["layer"] == "linear" else "all"
    pairs = {tuple(pair) for dataset in datasets for pair in dataset.pairs}
    return Experiment(names, columns, validation, resources, expectation, record, selection, pairs)


def fallback_features(options: TrainingOptions) -> list[str]:
    """The preset's features for languages with no lexicon. The user's own list has none."""
    preset = preset_named(options["preset"], options["encoder"])
    return preset.fallback_features() if options["features"] is None else []


def _datasets(data: Data, options: TrainingOptions, layout: Layout) -> tuple[list[Dataset], int]:
    """The sets that hold any pair, and how many pairs were excluded."""
    datasets = read_datasets(data, options["gold"], layout)
    read = sum(len(dataset.pairs) for dataset in datasets)
    if options["exclude"] is not None:
        keys = sentences_of(options["exclude"], Layout(encoding=layout.encoding))
        datasets = [without_sentences(dataset, keys) for dataset in datasets]
    kept = sum(len(dataset.pairs) for dataset in datasets)
    if read > kept == 0:
        raise InputError(f"{argument('exclude')} leaves none of the {read} pairs")
    return [dataset for dataset in datasets if len(dataset.pairs)], read - kept


def resource_names(options: Mapping[str, Any], features: Sequence[str]) -> dict[str, str]:
    """The resources that the user chose. If any feature needs the comparer, its encoder serves them all."""
    names = {kind: resource_name(options[kind]) for kind in KINDS if options.get(kind) is not None}
    for kind in sorted(names.keys() - drawn_on(features)):
        warn(f"{argument(kind)} has no effect: none of these features uses it")
    return {"encoder": COMPARER} | names if "comparer" in needs_of(features) else names


def drawn_on(features: Sequence[str]) -> set[str]:
    needs = set(needs_of(features))
    return needs | {"encoder"} if "vectors" in needs else needs
