"""Files of a pair a row: SemEval text, TSV, CSV, JSON Lines and xlsx, and how each is laid out."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import islice

from cnrc_sts.base.errors import InputError, argument, warn
from cnrc_sts.base.storage import PathLike
from cnrc_sts.formats import columns as naming
from cnrc_sts.formats import records as cutting
from cnrc_sts.formats.cell_formats import SheetRow
from cnrc_sts.formats.lines import CR_ALONE, Line, display_name, format_ending, scan_lines
from cnrc_sts.formats.records import Record
from cnrc_sts.formats.rows import JSON_LINES, SAMPLE, Layout, PairFile, Row, peek
from cnrc_sts.languages.limits import length_problem

_STS_BENCHMARK = re.compile(r"main-\w+\t[^\t]+\t\d{4}\w*\t\d+\t[\d.]+\t")
_MOST_WARNINGS = 10


def read_text(path: PathLike, layout: Layout) -> PairFile:
    name, ending = display_name(path), format_ending(path)
    sample, lines = peek(scan_lines(path, layout.encoding))
    if sample and sample[0].problem:  # Nothing can be judged from such a start.
        raise InputError(f"{name}, line 1: {sample[0].problem}")
    file = _text_file(name, ending, sample, lines, layout)
    file.had_bom = bool(sample) and sample[0].had_bom
    return file


def _text_file(name: str, ending: str, sample: list[Line], lines: Iterator[Line], layout: Layout) -> PairFile:
    first = next((line.text for line in sample if line.text.strip()), "")
    if len(sample) == 1 and sum("\t" in part or part.endswith("}") for part in first.split("\r")) > 1:
        raise InputError(f"{name}: {CR_ALONE}")
    if ending in (".jsonl", ".ndjson", ".json") or ("\t" not in first and cutting.json_keys(sample[:1])):
        return _json_lines(name, sample, lines, layout)
    if _STS_BENCHMARK.match(first):
        records = (record for record in cutting.literal_records(lines) if record.filled)
        return _plain(name, records, Layout(layout.columns or ("6", "7", "5")))
    if ending != ".csv" and _header_row(list(cutting.tsv_records(iter(sample))), layout) is not None:
        return table(name, cutting.tsv_records(lines), layout)
    if ending == ".csv" or "\t" not in first:
        delimiter = cutting.find_delimiter(sample)
        if ending == ".csv" and delimiter == "\t":
            return table(name, cutting.tsv_records(lines), layout)
        if ending == ".csv" or _header_row(list(cutting.csv_records(sample, delimiter)), layout) is not None:
            return replace(table(name, cutting.csv_records(lines, delimiter), layout), delimiter=delimiter)
    return _plain(name, cutting.literal_records(lines), layout)


def _names_columns(record: Record, sample: Sequence[Record], layout: Layout) -> bool:
    if naming.holds_names(record.cells, layout.columns or ()):
        return True
    cells = record.cells
    if record.line == 1 and len(sample) > 1 and naming.is_header_without_texts(cells, sample[1].cells):
        return True
    named = naming.known_text_columns(cells)
    # Language codes that stand in every row are data.
    others = (other.cells for other in sample if other.cells != cells and len(other.values) == len(cells))
    return bool(named) and not any(
        all(other[column] == cells[column] for column in named) for other in others
    )


def _header_row(sample: Sequence[Record], layout: Layout) -> int | None:
    """The row that names the columns. Only titles, narrower than it, may stand above it."""
    if layout.header is False:
        return None
    widest = 0
    for index, record in enumerate(sample):
        if _names_columns(record, sample, layout) and (layout.header or widest < record.filled):
            return index
        if not record.raw.startswith("#"):
            widest = max(widest, record.filled)
    return next((i for i, record in enumerate(sample) if record.filled > 1), None) if layout.header else None


def _unnamed_header_row(name: str, sample: Sequence[Record], layout: Layout) -> int | None:
    """A header of unknown names shows by standing over numbers. One that only might be is the user's call."""
    full = [index for index, record in enumerate(sample) if record.filled > 1]
    if len(full) < 2:
        return None
    top, rest = sample[full[0]], [sample[index].cells for index in full[1:]]
    doubtful = next((record for record in sample if _names_columns(record, sample, layout)), None)
    numeric = [column for column in naming.numeric_columns(rest) if column < len(top.cells)]
    if not doubtful and any(not naming.is_number(top.cells[c]) and top.cells[c].strip() for c in numeric):
        return full[0]
    is_label = re.compile(r"\s*+\w*+(?:[ -]\w+)?\s*").fullmatch
    if all(map(is_label, top.cells)) and sum(all(map(is_label, row)) for row in rest) * 10 < len(rest):
        doubtful = doubtful or top
    if doubtful:
        raise InputError(
            f"{name}: cannot tell if line {doubtful.line} is a header: "
            f"say {argument('header', True)} or {argument('header', False)}"
        )
    return None


