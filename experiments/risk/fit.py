"""Fit the risks and their thresholds: `python -m experiments.risk.fit`. Fit the models again afterwards.

There are three. `balanced` asks the joint encoder about the pairs that the comparer doubts, and `best` about
all. A comparer that a user has tuned judges alone.
"""

import json

import numpy as np
from sklearn.metrics import roc_auc_score

from cnrc_sts.features.flags.risk import RiskModel
from cnrc_sts.features.resources import Resources
from cnrc_sts.fitting.training import SHIPPED_RISKS
from cnrc_sts.networks.tuned import COMPARER, describe_tuned, tuned_named
from experiments.assessment.reporting import print_table
from experiments.risk.fitting import RULES, Table, chances, fitted
from experiments.risk.observations import observed
from experiments.risk.sets import development_sets

# The share of published pairs that get a second opinion, in each band of length. Short ones cost little.
DOUBTED = {"alone": None, "balanced": (0.2, 0.2, 0.07, 0.045), "best": (1, 1, 1, 1)}


def show(name: str, table: Table, risk_model: RiskModel) -> None:
    own = chances(table, risk_model)
    raised = table.raised(risk_model.least_doubt, risk_model.second_opinion is not None)
    risks = 1 - (1 - own) * np.prod(1 - raised * [risk_model.rules[f"confirmed_{r}"] for r in RULES], axis=1)
    flagged = raised.any(axis=1) | (own > list(map(risk_model.threshold, table.scripts, table.words)))
    groups = {each: table.sets == each for each in dict.fromkeys(table.sets.tolist())}
    groups |= {
        f"published, {each}": table.is_published & (table.scripts == each) for each in risk_model.max_risks
    }
    rows = []
    for key, among in groups.items():
        errors, sound = among & table.is_error, among & ~table.is_error
        if sound.any():
            area = roc_auc_score(table.is_error[among], risks[among]) if errors.any() else ""
            caught = f"{flagged[errors].mean():.0%}" if errors.any() else ""
            rows.append(
                [key, int(among.sum()), area, caught, f"{flagged[sound].mean():.1%}", risks[sound].mean()]
            )
    print_table([name, "Pairs", "Area", "Errors flagged", "Sound pairs flagged", "Their mean risk"], rows)


def save(table: Table) -> None:
    risk_models = {name: fitted(table, shares) for name, shares in DOUBTED.items()}
    for name, risk_model in risk_models.items():
        show(name, table, risk_model)
    tuned, contents = tuned_named(COMPARER), {name: each.content() for name, each in risk_models.items()}
    describe_tuned(tuned.folder, tuned.content | {"checking": contents.pop("alone")})
    SHIPPED_RISKS.write_text(json.dumps(contents, indent=1) + "\n")


if __name__ == "__main__":
    resources = Resources({"encoder": COMPARER})
    save(Table.of({name: observed(cases, resources) for name, cases in development_sets().items()}))
