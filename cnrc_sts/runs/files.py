"""Whole files in, whole files out: `predict` and `filter`."""

import os
from collections.abc import Collection, Sequence
from contextlib import ExitStack
from itertools import chain, islice
from pathlib import Path

from cnrc_sts.base.errors import InputError
from cnrc_sts.base.storage import PathLike, check_output_file, fingerprint
from cnrc_sts.features.flags import FLAGS, flag_names
from cnrc_sts.formats.lines import format_ending
from cnrc_sts.formats.pairs import open_pairs
from cnrc_sts.formats.rows import Layout
from cnrc_sts.formats.writers import table_output
from cnrc_sts.languages.expectation import option_for
from cnrc_sts.runs.sinks import FORMATS, format_by_name, unchanged_rows
from cnrc_sts.runs.stream import Run, RunOptions
from cnrc_sts.runs.workers import Job
from cnrc_sts.scoring.batching import batches
from cnrc_sts.scoring.model import Model, manifest_of

Paths = PathLike | Sequence[PathLike]

REJECTED_UNLESS_KEPT = ("untranslated", "language", "empty")


def predict_file(
    model: Model,
    source: Paths,
    output: PathLike | None = None,
    *,
    format: str | None = None,
    report: PathLike | None = None,
    languages: str = "auto",
    columns: str | Sequence[str | int] | None = None,
    header: bool | None = None,
    encoding: str | None = None,
    translations: PathLike | None = None,
    on_error: str = "stop",
    jobs: int | None = None,
    cluster: str | None = None,
    resume: bool = False,
) -> int:
    """Score a file, or two parallel ones, into `output` or standard output. Returns the number of rows.

    Args:
        format: "semeval", "jsonl" or "table"; by default, what the output's name says.
        report: An HTML file for reviewing the worst pairs.
        languages: "fr,en", "fr+en", or "auto" for what the file declares or else each side seems to be.
        columns, header, encoding: How to read a table, where that cannot be worked out.
        translations: For MT models, a file with the English of each row's foreign side.
        on_error: Whether a bad row makes the run "stop", or is one to "skip".
        jobs: The cores to use; by default all.
        cluster: The address of a Dask scheduler, on whose workers to score.
        resume: Whether to continue a killed run to the same output.
    """
    options = RunOptions.among(locals())
    format = format or format_by_name(output)
    if format not in FORMATS:
        raise InputError(f"the format must be one of {', '.join(FORMATS)}, not {format!r}")
    if format != "table" and format_ending(output or "") == ".xlsx":
        raise InputError(f"{output} is a workbook, which takes --format table")
    outputs = [path for path in (output, report) if path is not None]
    flags = FLAGS if format != "semeval" or report is not None else ()
    run = _run(model, source, outputs, flags, options)
    count = 0
    with run.scored(_paths(output)) as rows, ExitStack() as stack:
        sinks = [stack.enter_context(FORMATS[format](output, run.file))]
        if report is not None:
            from cnrc_sts.review.report import review_report

            sinks.append(stack.enter_context(review_report(report, run.inputs, run.explained)))
        for scored in rows:
            count += 1
            for sink in sinks:
                sink(scored)
    return count


def filter_file(
    model: Model,
    source: Paths,
    output: Paths | None = None,
    *,
    min_score: float,
    reject: Collection[str] = (),
    keep: Collection[str] = (),
    rejected: Paths | None = None,
    languages: str = "auto",
    columns: str | Sequence[str | int] | None = None,
    header: bool | None = None,
    encoding: str | None = None,
    translations: PathLike | None = None,
    on_error: str = "stop",
    jobs: int | None = None,
    cluster: str | None = None,
    resume: bool = False,
) -> tuple[int, int]:
    """Write the rows that score `min_score` or more and raise no rejected flag. Returns (kept, rejected).

    `reject` adds flags to the untranslated, language and empty that are rejected anyway, and `keep` takes
    some of those away. `rejected` is a file for the other rows. The rest is as for `predict_file`.
    """
    options = RunOptions.among(locals())
    if not 0 <= min_score <= 5:
        raise InputError(f"--min-score must be from 0 to 5, not {min_score:g}")
    reject, keep = flag_names(reject), flag_names(keep)
    if both := set(reject) & set(keep):
        raise InputError(f"{min(both)} is given to both --reject and --keep")
    flags = flag_names({*REJECTED_UNLESS_KEPT, *reject} - set(keep))
    passing, failing = _paths(output), _paths(rejected)
    if max(len(passing), len(failing)) > len(_paths(source)):
        raise InputError("two outputs need two parallel inputs")
    run = _run(model, source, passing + failing, flags, options)
    kept = dropped = 0
    with run.scored(passing and passing + failing) as rows, ExitStack() as stack:
        write = stack.enter_context(unchanged_rows(passing, run.file, encoding))
        discard = stack.enter_context(unchanged_rows(failing, run.file, encoding)) if failing else None
        for row, _, score, findings in rows:
            # Rounded, so that the cut agrees with the scores that `predict` prints.
            if score is not None and round(score, 4) >= min_score and not findings:
                kept += 1
                write(row)
            else:
                dropped += 1
                if discard:
                    discard(row)
    return kept, dropped


def features_file(
    model: Model,
    source: Paths,
    output: PathLike | None = None,
    *,
    languages: str = "auto",
    columns: str | Sequence[str | int] | None = None,
    header: bool | None = None,
    encoding: str | None = None,
) -> None:
    """Write `model.features` of each row as a table, under a header of their names."""
    run = _run(model, source, _paths(output), (), RunOptions(languages, columns, header, encoding))
    languages = option_for(languages, run.file.languages)
    texts = batches((row.texts for row, _ in run.rows()), lambda pair: pair)
    rows = (values for batch in texts for values in model.features(batch, languages=languages))
    first = list(islice(rows, 1))  # So that a bad input prints no header.
    with table_output(output) as write:
        write(model.feature_names)
        for values in chain(first, rows):
            write(values.round(6).tolist())


def _paths(paths: Paths | None) -> list[PathLike]:
    return [] if paths is None else [paths] if isinstance(paths, str | os.PathLike) else list(paths)


def _run(
    model: Model, source: Paths, outputs: list[PathLike], flags: tuple[str, ...], options: RunOptions
) -> Run:
    inputs, manifest = _paths(source), manifest_of(model)
    if len(inputs) not in (1, 2):
        raise InputError("give one input file, or two parallel ones")
    for output in outputs:
        check_output_file(output, [*inputs, options.translations])
    if len({Path(output).resolve() for output in outputs}) < len(outputs):
        raise InputError("two outputs have the same name")
    layout = Layout.of(options.columns, options.header, options.encoding, options.languages)
    file = open_pairs(inputs[0], inputs[1] if len(inputs) > 1 else None, layout)
    expectation = manifest.scorer.pipeline.expectation(option_for(options.languages, file.languages))
    return Run(
        Job(manifest.scorer, expectation, flags), fingerprint(manifest.content()), file, inputs, options
    )
