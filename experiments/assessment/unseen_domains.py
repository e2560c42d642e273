"""`balanced` and `best` beside MiniLM's cosine on held-out domains, and what each network adds to `best`.

python -m experiments.assessment.unseen_domains
"""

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

MODELS = ("balanced", "best")
ADDITIONS = ("joint", "cross_encoder", "mt1_phrase")
UNSEEN = ("SMTnews", "FNWN", "tweet-news", "Spanish news")  # By the comparer too.


def by_domain() -> None:
    sets, held_out = training_of("balanced")[0], []
    for name in MODELS:
        validation = prepare(sets, TrainingOptions(features=name, encoder=COMPARER, folds="sets")).validation
        held_out.append(validation.nested("all").predictions)
    rows = []
    for index, domain in enumerate(sets):
        if domain.name in UNSEEN:
            peers = pearson(cached_cosines(domain.pairs), domain.gold)
            ours = [pearson(each[validation.sets == index], domain.gold) for each in held_out]
            rows.append([domain.name, len(domain.pairs), peers, *ours, *(each - peers for each in ours)])
    rows.append(["Mean", "", *np.mean([row[2:] for row in rows], axis=0).tolist()])
    print_table(["Held-out domain", "Pairs", PEER, *MODELS, *(f"Lead of {name}" for name in MODELS)], rows)


def by_network() -> None:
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
    remember_judgements()
    by_domain()
    by_network()
