"""Whether mpnet or LaBSE would pay in `best`: `python -m experiments.models.larger_encoders`.

Each one's cosine is added to the features of `best`, whose folds hold out whole domains.
"""

from collections.abc import Sequence

import numpy as np

from cnrc_sts.base.correlation import pearson
from cnrc_sts.fitting.experiment import prepare
from cnrc_sts.fitting.selection import CrossValidation
from experiments.assessment.peer import cosines
from experiments.assessment.reporting import print_table
from experiments.common import LABSE, MPNET
from experiments.comparer.teachers import Pairs, remembered
from experiments.cross_encoder.remembered import remember_judgements
from experiments.models.train import training_of
from experiments.models.untuned import peoples_scores


@remembered
def mpnet_cosine(pairs: Pairs) -> list[float]:
    return cosines(pairs, MPNET).tolist()


@remembered
def labse_cosine(pairs: Pairs) -> list[float]:
    return cosines(pairs, LABSE).tolist()


def correlations(own: CrossValidation, added: Sequence[list[float]], sets: Sequence[int]) -> list[float]:
    """Of the held-out predictions with the gold, in each of the sets."""
    features = np.column_stack([own.features, *added])
    validation = CrossValidation(features, own.gold, own.sets, folds="sets", seed=own.seed, ridge=own.ridge)
    predicted = validation.predictions(range(features.shape[1]), isotonic=False)
    return [pearson(predicted[own.sets == each], own.gold[own.sets == each]) for each in sets]


if __name__ == "__main__":
    remember_judgements()
    data, options = training_of("best")
    pairs = [pair for dataset in data for pair in dataset.pairs]
    mpnet, labse = mpnet_cosine(pairs), labse_cosine(pairs)
    validation = prepare(data, options).validation
    by_people = range(len(peoples_scores()))  # They come first.
    rows = []
    for name, added in {"Nothing": [], "mpnet": [mpnet], "LaBSE": [labse], "Both": [mpnet, labse]}.items():
        found = correlations(validation, added, by_people)
        rows.append(
            [name, *found, float(np.average(found, weights=[len(data[at].pairs) for at in by_people]))]
        )
    print_table(["Added", *(data[at].name for at in by_people), "Mean"], rows)
