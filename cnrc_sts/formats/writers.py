"""Output files and standard output: text, and tables whose cells stay text in a spreadsheet."""

import csv
import datetime
import io
import re
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from itertools import chain, repeat
from pathlib import Path
from typing import IO, Any

from xopen import xopen

from cnrc_sts.base.errors import InputError, warn
from cnrc_sts.base.storage import NamedFile, PathLike, atomic_file, is_standard_output
from cnrc_sts.formats.cell_formats import SheetRow
from cnrc_sts.formats.columns import is_number
from cnrc_sts.formats.lines import format_ending
from cnrc_sts.formats.records import as_text

WriteRow = Callable[[Sequence[Any]], object]

_SHEET_ROWS = 1_048_576
_CELL_CHARACTERS = 32_767
_EXACT_NUMBERS = 10**15  # A spreadsheet rounds a longer one.
NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")
_ESCAPED_IN_CELLS = re.compile(NOT_XML.pattern + "|_(?=x[0-9A-Fa-f]{4}_)")
_RUNS_NOTHING = re.compile(r"(?!.*(?:\||\w\())\s*[-+]", re.DOTALL)  # A dash of dialogue, and no call.
_SURROGATE = re.compile("[\ud800-\udfff]")


def _compression(path: PathLike) -> str | None:
    ending = Path(path).suffix.lower()[1:]
    return ending if ending in ("gz", "xz", "bz2") else None


@contextmanager
def text_output(path: PathLike | None, encoding: str = "utf-8") -> Iterator[IO[str]]:
    """A file, compressed if its name says so and whole or absent; or standard output."""
    # Bytes that could not be decoded go out as they came in.
    options: dict[str, Any] = {"encoding": encoding, "errors": "surrogateescape", "newline": ""}
    if path is not None and not is_standard_output(path):
        with (
            atomic_file(path) as scratch,
            io.BufferedWriter(NamedFile(scratch, "w")) as binary,
            xopen(binary, "wt", threads=0, format=_compression(path), **options) as file,
        ):
            yield file
    elif not hasattr(sys.stdout, "buffer"):  # A notebook's.
        yield sys.stdout
    else:
        sys.stdout.flush()
        stream = io.TextIOWrapper(sys.stdout.buffer, line_buffering=sys.stdout.isatty(), **options)
        try:
            yield stream
        finally:
            stream.detach()


@contextmanager
def table_output(path: PathLike | None, keeps_dashes: bool = False) -> Iterator[WriteRow]:
    """Yield a function that writes one row: xlsx or CSV by the name, and otherwise TSV.

    `keeps_dashes` is for a corpus, whose texts are marked as text only if they could run something.
    """
    ending = format_ending(path or "")
    if path is not None and ending == ".xlsx":
        with workbook_output(path) as add_sheet:
            yield add_sheet("scores")
        return
    # Excel reads a CSV file as UTF-8 only if it starts with a BOM.
    with text_output(path, "utf-8-sig" if ending == ".csv" else "utf-8") as file:
        writer = (
            csv.writer(file) if ending == ".csv" else csv.writer(file, delimiter="\t", lineterminator="\n")
        )
        yield lambda values: writer.writerow(
            [_inert(_SURROGATE.sub("\ufffd", as_text(value)), keeps_dashes) for value in values]
        )


def _inert(cell: str, keeps_dashes: bool) -> str:
    """A spreadsheet would run a cell that starts like a formula; an apostrophe makes it text."""
    cell = cell.replace("\r\n", "\n").replace("\r", "\n")
    if keeps_dashes and _RUNS_NOTHING.match(cell):
        return cell
    return f"'{cell}" if cell.lstrip().startswith(("=", "+", "-", "@")) and not is_number(cell) else cell


def check_workbook_name(path: PathLike) -> None:
    """Refuse a name that asks for compression."""
    if _compression(path):
        raise InputError(f"{path}: a workbook is compressed already, so end its name with .xlsx")


def fill_cell(cell: Any, value: Any) -> None:
    """Give a workbook's cell a number or a date that it holds exactly, and any other value as text."""
    is_exact = isinstance(value, int | float) and abs(value) < _EXACT_NUMBERS
    if value is None or is_exact or isinstance(value, datetime.date | datetime.time):
        cell.value = value
        return
    text = _SURROGATE.sub("\ufffd", as_text(value))
    cell.value = _ESCAPED_IN_CELLS.sub(lambda match: f"_x{ord(match[0]):04X}_", text)
    cell.data_type = "s"  # Never a formula.


@contextmanager
def workbook_output(path: PathLike) -> Iterator[Callable[[str], WriteRow]]:
    """Yield a function that adds a sheet by its title, and returns a function that writes a row to it."""
    from openpyxl import Workbook

    check_workbook_name(path)
    book = Workbook(write_only=True)
    with atomic_file(path) as scratch:
        try:
            yield lambda title: _sheet_writer(book.create_sheet(title), path)
        finally:
            for sheet in book.worksheets:
                sheet.close()
        book.save(scratch)


def _sheet_writer(sheet: Any, path: PathLike) -> WriteRow:
    from openpyxl.cell import WriteOnlyCell

    written = 0

    def cell(value: Any, number_format: str) -> Any:
        if len(as_text(value)) > _CELL_CHARACTERS:
            warn(f"{path}, row {written}: a cell is cut at {_CELL_CHARACTERS:,} characters; CSV has no limit")
        made = WriteOnlyCell(sheet)
        fill_cell(made, value)
        if number_format and made.data_type != "s":
            made.number_format = number_format
        return made

    def write(values: Sequence[Any]) -> None:
        nonlocal written
        if (written := written + 1) > _SHEET_ROWS:
            raise InputError(f"a worksheet holds {_SHEET_ROWS:,} rows at most: write CSV or TSV instead")
        formats = values.formats if isinstance(values, SheetRow) else ()
        sheet.append(
            [cell(value, own) for value, own in zip(values, chain(formats, repeat("")), strict=False)]
        )

    return write
