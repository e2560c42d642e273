"""`balanced` and `best` beside MiniLM's cosine on held-out domains, and what each network adds to `best`.

python -m experiments.assessment.unseen_domains [balanced] [best]
"""

import sys

import numpy as np

from cnrc_sts.base.correlation import pearson
from cnrc_sts.fitting.experiment import prepare
from cnrc_sts.fitting.options import TrainingOptions
from cnrc_sts.networks.tuned import COMPARER
from cnrc_sts.scoring.presets import feature_names
from experiments.assessment.peer import cached_cosines
from experiments.assessment.reporting import PEER, print_table
from experiments.cross_encoder.remembered import remember_judgements
from experiments.models.train import training_of
from experiments.models.untuned import peoples_scores

ADDITIONS = ("joint", "cross_encoder", "mt1_phrase")
UNSEEN = ("SMTnews", "FNWN", "tweet-news", "Spanish news")  # By the comparer too.


def by_domain() -> None:
    sets = training_of("balanced")[0]
    validation = prepare(
        sets, TrainingOptions(features="balanced", encoder=COMPARER, folds="sets")
    ).validation
    ours, rows = validation.nested("all").predictions, []
    for index, domain in enumerate(sets):
        if domain.name in UNSEEN:
            scores = ours[validation.sets == index], cached_cosines(domain.pairs)
            own, peers = (pearson(each, domain.gold) for each in scores)
            rows.append([domain.name, len(domain.pairs), own, peers, own - peers])
    rows.append(["Mean", "", *np.mean([row[2:] for row in rows], axis=0).tolist()])
    print_table(["Held-out domain", "Pairs", "balanced", PEER, "Lead"], rows)


def by_network() -> None:
    remember_judgements()
    experiment = prepare(
        training_of("best")[0],
        TrainingOptions(features=["balanced", *ADDITIONS], encoder=COMPARER, folds="sets"),
    )
    validation = experiment.validation
    choices = [ADDITIONS[:count] for count in range(len(ADDITIONS) + 1)]
    rows, by_people = [], validation.sets < len(peoples_scores())  # They come first.
    for added in choices:
        columns = list(map(experiment.columns.index, feature_names(["balanced", *added])))
        rows.append(
            [
                " and ".join(added) or "nothing",
                f"{validation.correlation(validation.predictions(columns, False), by_people):.4f}",
            ]
        )
    print_table(["Added to balanced", "Held-out Pearson"], rows)


if __name__ == "__main__":
    for part in sys.argv[1:] or ("balanced", "best"):
        {"balanced": by_domain, "best": by_network}[part]()
