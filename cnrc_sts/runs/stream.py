"""Scoring the rows of an input as a stream, in order and in bounded memory."""

import os
from collections import defaultdict, deque
from collections.abc import Generator, Iterator, Mapping, Sequence
from contextlib import ExitStack, closing, contextmanager
from dataclasses import dataclass, fields, replace
from itertools import chain, groupby
from pathlib import Path
from typing import Any, Self

from cnrc_sts.assessment.years import one_set
from cnrc_sts.base.errors import InputError, argument, warn
from cnrc_sts.base.progress import track
from cnrc_sts.base.storage import PathLike, check_output_file, checksum, fingerprint, is_standard_output
from cnrc_sts.base.version import VERSION
from cnrc_sts.features.registry import COLUMN
from cnrc_sts.formats.lines import read_lines
from cnrc_sts.formats.pairs import open_pairs
from cnrc_sts.formats.rows import Layout, Row
from cnrc_sts.languages.expectation import DetectedLanguages, Expectation, option_for
from cnrc_sts.review.scored import Scored
from cnrc_sts.runs.journal import Journal, open_journal
from cnrc_sts.runs.workers import Job, Task, run_tasks
from cnrc_sts.scoring.batching import batches
from cnrc_sts.scoring.model import Model, manifest_of
from cnrc_sts.scoring.scorer import Verdict
from cnrc_sts.text.cleaning import clean

Batch = list[tuple[Row, str | None]]


@dataclass(frozen=True)
class RunOptions:
    """What every run takes, named as the commands' flags are."""

    languages: str = "auto"
    columns: str | Sequence[str | int] | None = None
    header: bool | None = None
    encoding: str | None = None
    translations: PathLike | None = None
    on_error: str = "stop"
    jobs: int | None = None
    cluster: str | None = None
    resume: bool = False

    def __post_init__(self) -> None:
        if self.on_error not in ("stop", "skip"):
            raise InputError(f"{argument('on_error')} must be stop or skip, not {self.on_error!r}")
        if self.jobs is not None and self.jobs < 1:
            raise InputError(f"{argument('jobs')} must be 1 or more")

    @classmethod
    def among(cls, arguments: Mapping[str, Any]) -> Self:
        return cls(**{field.name: arguments[field.name] for field in fields(cls)})


