"""Gold and system scores, from files, years or sequences, checked and lined up."""

import os
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from cnrc_sts.assessment import years
from cnrc_sts.assessment.datasets import column_scores
from cnrc_sts.assessment.named_sets import read_gold
from cnrc_sts.base.errors import InputError
from cnrc_sts.base.storage import PathLike
from cnrc_sts.formats.columns import is_number, predicted_column
from cnrc_sts.formats.lines import display_name, format_ending, read_lines
from cnrc_sts.formats.pairs import open_pairs
from cnrc_sts.formats.rows import Layout
from cnrc_sts.formats.scores import Scores, fit_length, read_scores, warn_out_of_range

Source = PathLike | ArrayLike


def source_name(source: Source, role: str) -> str:
    """A file's name, or else the `role` of a sequence."""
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


def each_set(sets: Sequence[Sequence[Source]], width: int) -> list[Sequence[Source]]:
    """The gold and the systems of each set. A year and its folders of outputs stand for all its sets."""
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
        if own and own[0] == "gs" and other and _answers_another_set(gold, own[1], system):
            raise InputError(f"{system!s} is the output for another set than {gold!s}")


def _answers_another_set(gold: Source, own: str, system: Source) -> bool:
    """An output may have any name, so long as it is not that of another gold file beside this one."""
    beside = [each for each in map(years.role_and_set, Path(str(gold)).parent.glob("*")) if each]
    return years.set_answered(str(system), [name for role, name in beside if role == "gs"]) not in (own, None)


def name_of_set(gold: Source, system: Source) -> str:
    """The set's official name, or else that of the system's file."""
    official = isinstance(gold, str | os.PathLike) and years.set_name(gold)
    return official or source_name(system, "system")


def lined_up(sources: Sequence[Source], encoding: str | None) -> list[Scores]:
    """The gold and each system's scores, on the pairs that have gold."""
    names = [source_name(source, "system" if index else "gold") for index, source in enumerate(sources)]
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
