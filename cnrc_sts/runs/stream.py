"""Scoring the rows of an input as a stream, in order and in bounded memory."""

import os
from collections import deque
from collections.abc import Generator, Iterator, Sequence
from contextlib import ExitStack, closing, contextmanager
from dataclasses import dataclass
from itertools import chain
from typing import NamedTuple

from cnrc_sts.base.errors import InputError, warn
from cnrc_sts.base.progress import track
from cnrc_sts.base.storage import PathLike, checksum, fingerprint, is_standard_output
from cnrc_sts.base.text import clean
from cnrc_sts.base.version import VERSION
from cnrc_sts.formats.lines import read_lines
from cnrc_sts.formats.pairs import PairFile, Row
from cnrc_sts.runs.journal import Journal, open_journal
from cnrc_sts.runs.workers import Job, Task, run_tasks
from cnrc_sts.scoring.batching import batches
from cnrc_sts.scoring.model import Finding, Verdict


class Scored(NamedTuple):
    row: Row
    translation: str | None
    score: float | None  # None for a bad row that was skipped.
    findings: Sequence[Finding]


Batch = list[tuple[Row, str | None]]


@dataclass
class Run:
    job: Job
    file: PairFile
    inputs: Sequence[PathLike]
    translations: PathLike | None
    encoding: str | None
    on_error: str
    jobs: int | None
    cluster: str | None
    resume: bool

    def __post_init__(self) -> None:
        if self.on_error not in ("stop", "skip"):
            raise InputError(f"--on-error must be stop or skip, not {self.on_error!r}")
        if self.jobs is not None and self.jobs < 1:
            raise InputError("--jobs must be 1 or more")
        if self.translations is not None:
            self.job.model._check_takes_translations()

    @contextmanager
    def scored(self, outputs: Sequence[PathLike]) -> Iterator[Iterator[Scored]]:
        """Yield every row with its verdict. The run can be resumed until the block ends well."""
        outputs = [
            p for p in outputs if not is_standard_output(p) and (os.path.isfile(p) or not os.path.exists(p))
        ]
        if self.resume and not outputs:
            raise InputError("--resume needs an output file: give -o")
        with ExitStack() as stack:
            journal = (
                stack.enter_context(open_journal(outputs, self._checksums(), self.resume))
                if outputs
                else Journal()
            )
            rows = stack.enter_context(closing(self._score(journal)))
            yield iter(track(rows, "Rows", unit=" rows"))

    def _checksums(self) -> dict[str, str]:
        files = [
            path for path in [*self.inputs, self.translations] if path is not None and os.path.isfile(path)
        ]
        return {
            "input": fingerprint([checksum(path) for path in files]),
            "model": fingerprint([VERSION, self.job.model._content()]),
            "options": fingerprint([self.job.languages, self.job.flags, list(self.file.columns[:2])]),
        }

    def _score(self, journal: Journal) -> Generator[Scored, None, None]:
        remaining = batches(self.rows(), lambda item: item[0].texts)
        for batch in remaining:
            verdicts = journal.replay(fingerprint(self._task(batch)))
            if verdicts is None:
                remaining = chain([batch], remaining)
                break
            yield from _paired(batch, verdicts)
        flying: deque[tuple[Batch, Task]] = deque()

        def tasks() -> Iterator[Task]:
            for batch in remaining:
                flying.append((batch, self._task(batch)))
                yield flying[-1][1]

        with closing(run_tasks(self.job, tasks(), self.jobs, self.cluster)) as results:
            for verdicts in results:
                batch, task = flying.popleft()
                journal.record(fingerprint(task), verdicts)
                yield from _paired(batch, verdicts)

    def _task(self, batch: Batch) -> Task:
        pairs = [("", "") if row.problem else row.texts for row, _ in batch]
        return Task(pairs, None if self.translations is None else [line or "" for _, line in batch])

    def rows(self) -> Iterator[tuple[Row, str | None]]:
        lines = None if self.translations is None else read_lines(self.translations, self.encoding)
        rows = self.file.rows if self.on_error == "skip" else iter(self.file)
        count = 0
        for count, row in enumerate(rows, 1):
            if row.problem:
                warn(f"{self.file.where(row)} is skipped: {row.problem}")
            elif not all(map(_has_text, row.texts)):
                warn(f"{self.file.where(row)}: a side is empty, so the row scores 0")
            line = None if lines is None else next(lines, None)
            if lines is not None and line is None:
                raise self._lengths_differ(count + sum(1 for _ in self.file.rows), count - 1)
            if line is not None and not line.strip() and not row.problem and all(map(_has_text, row.texts)):
                warn(f"{self.translations}, line {count}: it is blank, so the row is scored untranslated")
            yield row, line
        if any(extra := [bool(line.strip()) for line in lines or ()]):
            raise self._lengths_differ(count, count + len(extra))

    def _lengths_differ(self, rows: int, lines: int) -> InputError:
        return InputError(f"{self.file.name} has {rows} rows but {self.translations} has {lines} lines")


def _has_text(text: str) -> bool:
    return text[:1].isalnum() or bool(clean(text))


def _paired(batch: Batch, verdicts: Sequence[Verdict]) -> Iterator[Scored]:
    for (row, translation), verdict in zip(batch, verdicts, strict=True):
        yield Scored(row, translation, None, ()) if row.problem else Scored(row, translation, *verdict)
