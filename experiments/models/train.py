"""Make the shipped models: `python -m experiments.models.train [NAME...]`.

A model with no comparer keeps its own layer, since users' cut-offs were set on it. It is given only its
layers for other languages, unless `--anew` is said. Those on the comparer are always fitted anew.
With `--records`, each keeps all its layers and gets only a new record of its cross-validation.
"""

import sys
from dataclasses import replace

import cnrc_sts
from cnrc_sts.assessment.datasets import Data
from cnrc_sts.features.coverage import reduced_feature_lists
from cnrc_sts.features.resources import Resources
from cnrc_sts.fitting.experiment import prepare
from cnrc_sts.fitting.options import TrainingOptions
from cnrc_sts.fitting.training import other_fits
from cnrc_sts.networks.hub import DEFAULT_ENCODER
from cnrc_sts.networks.tuned import COMPARER
from cnrc_sts.scoring.loading import FITTED_MODELS
from cnrc_sts.scoring.model import Model
from cnrc_sts.scoring.presets import feature_names, preset_named
from experiments.common import RESOURCES, STS
from experiments.cross_encoder.remembered import remember_judgements
from experiments.models.ceilings import CEILINGS
from experiments.models.data import (
    by_domain,
    english,
    many_domains,
    model_labelled,
    purged,
    trial,
)
from experiments.models.untuned import untuned_sets

ON_THE_COMPARER = ("balanced", "best", "qa")


# Their ceilings see to errors. In the layer too, these would cost correlation on domains that it has not met.
OF_ERRORS = (
    "compared_error",
    "worst_word",
    "wrong_amount",
    "joint_error",
    "joint_worst_word",
    "joint_wrong_amount",
)


def layer_options(name: str) -> TrainingOptions:
    """For `balanced` or `best`. The latter has time for the untuned encoder, which errs in other ways."""
    # Selection would follow the model-labelled minimal pairs, so the features are listed.
    features = [each for each in feature_names(name) if each not in OF_ERRORS]
    own = {"encoder": COMPARER} if name == "balanced" else {"encoder": DEFAULT_ENCODER, "ridge": 0.1}
    return TrainingOptions(features=features, folds="sets", isotonic="no", **own)


def training_of(name: str) -> tuple[Data, TrainingOptions]:
    if name in ("balanced", "best"):
        return untuned_sets(400), layer_options(name)
    if name == "fast":
        return by_domain(many_domains()) + model_labelled(), {"folds": "sets"}
    if name in ("mt1", "mt2"):
        return purged(english()), {"languages": "en,en"}
    return trial() if name == "emap" else STS / "sts2017-en-es-train", {}


def fitted_anew(name: str) -> Model:
    data, options = training_of(name)
    remember_judgements()
    return replace(cnrc_sts.train(data, preset=name, **options), ceilings=CEILINGS.get(name))


def with_other_layers(name: str) -> Model:
    model, (data, options) = cnrc_sts.load(name), training_of(name)
    own, fallback = model.fits[0], preset_named(name).fallback_features()
    fits = [own]
    if reduced := reduced_feature_lists(own.features, fallback):
        features = [feature for each in reduced for feature in each]
        experiment = prepare(data, TrainingOptions(preset=name, features=features, **options))
        fits += other_fits(experiment, own.features, fallback)
    resources = Resources(model.resources.names)
    resources.record(model.resources.recorded)
    return replace(model, fits=fits, resources=resources)


def made(name: str, flags: list[str]) -> Model:
    if "--records" in flags:
        return replace(cnrc_sts.load(name), training=fitted_anew(name).training | {"preset": name})
    return fitted_anew(name) if "--anew" in flags or name in ON_THE_COMPARER else with_other_layers(name)


if __name__ == "__main__":
    for name in [argument for argument in sys.argv[1:] if not argument.startswith("--")] or FITTED_MODELS:
        model = made(name, sys.argv[1:])
        model.save(RESOURCES / "models" / name)
        print(name, *(fit.features for fit in model.fits), sep="\n  ", flush=True)
