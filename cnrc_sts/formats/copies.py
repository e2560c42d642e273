"""Writing some of an input's rows again, as they came."""

import codecs
import os
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager

from cnrc_sts.base.errors import InputError, argument
from cnrc_sts.base.storage import PathLike
from cnrc_sts.formats.kinds import format_of, is_text
from cnrc_sts.formats.lines import format_ending
from cnrc_sts.formats.rows import PairFile, Row, RowWriter
from cnrc_sts.formats.writers import table_output, text_output

_TABLES = (".tsv", ".csv", ".xlsx")


def copied_rows(paths: Sequence[PathLike], file: PairFile, encoding: str | None) -> RowWriter:
    """A function that writes a row, after the input's titles and header. No path means standard output.

    Two parallel inputs go to two paths, or side by side to one. A translation file's units go to a file of
    its own format, or to a table.
    """
    first = paths[0] if paths else None
    ending = format_ending(first or "")
    names_catalogue = format_of(first or "").is_catalogue
    if file.rewrite:
        if len(paths) > 1:
            raise InputError(f"the messages that are kept go to one file: give one {argument('output')}")
        if ending in _TABLES:
            return _cells(first, file.header)
        own = file.sources[0]
        if names_catalogue and not os.path.isdir(file.name) and format_of(first or "") != format_of(own):
            raise InputError(f"units are written as they came, so {first} must end as {own} does, or .tsv")
        file.check_writable()
        return file.rewrite(first)
    if (names_catalogue and not is_text(first or "")) or (ending == ".xlsx" and not file.is_workbook):
        raise InputError(f"rows are written as they came, so {first} can end {ending} only if the input does")
    if file.is_workbook:
        return _cells(first, *(row.values for row in file.above))
    return _lines(paths or ["-"], file, encoding or "utf-8")


@contextmanager
def _cells(path: PathLike | None, *above: Sequence[object] | None) -> Iterator[Callable[[Row], object]]:
    with table_output(path, keeps_dashes=True) as write:
        for values in above:
            write(values or ())
        yield lambda row: write(row.values)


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
