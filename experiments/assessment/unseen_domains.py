"""`balanced` and `best` beside MiniLM's cosine on held-out domains, and what each network adds to `best`.

python -m experiments.assessment.unseen_domains
"""

import numpy as np

from cnrc_sts.base.correlation import pearson
from cnrc_sts.fitting.experiment import prepare
from cnrc_sts.networks.tuned import COMPARER
from experiments.assessment.peer import cached_cosines
from experiments.assessment.reporting import PEER, print_table
from experiments.cross_encoder.remembered import remember_judgements
from experiments.models.train import OF_ERRORS, layer_options, training_of
from experiments.models.untuned import peoples_scores

MODELS = ("balanced", "best")
UNSEEN = ("SMTnews", "FNWN", "tweet-news", "Spanish news")  # By the comparer too.


def by_domain() -> None:
    sets, held_out = training_of("balanced")[0], []
    for name in MODELS:
        validation = prepare(sets, layer_options(name)).validation
        held_out.append(validation.nested("all", isotonic="no").predictions)
    rows = []
    for index, domain in enumerate(sets):
        if domain.name in UNSEEN:
            peers = pearson(cached_cosines(domain.pairs), domain.gold)
            ours = [pearson(each[validation.sets == index], domain.gold) for each in held_out]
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
        validation = prepare(sets, best | change).validation
        by_people = validation.sets < len(peoples_scores())  # They come first.
        predicted = validation.predictions(range(validation.features.shape[1]), False)
        rows.append([name, f"{validation.correlation(predicted, by_people):.4f}"])
    print_table(["Change to best", "Held-out Pearson"], rows)


if __name__ == "__main__":
    remember_judgements()
    by_domain()
    by_network()
