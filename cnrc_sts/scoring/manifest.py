"""A model as `model.json`: names and plain numbers."""

import os
from collections.abc import Mapping
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from cnrc_sts.base.errors import ResourceError
from cnrc_sts.base.storage import PathLike, atomic_folder, read_manifest, reading, write_manifest
from cnrc_sts.features.registry import all_features
from cnrc_sts.features.resources import KINDS, Resources
from cnrc_sts.languages.codes import checked_language
from cnrc_sts.languages.expectation import USUAL
from cnrc_sts.networks.hub import DEFAULT_ENCODER
from cnrc_sts.scoring.layer import Layer
from cnrc_sts.scoring.scorer import Fit, Scorer

FORMAT_VERSION = 2


class Manifest(NamedTuple):
    feature_names: list[str]
    scorer: Scorer
    training: dict[str, Any]

    def content(self) -> dict[str, Any]:
        own, *others = map(_fit_content, self.scorer.fits)
        resources = self.scorer.resources
        return {
            "languages": list(self.scorer.languages),
            "features": self.feature_names,
            "selected": own["selected"],
            "resources": {kind: _entry(kind, resources) for kind in resources.recorded},
            "training": self.training,
            "layer": own["layer"],
            "other_layers": others,
        }

    def save(self, folder: PathLike) -> None:
        with atomic_folder(folder, "model") as scratch:
            write_manifest(scratch, "model", FORMAT_VERSION, self.content())


def read_model(folder: Path, device: str, replaced: Mapping[str, str]) -> Manifest:
    """`replaced` names resources to use in place of the model's own."""
    content = read_manifest(folder, "model", FORMAT_VERSION)
    with reading(folder, "model"):
        if content["format_version"] == 1:
            content = _from_version_1(content)
        names, layers = list(content["features"]), [content, *content["other_layers"]]
        recorded = {
            kind: {"checksum": entry["checksum"], **entry} for kind, entry in content["resources"].items()
        }
        unknown = {*names, *(name for layer in layers for name in layer["selected"])} - all_features().keys()
        if unknown := unknown or recorded.keys() - KINDS.keys():
            raise ResourceError(
                f"the model in {folder} uses features that this version lacks "
                f"({', '.join(sorted(unknown))}): upgrade cnrc-sts"
            )
        fits = list(map(_fit, layers))
        places = {kind: _find_resource(entry["name"], folder) for kind, entry in recorded.items()}
        first, second = map(checked_language, content["languages"])
        training = dict(content["training"])
    resources = Resources(places | dict(replaced), device=device, recorded=recorded)
    return Manifest(names, Scorer(fits, resources, (first, second)), training)


def _from_version_1(content: dict[str, Any]) -> dict[str, Any]:
    """It knew only Spanish and English, and ignored most of how an encoder's authors pool its states."""
    resources = dict(content["resources"])
    if "encoder" in resources and resources["encoder"]["name"] != DEFAULT_ENCODER:  # For which both agree.
        resources["encoder"] = resources["encoder"] | {"pooling": "plain"}
    return content | {"languages": USUAL, "other_layers": [], "resources": resources}


def _entry(kind: str, resources: Resources) -> dict[str, Any]:
    entry = {**resources.recorded[kind], "name": resources.names[kind]}
    if entry["name"] != resources.recorded[kind]["name"]:
        entry.pop("revision", None)  # It was another model's.
    return entry


def _fit(content: Mapping[str, Any]) -> Fit:
    arrays = {name: np.array(content["layer"][name], float) for name in ("weights", "means", "knots")}
    fit = Fit(list(content["selected"]), Layer(baseline=float(content["layer"]["baseline"]), **arrays))
    if len(fit.layer.weights) != len(fit.features):
        raise ValueError("the weights and the features differ in number")
    return fit


def _fit_content(fit: Fit) -> dict[str, Any]:
    return {
        "selected": fit.features,
        "layer": {name: np.asarray(part).tolist() for name, part in vars(fit.layer).items()},
    }


def _find_resource(name: str, model_folder: Path) -> str:
    """A resource of the user's own may travel with the model, inside its folder or beside it."""
    if os.path.isabs(name) and not os.path.exists(name):
        for place in (model_folder.resolve(), model_folder.resolve().parent):
            if (place / Path(name).name).exists():
                return str(place / Path(name).name)
    return name
