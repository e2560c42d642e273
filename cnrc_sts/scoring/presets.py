"""The recipes of the shipped models: candidate features, and how the output layer is fitted."""

from collections.abc import Iterable
from typing import NamedTuple

from cnrc_sts.base.errors import InputError
from cnrc_sts.features.registry import resolve


class Preset(NamedTuple):
    features: str  # Features and groups.
    selection: str  # See CrossValidation.choose.
    ridge: float


PRESETS = {
    "balanced": Preset("encoder,mismatch", "pruned", 0.02),
    "fast": Preset("static,mismatch", "pruned", 0.02),
    "best": Preset(
        "sentence,alignment,mismatch,phrase,xmeant,mt1_phrase,mt1_meant,cross_encoder", "pruned", 0.02
    ),
    "emap": Preset("emap", "ranked", 0.0),
    "mt1": Preset("mt1", "ranked", 0.0),
    "mt2": Preset("mt2", "ranked", 0.0),
    "qa": Preset("sentence,alignment,mismatch,quality", "all", 0.1),
}


def preset_named(name: str) -> Preset:
    if name not in PRESETS:
        raise InputError(f"there is no preset named {name!r}: choose from {', '.join(PRESETS)}")
    return PRESETS[name]


def feature_names(names: Iterable[str] | str) -> list[str]:
    """Feature names from a list of features, groups and presets."""
    listed = map(str.strip, names.split(",") if isinstance(names, str) else names)
    return resolve(",".join(PRESETS[name].features if name in PRESETS else name for name in listed))
