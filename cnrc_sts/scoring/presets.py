"""The recipes of the shipped models: candidate features, and how the output layer is fitted."""

from collections.abc import Iterable
from typing import NamedTuple

from cnrc_sts.base.errors import InputError
from cnrc_sts.features.registry import resolve


class Preset(NamedTuple):
    features: str  # Features and groups.
    selection: str  # See CrossValidation.choose.
    ridge: float
    spare: str = ""  # Features that stand in for those that need a lexicon, in languages that have none.


PRESETS = {
    "balanced": Preset("encoder,mismatch", "pruned", 0.02, "plain"),
    "fast": Preset("static,mismatch", "pruned", 0.02),
    "best": Preset(
        "sentence,alignment,mismatch,phrase,xmeant,mt1_phrase,mt1_meant,cross_encoder",
        "pruned",
        0.02,
        "plain",
    ),
    "emap": Preset("emap", "ranked", 0.0),
    "mt1": Preset("mt1", "ranked", 0.0),
    "mt2": Preset("mt2", "ranked", 0.0),
    "qa": Preset("sentence,alignment,mismatch,quality", "all", 0.1, "plain"),
}


def shipped_name(name: str) -> str | None:
    """The key in PRESETS. NAME@1 stays the first model of a name, whether or not a newer one has come."""
    return next((each for each in (name, name.removesuffix("@1")) if each in PRESETS), None)


def preset_named(name: str) -> Preset:
    if not (key := shipped_name(name)):
        raise InputError(f"there is no preset named {name!r}: choose from {', '.join(PRESETS)}")
    return PRESETS[key]


def feature_names(names: Iterable[str] | str) -> list[str]:
    """Feature names from a list of features, groups and presets."""
    listed = map(str.strip, names.split(",") if isinstance(names, str) else names)
    return resolve(",".join(preset_named(name).features if shipped_name(name) else name for name in listed))
