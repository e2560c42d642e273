"""The recipes of the shipped models: candidate features, and how the output layer is fitted."""

import os
from collections.abc import Iterable
from typing import NamedTuple

from cnrc_sts.base.errors import InputError
from cnrc_sts.base.storage import PathLike
from cnrc_sts.features.registry import resolve
from cnrc_sts.networks.tuned import tuned_named


class Preset(NamedTuple):
    features: str  # Features and groups.
    selection: str  # See CrossValidation.choose.
    ridge: float
    fallback: str = ""  # Features that stand in for those that need a lexicon, in languages that have none.

    def fallback_features(self) -> list[str]:
        """The names that `fallback` stands for."""
        return resolve(self.fallback) if self.fallback else []


# Without `negation_mismatch`: beside the comparer, people's scores give it a weight of the wrong sign.
_ON_THE_COMPARER = "comparer,sentence,length_mismatch,number_mismatch,yisi,matched_share,content"

PRESETS = {
    "balanced": Preset(_ON_THE_COMPARER, "pruned", 0.02, "yisi"),
    "fast": Preset("static,mismatch", "pruned", 0.02),
    "best": Preset(f"{_ON_THE_COMPARER},mt1_phrase,cross_encoder,entailment", "pruned", 0.02, "yisi"),
    "balanced@1": Preset("encoder,mismatch", "pruned", 0.02, "plain"),
    "best@1": Preset(
        "sentence,alignment,mismatch,phrase,xmeant,mt1_phrase,mt1_meant,cross_encoder",
        "pruned",
        0.02,
        "plain",
    ),
    "emap": Preset("emap", "ranked", 0.0),
    "mt1": Preset("mt1", "ranked", 0.0),
    "mt2": Preset("mt2", "ranked", 0.0),
    "qa": Preset("sentence,alignment,mismatch,quality,comparer", "all", 0.1, "plain"),
    "qa@1": Preset("sentence,alignment,mismatch,quality", "all", 0.1, "plain"),
}


def shipped_name(name: str) -> str | None:
    """The key in PRESETS. NAME@1 stays the first model of a name, whether or not a newer one has come."""
    return next((each for each in (name, name.removesuffix("@1")) if each in PRESETS), None)


def first_of_its_name(name: str) -> str:
    """NAME@1 for a preset that has been replaced. Any other name is left as it is."""
    return f"{name}@1" if f"{name}@1" in PRESETS else name


def preset_named(name: str, encoder: PathLike | None = None) -> Preset:
    """An encoder with no comparer takes the recipe from before there was one."""
    if not (key := shipped_name(name)):
        raise InputError(f"there is no preset named {name!r}: choose from {', '.join(PRESETS)}")
    return PRESETS[key if encoder is None or tuned_named(os.fspath(encoder)) else first_of_its_name(key)]


def listed_names(names: Iterable[str] | str) -> list[str]:
    listed = names.split(",") if isinstance(names, str) else list(names)
    if not all(isinstance(name, str) for name in listed):
        raise InputError("features are given by name, your own too once they have `@cnrc_sts.feature`")
    return [name.strip() for name in listed]


def feature_names(names: Iterable[str] | str, encoder: PathLike | None = None) -> list[str]:
    """Feature names from a list of features, groups and presets."""
    parts = (
        preset_named(name, encoder).features if shipped_name(name) else name for name in listed_names(names)
    )
    return resolve(",".join(parts))
