"""Correlation with gold scores by the number of languages: equations 1 and 4 of Hassan et al."""

import math
from collections.abc import Mapping, Sequence
from itertools import combinations
from statistics import fmean
from typing import Any

from cnrc_sts.base.errors import InputError, warn
from cnrc_sts.base.storage import PathLike
from cnrc_sts.relatedness.multilingual import Relatedness

MEASURES = ("pearson", "spearman", "harmonic")


def harmonic_mean(r: float, rho: float) -> float:
    """2 * r * rho / (r + rho), or 0 where their signs differ."""
    return 2 * r * rho / (r + rho) if r * rho > 0 else 0.0


def check_gold(gold: Sequence[float], source: str, languages: Sequence[str]) -> None:
    if source not in languages:
        raise InputError(f"there is no space for the pairs' own language, {source}, which is the baseline")
    if not all(map(math.isfinite, gold)) or len(set(gold)) < 2:
        raise InputError(
            "a correlation needs at least two pairs, and gold scores that are numbers and differ"
        )


def evaluate_relatedness(result: Relatedness, gold: Sequence[float]) -> dict[str, Any]:
    """Correlate what `score_relatedness` found with gold scores, as `relatedness evaluate --json` does.

    Correl_n = the mean of Correl_c over every combination c of n languages that holds the source language.
    """
    check_gold(gold, result.source, list(result.by_language))
    if len(gold) != len(result.scores):
        raise InputError(f"there are {len(result.scores)} pairs but {len(gold)} gold scores")
    others = sorted(set(result.by_language) - {result.source})
    by_size, by_combination = [], []
    for extra in range(len(others) + 1):
        rows = [_correlate(result, [result.source, *added], gold) for added in combinations(others, extra)]
        by_size.append({"size": extra + 1} | {name: fmean(row[name] for row in rows) for name in MEASURES})
        by_combination += rows
    return {
        "by_size": by_size,
        "combinations": by_combination,
        "scores": result.scores,
        "unknown": result.unknown,
        "unknown_words": result.unknown_words,
        "unscored": result.unscored,
    }


def _correlate(result: Relatedness, languages: list[str], gold: Sequence[float]) -> dict[str, Any]:
    from cnrc_sts.base.correlation import pearson, spearman

    scores = result.mean(languages)
    if len(set(scores)) > 1:
        r, rho = pearson(scores, gold), spearman(scores, gold)
    else:
        r = rho = 0.0
        warn(f"every pair gets the same score from {'+'.join(languages)}: its correlations count as 0")
    return {"languages": languages, "pearson": r, "spearman": rho, "harmonic": harmonic_mean(r, rho)}


def plot_by_size(curves: Mapping[str, Sequence[Mapping[str, float]]], path: PathLike, title: str) -> None:
    """A panel for each measure, with a line for each named `by_size` list."""
    from cnrc_sts.base.plots import figure

    with figure(path, len(MEASURES)) as axes:
        for panel, measure in zip(axes, MEASURES, strict=True):
            for name, rows in curves.items():
                panel.plot([row["size"] for row in rows], [row[measure] for row in rows], "o-", label=name)
            panel.set_xticks(range(1, max(map(len, curves.values())) + 1))
            panel.set(xlabel="Number of languages", ylabel=measure.capitalize())
        axes[-1].legend()
        axes[0].figure.suptitle(title)
