"""An xlsx workbook as one file of pairs: which sheets have pairs, and the layout of each."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import chain

from cnrc_sts.base.errors import InputError, warn
from cnrc_sts.base.storage import PathLike
from cnrc_sts.base.wording import first_few
from cnrc_sts.formats.columns import holds_names, wordy_columns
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

    def opened(sheet: Sheet) -> PairFile:
        where = f"{name}, sheet {sheet.title!r}" if len(sheets) > 1 else name
        return table(where, sheet.records(), layout, is_workbook=True)

    names = [column for column in layout.columns or () if not column.isdecimal()]
    named = [sheet for sheet in sheets if _is_named(sheet, names)]
    tables = {sheet: opened(sheet) for sheet in named}
    others = [sheet for sheet in sheets if sheet not in tables]
    candidates: dict[Sheet, PairFile] = {}
    for sheet in others:
        with suppress(InputError):  # Notes and summaries are laid out in any way.
            if set((own := opened(sheet)).columns[:2]) <= set(wordy_columns(own.sample)):
                candidates[sheet] = own
    if not tables and others:
        clear = (sheet for sheet, own in candidates.items() if len(sheets) > 1 and _is_bilingual(own))
        main = next(chain(clear, candidates, others))
        tables[main] = opened(main)
    for sheet, own in candidates.items():
        if sheet not in tables and (_is_bilingual(own) or any(_is_like(own, t) for t in tables.values())):
            tables[sheet] = own
    wanted = {sheet: own for sheet, own in tables.items() if _is_wanted(own, layout)}
    return wanted or tables


def _is_named(sheet: Sheet, names: list[str]) -> bool:
    return any(holds_names(record.cells, names) for record in sheet.top) if names else sheet.has_known_names


def _is_wanted(sheet: PairFile, layout: Layout) -> bool:
    return not (layout.languages and sheet.languages) or set(sheet.languages) == set(layout.languages)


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
