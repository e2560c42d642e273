"""The mean of a run's early and late weights: `python -m experiments.comparer.averaging EARLY LATE`.

Each is a copy of `candidate/` as `tune` exported it. Long tuning learns word order but wears down similarity
across languages, and the mean keeps most of both. It becomes the candidate. With --compare nothing is
written there, and the three are cross-validated under the output layer of `balanced`.
"""

import argparse
import tempfile
from collections.abc import Mapping
from pathlib import Path

import numpy as np

from cnrc_sts.base.correlation import pearson
from cnrc_sts.fitting.experiment import prepare
from cnrc_sts.fitting.options import TrainingOptions
from cnrc_sts.networks.pooling import Floats
from cnrc_sts.networks.tuned import save_tuned, tuned_named
from experiments.assessment.reporting import print_table
from experiments.comparer.tune import CANDIDATE
from experiments.models.train import training_of
from experiments.models.untuned import peoples_scores

_CROSSLINGUAL = ("MSRvid", "images", "MSRpar", "headlines", "crosslingual-trial", "contrasts/forum.tsv")


def mean(first: Mapping[str, Floats], second: Mapping[str, Floats]) -> dict[str, Floats]:
    return {name: (first[name] + second[name]) / 2 for name in second}


def save_mean(early: str, late: str, path: Path) -> None:
    first, second = tuned_named(early), tuned_named(late)
    training = second.content["training"] | {"averaged_with": first.content["training"]}
    content = {key: second.content[key] for key in ("base", "distances")} | {"training": training}
    changes, head = mean(first.changes(), second.changes()), mean(first.head(), second.head())
    save_tuned(path, content, changes, head, is_compact=True)


def held_out_pearson(encoder: str) -> list[float]:
    """Over the domains that people scored, and over the crosslingual ones."""
    data = training_of("balanced")[0]
    experiment = prepare(data, TrainingOptions(preset="balanced", encoder=encoder, folds="sets"))
    validation, (columns, isotonic) = experiment.validation, experiment.choice()
    predicted, rows = validation.predictions(columns, isotonic), validation.sets
    found = np.array([pearson(predicted[rows == at], validation.gold[rows == at]) for at in range(len(data))])
    groups = [each.name for each in peoples_scores()], _CROSSLINGUAL
    weights = ([len(each.pairs) * (each.name in names) for each in data] for names in groups)
    return [float(np.average(found, weights=each)) for each in weights]


def compare(early: str, late: str) -> None:
    with tempfile.TemporaryDirectory() as folder:
        save_mean(early, late, both := Path(folder, "mean"))
        encoders = {"Early": early, "Late": late, "Their mean": str(both)}
        rows = [[name, *held_out_pearson(each)] for name, each in encoders.items()]
    print_table(["Weights", "Scored by people", "Crosslingual"], rows)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("early")
    parser.add_argument("late")
    parser.add_argument("--compare", action="store_true")
    arguments = parser.parse_args()
    if arguments.compare:
        compare(arguments.early, arguments.late)
    else:
        save_mean(arguments.early, arguments.late, CANDIDATE)