class Run:
    """One input through one model. Making it opens the input and refuses what cannot work."""

    def __init__(
        self,
        model: Model,
        inputs: Sequence[PathLike],
        outputs: Sequence[PathLike],
        flags: tuple[str, ...],
        options: RunOptions,
        *,
        with_untranslated: bool = False,
    ) -> None:
        if len(inputs) not in (1, 2):
            raise InputError("give one input file, or two parallel ones")
        inputs = list(map(one_set, inputs))
        if len({Path(output).resolve() for output in outputs}) < len(outputs):
            raise InputError("two outputs have the same name")
        for output in outputs:
            check_output_file(output, [*inputs, options.translations])
        layout = Layout.of(options.columns, options.header, options.encoding, options.languages)
        layout = replace(layout, with_untranslated=with_untranslated)
        self.file = open_pairs(inputs[0], inputs[1] if len(inputs) > 1 else None, layout)
        self._sources = self.file.sources or inputs
        for output in outputs:
            check_output_file(output, self._sources)
        self._manifest, self.options = manifest_of(model), options
        self.job, self._surprises = Job(self._manifest.scorer, flags), DetectedLanguages()
        self._reads_cells = any(name.startswith(COLUMN) for name in model.feature_names)
        pipeline = self.job.scorer.pipeline
        self.expectation = pipeline.expectation(option_for(options.languages, self.file.languages))
        pipeline.check(self.expectation, options.translations is not None)

    @contextmanager
    def scored(self, outputs: Sequence[PathLike]) -> Iterator[Iterator[Scored]]:
        """Yield every row with its verdict. The run can be resumed until the block ends well."""
        outputs = [
            p for p in outputs if not is_standard_output(p) and (os.path.isfile(p) or not os.path.exists(p))
        ]
        if self.options.resume and not outputs:
            raise InputError(f"{argument('resume')} needs an output file: give {argument('output')}")
        with ExitStack() as stack:
            journal = (
                stack.enter_context(open_journal(outputs, self._checksums(), self.options.resume))
                if outputs
                else Journal()
            )
            rows = stack.enter_context(closing(self._score(journal)))
            yield iter(track(rows, "Rows", unit=" rows"))

    def _checksums(self) -> dict[str, str]:
        files = [
            path
            for path in [*self._sources, self.options.translations]
            if path is not None and os.path.isfile(path)
        ]
        return {
            "input": fingerprint([checksum(path) for path in files]),
            "model": fingerprint([VERSION, self._manifest.content()]),
            "options": fingerprint([self.expectation, self.job.flags, list(self.file.columns[:2])]),
        }

    def _score(self, journal: Journal) -> Generator[Scored, None, None]:
        remaining = self.batches()
        for batch in remaining:
            verdicts = journal.replay(fingerprint(self.task(batch)))
            if verdicts is None:
                remaining = chain([batch], remaining)
                break
            yield from self._paired(batch, verdicts)
        flying: deque[tuple[Batch, Task]] = deque()

        def tasks() -> Iterator[Task]:
            for batch in remaining:
                flying.append((batch, self.task(batch)))
                yield flying[-1][1]

        with closing(run_tasks(self.job, tasks(), self.options.jobs, self.options.cluster)) as results:
            for verdicts in results:
                batch, task = flying.popleft()
                journal.record(fingerprint(task), verdicts)
                yield from self._paired(batch, verdicts)
        self._surprises.warn_if_most()

    def _paired(self, batch: Batch, verdicts: Sequence[Verdict]) -> Iterator[Scored]:
        for (row, translation), verdict in zip(batch, verdicts, strict=True):
            self._surprises.add(verdict.surprise)
            if row.problem:
                yield Scored(row, translation, None, ())
            else:
                yield Scored(row, translation, verdict.score, verdict.findings, verdict.risk)

    def explained(self, rows: Sequence[Scored]) -> list[dict[str, Any]]:
        """Each with the flags that its row has, and no others."""
        groups = defaultdict(list)
        explanations: dict[int, dict[str, Any]] = {}
        for index, each in enumerate(rows):
            groups[self._expectation_of(each.row), each.flags].append(index)
        for (_, flags), indices in groups.items():
            task = self.task([rows[index][:2] for index in indices])
            shows_frames = "roles" in self.job.flags
            explanations |= zip(indices, self.job.scorer.explain(*task, flags, shows_frames), strict=True)
        return [explanations[index] for index in range(len(rows))]

    def batches(self) -> Iterator[Batch]:
        """Each is of one pair of languages."""
        for _, alike in groupby(self._rows(), lambda item: item[0].unit and item[0].unit.languages):
            yield from batches(alike, lambda item: item[0].texts)

    def _expectation_of(self, row: Row) -> Expectation:
        """A translation file knows which side is which, unless the user names other languages."""
        own = row.unit and row.unit.languages
        if own and (not self.expectation.is_stated or set(own) == set(self.expectation.languages)):
            return Expectation(own, is_ordered=True, is_stated=True)
        return self.expectation

    def task(self, batch: Batch) -> Task:
        return Task(
            [self._texts(row) for row, _ in batch],
            self._expectation_of(batch[0][0]),
            None if self.options.translations is None else [line or "" for _, line in batch],
        )

    def _texts(self, row: Row) -> tuple[str, str]:
        return self.file.with_cells(row) if self._reads_cells else ("", "") if row.problem else row.texts

    def _rows(self) -> Iterator[tuple[Row, str | None]]:
        lines = (
            None
            if self.options.translations is None
            else read_lines(self.options.translations, self.options.encoding)
        )
        rows = self.file.rows if self.options.on_error == "skip" else iter(self.file)
        count = 0
        for count, row in enumerate(rows, 1):
            if row.problem:
                warn(f"{self.file.where(row)} is skipped: {row.problem}")
            elif not all(map(_has_text, row.texts)) and not row.unit:
                warn(f"{self.file.where(row)}: a side is empty, so the row scores 0")
            line = None if lines is None else next(lines, None)
            if lines is not None and line is None:
                raise self._lengths_differ(count + sum(1 for _ in self.file.rows), count - 1)
            if line is not None and not line.strip() and not row.problem and all(map(_has_text, row.texts)):
                warn(
                    f"{self.options.translations}, line {count}: "
                    "it is blank, so the row is scored untranslated"
                )
            yield row, line
        if any(extra := [bool(line.strip()) for line in lines or ()]):
            raise self._lengths_differ(count, count + len(extra))

    def _lengths_differ(self, rows: int, lines: int) -> InputError:
        return InputError(
            f"{self.file.name} has {rows} rows but {self.options.translations} has {lines} lines"
        )


def _has_text(text: str) -> bool:
    return text[:1].isalnum() or bool(clean(text))
