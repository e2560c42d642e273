"""Correlations of system scores with gold scores, with bootstrap intervals and a paired test."""

import os
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from cnrc_sts.assessment import years
from cnrc_sts.assessment.datasets import column_scores
from cnrc_sts.assessment.named_sets import read_gold
from cnrc_sts.base.correlation import pearson, spearman
from cnrc_sts.base.errors import InputError
from cnrc_sts.base.storage import PathLike, fingerprint
from cnrc_sts.base.version import VERSION
from cnrc_sts.formats.columns import is_number, predicted_column
from cnrc_sts.formats.lines import display_name, format_ending, read_lines
from cnrc_sts.formats.pairs import open_pairs
from cnrc_sts.formats.rows import Layout
from cnrc_sts.formats.scores import Scores, fit_length, read_scores, warn_out_of_range

Source = PathLike | ArrayLike

_RESAMPLES = 2000
_SEED = 0


def evaluate(*sets: tuple[Source, Source], encoding: str | None = None) -> dict[str, Any]:
    """Pearson, Spearman and their 95% intervals for each (gold, system), and the means weighted by size.

    Each side is a file or a sequence of numbers. Pairs whose gold is blank, or NaN, are left out. A year and
    a folder of outputs stand for all their sets.

    Returns:
        `weighted_pearson`, its `weighted_pearson_interval`, `weighted_spearman`, a `signature`, and under
        `sets` the `name`, `gold`, `system`, `n`, `pearson` and `spearman` of each, with their intervals.
    """
    sources = _each_set(sets, 2)
    aligned, rows, resampled = [_aligned(each, encoding) for each in sources], [], []
    for (gold_source, system_source), (gold, system) in zip(sources, aligned, strict=True):
        draws = np.array([(pearson(gold[i], system[i]), spearman(gold[i], system[i])) for i in _draws(gold)])
        resampled.append(draws[:, 0])
        rows.append(
            {
                "name": _set_name(gold_source, system_source),
                "gold": _name(gold_source, "gold"),
                "system": _name(system_source, "system"),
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


def compare(*sets: tuple[Source, Source, Source], encoding: str | None = None) -> dict[str, Any]:
    """Pearson of system A minus that of B, over one or more (gold, A, B), by a paired bootstrap.

    p = (1 + #{|d* - d| >= |d|}) / (1 + resamples), two-sided, for the difference d and its resamples d*.
    A year and two folders of outputs stand for all their sets.

    Returns:
        For the mean weighted by size: `n`, `pearson_a`, `pearson_b`, their `difference`, its `interval` and
        `p_value`. Also a `signature`, and under `sets` the same for each set, with its `name`.
    """
    sources = _each_set(sets, 3)
    aligned = [_aligned(each, encoding) for each in sources]
    sizes = np.array([len(gold) for gold, _, _ in aligned])
    observed = np.array([(pearson(g, a), pearson(g, b)) for g, a, b in aligned])
    draws = np.array([[pearson(g[i], a[i]) - pearson(g[i], b[i]) for i in _draws(g)] for g, a, b in aligned])
    rows = [
        {"name": _set_name(each[0], each[1]), **_tested(sizes[[at]], observed[[at]], draws[[at]])}
        for at, each in enumerate(sources)
    ]
    return {**_tested(sizes, observed, draws), "sets": rows, "signature": _signature(aligned)}


def _tested(sizes: Any, observed: Scores, draws: Scores) -> dict[str, Any]:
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


def _name(source: Source, role: str) -> str:
    return display_name(source) if isinstance(source, str | os.PathLike) else role


def _read_table(path: PathLike, encoding: str | None, is_gold: bool) -> Scores:
    file = open_pairs(path, layout=Layout(encoding=encoding))
    predicted = None if is_gold else predicted_column(file.header)
    return column_scores(file, file, file.score_column() if predicted is None else predicted)


def _is_table(path: PathLike, encoding: str | None) -> bool:
    """Scores alone may be saved under a table's name too."""
    if format_ending(path) in (".csv", ".tsv"):
        return not is_number(next(read_lines(path, encoding), "").split("\t")[0].strip() or "0")
    return format_ending(path) in (".xlsx", ".jsonl")


def _read(source: Source, encoding: str | None, is_gold: bool) -> Scores:
    if isinstance(source, str | os.PathLike):
        if _is_table(source, encoding):
            return _read_table(source, encoding, is_gold)
        return (read_gold if is_gold else read_scores)(source, encoding)
    scores = np.asarray(source, float)
    if scores.ndim != 1 or np.isinf(scores).any():
        raise InputError("scores must be a flat sequence of finite numbers")
    return scores


def _each_set(sets: Sequence[Sequence[Source]], width: int) -> list[Sequence[Source]]:
    if not sets or any(not isinstance(each, tuple) or len(each) != width for each in sets):
        raise InputError(f"give each set as a tuple: {'(gold, system)' if width == 2 else '(gold, a, b)'}")
    listed: list[Sequence[Source]] = []
    for gold, *systems in sets:
        year = years.sets_of(gold) if isinstance(gold, str | os.PathLike) else []
        golds: list[Any] = [each.gold for each in year if each.gold] or [gold]
        if year and not (year := [each for each in year if each.gold]):
            raise InputError(f"{gold!s} has no gold file")
        outputs = [
            years.outputs_for(year, each) if year and isinstance(each, str | os.PathLike) else [each]
            for each in systems
        ]
        if any(len(each) != len(golds) for each in outputs):
            raise InputError(f"{gold!s} has {len(golds)} sets: give a folder of outputs, or choose NAME/SET")
        listed += zip(golds, *outputs, strict=True)
    for each in listed:
        _check_same_set(*each)
    return listed


def _official(source: Source) -> tuple[str, str] | None:
    return years.role_and_set(source) if isinstance(source, str | os.PathLike) else None


def _check_same_set(gold: Source, *systems: Source) -> None:
    for system in systems:
        own, other = _official(gold), _official(system)
        if own and other and own[0] == other[0] == "gs" and own != other:
            raise InputError(f"{system!s} is the gold of another set than {gold!s}, not a system's output")
        if (
            own
            and other
            and (own[0], other[0]) == ("gs", "output")
            and _are_other_sets(gold, own[1], other[1])
        ):
            raise InputError(f"{system!s} is the output for another set than {gold!s}")


def _are_other_sets(gold: Source, own: str, other: str) -> bool:
    """An output may have any name, so long as it is not that of a gold file beside this one."""
    beside = Path(str(gold)).parent.glob("*")
    return own != other and ("gs", other) in map(years.role_and_set, beside)


def _set_name(gold: Source, system: Source) -> str:
    official = isinstance(gold, str | os.PathLike) and years.set_name(gold)
    return official or _name(system, "system")


def _aligned(sources: Sequence[Source], encoding: str | None) -> list[Scores]:
    names = [_name(source, "system" if index else "gold") for index, source in enumerate(sources)]
    gold, *systems = (_read(source, encoding, not index) for index, source in enumerate(sources))
    for index, name in enumerate(names[1:]):
        systems[index] = fit_length(systems[index], len(gold))
        gold = fit_length(gold, len(systems[index]))
        if len(gold) != len(systems[index]):
            raise InputError(f"{names[0]} has {len(gold)} lines but {name} has {len(systems[index])}")
    rows = np.flatnonzero(~np.isnan(gold))
    if len(rows) < 3:
        raise InputError(f"{names[0]} has {len(rows)} scores, and a correlation needs at least 3")
    for name, scores in zip(names, [gold, *systems], strict=True):
        if len(blank := rows[np.isnan(scores[rows])]):
            raise InputError(f"{name}, line {blank[0] + 1}: there is no score, but the gold has one")
        if np.ptp(scores[rows]) == 0:
            raise InputError(
                f"the scores of {name} are constant (all {scores[rows[0]]:g}): they have no correlation"
            )
        warn_out_of_range(scores, name)
    return [scores[rows] for scores in [gold, *systems]]
