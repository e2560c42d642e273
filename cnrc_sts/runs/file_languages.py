"""The languages that each row of an input is expected to be in."""

from collections.abc import Iterator, Sequence
from itertools import groupby, islice

from cnrc_sts.base.errors import InputError, argument, warn
from cnrc_sts.formats.rows import PairFile, Row
from cnrc_sts.languages.expectation import AUTO, Expectation, LanguagePair, described, option_for
from cnrc_sts.languages.majority import languages_of_most
from cnrc_sts.runs.options import RunOptions
from cnrc_sts.scoring.model import Model
from cnrc_sts.scoring.pipeline import Pipeline

SAMPLE = 1000  # Rows.
_LEAST_TRANSLATED = 0.2


def are_translations(model: Model, pairs: Sequence[tuple[str, str]]) -> bool:
    """Whether a fair share of the pairs pass the model's cut-off. Any may, in languages that it lacks."""
    languages = languages_of_most(pairs, model.pipeline.expectation(AUTO).languages)
    try:
        scores = model.predict(pairs, languages="+".join(languages) if languages else AUTO)
    except InputError:
        return True  # The run then names the sheet and the cause.
    return sum(score >= model.min_score for score in scores) >= _LEAST_TRANSLATED * len(pairs)


class FileLanguages:
    """Those that the user states; or else the row's catalogue or its columns' names; or else the usual two.

    `identified` has those that were taken from the rows instead, by the name of their file or sheet.
    """

    def __init__(self, file: PairFile, pipeline: Pipeline, options: RunOptions) -> None:
        self._file, self._pipeline = file, pipeline
        self._is_translated = options["translations"] is not None
        self._usual = pipeline.expectation(AUTO).languages
        self._of_sheets = {
            sheet.title: pipeline.expectation(option_for(options["languages"], sheet.languages))
            for sheet in file.sheets or [file]
        }
        self.stated = self._of_sheets[file.title]
        self.identified: dict[str, LanguagePair] = {}
        self._of_parts: dict[str | None, Expectation] = {}
        self.check(only_stated=True)

    def check(self, only_stated: bool = False) -> None:
        """Refuse languages that the model cannot score."""
        for title, expectation in self._of_sheets.items():
            try:
                if expectation.is_stated or not only_stated:
                    self._pipeline.check(expectation, self._is_translated)
            except InputError as error:
                if len(self._of_sheets) == 1:
                    raise
                raise InputError(f"{self._file.name}, sheet {title!r}: {error.both_wordings}") from None

    def of(self, row: Row) -> Expectation:
        """A row's languages. A catalogue knows which side is which, unless the user names others."""
        stated = self._of_sheets[self._file.sheet_of(row).title]
        own = row.unit and row.unit.languages
        if own and (not stated.is_stated or set(own) == set(stated.languages)):
            return Expectation(own, is_ordered=True, is_stated=True)
        return self._of_parts.get(self._part_to_identify(row), stated)

    def identifying(self, rows: Iterator[Row]) -> Iterator[Row]:
        """The same rows. Each file or sheet that states no languages is given those of its first rows."""
        for part, own in groupby(rows, self._part_to_identify):
            if part is not None and part not in self.identified:
                yield from self._identified(part, islice(own, SAMPLE))
            yield from own  # noqa: B031

    def warn_of_unusual(self) -> None:
        """Say which languages were taken from the rows, where they are not the model's usual two."""
        for part, languages in self.identified.items():
            if languages != self._usual:
                warn(
                    f"{part} states no languages, so those of most of its rows are expected: "
                    f"{described(languages)}. Name others with {argument('languages')}"
                )

    def _part_to_identify(self, row: Row) -> str | None:
        sheet = self._file.sheet_of(row)
        if self._of_sheets[sheet.title].is_stated or (row.unit and row.unit.languages):
            return None
        return row.unit.place.file if row.unit else sheet.name

    def _identified(self, part: str, rows: Iterator[Row]) -> Iterator[Row]:
        """If the file breaks off, the rows before the break still come first."""
        sample, failure = [], None
        try:
            for row in rows:
                sample.append(row)
        except InputError as error:
            failure = error
        if languages := languages_of_most([row.texts for row in sample if not row.problem], self._usual):
            self.identified[part], self._of_parts[part] = languages, Expectation.of("+".join(languages))
            self._check_identified(part)
        yield from sample
        if failure:
            raise failure

    def _check_identified(self, part: str) -> None:
        try:
            self._pipeline.check(self._of_parts[part], self._is_translated)
        except InputError as error:
            languages = described(self.identified[part])
            raise InputError(f"most rows of {part} are in {languages}, and {error.both_wordings}") from None
