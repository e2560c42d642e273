"""The sheets of an xlsx workbook, as records of cells."""

import io
import warnings
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import dropwhile, islice
from typing import Any

from cnrc_sts.base.errors import InputError
from cnrc_sts.base.storage import PathLike
from cnrc_sts.formats.cell_formats import SheetRow
from cnrc_sts.formats.columns import known_text_columns
from cnrc_sts.formats.lines import open_binary
from cnrc_sts.formats.records import Record
from cnrc_sts.formats.rows import SAMPLE

MAX_UNPACKED_BYTES = 100 * 2**20


@contextmanager
def _reading(path: PathLike) -> Iterator[None]:
    try:
        yield
    except InputError:
        raise
    except Exception as error:  # A damaged workbook fails in zip, XML or openpyxl code.
        raise InputError(f"{path} is not a readable xlsx workbook: {error}") from error


def load_book(path: PathLike, **options: bool) -> Any:
    """openpyxl's workbook. One that is past the limit is refused before any of it is unpacked."""
    from openpyxl import load_workbook

    with open_binary(path) as file:
        content = file.read(MAX_UNPACKED_BYTES + 1)
    with _reading(path), warnings.catch_warnings(action="ignore"):  # About styles that it does not know.
        if len(content) > MAX_UNPACKED_BYTES or _unpacked_size(content) > MAX_UNPACKED_BYTES:
            raise InputError(
                f"{path} unpacks to more than {MAX_UNPACKED_BYTES // 2**20} MB, which is the limit for a "
                "workbook: split it, or save it as CSV"
            )
        book = load_workbook(io.BytesIO(content), **options)
        if not book.worksheets:
            raise ValueError("it shows no sheet. If it is Strict Open XML, save it as an Excel Workbook")
    return book


def _unpacked_size(content: bytes) -> int:
    """As the archive states it. zipfile unpacks no more than that."""
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        return sum(part.file_size for part in archive.infolist())


class Sheet:
    """A worksheet, with its first rows in `top`."""

    def __init__(self, path: PathLike, worksheet: Any) -> None:
        self._path, self._worksheet = path, worksheet
        self.title: str = worksheet.title
        self.is_hidden: bool = worksheet.sheet_state != "visible"
        worksheet.reset_dimensions()  # Some writers state a wrong size.
        self.top = list(islice(self.records(), SAMPLE))

    @property
    def has_known_names(self) -> bool:
        """Whether a header names two columns of texts."""
        return any(known_text_columns(record.cells) for record in self.top)

    def records(self) -> Iterator[Record]:
        """Its rows from the first that holds anything, with the last computed value of each formula."""
        return dropwhile(lambda record: not record.filled, self._records())

    def _records(self) -> Iterator[Record]:
        from openpyxl.utils.escape import unescape

        with _reading(self._path):
            for number, row in enumerate(self._worksheet.iter_rows(), 1):
                values = (unescape(cell.value) if isinstance(cell.value, str) else cell.value for cell in row)
                yield Record(number, SheetRow(values, [cell.number_format or "" for cell in row]))


def filled_sheets(path: PathLike) -> list[Sheet]:
    """The sheets that hold anything."""
    book = load_book(path, read_only=True, data_only=True)
    sheets = (Sheet(path, worksheet) for worksheet in book.worksheets)
    return [sheet for sheet in sheets if sheet.top]
