"""What PO, XLIFF, TMX and message files share: units with keys, of which some await translation."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager

from cnrc_sts.base.errors import InputError, argument, warn
from cnrc_sts.base.storage import PathLike
from cnrc_sts.formats.rows import Layout, PairFile, Row, RowWriter, Unit
from cnrc_sts.languages.codes import language_of
from cnrc_sts.languages.expectation import LanguagePair
from cnrc_sts.languages.limits import length_problem

HEADER = ("file", "line", "key", "source", "target")

Rewrite = Callable[[PathLike | None], RowWriter]


class OtherLanguagesError(InputError):
    """A file lacks the languages that were asked for."""


def unit_row(unit: Unit, source: str, target: str, raw: str = "") -> Row:
    texts = source, target
    return Row(unit.place.line, texts, (*unit.place, *texts), (raw,), length_problem(*texts), unit)


def catalogue(sources: Sequence[PathLike], name: str, rows: Iterable[Row], rewrite: Rewrite) -> PairFile:
    return PairFile(name, iter(rows), (3, 4), HEADER, sources=sources, rewrite=rewrite)


def declared(source: str | None, target: str | None) -> LanguagePair | None:
    first, second = language_of(source or ""), language_of(target or "")
    return (first, second) if first and second else None


def check_layout(name: str, layout: Layout) -> None:
    if layout.columns or layout.header is not None:
        raise InputError(
            f"{name} is no table, so it takes neither {argument('columns')} nor {argument('header')}"
        )


def translated(name: str, rows: Iterable[Row]) -> Iterator[Row]:
    """The rows that have both texts. One warning counts the others."""
    total = missing = 0
    for row in rows:
        total += 1
        if row.texts[0].strip() and row.texts[1].strip():
            yield row
        else:
            missing += 1
    if missing == total:
        warn(f"{name} holds no translation")
    elif missing:
        warn(f"{name}: {missing:,} of {total:,} units have no translation and are left out")


def by_leaving_out(rows: Sequence[Row], write: Callable[[PathLike | None, set[int]], None]) -> Rewrite:
    """For a file that is held whole: `write` copies it without the entries that no row was given for."""

    @contextmanager
    def rewrite(path: PathLike | None) -> Iterator[Callable[[Row], object]]:
        unwanted = {row.unit.entry for row in rows if row.unit}
        yield lambda row: unwanted.discard(row.unit.entry) if row.unit else None
        write(path, unwanted)

    return rewrite
