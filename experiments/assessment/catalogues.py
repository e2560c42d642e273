"""`check` and pofilter on published catalogues, with errors of form planted, and on real errors.

python -m experiments.assessment.catalogues [published] [planted] [corrected]. It needs translate-toolkit.
"""

import random
import re
import sys
from collections import Counter, defaultdict
from pathlib import Path

from translate.filters.checks import CheckerConfig, StandardChecker
from translate.storage.po import pounit

import cnrc_sts
from cnrc_sts.features.flags.rules import FLAGS
from cnrc_sts.formats.lines import read_lines
from cnrc_sts.formats.pairs import open_pairs
from experiments.assessment.reporting import print_table
from experiments.common import DATA

FOLDER = DATA / "localisation"
CATALOGUES = {
    "Symfony, Spanish": [FOLDER / "symfony" / "validators.es.xlf.xz"],
    "Symfony, ten other languages": sorted(
        p for p in FOLDER.glob("symfony/*.xlf.xz") if ".es." not in p.name
    ),
    "Django REST framework": [FOLDER / "django-rest-framework" / "django.po.xz"],
    "Python tutorial": sorted(FOLDER.glob("python-docs-es/*.po.xz")),
}
_OF_FORM = ["printf", "pythonbraceformat", "variables", "xmltags", "urls"]

# Each kind of error: what it looks for in a translation, and what it makes of that.
_PLANTS = {
    "placeholder lost": (r"\{\{ \w+ \}\}|\{\w+\}|%\(\w+\)s|%[sd]\b", ""),
    "placeholder renamed": (r"(\{\{ |\{|%\()[a-z]\w*(?= \}\}|\}|\))", r"\1nombre"),
    "placeholder added": (r"(?<=[a-z]) (?=[a-z]{5})", " %s "),
    "brace lost": (r"(?<=\w)( ?)\}", r"\1"),
    "address changed": (r"(https?://)(\w)", r"\1es.\2"),
    "tag added": (r"(?<=[a-z] )([a-z]{5,})", r"<b>\1</b>"),
    "code changed": (r"``([a-z]+)", r"``\1o"),
}


def fails_pofilter(checker: StandardChecker, source: str, target: str) -> bool:
    unit = pounit(source)
    unit.target = target
    return bool(checker.run_filters(unit))


def pairs_of(paths: list[Path]) -> list[tuple[str, str]]:
    return [row.texts for path in paths for row in open_pairs(path)]


def published() -> None:
    rows, checkers = [], (StandardChecker(limitfilters=_OF_FORM), StandardChecker())
    for name, paths in CATALOGUES.items():
        result, pairs = cnrc_sts.check_files(cnrc_sts.load(), paths), pairs_of(paths)
        counts = [
            result["flagged"],
            *(sum(fails_pofilter(each, *pair) for pair in pairs) for each in checkers),
        ]
        rows.append([name, len(pairs), *(f"{count / len(pairs):.1%}" for count in counts)])
        print(name, Counter(finding["flag"] for finding in result["findings"]).most_common())
    print_table(["Units with a finding", "Units", "check", "pofilter, form", "pofilter, all tests"], rows)


def planted() -> None:
    """In units that both tools pass."""
    model, checker = cnrc_sts.load("fast"), StandardChecker(limitfilters=_OF_FORM)
    paths = [path for name, own in CATALOGUES.items() if "other" not in name for path in own]
    pairs = [pair for pair in pairs_of(paths) if not fails_pofilter(checker, *pair)]

    def found(pairs: list[tuple[str, str]]) -> list[bool]:
        return ["placeholder" in each["flags"] for each in model.check(pairs, languages="en,es")]

    rows = []
    for kind, (pattern, change) in _PLANTS.items():
        suited = [pair for pair in pairs if re.search(pattern, pair[1])]
        sample = random.Random(0).sample(suited, min(len(suited), 40))
        sound = [pair for pair, is_flagged in zip(sample, found(sample), strict=True) if not is_flagged]
        broken = [(source, re.sub(pattern, change, target, count=1)) for source, target in sound]
        ours, theirs = found(broken), [fails_pofilter(checker, *pair) for pair in broken]
        missed = [pair for pair, one, other in zip(broken, ours, theirs, strict=True) if other and not one]
        rows.append([kind, len(broken), sum(ours), sum(theirs), len(missed)])
        print(*missed, sep="\n", end="")
    print_table(["Planted error", "Units", "check", "pofilter", "pofilter alone"], rows)


def corrected() -> None:
    """On translations that people later corrected, beside sound ones. This set is report-only."""
    model, by_language = cnrc_sts.load(), defaultdict(list)
    for line in read_lines(DATA / "benchmarks" / "catalogue-errors.tsv"):
        translation, original, label, kind, tag = line.split("\t")
        by_language[tag].append((original, translation, "errors" if label == "0" else kind))
    totals: Counter[str] = Counter()
    raised: dict[str, Counter[str]] = defaultdict(Counter)
    for tag, rows in by_language.items():
        # pofilter has rules of its own for the punctuation and capitals of many languages.
        of_form, whole = (
            StandardChecker(CheckerConfig(targetlanguage=tag.replace("-", "_")), limitfilters=tests)
            for tests in (_OF_FORM, None)
        )
        expectation = model.pipeline.expectation(f"en,{tag}")
        results = model.results([row[:2] for row in rows], expectation, None, FLAGS)
        for (original, translation, kind), result in zip(rows, results, strict=True):
            totals[kind] += 1
            verdicts = {
                "check": bool(result.findings),
                "check, errors alone": result.has_error,
                "pofilter, all tests": fails_pofilter(whole, original, translation),
                "pofilter, form": fails_pofilter(of_form, original, translation),
            }
            for tool, is_raised in verdicts.items():
                raised[tool][kind] += is_raised
    kinds = ("errors", "published", "corrected")
    table = [[tool, *(f"{own[kind] / totals[kind]:.1%}" for kind in kinds)] for tool, own in raised.items()]
    print_table(["Flagged by", *(f"{kind} ({totals[kind]:,})" for kind in kinds)], table)


PARTS = {"published": published, "planted": planted, "corrected": corrected}

if __name__ == "__main__":
    for part in sys.argv[1:] or PARTS:
        PARTS[part]()
