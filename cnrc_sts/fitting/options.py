"""The options of `train` and `ablate`."""

from collections.abc import Sequence
from typing import Annotated

from cnrc_sts.assessment.datasets import Data
from cnrc_sts.base.options import Option
from cnrc_sts.base.storage import PathLike
from cnrc_sts.features.resources import DEVICES
from cnrc_sts.fitting.layers import FITTERS
from cnrc_sts.formats.options import FileOptions

Names = Sequence[str] | str


class TrainingOptions(FileOptions, total=False):
    """What to fit, how to cross-validate it, and resources in place of the built-in ones."""

    preset: Annotated[
        str,
        Option(
            "balanced",
            "features for cross-validation to choose among. If neither this nor the features are given, "
            "data that the comparer has largely met gets untuned",
        ),
    ]
    features: Annotated[
        Names | None, Option(None, "exactly these features, groups or presets' features", "A,B")
    ]
    layer: Annotated[str, Option("linear", "the output layer", choices=tuple(FITTERS))]
    isotonic: Annotated[
        str,
        Option(
            "auto", "whether the isotonic layer follows, or is cross-validated", choices=("auto", "yes", "no")
        ),
    ]
    gold: Annotated[PathLike | None, Option(None, "a file with the scores of the one input file", "FILE")]
    exclude: Annotated[
        Data | None, Option(None, "drop pairs that share a sentence with this", "DATA", is_repeatable=True)
    ]
    folds: Annotated[str, Option("rows", "hold out rows or whole sets", choices=("rows", "sets"))]
    seed: Annotated[int, Option(0, "for the folds")]
    ridge: Annotated[
        float | None, Option(None, "the ridge penalty per pair, if not the preset's; 0 is least squares")
    ]
    device: Annotated[str, Option("cpu", "where the networks run", choices=DEVICES)]
    encoder: Annotated[PathLike | None, Option(None, "a sentence encoder's Hub name or folder, or comparer")]
    vectors: Annotated[PathLike | None, Option(None, "English word2vec, GloVe or fastText vectors", "FILE")]
    lexicon: Annotated[PathLike | None, Option(None, "from `build lexicon`", "FILE")]
    translator: Annotated[PathLike | None, Option(None, "a folder from `build translator`, or a Hub name")]
    roles: Annotated[PathLike | None, Option(None, "from `build roles`", "FOLDER")]
    space: Annotated[
        PathLike | None,
        Option(None, "an English space from `relatedness build`, for esa, lsa and ssa", "FOLDER"),
    ]
