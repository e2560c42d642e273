"""A copy of a workbook whose sheets of pairs have only some of their rows."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

from openpyxl.formula.translate import Translator
from openpyxl.utils import get_column_letter
from openpyxl.utils.escape import unescape
from openpyxl.worksheet.cell_range import CellRange

from cnrc_sts.base.storage import PathLike, atomic_file
from cnrc_sts.formats.rows import PairFile, Row
from cnrc_sts.formats.sheets import load_book
from cnrc_sts.formats.writers import check_workbook_name, fill_cell


@contextmanager
def copied_workbook(
    path: PathLike, file: PairFile, with_other_sheets: bool
) -> Iterator[Callable[[Row], object]]:
    """Yield a function that keeps a row. Rows must come in their order."""
    check_workbook_name(path)
    assert file.workbook is not None
    book = load_book(file.workbook)
    sheets = {sheet.title: _ShrinkingSheet(book[sheet.title], len(sheet.above)) for sheet in file.sheets}
    yield lambda row: sheets[file.sheet_of(row).title].keep(row)
    for sheet in sheets.values():
        sheet.drop_the_rest()
    if not with_other_sheets:
        for title in set(book.sheetnames) - set(sheets):
            del book[title]
        book.active = book[file.sheets[0].title]
    with atomic_file(path) as scratch:
        book.save(scratch)


class _ShrinkingSheet:
    """Each row that is kept moves up to the last one, with its formats, links and comments."""

    def __init__(self, worksheet: Any, rows_above: int) -> None:
        self._sheet, self._last_kept, self._width = worksheet, rows_above, worksheet.max_column
        for merged in [each for each in worksheet.merged_cells.ranges if each.max_row > rows_above]:
            worksheet.unmerge_cells(merged.coord)

    def keep(self, row: Row) -> None:
        self._last_kept += 1
        sheet, place = self._sheet, self._last_kept
        sheet.move_range(CellRange(None, 1, row.line, self._width, row.line), rows=place - row.line)
        if row.line in sheet.row_dimensions or place in sheet.row_dimensions:
            old, new = sheet.row_dimensions[row.line], sheet.row_dimensions[place]
            new.height, new.hidden = old.height, old.hidden
        for column, value in enumerate(row.values[: self._width], 1):
            cell = sheet.cell(place, column)
            if cell.hyperlink:
                cell.hyperlink.ref = cell.coordinate
            if cell.data_type == "f" and value is None and isinstance(cell.value, str):  # Never computed.
                origin = f"{get_column_letter(column)}{row.line}"
                cell.value = Translator(cell.value, origin).translate_formula(cell.coordinate)
            elif cell.data_type == "f" or _value(cell) != value:  # A formula may point at rows that are gone.
                fill_cell(cell, value)

    def drop_the_rest(self) -> None:
        sheet, last = self._sheet, self._last_kept
        sheet.delete_rows(last + 1, max(sheet.max_row - last, 1))
        for line in [line for line in sheet.row_dimensions if line > last]:
            del sheet.row_dimensions[line]
        tables = list(sheet.tables.values())
        for table in tables:
            table.totalsRowCount = None
        for area in [sheet.auto_filter, *tables, *(table.autoFilter for table in tables)]:
            if area is not None and area.ref:
                cells = CellRange(area.ref)
                cells.max_row = max(min(cells.max_row, last), cells.min_row + 1)  # A table needs a row.
                area.ref = cells.coord


def _value(cell: Any) -> Any:
    return unescape(cell.value) if isinstance(cell.value, str) else cell.value
