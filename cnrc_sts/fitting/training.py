"""From scored pairs to a model."""

import json
from collections.abc import Sequence
from typing import Unpack

import numpy as np

from cnrc_sts.assessment.datasets import Data
from cnrc_sts.base.errors import InputError
from cnrc_sts.base.options import shows_keywords, with_defaults
from cnrc_sts.base.storage import SHIPPED, reading
from cnrc_sts.features.coverage import reduced_feature_lists
from cnrc_sts.features.flags.risk import RiskModel
from cnrc_sts.features.resources import Resources
from cnrc_sts.fitting.experiment import Experiment, drawn_on, fallback_features, prepare
from cnrc_sts.fitting.options import TrainingOptions
from cnrc_sts.fitting.selection import Choice
from cnrc_sts.languages.codes import ENGLISH
from cnrc_sts.languages.expectation import USUAL, LanguagePair, english_last
from cnrc_sts.networks.tuned import COMPARER, tuned_named
from cnrc_sts.scoring.model import Fit, Model

ENTAILMENT_RISK = (
    SHIPPED / "entailment-risk.json"
)  # Fitted to the shipped comparer and that network together.


@shows_keywords
def train(data: Data, **options: Unpack[TrainingOptions]) -> Model:
    """Fit a model on scored pairs.

    Args:
        data: A path, a set's name, a `Dataset`, a data frame, or a list of those or of dicts.

    Returns:
        The model. Its `selected` are the features kept, and its `training` has the cross-validated Pearson.
    """
    fallback = fallback_features(with_defaults(TrainingOptions, options))
    experiment = prepare(data, options, fallback)
    validation, resources, names = experiment.validation, experiment.resources, experiment.names
    if np.ptp(validation.features, axis=0).max() == 0:
        raise InputError("every feature is constant on these pairs: there is nothing to fit")
    choice = experiment.choice()
    own = _fit(experiment, choice)
    resources.record(drawn_on(experiment.columns))
    fits = [own, *other_fits(experiment, own.features, fallback)]
    record = experiment.record | {"isotonic": choice.isotonic, "cross_validated_pearson": choice.score}
    return Model(names, fits, resources, _usual(experiment), _risk_model(resources), record)


def other_fits(experiment: Experiment, selected: Sequence[str], fallback: Sequence[str]) -> list[Fit]:
    """Layers for the languages that lack some of the selected features, fitted without those."""
    return [
        _fit(experiment, experiment.validation.choose("all", list(map(experiment.columns.index, names))))
        for names in reduced_feature_lists(selected, fallback)
    ]


def _fit(experiment: Experiment, choice: Choice) -> Fit:
    layer = experiment.validation.fit(choice.columns, choice.isotonic)
    return Fit([experiment.columns[column] for column in choice.columns], layer)


def _risk_model(resources: Resources) -> RiskModel | None:
    """The risk that was fitted to the model's comparer. Another encoder has none."""
    tuned = tuned_named(resources.names["encoder"])
    if not (tuned and "comparer" in resources.recorded and "checking" in tuned.content):
        return None
    if resources.names["encoder"] == COMPARER and "entailment" in resources.recorded:
        return RiskModel.of(json.loads(ENTAILMENT_RISK.read_bytes()))
    with reading(tuned.folder, COMPARER):
        return RiskModel.of(tuned.content["checking"])


def _usual(experiment: Experiment) -> LanguagePair:
    """The languages that the model will expect. One that was fitted on one expects it beside English."""
    first, second = experiment.expectation.languages
    if {first, second} <= set(USUAL):
        return USUAL
    return english_last((first, ENGLISH if first == second else second))
