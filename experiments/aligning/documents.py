"""Text+Berg's documents, whose links people made, and how found links are scored."""

import json
from typing import NamedTuple

from cnrc_sts.formats.lines import read_lines
from experiments.common import DATA

Link = tuple[tuple[int, ...], tuple[int, ...]]


class Aligned(NamedTuple):
    first: list[str]
    second: list[str]
    links: set[Link]


def text_berg(development: bool) -> list[Aligned]:
    rows = map(json.loads, read_lines(DATA / "benchmarks" / "textberg.de-fr.jsonl.xz"))
    return [
        Aligned(row["source"], row["translation"], {(tuple(a), tuple(b)) for a, b in row["alignment"]})
        for row in rows
        if (row["doc"] == "dev") == development
    ]


def strict_f1(found: list[set[Link]], gold: list[set[Link]]) -> float:
    """Pooled over the documents, without the links that have an empty side."""
    ours, theirs = (
        {(n, link) for n, own in enumerate(each) for link in own if all(link)} for each in (found, gold)
    )
    return 2 * len(ours & theirs) / (len(ours) + len(theirs))
