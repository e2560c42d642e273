"""The formats that `predict` writes."""

import json
import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

from cnrc_sts.base.storage import PathLike
from cnrc_sts.formats.lines import format_ending
from cnrc_sts.formats.records import as_text
from cnrc_sts.formats.rows import PairFile, Row
from cnrc_sts.formats.scores import format_score
from cnrc_sts.formats.writers import table_output, text_output, workbook_output
from cnrc_sts.scoring.reasons import side_by_side
from cnrc_sts.scoring.result import Result
from cnrc_sts.text.preparation import prepare

Sink = Callable[[Row, Result | None], object]  # A bad row that was skipped has no result.


@contextmanager
def _semeval(path: PathLike | None, file: PairFile) -> Iterator[Sink]:
    with text_output(path) as output:
        yield lambda _, result: output.write(format_score(result.score if result else 0) + "\n")


@contextmanager
def _jsonl(path: PathLike | None, file: PairFile) -> Iterator[Sink]:
    def line(row: Row, result: Result | None) -> str:
        entry: dict[str, Any] = file.place(row)._asdict() if file.has_places else {}
        entry |= {**result.figures(), "flags": result.flags} if result else {"score": None, "flags": []}
        if result and result.findings:
            entry["words"] = _flagged_words(row, result)
        return json.dumps(entry, ensure_ascii=False) + "\n"

    with text_output(path) as output:
        yield lambda row, result: output.write(line(row, result))


@contextmanager
def _table(path: PathLike | None, file: PairFile) -> Iterator[Sink]:
    """The sheets of a workbook go to sheets again; or else to one table, with each header that differs."""
    is_workbook = format_ending(path or "") == ".xlsx"
    ours = ["score", "flags", "words", "risk"] if is_workbook else ["score", "flags"]
    names = {sheet.title: _column_names(sheet, ours) for sheet in file.sheets or [file]}

    def cells(row: Row, result: Result | None) -> list[Any]:
        width = len(names[file.sheet_of(row).title])
        own, extra = list(row.values[:width]), row.values[width:]
        if any(extra):  # A row wider than the rest keeps its last columns together.
            own[-1] = "\t".join(map(as_text, [own[-1], *extra]))
        own += [None] * (width - len(own))
        flags = ",".join(result.flags) if result else "skipped"
        result = result or Result(0.0)
        if not is_workbook:
            return [*own, format_score(result.score), flags]
        words = (f"{flag}: {side_by_side(words)}" for flag, words in _flagged_words(row, result).items())
        figures = result.figures()
        return [*own, figures["score"], flags, "\n".join(words) or None, figures.get("risk")]

    if path is not None and is_workbook and len(names) > 1:
        with workbook_output(path) as add_sheet:
            writers = {title: add_sheet(title) for title in names}
            for title, write in writers.items():
                write([*names[title], *ours])
            yield lambda row, result: writers[file.sheet_of(row).title](cells(row, result))
        return
    with table_output(path) as write:
        write([*(header := names[file.title]), *ours])

        def write_row(row: Row, result: Result | None) -> None:
            nonlocal header
            if (own := names[file.sheet_of(row).title]) != header:
                write([*(header := own), *ours])
            write(cells(row, result))

        yield write_row


def _column_names(file: PairFile, ours: list[str]) -> list[str]:
    """The input's own, made to differ from those of the columns that are added."""
    names = file.header or [
        f"text{file.columns.index(c) + 1}" if c in file.columns[:2] else f"column{c + 1}"
        for c in range(max([2, *map(len, file.sample)]))
    ]
    is_taken = re.compile(f"(input_)*({'|'.join(ours)})", re.IGNORECASE).fullmatch
    return [f"input_{name}" if is_taken(name.strip()) else name for name in names]


def _flagged_words(row: Row, result: Result) -> dict[str, list[list[str]]]:
    return {finding.flag: finding.words(map(prepare, row.texts)) for finding in result.findings}


FORMATS = {"semeval": _semeval, "jsonl": _jsonl, "table": _table}


def format_by_name(path: PathLike | None) -> str:
    """The format that an output's ending stands for."""
    by_ending = {".jsonl": "jsonl", ".csv": "table", ".tsv": "table", ".xlsx": "table"}
    return by_ending.get(format_ending(path or ""), "semeval")
