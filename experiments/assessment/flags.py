"""How often the flags of a model are right on minimal pairs, and how often they fire on translations.

python -m experiments.assessment.flags [contrasts] [scores] [news] [--development] [--model NAME]
"""

import argparse
from collections import Counter, defaultdict
from pathlib import Path
from typing import Any

import cnrc_sts
from cnrc_sts.features.flags.rules import FLAGS
from cnrc_sts.formats.lines import read_lines
from cnrc_sts.scoring.model import Model
from experiments.common import CORPORA, ROOT, show
from experiments.cross_encoder.remembered import remember_judgements

PARTS = ("contrasts", "scores", "news")


def read_contrasts(path: Path) -> list[list[str]]:
    return [line.split("\t") for line in path.read_text(encoding="utf-8").splitlines()[1:]]


def read_corpus(name: str) -> list[tuple[str, ...]]:
    lines = read_lines(CORPORA / "parallel" / f"{name}.es-en.tsv.xz")
    return [tuple(line.split("\t")) for line in lines]


def raised(model: Model, pairs: list[tuple[str, ...]]) -> list[set[str]]:
    return [set(each["flags"]) for each in model.check(pairs)]


def by_kind(outcomes: list[tuple[str, bool]]) -> dict[str, str]:
    groups = defaultdict(list)
    for kind, outcome in [*outcomes, *(("all", outcome) for _, outcome in outcomes)]:
        groups[kind].append(outcome)
    return {kind: f"{sum(each)}/{len(each)} ({sum(each) / len(each):.1%})" for kind, each in groups.items()}


def contrasts(model: Model, rows: list[list[str]]) -> dict[str, Any]:
    faithful = raised(model, [(row[1], row[2]) for row in rows])
    broken = raised(model, [(row[1], row[3]) for row in rows])
    return {
        "broken_with_the_right_flag": by_kind([(r[0], r[0] in f) for r, f in zip(rows, broken, strict=True)]),
        "broken_with_that_flag_only": by_kind(
            [(r[0], {r[0]} == f) for r, f in zip(rows, broken, strict=True)]
        ),
        "faithful_with_no_flag": by_kind([(r[0], not f) for r, f in zip(rows, faithful, strict=True)]),
    }


def scores(model: Model, rows: list[list[str]]) -> dict[str, str]:
    """A copy, or the same sentence in a third language, means the same and should score as high."""
    rows = [row for row in rows if row[0] not in ("untranslated", "language")]
    faithful, broken = (model.predict([(row[1], row[column]) for row in rows]) for column in (2, 3))
    return by_kind([(row[0], bool(a > b)) for row, a, b in zip(rows, faithful, broken, strict=True)])


def news(model: Model, pairs: list[tuple[str, ...]]) -> dict[str, float]:
    flags = raised(model, pairs)
    counts = Counter(name for names in flags for name in names)
    shares = {name: round(counts[name] / len(pairs), 4) for name in FLAGS}
    return {"pairs": len(pairs), "flagged": round(sum(map(bool, flags)) / len(pairs), 4), **shares}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", metavar="PART", help=f"of {', '.join(PARTS)}; by default all")
    parser.add_argument("--development", action="store_true", help="leave the held-out sets alone")
    parser.add_argument("--model", default="balanced")
    arguments = parser.parse_args()
    if not set(arguments.parts) <= set(PARTS):
        parser.error(f"the parts are {', '.join(PARTS)}")
    split = "development" if arguments.development else "heldout"
    rows = read_contrasts(ROOT / "experiments" / "contrasts" / f"{split}.tsv")
    remember_judgements()
    model = cnrc_sts.load(arguments.model)
    measures = {
        "contrasts": lambda: contrasts(model, rows),
        "scores": lambda: scores(model, rows),
        "news": lambda: news(
            model,
            read_corpus("newstest2008-2011")[::7]
            if arguments.development
            else read_corpus("heldout/newstest2013"),
        ),
    }
    for part in arguments.parts or PARTS:
        show(f"flags_{arguments.model}_{part}_{split}", {part: measures[part]()})


if __name__ == "__main__":
    main()
