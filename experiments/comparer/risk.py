"""Set the thresholds of the shipped comparer: `python -m experiments.comparer.risk [--ship]`.

It fits the risk, and the word tags' say over the rules, on pairs that no network was tuned on. With --ship,
the candidate that `tune` exported first takes the place of the shipped comparer.
"""

import random
import shutil
import sys
from functools import cache
from itertools import compress
from typing import NamedTuple

import numpy as np
from scipy.optimize import minimize
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import roc_auc_score

from cnrc_sts.features.flags import meaning
from cnrc_sts.features.flags.risk import RiskModel
from cnrc_sts.features.flags.rules import FLAGS, find_suspects
from cnrc_sts.features.resources import Resources
from cnrc_sts.fitting.feature_cache import cached_feature_matrix
from cnrc_sts.formats.lines import read_lines
from cnrc_sts.languages.expectation import Expectation
from cnrc_sts.networks.tuned import COMPARER, describe_tuned, tuned_named
from cnrc_sts.scoring.pipeline import Measured, Pipeline
from experiments.assessment.reporting import print_table
from experiments.common import ROOT
from experiments.comparer import corpora, development, marked
from experiments.comparer.development import Labelled
from experiments.comparer.tune import CANDIDATE, SHIPPED

FEATURES = {
    "balanced": ["compared_similarity", "compared_error", "worst_word", "wrong_amount"],
    "best": [
        *("compared_similarity", "compared_error", "wrong_amount", "entailment_odds"),
        *("inferred_similarity", "inferred_error", "inferred_amount", "tagged_error"),
    ],
}
RULES = ("number", "negation", "name", "roles", "omission", "untranslated", "repetition")
DOUBTED = ("negation", "name", "omission", "untranslated")

SLOW_PAIRS = 140  # Of each set, for the entailment network.

_KEPT = 0.95  # Of a rule's true alarms, the share that the tags must not silence.
# The share of sound pairs that may raise `meaning` alone, in the sets whose names start so.
_FALSE_ALARMS = {"biomedical": 0.045, "strings": 0.03, "sound prose": 0.045}


class Held(NamedTuple):
    languages: str
    rows: Labelled
    weight: float = 1.0  # In the fit, of the whole set.


@cache
def held_out() -> dict[str, Held]:
    """Each set is half errors, matched by length. All but the last three have people's labels."""
    sets, contrasts = development.error_sets(), ROOT / "experiments" / "contrasts" / "development.tsv"
    minimal = [line.split("\t") for line in read_lines(contrasts)][1:]
    prose = random.Random(0).sample(corpora.read_parallel("flores-devtest", "es"), 300)
    return {
        **{
            f"biomedical {each}": Held(
                f"{each}+en", development.matched(marked.biomedical(True, f"*{each}*"), 300), weight
            )
            for each, weight in {"es": 1.0, "pt": 0.4, "it": 0.4, "de": 0.7, "ru": 0.7}.items()
        },
        "general zh": Held("zh+en", sets["general zh"]),
        "hallucinations de": Held("de+en", sets["hallucinations de"]),
        "assessed et": Held("et+en", sets["assessed et"], 0.5),
        "reordered es": Held("es+en", sets["reordered es"]),
        "strings es": Held("es+en", sets["strings es"]),
        "minimal pairs": Held(
            "es+en", [(row[1], row[2 + wrong], wrong) for row in minimal for wrong in (0, 1)]
        ),
        "sound prose": Held("es+en", [(*pair, 0) for pair in prose], 0.3),
    }


def doubts(held: Held, resources: Resources) -> np.ndarray:
    """For each pair and flag, how wrong the comparer finds the flagged words; NaN where it is not raised."""

    def of_each(measured: Measured) -> list[list[float]]:
        found = (
            {each.flag: meaning.doubt(pair, each) for each in find_suspects(pair)} for pair in measured.pairs
        )
        return [[each.get(name, np.nan) for name in FLAGS] for each in found]

    pairs, pipeline = [row[:2] for row in held.rows], Pipeline(resources, [["worst_word"]])
    return np.array(list(pipeline.run(of_each, pairs, Expectation.of(held.languages))))


def least_doubts(found: np.ndarray, errors: np.ndarray) -> dict[str, float]:
    """Each rule keeps nearly all its true alarms. It is left alone unless that silences more false ones."""
    least, rows = {}, []
    for name in DOUBTED:
        column = found[:, FLAGS.index(name)]
        true, false = (column[(errors == label) & ~np.isnan(column)] for label in (1, 0))
        threshold = np.floor(10 * np.quantile(true, 1 - _KEPT, method="lower")) / 10
        lost, silenced = (int((each < threshold).sum()) for each in (true, false))
        rows.append([name, len(true), len(false), lost, silenced])
        if silenced > lost:
            least[name] = float(threshold)
    print_table(["Rule", "True alarms", "False alarms", "True ones silenced", "False ones silenced"], rows)
    return least


