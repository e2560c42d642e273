"""The formats that `predict` writes."""

import json
import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

from cnrc_sts.base.storage import PathLike
from cnrc_sts.formats.lines import format_ending
from cnrc_sts.formats.records import as_text
from cnrc_sts.formats.rows import PairFile
from cnrc_sts.formats.scores import format_score
from cnrc_sts.formats.writers import table_output, text_output
from cnrc_sts.review.scored import Scored
from cnrc_sts.scoring.reasons import side_by_side

Sink = Callable[[Scored], object]


@contextmanager
def _semeval(path: PathLike | None, file: PairFile) -> Iterator[Sink]:
    with text_output(path) as output:
        yield lambda scored: output.write(format_score(scored.score or 0) + "\n")


@contextmanager
def _jsonl(path: PathLike | None, file: PairFile) -> Iterator[Sink]:
    def line(scored: Scored) -> str:
        place = scored.row.unit.place._asdict() if scored.row.unit else {}
        entry = {**place, **scored.figures(), "flags": scored.flags}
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
    is_workbook = format_ending(path or "") == ".xlsx"
    ours = ["score", "flags", *["words", "risk"] * is_workbook]
    is_taken = re.compile(f"(input_)*({'|'.join(ours)})", re.IGNORECASE).fullmatch
    names = [f"input_{name}" if is_taken(name.strip()) else name for name in file.header or names]

    def cells(scored: Scored) -> list[Any]:
        own, extra = list(scored.row.values[:width]), scored.row.values[width:]
        if any(extra):  # A row wider than the rest keeps its last columns together.
            own[-1] = "\t".join(map(as_text, [own[-1], *extra]))
        score = format_score(scored.score or 0)
        flags = "skipped" if scored.score is None else ",".join(scored.flags)
        own += [None] * (width - len(own))
        if not is_workbook:
            return [*own, score, flags]
        words = (f"{each.name}: {side_by_side(each.words(scored.row.texts))}" for each in scored.findings)
        return [*own, float(score), flags, "\n".join(words) or None, scored.figures().get("risk")]

    with table_output(path) as write:
        write([*names, *ours])
        yield lambda scored: write(cells(scored))


FORMATS = {"semeval": _semeval, "jsonl": _jsonl, "table": _table}


def format_by_name(path: PathLike | None) -> str:
    by_ending = {".jsonl": "jsonl", ".csv": "table", ".tsv": "table", ".xlsx": "table"}
    return by_ending.get(format_ending(path or ""), "semeval")
