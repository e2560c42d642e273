"""A row with its two texts exchanged, and all else as it was."""

import csv
import io
import json
from collections.abc import Sequence
from typing import Any

from cnrc_sts.formats.cell_formats import SheetRow
from cnrc_sts.formats.rows import JSON_LINES, PairFile, Row


def turned(row: Row, file: PairFile) -> Row:
    values = _exchanged(row.values, file.columns)
    bodies = [raw.rstrip("\r\n") for raw in row.raw]
    ends = [raw[len(body) :] for raw, body in zip(row.raw, bodies, strict=True)]
    if len(bodies) == 2:
        bodies.reverse()
    elif not file.is_workbook:
        bodies = [_turned_line(bodies[0], values, file)]
    raw = tuple(body + end for body, end in zip(bodies, ends, strict=True))
    return row._replace(texts=row.texts[::-1], values=values, raw=raw)


def _exchanged(cells: Sequence[Any], columns: Sequence[int]) -> list[Any]:
    (first, second, *_), changed = columns, list(cells)
    changed[first], changed[second] = cells[second], cells[first]
    return SheetRow(changed, _exchanged(cells.formats, columns)) if isinstance(cells, SheetRow) else changed


def _turned_line(line: str, values: Sequence[Any], file: PairFile) -> str:
    if file.delimiter == "\t":
        return "\t".join(_exchanged(line.split("\t"), file.columns))
    if file.delimiter == JSON_LINES:
        entry = json.loads(line)
        nested = entry["translation"] if isinstance(entry.get("translation"), dict) else {}
        for column in file.columns[:2]:
            key = (file.header or ())[column]
            (nested if key in nested else entry)[key] = values[column]
        return json.dumps(entry, ensure_ascii=line.isascii())
    written = io.StringIO()
    csv.writer(written, delimiter=file.delimiter).writerow(values)
    return written.getvalue().removesuffix("\r\n")
