"""Scoring the rows of an input as a stream, in order and in bounded memory."""

import os
from collections import defaultdict, deque
from collections.abc import Generator, Iterator, Sequence
from contextlib import ExitStack, closing, contextmanager
from dataclasses import replace
from functools import partial
from itertools import chain, groupby
from pathlib import Path
from typing import TYPE_CHECKING

from cnrc_sts.assessment.years import one_set
from cnrc_sts.base.batching import batches
from cnrc_sts.base.errors import InputError, argument, warn
from cnrc_sts.base.options import with_defaults
from cnrc_sts.base.progress import track
from cnrc_sts.base.storage import PathLike, check_output_file, checksum, fingerprint, is_standard_output
from cnrc_sts.base.version import VERSION
from cnrc_sts.features.registry import COLUMN
from cnrc_sts.formats.lines import read_lines
from cnrc_sts.formats.options import FileOptions, layout_of
from cnrc_sts.formats.pairs import open_pairs
from cnrc_sts.formats.rows import Row
from cnrc_sts.languages.expectation import DetectedLanguages
from cnrc_sts.runs.file_languages import FileLanguages, are_translations
from cnrc_sts.runs.journal import Journal, open_journal
from cnrc_sts.runs.options import RunOptions
from cnrc_sts.runs.workers import run_tasks
from cnrc_sts.scoring.model import Model
from cnrc_sts.scoring.processes import Task
from cnrc_sts.scoring.result import Result
from cnrc_sts.scoring.saved import content_of
from cnrc_sts.text.cleaning import clean

if TYPE_CHECKING:
    from cnrc_sts.scoring.explanation import Explanation

Batch = list[Row]
RowResult = tuple[Row, Result | None]  # A bad row that was skipped has no result.

_MOST_NAMED = 10  # Rows with an empty side.


