"""What every format is read into: rows that hold two texts and know where they came from."""

import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager
from dataclasses import dataclass, field
from itertools import chain, islice
from typing import Any, NamedTuple, TypeVar

from cnrc_sts.base.errors import InputError, argument
from cnrc_sts.base.storage import PathLike
from cnrc_sts.formats import columns as naming
from cnrc_sts.formats.records import as_text
from cnrc_sts.formats.scores import parse_number
from cnrc_sts.languages.expectation import AUTO, Expectation, LanguagePair
from cnrc_sts.text.message import facts_of

T = TypeVar("T")

JSON_LINES = "{}"
SAMPLE = 50  # The layout of a file is judged from this many rows.


@dataclass(frozen=True)
class Layout:
    """What the user says about a file. None means: work it out."""

    columns: Sequence[str] | None = None  # Two texts, then perhaps the score; names or numbers from 1.
    header: bool | None = None
    encoding: str | None = None
    languages: LanguagePair | None = None  # They choose among columns that are named for languages.
    tags: Sequence[str] = ()  # Those languages as the user wrote them, with their regions.
    excluded: Sequence[str] = ()  # Patterns for the files of a folder that are not to be read.
    with_untranslated: bool = False  # Whether a catalogue's entries that lack a translation are rows too.
    keeps_going: bool = False  # Whether a folder notes a file that cannot be read in `failures`, and goes on.
    with_every_sheet: bool = False  # Whether all of a workbook's sheets of pairs are read, or only one.
    # Asked of the first rows of a sheet whose header does not say that it has pairs.
    are_translations: Callable[[Sequence[tuple[str, str]]], bool] | None = None

    @classmethod
    def of(
        cls,
        columns: str | Sequence[str | int] | None,
        header: bool | None,
        encoding: str | None,
        languages: str = AUTO,
    ) -> "Layout":
        expectation = Expectation.of(languages)
        stated = expectation.languages if expectation.is_stated else None
        tags = [tag.strip() for tag in re.split("[,+]", languages)] if stated else []
        if columns is None:
            return cls(None, header, encoding, stated, tags)
        names = [str(name).strip() for name in (columns.split(",") if isinstance(columns, str) else columns)]
        if len(names) not in (2, 3) or len(set(names)) < len(names) or not all(names):
            raise InputError(
                f"{argument('columns')} takes two different columns, by name or by number from 1: A,B"
            )
        return cls(names, header, encoding, stated, tags)


class Place(NamedTuple):
    file: str
    line: int
    key: str  # Empty where the file has none.


class Unit(NamedTuple):
    """What a translation file says about one of its pairs."""

    place: Place
    entry: int  # Rows that share it, as plural forms do, are written back together.
    languages: LanguagePair | None = None  # Of the source and the translation.
    state: str = ""  # Such as "fuzzy".
    tag: str = ""  # The translation's language with the script and region that are stated: zh-TW, sr-Latn.
    form: str = ""  # Of a plural form or another branch of a message: "few", "2", "female".
    message: tuple[str, ...] = ()  # The two whole texts, where this is a branch of an ICU message.


class Row(NamedTuple):
    """A pair of texts as a file holds it."""

    line: int
    texts: tuple[str, str]
    values: Sequence[Any]  # Every column.
    raw: tuple[str, ...]  # As it stands in each input file.
    problem: str | None
    unit: Unit | None = None
    given_translation: str | None = None  # The user's English of its foreign side, for MT models.
    sheet: "PairFile | None" = None  # In a workbook, each sheet has its own header and columns.

    @property
    def is_untranslated(self) -> bool:
        """Whether it is a unit that awaits translation. An empty form among translated ones is a fault."""
        facts = facts_of(self.texts[1])
        return self.unit is not None and not self.texts[1].strip() and not (facts and facts.faults)


