"""How close a Spanish text and an English text are in meaning, from 0 to 5, and why."""

import importlib
import pkgutil
from typing import TYPE_CHECKING, Any

from cnrc_sts.errors import InputError, ResourceError, StsError, StsWarning
from cnrc_sts.version import VERSION

# Lets a checkout in the working folder find the mapped subpackages of a regular install.
__path__ = pkgutil.extend_path(__path__, __name__)
__version__ = VERSION

if TYPE_CHECKING:
    from cnrc_sts.ablation import ablate
    from cnrc_sts.catalogue import fetch
    from cnrc_sts.corpus import features_file, filter_file, predict_file
    from cnrc_sts.datasets import Dataset
    from cnrc_sts.evaluation import compare, evaluate
    from cnrc_sts.model import Model, load
    from cnrc_sts.regression import OutputLayer
    from cnrc_sts.threshold import suggest_threshold
    from cnrc_sts.training import train
    from cnrc_sts.transformer import PairFeatures

# Imported on first use: scikit-learn alone takes longer to import than scoring a pair does.
_HOMES = {
    "Dataset": "datasets",
    "Model": "model",
    "OutputLayer": "regression",
    "PairFeatures": "transformer",
    "ablate": "ablation",
    "compare": "evaluation",
    "evaluate": "evaluation",
    "features_file": "corpus",
    "fetch": "catalogue",
    "filter_file": "corpus",
    "load": "model",
    "predict_file": "corpus",
    "suggest_threshold": "threshold",
    "train": "training",
}

__all__ = [
    "Dataset",
    "InputError",
    "Model",
    "OutputLayer",
    "PairFeatures",
    "ResourceError",
    "StsError",
    "StsWarning",
    "ablate",
    "compare",
    "evaluate",
    "features_file",
    "fetch",
    "filter_file",
    "load",
    "predict_file",
    "suggest_threshold",
    "train",
]


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(importlib.import_module(f"{__name__}.{_HOMES[name]}"), name)


def __dir__() -> list[str]:
    return __all__
