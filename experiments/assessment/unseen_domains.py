"""`balanced` and `best` beside MiniLM's cosine on held-out domains, and what each network adds to `best`.

python -m experiments.assessment.unseen_domains
"""

import numpy as np

from cnrc_sts.assessment.datasets import Data
from cnrc_sts.base.correlation import pearson
from cnrc_sts.fitting.experiment import prepare
from cnrc_sts.fitting.options import TrainingOptions
from cnrc_sts.fitting.selection import CrossValidation
from cnrc_sts.networks.tuned import COMPARER
from cnrc_sts.scoring.layer import Array
from experiments.assessment.peer import cached_cosines
from experiments.assessment.reporting import PEER, print_table
from experiments.cross_encoder.remembered import remember_judgements
from experiments.models.train import OF_ERRORS, layer_options, training_of
from experiments.models.untuned import peoples_scores

MODELS = ("balanced", "best")
UNSEEN = ("SMTnews", "FNWN", "tweet-news", "Spanish news")  # By the comparer too.


def held_out(sets: Data, options: TrainingOptions) -> tuple[CrossValidation, Array]:
    """Each domain's scores, by a linear layer that was fitted on the others."""
    validation = prepare(sets, options).validation
    return validation, validation.predictions(range(validation.features.shape[1]), isotonic=False)


def by_domain() -> None:
    sets = training_of("balanced")[0]
    models = [held_out(sets, layer_options(name)) for name in MODELS]
    rows = []
    for index, domain in enumerate(sets):
        if domain.name in UNSEEN:
            peers = pearson(cached_cosines(domain.pairs), domain.gold)
            ours = [pearson(scores[validation.sets == index], domain.gold) for validation, scores in models]
            rows.append([domain.name, len(domain.pairs), peers, *ours, *(each - peers for each in ours)])
    rows.append(["Mean", "", *np.mean([row[2:] for row in rows], axis=0).tolist()])
    print_table(["Held-out domain", "Pairs", PEER, *MODELS, *(f"Lead of {name}" for name in MODELS)], rows)


def by_network() -> None:
    sets, best = training_of("best")
    features = best["features"]
    changes = {
        "Nothing": {},
        "Without the joint encoder": {"features": [each for each in features if "joint" not in each]},
        "Without the cross-encoder": {"features": [each for each in features if each != "cross_encoder"]},
        "Without the untuned encoder": {"encoder": COMPARER},
        "With the features of errors": {"features": [*features, *OF_ERRORS]},
        "With `mt1_phrase`": {"features": [*features, "mt1_phrase"]},
    }
    rows = []
    for name, change in changes.items():
        validation, predicted = held_out(sets, best | change)
        by_people = validation.sets < len(peoples_scores())  # They come first.
        rows.append([name, f"{validation.correlation(predicted, by_people):.4f}"])
    print_table(["Change to best", "Held-out Pearson"], rows)


if __name__ == "__main__":
    remember_judgements()
    by_domain()
    by_network()
