"""Documents whose links are known: Text+Berg's, which people made, and news that a script rearranged."""

import json
import random
import re
from typing import NamedTuple

from cnrc_sts.aligning.documents import joined
from cnrc_sts.formats.lines import read_lines
from experiments.common import DATA
from experiments.comparer.corpora import read_parallel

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


def rearranged(language: str, start: int, count: int) -> Aligned:
    """Consecutive lines of NTREX. Some are joined, cut or dropped on one side, and strays are put in."""
    lines, chance = read_parallel("ntrex", language), random.Random(f"{language} {start}")
    own, sides, links = iter(lines[start : start + count]), ([], []), set()

    def add(groups: list[list[str]]) -> None:
        links.add(tuple(tuple(range(len(s), len(s) + len(g))) for s, g in zip(sides, groups, strict=True)))
        for side, group in zip(sides, groups, strict=True):
            side += group

    for pair in own:
        groups, side, draw = [[text] for text in pair], chance.randrange(2), chance.random()
        if draw < 0.16:
            for _ in range(chance.choice([1, 1, 1, 1, 2])):
                for group, text in zip(groups, next(own, ()), strict=False):
                    group.append(text)
            head, *tail = _clauses(groups[side][0], chance, 2) if draw < 0.06 else groups[side][:1]
            groups[side] = [head, joined(tail + groups[side][1:])] if tail else [joined(groups[side])]
        elif draw < 0.36:
            groups[side] = _clauses(pair[side], chance, chance.choice([2, 2, 2, 3, 5]))
        elif draw < 0.39:
            groups[side] = []
        elif draw < 0.44:
            for at in chance.sample([0, 1], chance.choice([1, 1, 2])):
                stray = chance.choice(_clauses(chance.choice(lines)[at], chance, 3))
                add([[stray], []] if at == 0 else [[], [stray]])
        add(groups)
    return Aligned(*sides, links)


def _clauses(text: str, chance: random.Random, most: int) -> list[str]:
    """Most of the cuts are made to look like the end of a sentence."""
    cuts = [match.end() for match in re.finditer(r"(?<=.{6})(?:[,;:] |[，；：、،])(?=.{8})", text)]
    cuts = sorted(chance.sample(cuts, min(len(cuts), most - 1)))
    parts = [text[start:end].strip() for start, end in zip([0, *cuts], [*cuts, len(text)], strict=True)]
    for at in range(len(parts) - 1):
        if chance.random() < 0.7:
            parts[at] = parts[at][:-1] + ("." if parts[at][-1].isascii() else "。")
            parts[at + 1] = parts[at + 1][0].upper() + parts[at + 1][1:]
    return parts


def strict_f1(found: list[set[Link]], gold: list[set[Link]]) -> float:
    """Pooled over the documents, without the links that have an empty side."""
    ours, theirs = (
        {(n, link) for n, own in enumerate(each) for link in own if all(link)} for each in (found, gold)
    )
    return 2 * len(ours & theirs) / (len(ours) + len(theirs))
