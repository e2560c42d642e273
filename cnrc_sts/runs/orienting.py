"""Putting the rows of a corpus in one order of languages."""

from collections.abc import Iterator
from itertools import chain, groupby, islice

from cnrc_sts.base.errors import InputError, argument
from cnrc_sts.formats.rows import PairFile, Row
from cnrc_sts.formats.turning import turned
from cnrc_sts.languages.expectation import LanguagePair
from cnrc_sts.languages.identification import order_of
from cnrc_sts.runs.file_languages import SAMPLE, FileLanguages


class Orientation:
    """The order is that of `--languages A,B`, or else of the columns' names, or else of most early rows."""

    def __init__(self, file: PairFile, languages: FileLanguages) -> None:
        if file.rewrite:
            raise InputError(f"{file.name} says which side is which, so it takes no {argument('orient')}")
        self._file, self._languages, self.turned = file, languages, 0

    def in_order(self, rows: Iterator[Row]) -> Iterator[Row]:
        for _, own in groupby(rows, lambda row: self._file.sheet_of(row).title):
            sample = list(islice(own, SAMPLE))
            languages = self._right_order(sample)
            for row in chain(sample, own):
                is_backwards = _order(row, languages) < 0
                self.turned += is_backwards
                yield turned(row, self._file.sheet_of(row)) if is_backwards else row

    def _right_order(self, sample: list[Row]) -> LanguagePair:
        expectation, named = self._languages.of(sample[0]), self._file.sheet_of(sample[0]).languages
        languages = expectation.languages
        if expectation.is_ordered:
            return languages
        if named and set(named) == set(languages):
            return named
        return languages[::-1] if sum(_order(row, languages) for row in sample) < 0 else languages


def _order(row: Row, languages: LanguagePair) -> int:
    return 0 if row.problem else order_of(*row.texts, languages)