def table(name: str, records: Iterator[Record], layout: Layout, is_workbook: bool = False) -> PairFile:
    """The rows under a table's titles and header."""
    sample, records = peek(records)
    at = _header_row(sample, layout)
    if at is None and layout.header is None:
        at = _unnamed_header_row(name, sample, layout)
    above = [] if at is None else list(islice(records, at + 1))
    for record in above:
        if record.problem:
            raise InputError(f"{name}, line {record.line}: {record.problem}")
    header = above[-1].cells if above else None
    body = [record.cells for record in sample[len(above) :] if record.filled and not record.problem]
    widths = [len(cells) for cells in body]
    width = len(header) if header else max(widths, key=widths.count, default=2)
    columns = _columns(name, header, [cells[:width] for cells in body], layout)

    def checked() -> Iterator[Record]:
        for record in records:
            if not record.problem and (not record.filled or record.cells == header):
                continue
            if isinstance(record.values, SheetRow):  # A sheet does not store the empty cells that end a row.
                record.values.widen(width)
            elif any(cell.strip() for cell in record.cells[width:]) and not record.problem:
                problem = f"there are {len(record.values)} cells, not {width}: is a text missing its quotes?"
                record = record._replace(problem=problem)
            yield record

    titles = [Row(record.line, ("", ""), record.values, (record.raw,), None) for record in above]
    rows = _rows(checked(), columns, "too few cells to hold both texts")
    return PairFile(
        name, rows, columns, header, titles, body, is_workbook, row_word="row" if is_workbook else "line"
    )


def _columns(name: str, header: Sequence[str] | None, body: list[list[str]], layout: Layout) -> list[int]:
    if not body and not header:
        return [0, 1]
    if not layout.columns:
        by_language = {
            each: column for column, each in reversed(naming.column_languages(header or ()).items())
        }
        if layout.languages and len(by_language.keys() & layout.languages) == 2:
            return [by_language[language] for language in layout.languages]
        return naming.find_text_columns(header, body, name)
    width = max(map(len, [header or [], *body]))
    return [naming.find_column(wanted, header, width, name) for wanted in layout.columns]


def named_table(name: str, header: list[str], records: Sequence[Record], layout: Layout) -> PairFile:
    """Rows that a program holds. Two columns are the texts in their own order, whatever their names."""
    body = [record.cells for record in records[:SAMPLE]]
    columns = [0, 1] if len(header) == 2 and not layout.columns else _columns(name, header, body, layout)
    return PairFile(name, _rows(records, columns, ""), columns, header, sample=body, row_word="row")


def _json_lines(name: str, sample: list[Line], lines: Iterator[Line], layout: Layout) -> PairFile:
    if sample and sample[0].text.strip() == "{":
        raise InputError(
            f"{name} is not JSON Lines. If it holds messages, give the file of the original language too"
        )
    keys = cutting.json_keys(sample)
    body = [record.cells for record in cutting.json_records(sample, keys) if not record.problem]
    columns = _columns(name, keys, body, layout)
    records = cutting.json_records(lines, keys, columns[:2] if keys else ())
    rows = _rows(records, columns, "there is no text")
    return PairFile(name, rows, columns, keys, sample=body, delimiter=JSON_LINES)


def _plain(name: str, records: Iterator[Record], layout: Layout) -> PairFile:
    sample, records = peek(records)
    body = [record.cells for record in sample if record.filled]
    columns = _columns(name, None, body, layout) if layout.columns else [0, 1]
    if not layout.columns and (likelier := naming.likelier_text_columns(body)):
        raise InputError(
            f"{name}: the texts should be the first two columns, but one looks like numbers or labels. "
            f"Choose them with {argument('columns')}, "
            f"perhaps {argument('columns', ','.join(str(at + 1) for at in likelier[:2]))}"
        )
    if not layout.columns:
        widths = sorted(map(len, body))
        records = _warning_of_extra_tabs(name, records, max(widths, key=widths.count, default=2))
    too_short = "there is no tab between the two texts (a file of comma-separated values must be named .csv)"
    rows = _rows(records, columns, too_short if max(columns[:2]) == 1 else "there are too few columns")
    return PairFile(name, rows, columns, sample=body)


def _warning_of_extra_tabs(name: str, records: Iterable[Record], width: int) -> Iterator[Record]:
    warnings = 0
    for record in records:
        if len(record.values) > max(width, 2) and record.filled > width and warnings < _MOST_WARNINGS:
            warnings += 1
            warn(
                f"{name}, line {record.line} has more cells than the others ({len(record.values)}, not "
                f"{width}): the first two are compared. Is there a tab inside a text?"
            )
        yield record


def _rows(records: Iterable[Record], columns: Sequence[int], too_short: str) -> Iterator[Row]:
    first, second = columns[:2]
    for line, values, raw, problem in records:
        texts = "", ""
        if len(values) > max(first, second):
            texts = cutting.text_at(values, first), cutting.text_at(values, second)
        elif raw.strip():
            problem = problem or too_short
        yield Row(line, texts, values, (raw,), problem or length_problem(*texts))
