"""How close two texts in different languages are in meaning, from 0 to 5, and why."""

import importlib
import pkgutil
from typing import TYPE_CHECKING, Any

from cnrc_sts.base.errors import InputError, ResourceError, StsError, StsWarning
from cnrc_sts.base.version import VERSION

# Lets a checkout in the working folder find the mapped subpackages of a regular install.
__path__ = pkgutil.extend_path(__path__, __name__)
__version__ = VERSION

if TYPE_CHECKING:
    from cnrc_sts.aligning.aligner import align, align_files
    from cnrc_sts.assessment.datasets import Dataset
    from cnrc_sts.assessment.evaluation import compare, evaluate
    from cnrc_sts.assessment.named_sets import fetch
    from cnrc_sts.assessment.systems import evaluate_systems
    from cnrc_sts.assessment.threshold import suggest_threshold
    from cnrc_sts.checking.check import check_files
    from cnrc_sts.checking.summary import IncompleteCheckError
    from cnrc_sts.features.registry import feature
    from cnrc_sts.fitting.ablation import ablate
    from cnrc_sts.fitting.comparer import build_comparer
    from cnrc_sts.fitting.regression import OutputLayer
    from cnrc_sts.fitting.training import train
    from cnrc_sts.fitting.transformer import PairFeatures
    from cnrc_sts.runs.files import features_file, predict_file
    from cnrc_sts.runs.filtering import filter_file
    from cnrc_sts.scoring.loading import load
    from cnrc_sts.scoring.model import Model

# Imported on first use: scikit-learn alone takes longer to import than scoring a pair does.
_HOMES = {
    "Dataset": "assessment.datasets",
    "IncompleteCheckError": "checking.summary",
    "Model": "scoring.model",
    "OutputLayer": "fitting.regression",
    "PairFeatures": "fitting.transformer",
    "ablate": "fitting.ablation",
    "align": "aligning.aligner",
    "align_files": "aligning.aligner",
    "build_comparer": "fitting.comparer",
    "check_files": "checking.check",
    "compare": "assessment.evaluation",
    "evaluate": "assessment.evaluation",
    "evaluate_systems": "assessment.systems",
    "feature": "features.registry",
    "features_file": "runs.files",
    "fetch": "assessment.named_sets",
    "filter_file": "runs.filtering",
    "load": "scoring.loading",
    "predict_file": "runs.files",
    "suggest_threshold": "assessment.threshold",
    "train": "fitting.training",
}

__all__ = [
    "Dataset",
    "IncompleteCheckError",
    "InputError",
    "Model",
    "OutputLayer",
    "PairFeatures",
    "ResourceError",
    "StsError",
    "StsWarning",
    "ablate",
    "align",
    "align_files",
    "build_comparer",
    "check_files",
    "compare",
    "evaluate",
    "evaluate_systems",
    "feature",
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
