"""Files cut into records of cells: tab-separated text, CSV and JSON Lines."""

import csv
import json
import re
from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from typing import Any, NamedTuple

from cnrc_sts.formats.cell_formats import SheetRow
from cnrc_sts.formats.columns import known_text_columns
from cnrc_sts.formats.lines import MAX_LINE, Line

_QUOTED = re.compile(r'"((?:[^"]|"")*)"')
_OPEN_QUOTE = re.compile(r'(?:^|\t)"(?:[^"\t]|"")*$')
_CLOSES_QUOTE = re.compile(r'(?:[^"\t]|"")*"(?:\t|$)')
_INSIDE_QUOTE = re.compile(r'(?:[^"\t]|"")*')
_MOST_LINES_IN_A_CELL = 200


class Record(NamedTuple):
    line: int
    values: Sequence[Any]  # Text, but for the numbers and dates of a workbook or JSON.
    raw: str = ""  # As it stands in the file.
    problem: str | None = None

    @property
    def cells(self) -> list[str]:
        return [as_text(value) for value in self.values]

    @property
    def filled(self) -> int:
        return sum(1 for cell in self.cells if cell.strip())


def as_text(value: Any) -> str:
    if isinstance(value, dict | list):
        return json.dumps(value, ensure_ascii=False)
    return "" if value is None or value != value else str(value)  # NaN is how pandas writes a gap.


def text_at(values: Sequence[Any], column: int) -> str:
    """The text of a cell, as a workbook shows it if it is one of those."""
    shown = values.shown(column) if isinstance(values, SheetRow) else None
    return as_text(values[column]) if shown is None else shown


def literal_records(lines: Iterable[Line]) -> Iterator[Record]:
    """SemEval text: tabs separate, and quotes are text."""
    for line in lines:
        yield Record(line.number, line.text.split("\t"), line.raw, line.problem)


def tsv_records(lines: Iterator[Line]) -> Iterator[Record]:
    """A tab-separated table. A cell is quoted only if it is wholly so, as spreadsheets write it."""
    ahead: deque[Line] = deque()
    while line := (ahead.popleft() if ahead else next(lines, None)):
        while _OPEN_QUOTE.search(line.text):
            ahead.extend(islice(lines, _MOST_LINES_IN_A_CELL - len(ahead)))
            last = next((i for i, later in enumerate(ahead) if not _INSIDE_QUOTE.fullmatch(later.text)), None)
            if last is None or not _CLOSES_QUOTE.match(ahead[last].text) or _is_whole_row(line, ahead[last]):
                break
            parts = [line, *(ahead.popleft() for _ in range(last + 1))]
            problem = next((part.problem for part in parts if part.problem), None)
            line = Line(line.number, "".join(part.raw for part in parts), problem)
        yield Record(line.number, [_unquoted(cell) for cell in line.text.split("\t")], line.raw, line.problem)


def _is_whole_row(line: Line, following: Line) -> bool:
    """A quotation that opens in one row and closes in the next is not a cell of two lines."""
    return 0 < line.text.count("\t") == following.text.count("\t")


def _unquoted(cell: str) -> str:
    return match[1].replace('""', '"') if (match := _QUOTED.fullmatch(cell)) else cell


def csv_records(lines: Iterable[Line], delimiter: str) -> Iterator[Record]:
    # Excel for Mac ends rows with CR alone.
    parts = (line._replace(raw=raw) for line in lines for raw in re.split(r"(?<=\r)(?=[^\n])", line.raw))
    consumed: list[Line] = []
    again: deque[Line] = deque()

    def feed() -> Iterator[str]:
        while line := (again.popleft() if again else next(parts, None)):
            consumed.append(line)
            yield line.raw

    csv.field_size_limit(max(csv.field_size_limit(), MAX_LINE))
    while True:
        try:
            for cells in csv.reader(feed(), delimiter=delimiter, strict=True, skipinitialspace=True):
                problem = next((line.problem for line in consumed if line.problem), None)
                yield Record(consumed[0].number, cells, "".join(line.raw for line in consumed), problem)
                consumed.clear()
        except csv.Error as error:
            # An unclosed quote spoils its own line, not those that it ran on into.
            bad, *rest = consumed
            again.extendleft(reversed(rest))
            consumed.clear()
            problem = f"the quotes are not valid CSV ({error}): quote the cell and double those inside"
            yield Record(bad.number, [], bad.raw, bad.problem or problem)
        else:
            return


def find_delimiter(sample: Sequence[Line]) -> str:
    """The delimiter that reveals a known header, or else cuts the most rows to one width."""
    if sample and (declared := re.fullmatch(r'"?sep=(.)"?', sample[0].text)):
        return declared[1]

    def merit(delimiter: str) -> tuple[bool, int]:
        rows = [record.cells for record in csv_records(sample, delimiter)]
        widths = [len(row) for row in rows if len(row) > 1]
        return any(map(known_text_columns, rows)), max(map(widths.count, widths), default=0)

    return max("\t;,|", key=merit)  # On a tie the comma loses: text is full of them.


def json_keys(sample: Iterable[Line]) -> list[str]:
    return list({key: None for line in sample if isinstance(row := _json(line), dict) for key in row})


def json_records(
    lines: Iterable[Line], keys: Sequence[str], required: Sequence[int] = ()
) -> Iterator[Record]:
    for line in lines:
        if not line.text.strip():
            continue
        row = _json(line)
        if not isinstance(row, dict):
            yield Record(line.number, [], line.raw, line.problem or "this is not a JSON object on one line")
            continue
        problem = line.problem
        for key in (keys[column] for column in required):
            if key not in row or isinstance(row[key], dict | list):
                problem = problem or f"there is no text under the key {key!r}"
        yield Record(line.number, [row.get(key) for key in keys], line.raw, problem)


def _json(line: Line) -> Any:
    try:
        row = json.loads(line.text)
    except (ValueError, RecursionError):
        return None
    return flattened(row) if isinstance(row, dict) else row


def flattened(row: dict[str, Any]) -> dict[str, Any]:
    """Hugging Face's data sets keep the texts in an object, by language. `align` keeps them in a list."""
    if isinstance(texts := row.get("texts"), list) and len(texts) == 2 and "first" in row:
        return {"text1": texts[0], "text2": texts[1], "score": row.get("score")}
    return dict(row.pop("translation")) | row if isinstance(row.get("translation"), dict) else row
