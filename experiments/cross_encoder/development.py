"""The sets that the cross-encoder's tuning is judged by. None is report-only, and none is tuned on."""

import random
from collections.abc import Callable, Mapping, Sequence
from typing import Any

import numpy as np
from sklearn.metrics import roc_auc_score

from cnrc_sts.base.correlation import pearson
from experiments.comparer.development import Labelled, error_sets, similarity_sets
from experiments.cross_encoder.projects import Use, corrections, messages

Judge = Callable[[Sequence[Sequence[str]]], Any]  # A row for each pair: similarity, error and worst word.
Sizes = Mapping[str, int]  # For each set, how many of its pairs are judged.

# Few, and cut short, since judging them takes time from the tuning.
_SIMILARITY = {"es-en": 300, "nl-en": 150, "Spanish news": 100, "tweets": 100}
_ERRORS = {"biomedical es": 160, "hallucinations de": 120, "assessed et": 100, "reordered es": 120}
_PUBLISHED = 700
_PROFESSIONAL = ("android-", "duckduckgo", "winget")


def catalogue_errors(use: Use, published: int = _PUBLISHED) -> Labelled:
    """Strings that were later corrected for their meaning (1), and professional translations (0)."""
    chance = random.Random(0)
    errors = [
        (row.before, row.english, 1.0) for row in corrections(use) if row.kind not in (None, "placeholder")
    ]
    strings = [
        (texts[0], message.english, 0.0)
        for message in messages(use)
        if message.project.startswith(_PROFESSIONAL)
        for texts in message.translations.values()
    ]
    return errors + chance.sample(strings, published)


def caught(risks: Any, is_error: Any, false_alarms: float) -> float:
    """The share of the errors above the risk that this share of the sound pairs pass."""
    return float(np.mean(risks[is_error] > np.quantile(risks[~is_error], 1 - false_alarms)))


def figures(judge: Judge, similarity: Sizes = _SIMILARITY, errors: Sizes = _ERRORS) -> dict[str, float]:
    """Pearson on the similarity sets, and the area under the ROC curve on the error sets."""
    results = {}
    for name, most in similarity.items():
        rows = similarity_sets()[name][:most]
        results[name] = pearson(judge(rows)[:, 0], [row[2] for row in rows])
    for name, most in errors.items():
        rows = error_sets()[name][:most]
        results[name] = roc_auc_score([row[2] for row in rows], judge(rows)[:, 1])
    rows = catalogue_errors("development")
    risks, is_error = judge(rows)[:, 1], np.array([row[2] == 1 for row in rows])
    results["corrections"] = roc_auc_score(is_error, risks)
    results |= {
        f"corrections caught at {share:.0%}": caught(risks, is_error, share) for share in (0.01, 0.02)
    }
    return {name: round(float(value), 4) for name, value in results.items()}
