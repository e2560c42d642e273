"""Training data with its features computed, ready to be cross-validated."""

import os
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, TypedDict

import numpy as np

from cnrc_sts.assessment.datasets import Data, Dataset, read_datasets
from cnrc_sts.assessment.exclusion import without_excluded
from cnrc_sts.base.errors import InputError, argument, warn
from cnrc_sts.base.options import with_defaults
from cnrc_sts.base.storage import fingerprint, resource_name
from cnrc_sts.base.version import VERSION
from cnrc_sts.features.coverage import reduced_feature_lists
from cnrc_sts.features.registry import Matrix, needs_of
from cnrc_sts.features.resources import BUILT_IN, KINDS, Resources, with_encoder
from cnrc_sts.fitting.feature_cache import cached_feature_matrix
from cnrc_sts.fitting.met import Unmet, gives_a_figure, tuned_networks
from cnrc_sts.fitting.options import TrainingOptions
from cnrc_sts.fitting.selection import Choice, CrossValidation, Mask, Nested, check_trainable
from cnrc_sts.formats.given import checked_pairs
from cnrc_sts.formats.options import layout_of
from cnrc_sts.formats.rows import Layout
from cnrc_sts.languages.expectation import Expectation, option_for
from cnrc_sts.networks.tuned import COMPARER
from cnrc_sts.scoring.layer import Array
from cnrc_sts.scoring.pipeline import Pipeline
from cnrc_sts.scoring.presets import feature_names, preset_named


class SetSize(TypedDict):
    """A set's name and its number of pairs."""

    name: str
    pairs: int


class Record(TypedDict):
    """What was fitted, on what, and how well it does on held-out pairs.

    `cross_validated_pearson` is taken from the `cross_validated_pairs` that no tuned network has met, and is
    None if those are too few. Whatever is chosen is chosen inside each fold.
    """

    preset: str | None  # None where the features were listed.
    sets: list[SetSize]
    pairs: int
    excluded: int
    folds: str
    seed: int
    ridge: float
    layer: str
    isotonic: bool
    resources: dict[str, str]
    cross_validated_pearson: float | None
    cross_validated_pairs: int
    signature: str


@dataclass
class Experiment:
    """Scored pairs, their features, and the options under which those are cross-validated."""

    options: TrainingOptions  # Every one, as it was given or settled.
    datasets: list[Dataset]
    excluded: int
    names: list[str]  # The preset's or the user's features, as far as the languages allow.
    fallback: list[str]  # The preset's features for languages with no lexicon, if they were asked for.
    columns: list[str]  # Of the validation's matrix: `names`, then the others that were asked for.
    selection: str  # See CrossValidation.choose.
    validation: CrossValidation
    resources: Resources
    expectation: Expectation
    unmet: Unmet

    def choice(self) -> Choice:
        """The features and the curve that the model gets."""
        return self.validation.choose(self.selection, range(len(self.names)), self.options["isotonic"])

    def nested(self) -> Nested:
        """The cross-validation of that choosing."""
        return self.validation.nested(self.selection, range(len(self.names)), self.options["isotonic"])

    def networks(self, others: Sequence[str] = ()) -> frozenset[str]:
        """The tuned networks behind the features, and behind some `others`."""
        return tuned_networks([*self.names, *others], self.resources)

    def counted(self, others: Sequence[str] = ()) -> Mask:
        """The pairs that a figure is from: those new to the networks, in sets that have a correlation."""
        unmet = self.unmet.by(self.networks(others))
        if not gives_a_figure(unmet):
            return np.zeros_like(unmet)
        return np.asarray(np.any(self.validation.scored_sets(unmet), axis=0))

    def figure(self, predicted: Array, counted: Mask) -> float | None:
        """The correlation of predictions with the gold on the `counted` pairs, if there are any."""
        return self.validation.correlation(predicted, counted) if counted.any() else None

    def matrix(self, dataset: Dataset) -> Matrix:
        """The same columns for other data."""
        return _matrix(dataset, self.columns, self.resources, self.expectation)

    def record(self, choice: Choice, nested: Nested) -> Record:
        """What to report of the choice and its cross-validation."""
        counted, options = self.counted(), self.options
        return {
            "preset": options["preset"] if options["features"] is None else None,
            "sets": [{"name": dataset.name, "pairs": len(dataset.pairs)} for dataset in self.datasets],
            "pairs": len(counted),
            "excluded": self.excluded,
            "folds": options["folds"],
            "seed": options["seed"],
            "ridge": self.validation.ridge,
            "layer": options["layer"],
            "isotonic": choice.isotonic,
            "resources": self._resource_names(),
            "cross_validated_pearson": self.figure(nested.predictions, counted),
            "cross_validated_pairs": int(counted.sum()),
            "signature": self._signature(int(counted.sum())),
        }

    def _resource_names(self) -> dict[str, str]:
        return {kind: self.resources.names[kind] for kind in sorted(drawn_on(self.columns))}

    def _signature(self, counted: int) -> str:
        validation, names = self.validation, self._resource_names()
        parts = {
            "n": counted,
            "gold": fingerprint(validation.gold.tolist())[:8],
            "features": fingerprint([self.selection, sorted(self.names)])[:8],
            "folds": f"{len(validation.splits)}-{validation.folds}",
            "seed": validation.seed,
            "layer": validation.layer,
            "isotonic": self.options["isotonic"],
            "ridge": f"{validation.ridge:g}",
            **{kind: os.path.basename(name) for kind, name in names.items() if name != BUILT_IN},
            "resources": fingerprint([self.resources.identity(kind)["checksum"] for kind in names])[:8],
            "version": VERSION,
        }
        return "|".join(f"{key}:{value}" for key, value in parts.items())