def risk_fitted(
    values: np.ndarray, raised: np.ndarray, errors: np.ndarray, weights: np.ndarray, name: str
) -> RiskModel:
    """The features' weights on the pairs that raise no rule, and then each rule's chance on the rest."""
    quiet, scales = ~raised.any(axis=1), values.std(axis=0)
    fit = LogisticRegression(C=0.05).fit(values[quiet] / scales, errors[quiet], weights[quiet])
    sound = fit.predict_proba(values / scales)[:, 0]

    def cost(chances: np.ndarray) -> float:
        """With three imagined alarms of each kind, true and false, for the rules that are seldom raised."""
        own = sound * np.prod(1 - raised * chances, axis=1)
        return -weights @ np.log(np.where(errors, 1 - own, own)) - 3 * np.log(chances * (1 - chances)).sum()

    chances = minimize(cost, np.full(len(RULES), 0.5), bounds=[(0.01, 0.99)] * len(RULES)).x
    features = dict(zip(FEATURES[name], (fit.coef_[0] / scales).round(4).tolist(), strict=True))
    rules = dict(zip(RULES, chances.round(2).tolist(), strict=True))
    return RiskModel(round(float(fit.intercept_[0]), 4), features, rules, 1.0, {})


def risks_of(risk_model: RiskModel, values: np.ndarray, raised: np.ndarray) -> np.ndarray:
    return np.array(
        [risk_model.risk(row, list(compress(RULES, own))) for row, own in zip(values, raised, strict=True)]
    )


def fitted(name: str, resources: Resources, most: int | None = None) -> RiskModel:
    """`most` limits each set's pairs, for each unit of its weight, where the networks are slow."""
    sets = {key: each._replace(rows=thinned(each, most)) for key, each in held_out().items()}
    owners = np.repeat(list(sets), [len(each.rows) for each in sets.values()])
    errors = np.array([row[2] for each in sets.values() for row in each.rows])
    weights = np.concatenate(
        [np.full(len(each.rows), each.weight / len(each.rows)) for each in sets.values()]
    )
    found = np.concatenate([doubts(each, resources) for each in sets.values()])
    least = _shipped().least_doubt if most else least_doubts(found, errors)
    raised = found >= [least.get(flag, -np.inf) for flag in FLAGS]
    values = [
        cached_feature_matrix(
            [row[:2] for row in each.rows], FEATURES[name], resources, Expectation.of(each.languages)
        )
        for each in sets.values()
    ]
    cues = np.concatenate(values), raised[:, list(map(FLAGS.index, RULES))]
    data = *cues, errors, weights / weights.mean()
    risk_model = risk_fitted(*data, name)
    risks = risks_of(risk_model, *cues)
    either = np.where(raised.any(axis=1), 1, risks)
    alone = np.where(raised.any(axis=1), 0, risks)
    limits = [
        np.quantile(alone[np.char.startswith(owners, key) & (errors == 0)], 1 - share)
        for key, share in _FALSE_ALARMS.items()
    ]
    max_risk = round(float(max(limits)), 2)
    print(
        "Thresholds that each kind of text would allow:",
        dict(zip(_FALSE_ALARMS, np.round(limits, 2).tolist(), strict=True)),
    )

    rows = []
    for key in sets:
        own, flagged = owners == key, either > max_risk
        unseen = risks_of(risk_fitted(*(each[~own] for each in data), name), *(each[own] for each in cues))
        area = roc_auc_score(errors[own], unseen) if errors[own].any() else ""
        shares = (
            f"{flagged[own & (errors == label)].mean():.0%}" if label in errors[own] else ""
            for label in (1, 0)
        )
        rows.append([key, int(own.sum()), area, *shares])
    print_table(["Held out of the fit", "Pairs", "Area", "Errors flagged", "Sound pairs flagged"], rows)
    return risk_model._replace(max_risk=max_risk, least_doubt=least)


def thinned(held: Held, most: int | None) -> Labelled:
    """Rows come in twos, an error beside a sound pair."""
    twos = range(0, len(held.rows) - 1, 2)
    kept = random.Random(0).sample(twos, min(len(twos), int(most * held.weight) // 2)) if most else twos
    return [row for start in kept for row in held.rows[start : start + 2]]


def _shipped() -> RiskModel:
    return RiskModel.of(tuned_named(COMPARER).content["checking"])


if __name__ == "__main__":
    if "--ship" in sys.argv:
        shutil.copytree(CANDIDATE, SHIPPED, dirs_exist_ok=True)
        shutil.rmtree(CANDIDATE)
    tuned, risk_model = tuned_named(COMPARER), fitted("balanced", Resources({"encoder": COMPARER}))
    describe_tuned(tuned.folder, tuned.content | {"checking": risk_model._asdict()})
    print(risk_model)
