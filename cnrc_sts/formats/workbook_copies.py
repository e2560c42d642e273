"""A copy of a workbook whose sheets of pairs have only some of their rows."""

from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

from openpyxl.cell.rich_text import CellRichText, TextBlock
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
    book = load_book(file.workbook, rich_text=True)
    sheets = {
        sheet.title: _ShrinkingSheet(book[sheet.title], sheet.above[-1].line if sheet.above else 0)
        for sheet in file.sheets
    }
    yield lambda row: sheets[file.sheet_of(row).title].keep(row)
    for sheet in sheets.values():
        sheet.drop_the_rest()
    if not with_other_sheets:
        for title in set(book.sheetnames) - set(sheets):
            del book[title]
        book.active = book[file.sheets[0].title]
    for worksheet in book.worksheets:
        for cell in worksheet._cells.values():
            if isinstance(cell.value, CellRichText):
                cell.value = _without_blank_runs(cell.value)
    with atomic_file(path) as scratch:
        book.save(scratch)


class _ShrinkingSheet:
    """Each row that is kept moves up to the last one, with its formats, links and comments."""

    def __init__(self, worksheet: Any, rows_above: int) -> None:
        self._sheet, self._last_kept = worksheet, rows_above
        self._places = {line: line for line in range(1, rows_above + 1)}
        self._merged = [each for each in worksheet.merged_cells.ranges if each.max_row > rows_above]
        self._corners = [worksheet.cell(each.min_row, each.min_col) for each in self._merged]
        for merged in self._merged:
            worksheet.unmerge_cells(merged.coord)
        # openpyxl's own ways to move rows make every cell up to the farthest, which may be billions.
        self._waiting: dict[int, list[Any]] = defaultdict(list)
        for place in [place for place in worksheet._cells if place[0] > rows_above]:
            self._waiting[place[0]].append(worksheet._cells.pop(place))

    def _put(self, cell: Any, line: int) -> None:
        cell.row, self._sheet._cells[line, cell.column] = line, cell
        if cell.hyperlink:
            cell.hyperlink.ref = cell.coordinate

    def keep(self, row: Row) -> None:
        self._last_kept = self._places[row.line] = place = self._last_kept + 1
        sheet = self._sheet
        for cell in self._waiting.pop(row.line, ()):
            self._put(cell, place)
        if row.line in sheet.row_dimensions or place in sheet.row_dimensions:
            old, new = sheet.row_dimensions[row.line], sheet.row_dimensions[place]
            new.height, new.hidden = old.height, old.hidden
        for column, value in enumerate(row.values, 1):
            cell = sheet.cell(place, column)
            if cell.data_type == "f" and value is None and isinstance(cell.value, str):  # Never computed.
                origin = f"{get_column_letter(column)}{row.line}"
                cell.value = Translator(cell.value, origin).translate_formula(cell.coordinate)
            elif cell.data_type == "f" or _value(cell) != value:  # A formula may point at rows that are gone.
                fill_cell(cell, value)

    def drop_the_rest(self) -> None:
        sheet, last = self._sheet, self._last_kept
        self._merge_again()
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

    def _merge_again(self) -> None:
        """What is left of a merged area keeps its value, even if the row that held it is gone."""
        lines = list(self._places)
        for area, corner in zip(self._merged, self._corners, strict=True):
            if left := lines[bisect_left(lines, area.min_row) : bisect_right(lines, area.max_row)]:
                top, bottom = self._places[left[0]], self._places[left[-1]]
                self._put(corner, top)
                if (top, area.min_col) != (bottom, area.max_col):
                    self._sheet.merge_cells(None, top, area.min_col, bottom, area.max_col)


def _without_blank_runs(text: Any) -> Any:
    """openpyxl writes a run of spaces alone in a way that Excel drops, so each joins the run before it."""
    runs: list[Any] = []
    for run in text:
        if str(run).strip() or not runs:
            runs.append(run)
        elif isinstance(runs[-1], TextBlock):
            runs[-1] = TextBlock(runs[-1].font, f"{runs[-1]}{run}")
        else:
            runs[-1] += str(run)
    return CellRichText(runs)


def _value(cell: Any) -> Any:
    return unescape(str(cell.value)) if isinstance(cell.value, str | CellRichText) else cell.value
