"""Whole files in, whole files out: `predict` and `features`."""

import os
from collections.abc import Collection
from contextlib import ExitStack
from itertools import chain, islice
from pathlib import Path
from typing import Unpack

from cnrc_sts.assessment.years import YearSet, sets_of
from cnrc_sts.base.errors import InputError, argument, warn
from cnrc_sts.base.options import shows_keywords
from cnrc_sts.base.storage import PathLike, Paths, is_standard_output, listed
from cnrc_sts.features.flags.rules import FLAGS, RULES, flag_names
from cnrc_sts.features.registry import needs_of
from cnrc_sts.formats.lines import format_ending
from cnrc_sts.formats.options import FileOptions
from cnrc_sts.formats.writers import table_output
from cnrc_sts.languages.expectation import AUTO, option_for
from cnrc_sts.runs.options import RunOptions
from cnrc_sts.runs.sinks import FORMATS, format_by_name
from cnrc_sts.runs.stream import Run
from cnrc_sts.scoring.model import Model

_ROWS_WORTH_A_WARNING = 100


@shows_keywords
def predict_file(
    model: Model,
    source: Paths,
    output: PathLike | None = None,
    *,
    format: str | None = None,
    report: PathLike | None = None,
    flags: str | Collection[str] | None = None,
    **options: Unpack[RunOptions],
) -> int:
    """Score a file, or two parallel ones, into `output` or standard output. Returns the number of rows.

    A year of STS, by its name or folder, is written to the folder `output`, a file for each set.

    Args:
        format: "semeval", "jsonl" or "table"; by default, what the output's name says.
        report: An HTML file for reviewing the worst pairs.
        flags: Those to look for: "all", "none" or some names. By default all, if an output shows them.
    """
    year = sets_of(listed(source)[0]) if len(listed(source)) == 1 else []
    if len(year) > 1 or (year and output is not None and _names_a_folder(output)):
        if format not in (None, "semeval") or report is not None or options.get("translations") is not None:
            raise InputError(
                f"{argument('format')}, {argument('report')} and {argument('translations')} go with one set: "
                "choose it as NAME/SET"
            )
        return _predict_year(model, year, output, options)
    format = format or format_by_name(output)
    if format not in FORMATS:
        raise InputError(f"the format must be one of {', '.join(FORMATS)}, not {format!r}")
    if format != "table" and format_ending(output or "") == ".xlsx":
        raise InputError(f"{output} is a workbook, which takes {argument('format', 'table')}")
    outputs = [path for path in (output, report) if path is not None]
    wanted = FLAGS if flags is None else flag_names(flags)
    shows_flags = format != "semeval" or report is not None
    run = Run(model, listed(source), outputs, wanted if shows_flags else (), options)
    count, is_slowed = 0, shows_flags and flags is None and "encoder" not in needs_of(model.selected)
    with run.scored(listed(output)) as rows, ExitStack() as stack:
        sinks = [stack.enter_context(FORMATS[format](output, run.file))]
        if report is not None:
            from cnrc_sts.review.project import Project
            from cnrc_sts.review.report import MOST_OF_A_FLAG, Review

            whole_output = None if format == "semeval" or is_standard_output(output) else output
            review = Review(model.name, Project.of(listed(source)), MOST_OF_A_FLAG, whole_output)
            sinks.append(lambda row, result: review.add(row, result, run.file.place(row), run.explained))
        for count, (row, result) in enumerate(rows, 1):
            if is_slowed and count == _ROWS_WORTH_A_WARNING:
                _warn_of_slow_flags()
            for sink in sinks:
                sink(row, result)
        if report is not None:
            review.write(report)
    return count


def _names_a_folder(path: PathLike) -> bool:
    return os.path.isdir(path) or not format_ending(path) or os.fspath(path).endswith(os.sep)


def _predict_year(model: Model, year: list[YearSet], folder: PathLike | None, options: RunOptions) -> int:
    if folder is None or is_standard_output(folder) or os.path.isfile(folder):
        raise InputError(
            f"a year is written to a folder: name one with {argument('output')}, "
            f"or choose a set such as /{year[0].name}"
        )
    Path(folder).mkdir(parents=True, exist_ok=True)
    count = 0
    for each in year:
        own = options.copy()
        own["languages"] = option_for(options.get("languages", AUTO), each.languages)
        count += predict_file(model, each.input, Path(folder, each.output_name), **own)
    return count


def _warn_of_slow_flags() -> None:
    quick = ",".join(name for name, rule in RULES.items() if not rule.uses_encoder)
    warn(
        "the flags run an encoder, which takes several times longer than this model's scores: "
        f"say {argument('flags', 'none')}, or {argument('flags', quick)}; "
        f"{argument('flags', 'all')} keeps them"
    )


@shows_keywords
def features_file(
    model: Model,
    source: Paths,
    output: PathLike | None = None,
    **options: Unpack[FileOptions],
) -> None:
    """Write `model.features` of each row as a table, under a header of their names."""
    run = Run(model, listed(source), listed(output), (), options)
    rows = (
        values
        for task in map(run.task, run.batches())
        for values in model.features(task.pairs, languages=task.expectation.option)
    )
    first = list(islice(rows, 1))  # So that a bad input prints no header.
    with table_output(output) as write:
        write(model.feature_names)
        for values in chain(first, rows):
            write(values.round(6).tolist())
