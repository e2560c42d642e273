"""The shipped ceilings, and what they do on development data: `python -m experiments.models.ceilings`."""

from dataclasses import replace

import numpy as np

import cnrc_sts
from cnrc_sts.base.correlation import pearson
from cnrc_sts.features.flags.ceilings import FLAGGED, Ceilings
from cnrc_sts.features.flags.risk import Curve
from cnrc_sts.scoring.model import Model
from experiments.assessment.reporting import print_table
from experiments.cross_encoder.remembered import remember_judgements
from experiments.models.untuned import peoples_scores
from experiments.risk.sets import contrasts, development_sets

# About two published pairs in a hundred pass the middle point. A lower one costs correlation with people.
_BY_ERROR = Curve([0.5, 2.5, 6.0], [5.0, FLAGGED, 3.0])
_BY_JOINT_ERROR = Curve([1.5, 3.3], [5.0, FLAGGED])
_FLAGS = {"number": 0.0, "negation": -1.0, "roles": -2.0}

CEILINGS = {
    "balanced": Ceilings({"compared_error": _BY_ERROR}, _FLAGS),
    "best": Ceilings({"joint_error": _BY_JOINT_ERROR}, _FLAGS),
    # It was fitted on translations alone, and would take an unrelated pair for a poor one.
    "qa": Ceilings({"compared_similarity": Curve([0.0, 0.3, 0.55], [0.0, 1.9, 5.0])}, {}),
}
_KINDS = ("number", "negation", "roles")


def figures(model: Model) -> list[object]:
    sets, rows = peoples_scores(), contrasts()
    found = [pearson(model.predict(each.pairs[:200]), each.gold[:200]) for each in sets]
    groups = [[(row[1], row[3]) for row in rows if row[0] == kind] for kind in _KINDS]
    groups += [
        [row[1:3] for row in rows if row[0] in _KINDS],
        [each[:2] for each in development_sets()["news"][:300]],
    ]
    mean = float(np.average(found, weights=[len(each.pairs[:200]) for each in sets]))
    return [mean, *(f"{np.mean(model.predict(pairs) <= 3.5):.0%}" for pairs in groups)]


if __name__ == "__main__":
    remember_judgements()
    table = []
    for name in ("balanced", "best"):
        model = cnrc_sts.load(name)
        table += [[f"{name}, without", *figures(replace(model, ceilings=None))], [name, *figures(model)]]
    print_table(
        ["", "Pearson", *(f"Wrong {kind}, 3.5 or less" for kind in _KINDS), "Faithful", "News"], table
    )
