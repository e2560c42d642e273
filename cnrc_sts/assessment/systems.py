"""Several systems on the same sets, each tested against a baseline."""

import os
from collections.abc import Mapping, Sequence
from typing import TypedDict

import numpy as np

from cnrc_sts.assessment.evaluation import Difference, Evaluation, compare, evaluate
from cnrc_sts.assessment.score_sources import Source
from cnrc_sts.base.errors import InputError
from cnrc_sts.base.storage import PathLike

MEAN = "weighted mean"
LEVEL = 0.05


class Test(TypedDict):
    """A system's `difference` from the baseline. `corrected_p_value` allows for all the table's tests."""

    difference: float
    p_value: float
    corrected_p_value: float
    significant: bool


class SystemTable(TypedDict):
    """Each system's evaluation, and for each of the `columns` the `best` ones and their `tests`.

    The columns are the sets, and then their weighted mean if there are several.
    """

    systems: dict[str, Evaluation]
    columns: list[str]
    best: dict[str, list[str]]
    baseline: str | None
    tests: dict[str, dict[str, Test]]  # By system, and then by column.
    signature: str


def evaluate_systems(
    gold: Source,
    runs: Sequence[PathLike] | Mapping[str, Source],
    *,
    baseline: PathLike | None = None,
    encoding: str | None = None,
) -> SystemTable:
    """Evaluate several runs on one year or gold file, and test each against the `baseline`.

    Args:
        runs: Folders or files of outputs; or those, or sequences of scores, by name.
        baseline: One of the runs, or a further one.

    Each test is that of `compare`. Holm's method corrects the p-values for the number of tests in the table.
    """
    named = _named(runs)
    baseline = None if baseline is None else _name_among(baseline, named)
    if baseline is not None:
        named = {baseline: named.get(baseline, baseline)} | named
    if not named:
        raise InputError("give at least one run")
    systems = {name: evaluate((gold, run), encoding=encoding) for name, run in named.items()}
    first = next(iter(systems.values()))
    columns = [each["name"] for each in first["sets"]] + [MEAN] if len(first["sets"]) > 1 else ["Pearson"]
    figures = {name: pearsons(each) for name, each in systems.items()}
    highest = np.max(list(figures.values()), axis=0)
    differences: dict[tuple[str, str], Difference] = {}
    for name in [each for each in named if each != baseline] if baseline is not None else ():
        compared = compare((gold, named[name], named[str(baseline)]), encoding=encoding)
        differences |= zip(((name, each) for each in columns), [*compared["sets"], compared], strict=False)
    return {
        "systems": systems,
        "columns": columns,
        "best": {
            column: [name for name, own in figures.items() if own[at] == highest[at]]
            for at, column in enumerate(columns)
        },
        "baseline": baseline,
        "tests": _corrected(differences),
        "signature": f"{first['signature']}|holm:{len(differences)}" if differences else first["signature"],
    }


def pearsons(evaluation: Evaluation) -> list[float]:
    """A system's row: Pearson on each set, and their weighted mean if there are several."""
    row = [each["pearson"] for each in evaluation["sets"]]
    return [*row, evaluation["weighted_pearson"]] if len(row) > 1 else row


def holm(p_values: Sequence[float]) -> list[float]:
    """Holm's correction: the kth smallest of m, from 0, is multiplied by m - k. Their order is kept."""
    order = np.argsort(p_values, kind="stable")
    scaled = np.asarray(p_values, float)[order] * np.arange(len(order), 0, -1)
    return list(np.minimum(np.maximum.accumulate(scaled), 1)[np.argsort(order)].tolist())


def _corrected(differences: Mapping[tuple[str, str], Difference]) -> dict[str, dict[str, Test]]:
    tests: dict[str, dict[str, Test]] = {}
    corrected = holm([each["p_value"] for each in differences.values()])
    for ((name, column), each), p_value in zip(differences.items(), corrected, strict=True):
        tests.setdefault(name, {})[column] = {
            "difference": each["difference"],
            "p_value": each["p_value"],
            "corrected_p_value": p_value,
            "significant": p_value < LEVEL,
        }
    return tests


def _named(runs: Sequence[PathLike] | Mapping[str, Source]) -> dict[str, Source]:
    if isinstance(runs, Mapping):
        return dict(runs)
    if isinstance(runs, str | os.PathLike) or not all(isinstance(run, str | os.PathLike) for run in runs):
        raise InputError("give the runs as a list of paths, or as a dict from names to paths or scores")
    return {os.fspath(run): run for run in runs}


def _name_among(baseline: PathLike, named: Mapping[str, Source]) -> str:
    """The baseline's name among the runs, however its path is spelled; or else the path itself."""
    if not isinstance(baseline, str | os.PathLike):
        raise InputError("the baseline is a path, or the name of one of the runs")
    same = (name for name in named if os.path.realpath(name) == os.path.realpath(baseline))
    return next(same, os.fspath(baseline))
