"""Finding a model by its name or folder."""

import json
import os
from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path

import numpy as np

from cnrc_sts.base.errors import InputError, argument, warn
from cnrc_sts.base.storage import SHIPPED, PathLike, resource_name
from cnrc_sts.features.coverage import check_uses
from cnrc_sts.features.resources import Resources
from cnrc_sts.scoring.layer import Layer
from cnrc_sts.scoring.model import Fit, Model
from cnrc_sts.scoring.saved import read_model

BASELINES = ("cosine", "yisi")  # Models of one feature and no fitting: the score is that feature times five.
FITTED_MODELS = ("balanced", "fast", "best", "qa", "emap", "mt1", "mt2")  # Each by the preset of its name.
SHIPPED_MODELS = (*FITTED_MODELS, *BASELINES)
BASELINE_CUT_OFFS = SHIPPED / "baseline-cut-offs.json"

_BASELINE_KNOTS = np.array([[-5.0, 0.1, 5.0], [0.0, 0.1, 5.0]])  # Values below zero keep their order.


def load(
    model: PathLike = "balanced",
    *,
    device: str = "cpu",
    translator: PathLike | None = None,
    lexicon: PathLike | None = None,
    encoder: PathLike | None = None,
) -> Model:
    """A shipped model by its name, or a saved one by its folder.

    `translator` and `lexicon` replace the model's own. With those of another language, it expects that one.
    `encoder` is for the baselines, "cosine" and "yisi", which are not fitted to any.
    """
    given = {"translator": translator, "lexicon": lexicon, "encoder": encoder}
    replaced = {kind: resource_name(name) for kind, name in given.items() if name is not None}
    if model in BASELINES and not Path(model, "model.json").is_file():
        found = _baseline(os.fspath(model), device, replaced)
    elif encoder is not None:
        raise InputError(
            f"{model} was fitted to its encoder: {argument('encoder')} goes with cosine, yisi or `train`"
        )
    else:
        found = read_model(_folder_of(model), device, replaced)
    for kind in replaced:
        check_uses(kind, found.selected, kind)
    return replace(found, name=os.fspath(model))


def _folder_of(model: PathLike) -> Path:
    is_shipped = model in FITTED_MODELS
    folder = SHIPPED / "models" / model if is_shipped else Path(model)
    if is_shipped and Path(model, "model.json").is_file():
        warn(f"{model} is the shipped model; for the one saved here, say ./{model}")
    if folder.name == "model.json" and folder.is_file():
        folder = folder.parent
    if not folder.exists():
        raise InputError(f"there is no model at {model}; the shipped ones are {', '.join(SHIPPED_MODELS)}")
    return folder


def _baseline(name: str, device: str, resource_names: Mapping[str, str]) -> Model:
    resources = Resources(resource_names, device=device)
    resources.record(["encoder"])
    fit = Fit([name], Layer(np.array([5.0]), np.zeros(1), 0.0, _BASELINE_KNOTS))
    return Model([name], [fit], resources, min_score=json.loads(BASELINE_CUT_OFFS.read_bytes())[name])