class WithCells(tuple[str, str]):
    """A pair of texts that brings the rest of its row along, for the `column:` features."""

    header: Sequence[str] | None
    values: Sequence[Any]
    where: str

    def number(self, name: str) -> float:
        width = len(self.header or self.values)
        column = naming.find_column(name, self.header, width, self.where, f"column:{name}")
        try:
            return parse_number(as_text(self.values[column]) if column < len(self.values) else "")
        except ValueError as error:
            raise InputError(f"{self.where}: column:{name}: {error}") from None


RowWriter = AbstractContextManager[Callable[[Row], object]]


@dataclass
class PairFile:
    """The rows of an input, to be read once. Iterating stops at the first bad one; `rows` does not."""

    name: str
    rows: Iterator[Row]
    columns: Sequence[int] = (0, 1)
    header: Sequence[str] | None = None
    above: list[Row] = field(default_factory=list)  # Titles and the header.
    sample: Sequence[Sequence[str]] = ()
    is_workbook: bool = False
    row_word: str = "line"
    had_bom: bool = False
    delimiter: str = "\t"  # Between the cells of a line, or JSON_LINES.
    # Of translation files: all that are read, and how some of their entries are written in the same format.
    sources: Sequence[PathLike] = ()
    rewrite: Callable[[PathLike | None], RowWriter] | None = None
    # With `Layout.keeps_going`, a folder's files that could not be read or paired. Whole once `rows` ends.
    failures: list[InputError] = field(default_factory=list)
    unwritable: str = ""  # Why `rewrite` could not keep the file whole and valid, if it could not.
    # Of a workbook: its path, and the sheets that are read. Its columns and header are those of the first.
    workbook: PathLike | None = None
    sheets: Sequence["PairFile"] = ()
    title: str = ""  # Of a sheet.

    def __iter__(self) -> Iterator[Row]:
        for row in self.rows:
            if row.problem:
                raise InputError(f"{self.where(row)}: {row.problem}")
            yield row

    @property
    def languages(self) -> LanguagePair | None:
        """Of the two texts, if their columns are named for them."""
        named = naming.column_languages(self.header or ())
        first, second = map(named.get, self.columns[:2])
        return (first, second) if first and second else None

    @property
    def has_places(self) -> bool:
        """Whether a line's number alone does not say which row is meant."""
        return self.rewrite is not None or len(self.sheets) > 1

    def check_writable(self) -> None:
        """Refuse to write back a file that cannot lose an entry and stay whole."""
        if self.unwritable:
            raise InputError(
                f"{self.name} cannot be written back, since {self.unwritable}: "
                f"name a .tsv file with {argument('output')}"
            )

    def sheet_of(self, row: Row) -> "PairFile":
        """The table whose header and columns describe a row: its sheet, or else this file."""
        return row.sheet or self

    def where(self, row: Row) -> str:
        file = self.sheet_of(row) if len(self.sheets) > 1 else self
        return f"{file.place(row).file}, {self.row_word} {row.line}"

    def place(self, row: Row) -> Place:
        if row.unit:
            return row.unit.place
        if row.sheet and len(self.sheets) > 1:
            key = row.sheet.place(row).key
            return Place(self.name, row.line, f"{row.sheet.title}!{key}" if key else row.sheet.title)
        column = naming.key_column(tuple(self.header or ()), tuple(self.columns))
        has_key = column is not None and column < len(row.values)
        return Place(self.name, row.line, as_text(row.values[column or 0]) if has_key else "")

    def with_cells(self, row: Row) -> "WithCells":
        texts = WithCells(("", "") if row.problem else row.texts)
        texts.header, texts.values, texts.where = self.sheet_of(row).header, row.values, self.where(row)
        return texts

    def score_column(self) -> int:
        if len(self.columns) > 2:
            return self.columns[2]
        return naming.find_score_column(self.header, self.sample, self.columns, self.name)


def peek(items: Iterator[T]) -> tuple[list[T], Iterator[T]]:
    """A sample from the start, and all the items."""
    sample = list(islice(items, SAMPLE))
    return sample, chain(sample, items)
