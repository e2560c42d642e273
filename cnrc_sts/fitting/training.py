"""From scored pairs to a model."""

from collections.abc import Sequence

import numpy as np

from cnrc_sts.assessment.datasets import Data
from cnrc_sts.base.errors import InputError
from cnrc_sts.base.storage import PathLike, reading
from cnrc_sts.features.resources import Resources
from cnrc_sts.fitting.experiment import Experiment, TrainingOptions, drawn_on, fallback_features, prepare
from cnrc_sts.fitting.selection import Choice
from cnrc_sts.languages.codes import ENGLISH
from cnrc_sts.languages.expectation import USUAL, LanguagePair, english_last
from cnrc_sts.networks.tuned import COMPARER, tuned_named
from cnrc_sts.scoring.coverage import reduced_recipes
from cnrc_sts.scoring.manifest import Manifest
from cnrc_sts.scoring.model import Model, load, manifest_of
from cnrc_sts.scoring.risk import Checking
from cnrc_sts.scoring.scorer import Fit, Scorer


def train(
    data: Data,
    *,
    preset: str = "balanced",
    features: Sequence[str] | str | None = None,
    layer: str = "linear",
    gold: PathLike | None = None,
    exclude: Data | None = None,
    folds: str = "rows",
    seed: int = 0,
    ridge: float | None = None,
    languages: str = "auto",
    columns: str | Sequence[str | int] | None = None,
    header: bool | None = None,
    encoding: str | None = None,
    device: str = "cpu",
    encoder: PathLike | None = None,
    vectors: PathLike | None = None,
    lexicon: PathLike | None = None,
    translator: PathLike | None = None,
    roles: PathLike | None = None,
    space: PathLike | None = None,
) -> Model:
    """Fit a model on scored pairs.

    Args:
        data: A path, a set's name, a `Dataset`, a data frame, or a list of those or of dicts.
        preset: The recipe of a shipped model. Cross-validation chooses among its features.
        features: Features, groups or presets to use in its place. They are all kept.
        layer: "linear", "svr" or "boosting". The last two keep all of a preset's features.
        gold: A file of the scores of one input file.
        exclude: Data whose sentences must stay out: a pair that shares one is dropped.
        folds: Whether cross-validation holds out "rows" or whole "sets".
        seed: For the folds.
        ridge: The penalty for each pair; 0 is least squares, and None the preset's.
        languages: "fr,en", "fr+en" or "auto". A preset leaves out the features that they lack.
        columns, header, encoding: How to read a table, where that cannot be worked out.
        device: "cpu" or "cuda".
        encoder, vectors, lexicon, translator, roles, space: Resources in place of the built-in ones.

    Returns:
        The model. Its `selected` are the features kept, and its `training` has the cross-validated Pearson.
    """
    options = TrainingOptions.among(locals())
    spare = fallback_features(options)
    experiment = prepare(data, options, spare)
    validation, resources, names = experiment.validation, experiment.resources, experiment.names
    if np.ptp(validation.features, axis=0).max() == 0:
        raise InputError("every feature is constant on these pairs: there is nothing to fit")
    choice = experiment.choice()
    own = _fit(experiment, choice)
    resources.recorded = {
        kind: {"name": resources.names[kind], **resources.identity(kind)}
        for kind in sorted(drawn_on(experiment.columns))
    }
    fits = [own, *other_fits(experiment, own.features, spare)]
    scorer = Scorer(fits, resources, _usual(experiment), _checking(resources))
    record = experiment.record | {"isotonic": choice.isotonic, "cross_validated_pearson": choice.score}
    return Model(Manifest(names, scorer, record))


def other_fits(experiment: Experiment, selected: Sequence[str], spare: Sequence[str]) -> list[Fit]:
    """Layers for the languages that lack some of the selected features, fitted without those."""
    return [
        _fit(experiment, experiment.validation.choose("all", list(map(experiment.columns.index, recipe))))
        for recipe in reduced_recipes(selected, spare)
    ]


def _fit(experiment: Experiment, choice: Choice) -> Fit:
    layer = experiment.validation.fit(choice.columns, choice.isotonic)
    return Fit([experiment.columns[column] for column in choice.columns], layer)


def _checking(resources: Resources) -> Checking | None:
    """A comparer brings the thresholds that were set on it. Another encoder has none."""
    tuned = tuned_named(resources.names["encoder"])
    if not (tuned and "comparer" in resources.recorded and "checking" in tuned.content):
        return None
    if resources.names["encoder"] == COMPARER and "entailment" in resources.recorded:
        return manifest_of(load("best")).scorer.checking  # Its risk draws on that network too.
    with reading(tuned.folder, COMPARER):
        return Checking.of(tuned.content["checking"])


def _usual(experiment: Experiment) -> LanguagePair:
    """A model fitted on one language expects it beside English."""
    first, second = experiment.expectation.languages
    if {first, second} <= set(USUAL):
        return USUAL
    return english_last((first, ENGLISH if first == second else second))
