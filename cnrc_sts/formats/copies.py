"""Writing some of an input's rows again, as they came."""

import codecs
import os
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import ExitStack, contextmanager

from cnrc_sts.base.errors import InputError, argument
from cnrc_sts.base.storage import PathLike
from cnrc_sts.formats.kinds import format_of, is_text
from cnrc_sts.formats.lines import format_ending
from cnrc_sts.formats.rows import JSON_LINES, PairFile, Row, RowWriter
from cnrc_sts.formats.writers import table_output, text_output

_TABLES = (".tsv", ".csv", ".xlsx")


def copied_rows(
    paths: Sequence[PathLike], file: PairFile, encoding: str | None, with_other_sheets: bool = True
) -> RowWriter:
    """A function that writes a row, after the input's titles and header. No path means standard output.

    Two parallel inputs go to two paths, or side by side to one. A translation file's units go to a file of
    its own format, or to a table. A workbook's rows go to a copy of it, or to one table.
    """
    first = paths[0] if paths else None
    ending = format_ending(first or "")
    names_catalogue = format_of(first or "").is_catalogue
    if file.rewrite:
        if len(paths) > 1:
            raise InputError(f"the messages that are kept go to one file: give one {argument('output')}")
        if ending in _TABLES:
            return _cells(first, file, [file.header or ()])
        own = file.sources[0]
        if names_catalogue and not os.path.isdir(file.name) and format_of(first or "") != format_of(own):
            raise InputError(f"units are written as they came, so {first} must end as {own} does, or .tsv")
        file.check_writable()
        return file.rewrite(first)
    is_json = file.delimiter == JSON_LINES
    is_other_kind = {".xlsx": not file.is_workbook, ".jsonl": not is_json, ".csv": is_json, ".tsv": is_json}
    if (names_catalogue and not is_text(first or "")) or is_other_kind.get(ending):
        raise InputError(f"rows are written as they came, so {first} can end {ending} only if the input does")
    if file.sheets and first is not None and ending == ".xlsx":
        from cnrc_sts.formats.workbook_copies import copied_workbook

        return copied_workbook(first, file, with_other_sheets)
    has_tabs = file.delimiter == "\t" and format_ending(file.name) != ".csv"
    is_converted = len(paths) == 1 and (
        ending == ".csv" if has_tabs else ending == ".tsv" and file.delimiter != "\t"
    )
    if file.is_workbook or is_converted:
        return _cells(first, file, (row.values for row in file.above))
    return _lines(paths or ["-"], file, encoding or "utf-8")


@contextmanager
def _cells(
    path: PathLike | None, file: PairFile, above: Iterable[Sequence[object]]
) -> Iterator[Callable[[Row], object]]:
    """One table for all of a file's sheets. Where the header changes, the new one is written."""
    with table_output(path, keeps_dashes=True) as write:
        header = file.header

        def write_row(row: Row) -> None:
            nonlocal header
            if (own := file.sheet_of(row).header) and own != header:
                write(header := own)
            write(row.values)

        for values in above:
            write(values)
        yield write_row


@contextmanager
def _lines(paths: Sequence[PathLike], file: PairFile, encoding: str) -> Iterator[Callable[[Row], object]]:
    with ExitStack() as stack:
        outputs = [stack.enter_context(text_output(path, encoding)) for path in paths]

        def write(row: Row) -> None:
            lines: Sequence[str] = row.raw
            if len(lines) > len(outputs):
                lines = ["\t".join(text.replace("\t", " ") for text in row.texts) + "\n"]
            for output, line in zip(outputs, lines, strict=True):
                output.write(line)

        if file.had_bom and codecs.lookup(encoding).name == "utf-8":
            outputs[0].write("\ufeff")
        for row in file.above:
            write(row)
        yield write
