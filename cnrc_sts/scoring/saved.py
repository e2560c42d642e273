"""A model as `model.json`: names and plain numbers."""

import os
from collections.abc import Mapping
from dataclasses import fields
from pathlib import Path
from typing import Any

import numpy as np

from cnrc_sts.base.errors import ResourceError, worded
from cnrc_sts.base.storage import PathLike, atomic_folder, read_manifest, reading, write_manifest
from cnrc_sts.features import plugins
from cnrc_sts.features.flags.ceilings import Ceilings
from cnrc_sts.features.flags.risk import RiskModel
from cnrc_sts.features.registry import all_features, check_unchanged, is_known
from cnrc_sts.features.resources import KINDS, Probes, Resources
from cnrc_sts.languages.codes import checked_language
from cnrc_sts.languages.expectation import USUAL
from cnrc_sts.networks.hub import DEFAULT_ENCODER
from cnrc_sts.networks.tuned import tuned_named
from cnrc_sts.scoring.layer import Layer
from cnrc_sts.scoring.model import USUAL_MIN_SCORE, Fit, Model
from cnrc_sts.scoring.nonlinear import KernelLayer, TreeLayer

FORMAT_VERSION = 2

_LOAD_PLUGIN = worded("import it first", "name it with --plugin")

LAYERS: dict[str, Any] = {each.kind: each for each in (Layer, KernelLayer, TreeLayer)}


def content_of(model: Model) -> dict[str, Any]:
    """All that `model.json` holds of a model."""
    own, *others = map(_fit_content, model.fits)
    return {
        "languages": list(model.languages),
        "min_score": model.min_score,
        "features": model.feature_names,
        "selected": own["selected"],
        "resources": {kind: _entry(kind, model.resources) for kind in model.resources.recorded},
        "plugins": _origins(model.feature_names),
        "probes": {name: each._asdict() for name, each in model.resources.probes.items()},
        "training": model.training,
        "layer": own["layer"],
        "other_layers": others,
        "checking": model.risk_model and model.risk_model.content(),
        "ceilings": model.ceilings and model.ceilings._asdict(),
    }


def save_model(model: Model, folder: PathLike) -> None:
    """Write a model's folder, whole or not at all."""
    with atomic_folder(folder, "model") as scratch:
        write_manifest(scratch, "model", FORMAT_VERSION, content_of(model))


def read_model(folder: Path, device: str, replaced: Mapping[str, str]) -> Model:
    """The model in a folder. `replaced` names resources to use in place of its own."""
    content = read_manifest(folder, "model", FORMAT_VERSION)
    with reading(folder, "model"):
        if content["format_version"] == 1:
            content = _from_version_1(content)
        names, layers = list(content["features"]), [content, *content["other_layers"]]
        recorded = {
            kind: {"checksum": entry["checksum"], **entry} for kind, entry in content["resources"].items()
        }
        risk_model = RiskModel.of(content["checking"]) if content.get("checking") else None
        ceilings = Ceilings.of(content["ceilings"]) if content.get("ceilings") else None
        used = {*names, *(name for layer in layers for name in layer["selected"])}
        used.update(risk_model.feature_names if risk_model else (), ceilings.features if ceilings else ())
        if unknown := {name for name in used if not is_known(name)} or recorded.keys() - KINDS.keys():
            raise _lacking(folder, sorted(unknown), content.get("plugins", {}))
        fits = list(map(_fit, layers))
        places = {kind: _find_resource(entry["name"], folder) for kind, entry in recorded.items()}
        if "comparer" in recorded and os.path.isabs(places["encoder"]) and tuned_named(str(folder.resolve())):
            places["encoder"] = str(folder.resolve())  # It is its own encoder, wherever it was made.
        first, second = map(checked_language, content["languages"])
        training, min_score = dict(content["training"]), float(content.get("min_score", USUAL_MIN_SCORE))
        # With another lexicon or translator, a feature that uses it is meant to give other values.
        probes = {
            name: _probes(each)
            for name, each in content.get("probes", {}).items()
            if replaced.keys().isdisjoint(all_features()[name].needs)
        }
    resources = Resources(places | dict(replaced), device=device, recorded=recorded, probes=probes)
    for name in probes:
        check_unchanged(all_features()[name], resources)
    return Model(
        names, fits, resources, (first, second), risk_model, training, min_score=min_score, ceilings=ceilings
    )


def _from_version_1(content: dict[str, Any]) -> dict[str, Any]:
    """Upgrade format 1, which knew only Spanish and English and pooled every encoder plainly."""
    resources = dict(content["resources"])
    if "encoder" in resources and resources["encoder"]["name"] != DEFAULT_ENCODER:  # For which both agree.
        resources["encoder"] = resources["encoder"] | {"pooling": "plain"}
    return content | {"languages": USUAL, "other_layers": [], "resources": resources}


def _entry(kind: str, resources: Resources) -> dict[str, Any]:
    entry = {**resources.recorded[kind], "name": resources.names[kind]}
    if entry["name"] != resources.recorded[kind]["name"]:
        entry.pop("revision", None)  # It was another model's.
    return entry


def _lacking(folder: Path, names: list[str], origins: Mapping[str, str]) -> ResourceError:
    if needed := sorted({origins[name] for name in names if name in origins}):
        return ResourceError(
            f"the model in {folder} needs the plugin that defines {', '.join(names)}: {_LOAD_PLUGIN}. "
            f"In training it was {', '.join(needed)}"
        )
    return ResourceError(
        f"the model in {folder} uses features that this version lacks ({', '.join(names)}): "
        f"upgrade cnrc-sts, or if they are from a plugin of your own, {_LOAD_PLUGIN}"
    )


def _origins(names: list[str]) -> dict[str, str]:
    """Where each of the user's own features was defined. It serves a message, and is never run."""
    own = map(all_features().__getitem__, names)
    known = plugins.loaded | {"__main__": "a script or notebook"}
    return {each.name: known.get(each.module, each.module) for each in own if each.is_users_code}


def _probes(content: Mapping[str, Any]) -> Probes:
    first, second = map(checked_language, content["languages"])
    values = [None if value is None else float(value) for value in content["values"]]
    return Probes((first, second), values, bool(content["is_exact"]), str(content["code"]))


def _fit(content: Mapping[str, Any]) -> Fit:
    kind = LAYERS[content["layer"].get("kind", "linear")]
    parts: dict[str, Any] = {part.name: np.array(content["layer"][part.name], float) for part in fields(kind)}
    fit = Fit(list(content["selected"]), kind(**{name: part[()] for name, part in parts.items()}))
    if len(fit.layer.means) != len(fit.features):
        raise ValueError("the weights and the features differ in number")
    return fit


def _fit_content(fit: Fit) -> dict[str, Any]:
    parts = {name: np.asarray(part).tolist() for name, part in vars(fit.layer).items()}
    return {"selected": fit.features, "layer": {"kind": fit.layer.kind, **parts}}


def _find_resource(name: str, model_folder: Path) -> str:
    """Where a resource is now. The user's own may have moved with the model, in its folder or beside."""
    if os.path.isabs(name) and not os.path.exists(name):
        for place in (model_folder.resolve(), model_folder.resolve().parent):
            if (place / Path(name).name).exists():
                return str(place / Path(name).name)
    return name
