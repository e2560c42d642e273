"""False alarms and catches on interface strings: `python -m experiments.assessment.findings [--development]`.

Without --development it reads `catalogue-errors.tsv` and the projects on which nothing is chosen, so run it
only on frozen models.
"""

import sys
from collections import defaultdict

import numpy as np

import cnrc_sts
from cnrc_sts.formats.lines import read_lines
from experiments.assessment.reporting import print_table
from experiments.common import DATA
from experiments.cross_encoder.remembered import remember_judgements
from experiments.risk.sets import Case, published_strings, wrong_strings

_OF_MEANING = frozenset(["meaning", "negation", "roles", "omission", "name", "number"])
_FALSE_ALARMS = 0.02


def catalogue_errors() -> list[Case]:
    """Its errors and its published strings, without the corrections."""
    rows = (line.split("\t") for line in read_lines(DATA / "benchmarks" / "catalogue-errors.tsv"))
    return [
        Case(translation, original, f"{tag},en", label == "0")
        for translation, original, label, kind, tag in rows
        if label == "0" or kind == "published"
    ]


def figures(model: cnrc_sts.Model, cases: list[Case]) -> list[object]:
    by_languages, found = defaultdict(list), {}
    for case in cases:
        by_languages[case.languages].append(case)
    for languages, own in by_languages.items():
        found |= zip(own, model.check([each[:2] for each in own], languages=languages), strict=True)
    wrong = np.array([case.is_error for case in cases])
    risks = np.array([found[case]["risk"] for case in cases])
    flagged = np.array([not _OF_MEANING.isdisjoint(found[case]["flags"]) for case in cases])
    is_riskiest = risks > np.quantile(risks[~wrong], 1 - _FALSE_ALARMS)
    shares = flagged[~wrong], flagged[wrong], is_riskiest[wrong]
    return [(~wrong).sum(), wrong.sum(), *(f"{each.mean():.1%}" for each in shares), risks[~wrong].mean()]


if __name__ == "__main__":
    remember_judgements()
    if "--development" in sys.argv:
        sets = {"Development projects": published_strings("development") + wrong_strings("development")}
    else:
        unseen = published_strings("unseen") + wrong_strings("unseen")
        sets = {"`catalogue-errors`": catalogue_errors(), "Unseen projects": unseen}
    header = ["Published", "Errors", "Published flagged", "Errors flagged", "Caught at 2%", "Mean risk"]
    rows = [
        [name, f"`{model}`", *figures(cnrc_sts.load(model), cases)]
        for name, cases in sets.items()
        for model in ("balanced", "best")
    ]
    print_table(["Set", "Model", *header], rows)