class Run:
    """One input through one model. Making it opens the input and refuses what cannot work.

    With `keeps_going`, a bad row ends only its own file, and is noted in `file.failures`. With
    `identifies_languages`, a file that states none is expected to be in those of most of its first rows.
    """

    def __init__(
        self,
        model: Model,
        inputs: Sequence[PathLike],
        outputs: Sequence[PathLike],
        flags: tuple[str, ...],
        given: FileOptions,
        *,
        with_untranslated: bool = False,
        excluded: Sequence[str] = (),
        keeps_going: bool = False,
        identifies_languages: bool = False,
    ) -> None:
        self.model, self.flags, self._keeps_going = model, flags, keeps_going
        self._reads_cells = any(name.startswith(COLUMN) for name in model.feature_names)
        self.options = options = with_defaults(RunOptions, given)
        if options["jobs"] is not None and options["jobs"] < 1:
            raise InputError(f"{argument('jobs')} must be 1 or more")
        if len(inputs) not in (1, 2):
            raise InputError("give one input file, or two parallel ones")
        inputs = list(map(one_set, inputs))
        if len({Path(output).resolve() for output in outputs}) < len(outputs):
            raise InputError("two outputs have the same name")
        for output in outputs:
            check_output_file(output, [*inputs, options["translations"]])
        layout = replace(
            layout_of(options),
            with_untranslated=with_untranslated,
            keeps_going=keeps_going,
            excluded=excluded,
            with_every_sheet=True,
            are_translations=None if self._reads_cells else partial(are_translations, model),
        )
        self.file = open_pairs(inputs[0], inputs[1] if len(inputs) > 1 else None, layout)
        self.sources = self.file.sources or inputs
        for output in outputs:
            check_output_file(output, self.sources)
        self._detected = DetectedLanguages()
        self.languages = FileLanguages(self.file, model.pipeline, options)
        if identifies_languages:
            self.file.rows = self.languages.identifying(self.file.rows)
        else:
            self.languages.check()

    @contextmanager
    def scored(self, outputs: Sequence[PathLike]) -> Iterator[Iterator[RowResult]]:
        """Yield every row with its result. The run can be resumed until the block ends well."""
        outputs = [
            p for p in outputs if not is_standard_output(p) and (os.path.isfile(p) or not os.path.exists(p))
        ]
        if self.options["resume"] and not outputs:
            raise InputError(f"{argument('resume')} needs an output file: give {argument('output')}")
        with ExitStack() as stack:
            journal = (
                stack.enter_context(open_journal(outputs, self._checksums(), self.options["resume"]))
                if outputs
                else Journal()
            )
            rows = stack.enter_context(closing(self._score(journal)))
            yield iter(track(rows, "Rows", unit=" rows"))

    def _checksums(self) -> dict[str, str]:
        files = [
            path
            for path in [*self.sources, self.options["translations"]]
            if path is not None and os.path.isfile(path)
        ]
        return {
            "input": fingerprint([checksum(path) for path in files]),
            "model": fingerprint([VERSION, Result._fields, content_of(self.model)]),
            "options": fingerprint([self.languages.stated, self.flags, list(self.file.columns[:2])]),
        }

    def _score(self, journal: Journal) -> Generator[RowResult, None, None]:
        remaining = self.batches()
        for batch in remaining:
            results = journal.replay(fingerprint(self.task(batch)))
            if results is None:
                remaining = chain([batch], remaining)
                break
            yield from self._paired(batch, results)
        flying: deque[tuple[Batch, Task]] = deque()

        def tasks() -> Iterator[Task]:
            for batch in remaining:
                flying.append((batch, self.task(batch)))
                yield flying[-1][1]

        with closing(
            run_tasks(self.model, tasks(), self.options["jobs"], self.options["cluster"])
        ) as replies:
            for results in replies:
                batch, task = flying.popleft()
                journal.record(fingerprint(task), results)
                yield from self._paired(batch, results)
        self._detected.warn_if_most()

    def _paired(self, batch: Batch, results: Sequence[Result]) -> Iterator[RowResult]:
        for row, result in zip(batch, results, strict=True):
            self._detected.add(result.detected_languages)
            yield row, None if row.problem else result

    def explained(self, rows: Sequence[tuple[Row, Result]]) -> list["Explanation"]:
        """An explanation of each row, which shows the findings that its result has and no others."""
        groups = defaultdict(list)
        explanations: dict[int, Explanation] = {}
        for index, (row, _) in enumerate(rows):
            groups[self.languages.of(row)].append(index)
        for indices in groups.values():
            task, results = self.task([rows[i][0] for i in indices]), [rows[i][1] for i in indices]
            own = self.model.explanations(
                task.pairs, task.expectation, task.translations, results, "roles" in self.flags
            )
            explanations |= zip(indices, own, strict=True)
        return [explanations[index] for index in range(len(rows))]

    def batches(self) -> Iterator[Batch]:
        """The rows in batches, each of one pair of languages."""
        for _, alike in groupby(self.rows(), self.languages.of):
            yield from batches(alike, lambda row: row.texts)

    def task(self, batch: Batch) -> Task:
        """What a model needs in order to score the rows."""
        return Task(
            list(map(self.texts_of, batch)),
            self.languages.of(batch[0]),
            None if self.options["translations"] is None else [row.given_translation or "" for row in batch],
            self.flags,
        )

    def texts_of(self, row: Row) -> tuple[str, str]:
        """The pair that the model is given for a row."""
        return self.file.with_cells(row) if self._reads_cells else ("", "") if row.problem else row.texts

    def rows(self) -> Iterator[Row]:
        """The rows, of which a bad one is there only if it is to be skipped."""
        translations = self.options["translations"]
        lines = None if translations is None else read_lines(translations, self.options["encoding"])
        count = empty = 0
        for count, row in enumerate(self._rows_to_read(), 1):
            if row.problem:
                warn(f"{self.file.where(row)} is skipped: {row.problem}")
            elif not all(map(_has_text, row.texts)) and not row.unit:
                empty += 1
                if empty <= _MOST_NAMED:
                    warn(f"{self.file.where(row)}: a side is empty, so the row scores 0")
            line = None if lines is None else next(lines, None)
            if lines is not None and line is None:
                raise self._lengths_differ(count + sum(1 for _ in self.file.rows), count - 1)
            if line is not None and not line.strip() and not row.problem and all(map(_has_text, row.texts)):
                warn(f"{translations}, line {count}: it is blank, so the row is scored untranslated")
            yield row if line is None else row._replace(given_translation=line)
        if empty > _MOST_NAMED:
            warn(f"{self.file.name}: {empty:,} rows in all have an empty side")
        if any(extra := [bool(line.strip()) for line in lines or ()]):
            raise self._lengths_differ(count, count + len(extra))

    def _rows_to_read(self) -> Iterator[Row]:
        ended = None
        for row in self.file.rows:
            if ended is not None and self.file.place(row).file == ended:
                continue
            if not row.problem or self.options["on_error"] == "skip":
                yield row
                continue
            remedy = f"{argument('on_error', 'skip')} passes over such rows"
            error = InputError(f"{self.file.where(row)}: {row.problem}; {remedy}")
            if not self._keeps_going:
                raise error
            ended = self.file.place(row).file
            self.file.failures.append(error)

    def _lengths_differ(self, rows: int, lines: int) -> InputError:
        return InputError(
            f"{self.file.name} has {rows} rows but {self.options['translations']} has {lines} lines"
        )


def _has_text(text: str) -> bool:
    return text[:1].isalnum() or bool(clean(text))
