"""The units of all the inputs, read before any is scored. An input that cannot be read stops no other."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from cnrc_sts.base.errors import InputError
from cnrc_sts.base.storage import PathLike
from cnrc_sts.checking.options import CheckOptions
from cnrc_sts.checking.scorer import Query
from cnrc_sts.features.flags.finding import Finding
from cnrc_sts.features.flags.rules import FLAGS
from cnrc_sts.formats.options import layout_of
from cnrc_sts.formats.pairs import grouped_inputs
from cnrc_sts.formats.rows import Place, Row
from cnrc_sts.languages.codes import Language
from cnrc_sts.runs.stream import Run
from cnrc_sts.scoring.model import Model
from cnrc_sts.scoring.result import NO_SCORE, Result


@dataclass(slots=True, eq=False)
class CheckedUnit:
    """A row, and what has been found in it. Its first text is taken for the original."""

    run: Run
    row: Row
    place: Place
    query: Query
    result: Result

    @property
    def languages(self) -> tuple[Language, Language]:
        """Of the original and the translation."""
        return self.result.languages or self.query.expectation.languages

    @property
    def tag(self) -> str:
        """The translation's language, with any script and region that its file states."""
        return (self.row.unit and self.row.unit.tag) or self.languages[1]

    def add(self, finding: Finding) -> None:
        """Add a finding that the whole catalogue shows."""
        self.result = self.result._replace(findings=[*self.result.findings, finding])


@dataclass
class Inputs:
    """What was read: the `units`, the number of bad rows `skipped`, and the `failures` of whole files."""

    runs: list[Run] = field(default_factory=list)
    units: list[CheckedUnit] = field(default_factory=list)
    skipped: int = 0
    failures: list[InputError] = field(default_factory=list)


def read_inputs(
    model: Model, sources: Sequence[PathLike], options: CheckOptions, with_untranslated: bool
) -> Inputs:
    """Every unit of the files and folders, with no result yet."""
    inputs, given = Inputs(), options["exclude"]
    excluded = [given] if isinstance(given, str) else list(given)
    for paths in grouped_inputs(list(sources), layout_of(options)):
        try:
            run = Run(
                model,
                paths,
                [],
                FLAGS,
                options,
                with_untranslated=with_untranslated,
                excluded=excluded,
                keeps_going=True,
            )
            inputs.runs.append(run)
            try:
                _read(run, inputs)
            finally:
                inputs.failures += run.file.failures
        except InputError as error:
            inputs.failures.append(error)
        except OSError as error:
            inputs.failures.append(InputError(f"{error.filename or paths[-1]}: {error.strerror or error}"))
    # A bad original fails each of its translations in the same words.
    inputs.failures = list({str(each): each for each in inputs.failures}.values())
    return inputs


def _read(run: Run, inputs: Inputs) -> None:
    for row in run.rows():
        if row.problem:
            inputs.skipped += 1
        elif row.texts[0].strip() or not row.is_untranslated:
            query = Query(run.texts_of(row), run.expectation_of(row))
            inputs.units.append(CheckedUnit(run, row, run.file.place(row), query, Result(NO_SCORE)))
