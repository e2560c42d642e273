"""Make the shipped models: `python -m experiments.models.train [NAME...]`.

A released model keeps its own layer, since users' cut-offs were set on it. It is given only its layers for
other languages, unless `--anew` is said. Those on the comparer are always fitted anew.
"""

import sys
from dataclasses import replace

import cnrc_sts
from cnrc_sts.assessment.datasets import Data
from cnrc_sts.fitting.experiment import TrainingOptions, fallback_features, prepare
from cnrc_sts.fitting.training import other_fits
from cnrc_sts.scoring.coverage import reduced_recipes
from cnrc_sts.scoring.manifest import Manifest
from cnrc_sts.scoring.model import manifest_of
from cnrc_sts.scoring.presets import PRESETS
from experiments.common import RESOURCES, STS
from experiments.comparer import checking
from experiments.comparer.teachers import remember_inferences
from experiments.models.data import (
    by_domain,
    english,
    many_domains,
    minimal_pairs,
    model_labelled,
    purged,
    trial,
    unseen_by_cross_encoder,
)
from experiments.models.untuned import untuned_sets

ON_THE_COMPARER = ("balanced", "best", "qa")


def training_of(name: str) -> tuple[Data, dict[str, str]]:
    if name in ("balanced", "best"):
        return untuned_sets(400 if name == "balanced" else 150), {"folds": "sets"}
    if name in ("balanced@1", "fast"):
        extra = model_labelled() + (minimal_pairs() if name != "fast" else [])
        return by_domain(many_domains()) + extra, {"folds": "sets"}
    if name == "best@1":
        return unseen_by_cross_encoder(), {"folds": "sets"}
    if name in ("mt1", "mt2"):
        return purged(english()), {"languages": "en,en"}
    return trial() if name == "emap" else STS / "sts2017-en-es-train", {}


def fitted_anew(name: str) -> Manifest:
    data, options = training_of(name)
    if name == "best":
        remember_inferences()
    if name == "balanced":
        # Pruning follows the model-labelled minimal pairs. On people's scores, all the features do better.
        options = options | {"features": name}
    manifest = manifest_of(cnrc_sts.train(data, preset=name, **options))
    if name != "best":
        return manifest
    resources = manifest.scorer.resources
    thresholds = checking.fitted(name, resources, checking.SLOW_PAIRS)
    return manifest._replace(scorer=replace(manifest.scorer, checking=thresholds))


def with_other_layers(name: str) -> Manifest:
    manifest, (data, options) = manifest_of(cnrc_sts.load(name)), training_of(name)
    own, resources = manifest.scorer.fits[0], manifest.scorer.resources
    spare, fits = fallback_features(TrainingOptions(name)), [own]
    if reduced := reduced_recipes(own.features, spare):
        features = [feature for each in reduced for feature in each]
        fits += other_fits(prepare(data, TrainingOptions(name, features, **options)), own.features, spare)
    resources.recorded = {
        kind: {**entry, **resources.identity(kind)} for kind, entry in resources.recorded.items()
    }
    return manifest._replace(scorer=replace(manifest.scorer, fits=fits))


if __name__ == "__main__":
    for name in [argument for argument in sys.argv[1:] if argument != "--anew"] or PRESETS:
        manifest = (
            fitted_anew(name) if "--anew" in sys.argv or name in ON_THE_COMPARER else with_other_layers(name)
        )
        manifest.save(RESOURCES / "models" / name)
        print(name, *(fit.features for fit in manifest.scorer.fits), sep="\n  ", flush=True)
