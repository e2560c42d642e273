"""Correlations of system scores with gold scores, with bootstrap intervals and a paired test."""

from collections.abc import Iterator
from typing import Any, TypedDict

import numpy as np

from cnrc_sts.assessment.score_sources import Source, each_set, lined_up, name_of_set, source_name
from cnrc_sts.base.correlation import pearson, spearman
from cnrc_sts.base.storage import fingerprint
from cnrc_sts.base.version import VERSION
from cnrc_sts.formats.scores import Scores

_RESAMPLES = 2000
_SEED = 0


class SetEvaluation(TypedDict):
    """The correlations on one set's `n` pairs, with their 95% intervals."""

    name: str
    gold: str
    system: str
    n: int
    pearson: float
    pearson_interval: list[float]
    spearman: float
    spearman_interval: list[float]


class Evaluation(TypedDict):
    """Each set's correlations, their means weighted by size, and a `signature` to quote."""

    sets: list[SetEvaluation]
    weighted_pearson: float
    weighted_pearson_interval: list[float]
    weighted_spearman: float
    signature: str


class Difference(TypedDict):
    """Pearson of system A less that of B on `n` pairs, with its 95% `interval` and two-sided `p_value`."""

    n: int
    pearson_a: float
    pearson_b: float
    difference: float
    interval: list[float]
    p_value: float


class SetDifference(Difference):
    """That of one set."""

    name: str


class Comparison(Difference):
    """That of the mean weighted by size, and of each of the `sets`."""

    sets: list[SetDifference]
    signature: str


def evaluate(*sets: tuple[Source, Source], encoding: str | None = None) -> Evaluation:
    """Pearson, Spearman and their 95% intervals for each (gold, system), and the means weighted by size.

    Each side is a file or a sequence of numbers. Pairs whose gold is blank, or NaN, are left out. A year and
    a folder of outputs stand for all their sets.

    Returns:
        `weighted_pearson`, its `weighted_pearson_interval`, `weighted_spearman`, a `signature`, and under
        `sets` the `name`, `gold`, `system`, `n`, `pearson` and `spearman` of each, with their intervals.
    """
    sources = each_set(sets, 2)
    aligned, resampled = [lined_up(each, encoding) for each in sources], []
    rows: list[SetEvaluation] = []
    for (gold_source, system_source), (gold, system) in zip(sources, aligned, strict=True):
        draws = np.array([(pearson(gold[i], system[i]), spearman(gold[i], system[i])) for i in _draws(gold)])
        resampled.append(draws[:, 0])
        rows.append(
            {
                "name": name_of_set(gold_source, system_source),
                "gold": source_name(gold_source, "gold"),
                "system": source_name(system_source, "system"),
                "n": len(gold),
                "pearson": pearson(gold, system),
                "pearson_interval": _interval(draws[:, 0]),
                "spearman": spearman(gold, system),
                "spearman_interval": _interval(draws[:, 1]),
            }
        )
    sizes = [len(gold) for gold, _ in aligned]
    return {
        "sets": rows,
        "weighted_pearson": float(np.average(np.array([row["pearson"] for row in rows]), weights=sizes)),
        "weighted_pearson_interval": _interval(np.average(resampled, axis=0, weights=sizes)),
        "weighted_spearman": float(np.average(np.array([row["spearman"] for row in rows]), weights=sizes)),
        "signature": _signature(aligned),
    }


def compare(*sets: tuple[Source, Source, Source], encoding: str | None = None) -> Comparison:
    """Pearson of system A minus that of B, over one or more (gold, A, B), by a paired bootstrap.

    p = (1 + #{|d* - d| >= |d|}) / (1 + resamples), two-sided, for the difference d and its resamples d*.
    A year and two folders of outputs stand for all their sets.

    Returns:
        For the mean weighted by size: `n`, `pearson_a`, `pearson_b`, their `difference`, its `interval` and
        `p_value`. Also a `signature`, and under `sets` the same for each set, with its `name`.
    """
    sources = each_set(sets, 3)
    aligned = [lined_up(each, encoding) for each in sources]
    sizes = np.array([len(gold) for gold, _, _ in aligned])
    observed = np.array([(pearson(g, a), pearson(g, b)) for g, a, b in aligned])
    draws = np.array([[pearson(g[i], a[i]) - pearson(g[i], b[i]) for i in _draws(g)] for g, a, b in aligned])
    rows: list[SetDifference] = [
        {"name": name_of_set(each[0], each[1]), **_tested(sizes[[at]], observed[[at]], draws[[at]])}
        for at, each in enumerate(sources)
    ]
    return {**_tested(sizes, observed, draws), "sets": rows, "signature": _signature(aligned)}


def _tested(sizes: Any, observed: Scores, draws: Scores) -> Difference:
    first, second = np.average(observed, axis=0, weights=sizes)
    resampled = np.average(draws, axis=0, weights=sizes)
    resampled, difference = resampled[~np.isnan(resampled)], float(first - second)
    as_extreme = np.count_nonzero(np.abs(resampled - difference) >= abs(difference) - 1e-12)
    return {
        "n": int(sizes.sum()),
        "pearson_a": float(first),
        "pearson_b": float(second),
        "difference": difference,
        "interval": _interval(resampled),
        "p_value": (1 + int(as_extreme)) / (1 + len(resampled)),
    }


def _draws(gold: Scores) -> Iterator[Any]:
    # Seeded by the set, so that its interval is the same whichever sets stand beside it.
    generator = np.random.default_rng([_SEED, int(fingerprint(gold.tolist())[:8], 16)])
    return (generator.integers(len(gold), size=len(gold)) for _ in range(_RESAMPLES))


def _interval(resampled: Scores) -> list[float]:
    return [float(end) for end in np.nanpercentile(resampled, [2.5, 97.5])]


def _signature(aligned: list[list[Scores]]) -> str:
    gold = fingerprint([columns[0].tolist() for columns in aligned])[:8]
    pairs = sum(len(columns[0]) for columns in aligned)
    method = f"mean:by-size|bootstrap:{_RESAMPLES}|seed:{_SEED}"
    return f"sets:{len(aligned)}|n:{pairs}|gold:{gold}|{method}|version:{VERSION}"
