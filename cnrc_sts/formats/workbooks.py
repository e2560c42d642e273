"""An xlsx workbook as one file of pairs: which sheets have pairs, and the layout of each."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import chain

from cnrc_sts.base.errors import InputError, warn
from cnrc_sts.base.storage import PathLike
from cnrc_sts.base.wording import first_few
from cnrc_sts.formats.columns import column_languages, holds_names, known_text_columns, numeric_columns
from cnrc_sts.formats.lines import display_name
from cnrc_sts.formats.records import Record
from cnrc_sts.formats.rows import Layout, PairFile, Row
from cnrc_sts.formats.sheets import Sheet, filled_sheets
from cnrc_sts.formats.tables import table
from cnrc_sts.languages.identification import identified


def read(path: PathLike, layout: Layout) -> PairFile:
    """The rows of every sheet that has pairs; or, unless the layout asks for those, of the first."""
    name, sheets = display_name(path), filled_sheets(path)
    visible = [sheet for sheet in sheets if not sheet.is_hidden]
    tables = _tables(name, visible, layout)
    read = list(tables)[: None if layout.with_every_sheet else 1]
    if unread := [repr(sheet.title) for sheet in sheets if sheet not in read]:
        which = ", ".join(repr(sheet.title) for sheet in read) or "no sheet"
        warn(f"{name}: pairs are read from only {which}, and not from {first_few(unread, 10)}")
    if not read:
        return table(name, iter(()), layout, is_workbook=True)
    parts = [replace(tables[sheet], title=sheet.title) for sheet in read]
    rows = chain.from_iterable(map(_rows_of, parts))
    return replace(parts[0], name=name, rows=rows, sheets=parts, workbook=path)


def main_records(path: PathLike) -> Iterator[Record]:
    """The rows of the first sheet with known names, or else of the first that holds anything."""
    sheets = [sheet for sheet in filled_sheets(path) if not sheet.is_hidden]
    if not sheets:
        return iter(())
    main = max(sheets, key=lambda sheet: sheet.has_known_names)
    if len(sheets) > 1:
        warn(f"{path} has {len(sheets)} sheets; only {main.title!r} is read")
    return main.records()


def _rows_of(sheet: PairFile) -> Iterator[Row]:
    return (row._replace(sheet=sheet) for row in sheet.rows)


def _tables(name: str, sheets: list[Sheet], layout: Layout) -> dict[Sheet, PairFile]:
    """The sheets that have pairs. Those with known names come first, so that the main one is the first."""

    def opened(sheet: Sheet, header: bool | None = layout.header) -> PairFile:
        where = f"{name}, sheet {sheet.title!r}" if len(sheets) > 1 else name
        return table(where, sheet.records(), replace(layout, header=header), is_workbook=True)

    def guessed(sheet: Sheet) -> PairFile | None:
        """Notes and summaries are laid out in any way. A row that may be a header is taken for one."""
        for header in dict.fromkeys([layout.header, layout.header is not False]):
            with suppress(InputError):
                return own if _has_words(own := opened(sheet, header)) else None
        return None

    named = [sheet for sheet in sheets if _is_named(sheet, layout)]
    tables = {sheet: opened(sheet) for sheet in [s for s in named if _may_be_wanted(s, layout)] or named}
    tables = {sheet: own for sheet, own in tables.items() if _has_words(own)} or tables
    others = [sheet for sheet in sheets if sheet not in named]
    if len(sheets) == 1:
        return tables or {sheets[0]: opened(sheets[0])}
    candidates = {sheet: own for sheet in others if (own := guessed(sheet))}
    tables |= {
        sheet: own for sheet, own in candidates.items() if _is_bilingual(own) and _is_translated(own, layout)
    }
    if not tables and others:
        main = next(
            chain((s for s, own in candidates.items() if _is_translated(own, layout)), candidates, others)
        )
        tables[main] = opened(main)
    for sheet, own in candidates.items():
        if (
            sheet not in tables
            and any(_is_like(own, t) for t in tables.values())
            and _is_translated(own, layout)
        ):
            tables[sheet] = own
    wanted = {sheet: own for sheet, own in tables.items() if _is_wanted(own, layout)}
    return wanted or tables


def _is_named(sheet: Sheet, layout: Layout) -> bool:
    names = [column for column in layout.columns or () if not column.isdecimal()]
    return any(holds_names(record.cells, names) for record in sheet.top) if names else sheet.has_known_names


def _may_be_wanted(sheet: Sheet, layout: Layout) -> bool:
    """Whether its header, if that names several languages, has those that were asked for."""
    header = next((record.cells for record in sheet.top if known_text_columns(record.cells)), ())
    named = set(column_languages(header).values())
    return len(named) < 2 or named.issuperset(layout.languages or ())


def _is_wanted(sheet: PairFile, layout: Layout) -> bool:
    return not (layout.languages and sheet.languages) or set(sheet.languages) == set(layout.languages)


def _has_words(sheet: PairFile) -> bool:
    return set(sheet.columns[:2]).isdisjoint(numeric_columns(sheet.sample)) and any(_texts(sheet))


def _is_translated(sheet: PairFile, layout: Layout) -> bool:
    first, second = sheet.columns[:2]
    pairs = [(row[first], row[second]) for row in sheet.sample if len(row) > max(first, second)]
    return bool(pairs) and (layout.are_translations is None or layout.are_translations(pairs))


def _texts(sheet: PairFile) -> list[list[str]]:
    return [[row[at] for row in sheet.sample if at < len(row) and row[at]] for at in sheet.columns[:2]]


def _languages(sheet: PairFile) -> set[str]:
    return {identified(" ".join(column)) for column in _texts(sheet)}


def _is_prose(sheet: PairFile) -> bool:
    """Whether both columns mostly hold several words, as opposed to labels or keys."""
    return all(
        2 * sum(cell.count(" ") > 1 or not cell.isascii() for cell in column) > len(column)
        for column in _texts(sheet)
    )


def _is_bilingual(sheet: PairFile) -> bool:
    return _is_prose(sheet) and len(_languages(sheet)) == 2


def _is_like(sheet: PairFile, other: PairFile) -> bool:
    if sheet.header and sheet.header == other.header:
        return True
    languages = _languages(sheet)
    return languages == _languages(other) and (len(languages) == 2 or _is_prose(sheet))
