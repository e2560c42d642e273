"""From scored pairs to a model."""

import json
from collections.abc import Collection, Sequence
from typing import Unpack

import numpy as np

from cnrc_sts.assessment.datasets import Data
from cnrc_sts.base.errors import InputError
from cnrc_sts.base.options import shows_keywords
from cnrc_sts.base.storage import SHIPPED, reading
from cnrc_sts.features import registry
from cnrc_sts.features.coverage import reduced_feature_lists
from cnrc_sts.features.flags.risk import RiskModel
from cnrc_sts.features.probes import probe, still_hold
from cnrc_sts.features.resources import Probes, Resources
from cnrc_sts.fitting.experiment import Experiment, drawn_on, prepare
from cnrc_sts.fitting.options import TrainingOptions
from cnrc_sts.fitting.selection import Choice
from cnrc_sts.languages.codes import ENGLISH
from cnrc_sts.languages.expectation import USUAL, LanguagePair, english_last
from cnrc_sts.networks.tuned import COMPARER, tuned_named
from cnrc_sts.scoring.model import Fit, Model

SHIPPED_RISKS = SHIPPED / "risks.json"  # Fitted to the shipped comparer and the joint encoder together.


@shows_keywords
def train(data: Data, **options: Unpack[TrainingOptions]) -> Model:
    """Fit a model on scored pairs.

    Args:
        data: A path, a set's name, a `Dataset`, a data frame, or a list of those or of dicts.

    Returns:
        The model. Its `selected` are the features kept. Its `training` has the `cross_validated_pearson`,
        with all choosing done inside the folds, on the pairs that no tuned network has met. It is None if
        those are too few.
    """
    experiment = prepare(data, options, with_fallback=True)
    resources, names = experiment.resources, experiment.names
    if np.ptp(experiment.validation.features, axis=0).max() == 0:
        raise InputError("every feature is constant on these pairs: there is nothing to fit")
    choice = experiment.choice()
    own = _fit(experiment, choice)
    fits = [own, *other_fits(experiment, own.features, experiment.fallback)]
    resources.record(drawn_on(experiment.columns))
    if risk_model := risk_model_of(resources, drawn_on(experiment.columns)):
        resources.record({*resources.recorded, *registry.needs_of(risk_model.feature_names)})
    resources.probes = _probes(experiment)
    record = experiment.record(choice, experiment.nested())
    return Model(names, fits, resources, _usual(experiment), risk_model, dict(record))


def other_fits(experiment: Experiment, selected: Sequence[str], fallback: Sequence[str]) -> list[Fit]:
    """Layers for the languages that lack some of the selected features, fitted without those."""
    subsets = (
        list(map(experiment.columns.index, names)) for names in reduced_feature_lists(selected, fallback)
    )
    isotonic = experiment.options["isotonic"]
    return [_fit(experiment, experiment.validation.choose("all", subset, isotonic)) for subset in subsets]


def _probes(experiment: Experiment) -> dict[str, Probes]:
    """What the model keeps of each of the user's own features, to notice a change."""
    resources, found = experiment.resources, {}
    features = (registry.all_features()[name] for name in experiment.names)
    for own in (each for each in features if each.is_users_code):
        probes = probe(own.compute, resources, experiment.expectation.languages)
        if not still_hold(probes, own.compute, own.code, resources):
            probes = probes._replace(values=[])  # It gives new ones each time.
        code = own.code if len(set(probes.values) - {None}) < 2 else ""
        found[own.name] = probes._replace(is_exact=probes.is_exact and "vectors" not in own.needs, code=code)
    return found


def _fit(experiment: Experiment, choice: Choice) -> Fit:
    layer = experiment.validation.fit(choice.columns, choice.isotonic)
    return Fit([experiment.columns[column] for column in choice.columns], layer)


def risk_model_of(resources: Resources, kinds: Collection[str]) -> RiskModel | None:
    """The risk that was fitted to the comparer, if that is among the `kinds` that the score draws on."""
    tuned = tuned_named(resources.comparer_name)
    if not (tuned and "comparer" in kinds and "checking" in tuned.content):
        return None
    if resources.comparer_name == COMPARER:
        name = "best" if "joint_encoder" in kinds else "balanced"
        return RiskModel.of(json.loads(SHIPPED_RISKS.read_bytes())[name])
    with reading(tuned.folder, COMPARER):
        return RiskModel.of(tuned.content["checking"])


def _usual(experiment: Experiment) -> LanguagePair:
    """The languages that the model will expect. One that was fitted on one expects it beside English."""
    first, second = experiment.expectation.languages
    if {first, second} <= set(USUAL):
        return USUAL
    return english_last((first, ENGLISH if first == second else second))
