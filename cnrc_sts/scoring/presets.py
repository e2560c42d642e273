"""The presets of training: candidate features, and how the output layer is fitted on them."""

import os
from collections.abc import Iterable
from typing import NamedTuple

from cnrc_sts.base.errors import InputError
from cnrc_sts.base.storage import PathLike
from cnrc_sts.features.registry import resolve
from cnrc_sts.features.resources import MULTILINGUAL
from cnrc_sts.networks.tuned import COMPARER, tuned_named


class Preset(NamedTuple):
    """Candidate features, how to choose among them, the ridge penalty and the encoder."""

    features: str  # Features and groups.
    selection: str  # See CrossValidation.choose.
    ridge: float
    fallback: str = ""  # Features that stand in for those that need a lexicon, in languages that have none.
    encoder: str | None = None  # If not the default. The comparer's then serves every feature in one pass.
    lexicon: str | None = None  # If not the Spanish one alone.

    def fallback_features(self) -> list[str]:
        """The names that `fallback` stands for."""
        return resolve(self.fallback) if self.fallback else []


# Without `negation_mismatch`: beside the comparer, people's scores give it a weight of the wrong sign.
_ON_THE_COMPARER = "comparer,sentence,length_mismatch,number_mismatch,yisi,matched_share,content"

PRESETS = {
    "balanced": Preset(_ON_THE_COMPARER, "pruned", 0.02, "yisi", COMPARER),
    "fast": Preset("static,mismatch", "pruned", 0.02, lexicon=MULTILINGUAL),
    "best": Preset(f"{_ON_THE_COMPARER},joint,cross_encoder", "pruned", 0.02, "yisi", COMPARER),
    "qa": Preset("sentence,alignment,mismatch,quality,comparer", "all", 0.1, "plain", COMPARER),
    "emap": Preset("emap", "ranked", 0.0),
    "mt1": Preset("mt1", "ranked", 0.0),
    "mt2": Preset("mt2", "ranked", 0.0),
    "untuned": Preset("encoder,mismatch", "pruned", 0.02, "plain"),  # None of its networks met an STS year.
}
_ON_AN_ORDINARY_ENCODER = {
    "balanced": PRESETS["untuned"],
    "best": Preset(
        "sentence,alignment,mismatch,phrase,xmeant,mt1_phrase,mt1_meant,cross_encoder",
        "pruned",
        0.02,
        "plain",
    ),
    "qa": Preset("sentence,alignment,mismatch,quality", "all", 0.1, "plain"),
}


def preset_named(name: str, encoder: PathLike | None = None) -> Preset:
    """The preset of that name. On an `encoder` that is no comparer, it lacks the comparer's features."""
    if name not in PRESETS:
        raise InputError(f"there is no preset named {name!r}: choose from {', '.join(PRESETS)}")
    is_ordinary = encoder is not None and not tuned_named(os.fspath(encoder))
    return _ON_AN_ORDINARY_ENCODER.get(name, PRESETS[name]) if is_ordinary else PRESETS[name]


def listed_names(names: Iterable[str] | str) -> list[str]:
    """The names in a list, or in a string with commas between them."""
    listed = names.split(",") if isinstance(names, str) else list(names)
    if not all(isinstance(name, str) for name in listed):
        raise InputError("features are given by name, your own too once they have `@cnrc_sts.feature`")
    return [name.strip() for name in listed]


def feature_names(names: Iterable[str] | str, encoder: PathLike | None = None) -> list[str]:
    """Feature names from a list of features, groups and presets."""
    parts = (
        preset_named(name, encoder).features if name in PRESETS else name for name in listed_names(names)
    )
    return resolve(",".join(parts))
