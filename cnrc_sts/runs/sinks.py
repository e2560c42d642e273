"""Where scored rows go: the formats of `predict`, and the unchanged rows of `filter`."""

import codecs
import json
import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from typing import Any

from cnrc_sts.base.errors import InputError
from cnrc_sts.base.storage import PathLike
from cnrc_sts.formats.lines import format_ending
from cnrc_sts.formats.records import as_text
from cnrc_sts.formats.rows import PairFile, Row
from cnrc_sts.formats.scores import format_score
from cnrc_sts.formats.writers import table_output, text_output
from cnrc_sts.review.scored import Scored

Sink = Callable[[Scored], object]

_OUR_NAMES = re.compile("(input_)*(score|flags)", re.IGNORECASE)


@contextmanager
def _semeval(path: PathLike | None, file: PairFile) -> Iterator[Sink]:
    with text_output(path) as output:
        yield lambda scored: output.write(format_score(scored.score or 0) + "\n")


@contextmanager
def _jsonl(path: PathLike | None, file: PairFile) -> Iterator[Sink]:
    def line(scored: Scored) -> str:
        entry: dict[str, Any] = {"score": None if scored.score is None else round(scored.score, 4)}
        entry["flags"] = [finding.name for finding in scored.findings]
        if scored.findings:
            entry["words"] = {finding.name: finding.words(scored.row.texts) for finding in scored.findings}
        return json.dumps(entry, ensure_ascii=False) + "\n"

    with text_output(path) as output:
        yield lambda scored: output.write(line(scored))


@contextmanager
def _table(path: PathLike | None, file: PairFile) -> Iterator[Sink]:
    width = len(file.header) if file.header else max([2, *map(len, file.sample)])
    names = [
        f"text{file.columns.index(c) + 1}" if c in file.columns[:2] else f"column{c + 1}"
        for c in range(width)
    ]
    names = [f"input_{name}" if _OUR_NAMES.fullmatch(name.strip()) else name for name in file.header or names]
    is_workbook = format_ending(path or "") == ".xlsx"

    def cells(scored: Scored) -> list[Any]:
        own, extra = list(scored.row.values[:width]), scored.row.values[width:]
        if any(extra):  # A row wider than the rest keeps its last columns together.
            own[-1] = "\t".join(map(as_text, [own[-1], *extra]))
        score = format_score(scored.score or 0)
        flags = "skipped" if scored.score is None else ",".join(finding.name for finding in scored.findings)
        return [*own, *[None] * (width - len(own)), float(score) if is_workbook else score, flags]

    with table_output(path) as write:
        write([*names, "score", "flags"])
        yield lambda scored: write(cells(scored))


FORMATS = {"semeval": _semeval, "jsonl": _jsonl, "table": _table}


def format_by_name(path: PathLike | None) -> str:
    by_ending = {".jsonl": "jsonl", ".csv": "table", ".tsv": "table", ".xlsx": "table"}
    return by_ending.get(format_ending(path or ""), "semeval")


@contextmanager
def unchanged_rows(
    paths: Sequence[PathLike], file: PairFile, encoding: str | None
) -> Iterator[Callable[[Row], object]]:
    """Yield a function that writes a row as it came, after the input's titles and header.

    Two parallel inputs go to two paths, or side by side to one. No path means standard output.
    """
    first = paths[0] if paths else None
    if format_ending(first or "") == ".xlsx" and not file.is_workbook:
        raise InputError(
            f"rows are written as they came, so {first} can be a workbook only if the input is one"
        )
    with ExitStack() as stack:
        if file.is_workbook:
            write_cells = stack.enter_context(table_output(first))

            def write(row: Row) -> None:
                write_cells(row.values)
        else:
            outputs = [stack.enter_context(text_output(path, encoding or "utf-8")) for path in paths or ["-"]]
            if file.had_bom and codecs.lookup(encoding or "utf-8").name == "utf-8":
                outputs[0].write("\ufeff")

            def write(row: Row) -> None:
                joined = len(row.raw) > len(outputs)
                lines = (
                    ["\t".join(text.replace("\t", " ") for text in row.texts) + "\n"] if joined else row.raw
                )
                for output, line in zip(outputs, lines, strict=True):
                    output.write(line)

        for row in file.above:
            write(row)
        yield write
