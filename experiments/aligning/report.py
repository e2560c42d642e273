"""The aligner on Text+Berg's test documents, and on long ones: `python -m experiments.aligning.report`."""

import json
import sys
from pathlib import Path

import cnrc_sts
from cnrc_sts.formats.lines import read_lines
from experiments.aligning.documents import Link, strict_f1, text_berg
from experiments.assessment.reporting import print_table
from experiments.common import WORK
from experiments.comparer.corpora import read_parallel
from experiments.speed.measuring import measure


def numbered(links: list[dict]) -> set[Link]:
    return {tuple(tuple(at - 1 for at in link[side]) for side in ("first", "second")) for link in links}


def accuracy() -> None:
    documents = text_berg(development=False)
    found = [numbered(cnrc_sts.align(each.first, each.second)) for each in documents]
    print(f"Strict F1 on Text+Berg: {strict_f1(found, [each.links for each in documents]):.3f}")


def documents(count: int) -> tuple[list[Path], set[Link]]:
    """News Commentary's shorter sentences in their order. The English lacks a twentieth, from the middle."""
    pairs = [pair for pair in read_parallel("news-commentary-v11", "es") if len(pair[1]) < 70][:count]
    lost = range(count // 2, count * 11 // 20)
    kept, paths = [at for at in range(count) if at not in lost], [WORK / "long.es", WORK / "long.en"]
    paths[0].write_text("".join(f"{spanish}\n" for spanish, _ in pairs), encoding="utf-8")
    paths[1].write_text("".join(f"{pairs[at][1]}\n" for at in kept), encoding="utf-8")
    return paths, {((at,), (place,)) for place, at in enumerate(kept)}


def scaling() -> None:
    rows, output = [], WORK / "long.jsonl"
    for count in (2_000, 20_000):
        paths, gold = documents(count)
        usage = measure([sys.executable, "-m", "cnrc_sts", "align", *paths, "--lines", "-o", output])
        score = strict_f1([numbered(list(map(json.loads, read_lines(output))))], [gold])
        rows.append(
            [f"{count:,}", f"{1000 * usage.seconds / count:.1f}", f"{usage.megabytes:.0f}", f"{score:.3f}"]
        )
    print_table(["Sentences", "Milliseconds each", "Peak MB", "F1"], rows)


if __name__ == "__main__":
    for part in sys.argv[1:] or ("accuracy", "scaling"):
        {"accuracy": accuracy, "scaling": scaling}[part]()
