"""`filter`: a corpus in, and its sound rows out."""

import json
import os
from collections import Counter
from collections.abc import Callable, Collection, Iterator
from contextlib import ExitStack, closing, contextmanager
from itertools import groupby
from pathlib import Path
from typing import Unpack

from cnrc_sts.base.errors import InputError, argument
from cnrc_sts.base.options import shows_keywords
from cnrc_sts.base.storage import PathLike, Paths, listed
from cnrc_sts.formats.copies import copied_rows
from cnrc_sts.formats.lines import format_ending
from cnrc_sts.formats.rows import PairFile, Row
from cnrc_sts.formats.writers import table_output, text_output
from cnrc_sts.languages.expectation import LanguagePair
from cnrc_sts.runs.duplicates import Seen
from cnrc_sts.runs.options import RunOptions
from cnrc_sts.runs.orienting import Orientation
from cnrc_sts.runs.row_filter import RowFilter
from cnrc_sts.runs.stream import RowResult, Run
from cnrc_sts.scoring.model import Model
from cnrc_sts.scoring.result import Result


class Tally(tuple[int, int]):
    """The numbers of rows kept and rejected.

    `causes` counts the rejected by their first cause, and `turned` the rows whose sides were exchanged.
    `languages` has each pair of them that was taken from the rows, where the input stated none.
    """

    causes: dict[str, int]
    turned: int
    languages: list[LanguagePair]


@shows_keywords
def filter_file(
    model: Model,
    source: Paths,
    output: Paths | None = None,
    *,
    min_score: float | None = None,
    reject: Collection[str] = (),
    keep: Collection[str] = (),
    rejected: Paths | None = None,
    dedupe: bool = False,
    min_words: int = 0,
    orient: bool = False,
    reasons: PathLike | None = None,
    **options: Unpack[RunOptions],
) -> Tally:
    """Write the rows that are translations: they score well enough, and show no sign of noise.

    Args:
        min_score: The lowest score to keep, in place of the model's own `min_score`.
        reject: Flags to reject beside the usual causes; or "all".
        keep: Causes to let through after all. The usual ones are empty, untranslated, encoding, language,
            repetition, no-text and length.
        rejected: A file for the other rows.
        dedupe: Whether to reject a pair that was kept before, case and punctuation aside.
        min_words: The fewest that either side may have.
        orient: Whether to exchange the sides of rows whose languages are the wrong way round.
        reasons: A table of each rejected row's line, score and causes.

    Returns:
        (kept, rejected), a tuple whose `causes` counts the rejected rows by their first cause.
    """
    row_filter = RowFilter.of(model.min_score if min_score is None else min_score, reject, keep, min_words)
    inputs, passing, failing = listed(source), listed(output), listed(rejected)
    if max(len(passing), len(failing)) > len(inputs):
        raise InputError("two outputs need two parallel inputs")
    files = _output_files(inputs, passing, failing) + listed(reasons)
    run = Run(
        model, inputs, files, row_filter.flags, options, with_untranslated=True, identifies_languages=True
    )
    orientation = Orientation(run.file, run.languages) if orient else None
    if orientation:
        run.file.rows = orientation.in_order(run.file.rows)
    kept, counts = 0, Counter[str]()
    with run.scored(passing and passing + failing + listed(reasons)) as rows, ExitStack() as stack:
        write = stack.enter_context(copied_rows(passing, run.file, run.options["encoding"]))
        discard = (
            stack.enter_context(
                copied_rows(failing, run.file, run.options["encoding"], with_other_sheets=False)
            )
            if failing
            else None
        )
        explain = stack.enter_context(_reasons(reasons, run.file)) if reasons is not None else None
        seen = stack.enter_context(closing(Seen())) if dedupe else None
        for row, result, causes in _with_causes(rows, row_filter, seen):
            if not causes:
                kept += 1
                write(row)
                continue
            counts[causes[0]] += 1
            if discard:
                discard(row)
            if explain:
                explain(row, result, causes)
    tally = Tally((kept, counts.total()))
    tally.causes, tally.turned = dict(counts.most_common()), orientation.turned if orientation else 0
    tally.languages = list(dict.fromkeys(run.languages.identified.values()))
    return tally


def _output_files(inputs: list[PathLike], passing: list[PathLike], failing: list[PathLike]) -> list[PathLike]:
    """A folder is filtered into new folders, or into tables."""
    outputs = passing + failing
    if not inputs or not os.path.isdir(inputs[0]):
        return outputs
    if not passing:
        raise InputError(
            f"{inputs[0]} is a folder: name a folder or a .tsv file for the output with {argument('output')}"
        )
    folders = [Path(each) for each in outputs if format_ending(each) not in (".tsv", ".csv", ".xlsx")]
    for folder in folders:
        if folder.exists() and (folder.is_file() or any(folder.iterdir())):
            raise InputError(f"{folder} is not empty: name a new folder for the output")
    if len({folder.resolve() for folder in folders}) < len(folders):
        raise InputError("two outputs have the same name")
    return [each for each in outputs if Path(each) not in folders]


def _with_causes(
    rows: Iterator[RowResult], row_filter: RowFilter, seen: Seen | None
) -> Iterator[tuple[Row, Result | None, list[str]]]:
    """Each row with why it is rejected, if it is. The forms of a plural entry pass or fail together."""

    def entry(item: RowResult) -> object:
        unit = item[0].unit
        return (unit.place.file, unit.entry) if unit else object()

    for _, group in groupby(rows, entry):
        own = [(row, result, row_filter.causes(row.texts, result)) for row, result in group]
        shared = next((causes for _, _, causes in own if causes), [])
        if seen and not shared and not sum(seen.is_new(row.texts) for row, _, _ in own):
            shared = ["duplicate"]
        yield from ((row, result, causes or shared) for row, result, causes in own)


@contextmanager
def _reasons(path: PathLike, file: PairFile) -> Iterator[Callable[[Row, Result | None, list[str]], object]]:
    names = ["line", "score", "cause", "file", "key"] if file.has_places else ["line", "score", "cause"]

    def cells(row: Row, result: Result | None, causes: list[str]) -> list[object]:
        place, score = file.place(row), result.figures()["score"] if result else None
        values: list[object] = [place.line, score, ",".join(causes), place.file, place.key]
        return values[: len(names)]

    if format_ending(path) == ".jsonl":
        with text_output(path) as lines:
            yield lambda *row: lines.write(json.dumps(dict(zip(names, cells(*row), strict=True))) + "\n")
    else:
        with table_output(path) as write:
            write(names)
            yield lambda *row: write(cells(*row))