def _matrix(dataset: Dataset, names: list[str], resources: Resources, expectation: Expectation) -> Matrix:
    return cached_feature_matrix(checked_pairs(dataset.pairs), names, resources, expectation, dataset.name)


def prepare(
    data: Data, given: TrainingOptions, others: Sequence[str] = (), *, with_fallback: bool = False
) -> Experiment:
    """Read the data, and work out the options' features, the `others`, and perhaps the preset's fallback."""
    options = with_defaults(TrainingOptions, given)
    if not 0 <= (options["ridge"] or 0) < np.inf or not 0 <= options["seed"] < 2**32:
        raise InputError(
            f"{argument('ridge')} must be 0 or more, and {argument('seed')} from 0 to 4294967295"
        )
    if options["layer"] != "linear" and options["isotonic"] == "auto":
        options["isotonic"] = "no"  # These layers bend by themselves, and are too slow to choose for.
    preset, is_listed = preset_named(options["preset"], options["encoder"]), options["features"] is not None
    names = feature_names(
        preset.features if options["features"] is None else options["features"], options["encoder"]
    )

    datasets, excluded = _datasets(data, options)
    gold = np.array([score for dataset in datasets for score in dataset.gold], float)
    sets = np.repeat(np.arange(len(datasets)), [len(dataset.pairs) for dataset in datasets] or 0)
    check_trainable(gold, sets, options["folds"])
    unmet = Unmet([pair for dataset in datasets for pair in checked_pairs(dataset.pairs)])
    if "preset" not in given and not is_listed and options["encoder"] is None and _is_largely_met(unmet):
        options["preset"], preset = "untuned", preset_named("untuned")
        names = feature_names(preset.features)

    fallback = [] if is_listed else preset.fallback_features()
    others = [*others, *fallback] if with_fallback else others
    chosen = resource_names(options, [*names, *others])
    if preset.encoder and not is_listed:
        chosen.setdefault("encoder", preset.encoder)
    if preset.lexicon and not is_listed:
        chosen.setdefault("lexicon", preset.lexicon)
    resources = Resources(chosen, device=options["device"])
    feature_lists = [names] if is_listed else [names, *reduced_feature_lists(names, fallback)]
    pipeline, declared = Pipeline(resources, feature_lists), {dataset.languages for dataset in datasets}
    languages = option_for(options["languages"], declared.pop() if len(declared) == 1 else None)
    expectation = pipeline.expectation(languages)
    names = list(feature_lists[pipeline.check(expectation)])
    columns = list(dict.fromkeys([*names, *others]))
    matrix = np.concatenate([_matrix(each, columns, resources, expectation) for each in datasets])

    ridge = preset.ridge if options["ridge"] is None else options["ridge"]
    validation = CrossValidation(
        matrix, gold, sets, folds=options["folds"], seed=options["seed"], ridge=ridge, layer=options["layer"]
    )
    # Choosing fits the layer hundreds of times, which only the linear one is quick enough for.
    selection = "all" if is_listed or options["layer"] != "linear" else preset.selection
    return Experiment(
        options,
        datasets,
        excluded,
        names,
        fallback,
        columns,
        selection,
        validation,
        resources,
        expectation,
        unmet,
    )


def _is_largely_met(unmet: Unmet) -> bool:
    """Whether the comparer was tuned on most of the pairs. If so, it warns that another preset is used."""
    share = 1 - unmet.by(frozenset([COMPARER])).mean()
    if share > 0.5:
        warn(f"the comparer was tuned on {share:.0%} of these pairs, so the preset is untuned, not balanced")
    return bool(share > 0.5)


def _datasets(data: Data, options: TrainingOptions) -> tuple[list[Dataset], int]:
    """The sets that hold any pair, and how many pairs were excluded."""
    datasets = read_datasets(data, options["gold"], layout_of(options))
    read = sum(len(dataset.pairs) for dataset in datasets)
    if options["exclude"] is not None:
        datasets = without_excluded(datasets, options["exclude"], Layout(encoding=options["encoding"]))
    kept = sum(len(dataset.pairs) for dataset in datasets)
    if read > kept == 0:
        raise InputError(f"{argument('exclude')} leaves none of the {read} pairs")
    return [dataset for dataset in datasets if len(dataset.pairs)], read - kept


def resource_names(options: Mapping[str, Any], features: Sequence[str]) -> dict[str, str]:
    """The resources that the user chose, with a warning for each that none of the features uses."""
    names = {kind: resource_name(options[kind]) for kind in KINDS if options.get(kind) is not None}
    for kind in sorted(names.keys() - drawn_on(features)):
        warn(f"{argument(kind)} has no effect: none of these features uses it")
    return names


def drawn_on(features: Sequence[str]) -> set[str]:
    """The kinds of resource that the features depend on."""
    return with_encoder(needs_of(features))
