"""`balanced` against the peer on held-out domains, and what the MEANT features would add to it."""

import time

import numpy as np

from cnrc_sts.base.correlation import pearson
from cnrc_sts.features import registry
from cnrc_sts.features.analysis.orientation import analyse
from cnrc_sts.fitting.experiment import TrainingOptions, prepare
from cnrc_sts.scoring.presets import PRESETS, feature_names
from experiments.assessment.peer import cached_cosines
from experiments.assessment.reporting import print_table
from experiments.models.data import by_domain, many_domains, minimal_pairs, model_labelled

if __name__ == "__main__":
    domains = by_domain(many_domains())
    names, roles = feature_names("balanced"), feature_names("xmeant,roles")
    validation = prepare(
        domains + model_labelled() + minimal_pairs(), TrainingOptions(features=names, folds="sets")
    ).validation
    ours = validation.nested_predictions(PRESETS["balanced"].selection)
    rows = []
    for index, domain in enumerate(domains):
        scores = ours[validation.sets == index], cached_cosines(domain.pairs)
        own, peers = (pearson(each, domain.gold) for each in scores)
        rows.append([domain.name, len(domain.pairs), own, peers, own - peers])
    rows.append(["Mean", "", *np.mean([row[2:] for row in rows], axis=0).tolist()])
    print_table(["Held-out domain", "Pairs", "balanced", "Peer", "Lead"], rows)

    experiment = prepare(domains, TrainingOptions(features=names + roles, folds="sets"))
    pairs, rows = analyse(domains[0].pairs[:500], experiment.resources), []
    for label, added, count in (
        ("balanced", names, len(names)),
        ("with MEANT features", roles, len(names + roles)),
    ):
        registry.compute(analyse(domains[0].pairs[-5:], experiment.resources), added)  # Loads the resources.
        start = time.process_time()
        registry.compute(pairs, added)
        cost = (time.process_time() - start) * 1000 / len(pairs)
        rows.append([label, f"{experiment.validation.score(range(count), False):.4f}", f"+{cost:.1f}"])
    print_table(["Features", "Held-out Pearson", "CPU ms a pair"], rows)
