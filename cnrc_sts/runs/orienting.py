"""Putting the rows of a corpus in one order of languages."""

from collections.abc import Iterator
from itertools import chain, islice

from cnrc_sts.base.errors import InputError, argument
from cnrc_sts.formats.rows import PairFile, Row
from cnrc_sts.formats.turning import turned
from cnrc_sts.languages.expectation import Expectation
from cnrc_sts.languages.identification import order_of

_SAMPLE = 1000


class Orientation:
    """The order is that of `--languages A,B`, or else of the columns' names, or else of most early rows."""

    def __init__(self, file: PairFile, expectation: Expectation) -> None:
        if file.rewrite:
            raise InputError(f"{file.name} says which side is which, so it takes no {argument('orient')}")
        self._file, self._languages, self.turned = file, expectation.languages, 0
        self._is_known = expectation.is_ordered
        if not self._is_known and file.languages and set(file.languages) == set(self._languages):
            self._languages, self._is_known = file.languages, True

    def in_order(self, rows: Iterator[Row]) -> Iterator[Row]:
        sample = [] if self._is_known else list(islice(rows, _SAMPLE))
        if sum(map(self._order, sample)) < 0:
            self._languages = self._languages[::-1]
        for row in chain(sample, rows):
            is_backwards = self._order(row) < 0
            self.turned += is_backwards
            yield turned(row, self._file) if is_backwards else row

    def _order(self, row: Row) -> int:
        return 0 if row.problem else order_of(*row.texts, self._languages)
