"""How often `consistency` and the check of scripts fire on published strings, and on planted errors.

python -m experiments.assessment.whole_catalogue [consistency] [planted] [scripts] [catalogues].
The findings on published strings are printed, to be read.
"""

import random
import sys
import tempfile
import warnings
from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import permutations
from pathlib import Path

import cnrc_sts
from cnrc_sts.checking.opposites import opposite_words
from cnrc_sts.checking.summary import CheckSummary, IncompleteCheckError, PlacedFinding
from cnrc_sts.text.cleaning import sentence_key
from cnrc_sts.text.preparation import prepare
from experiments.assessment.interface import Pairs, projects, strings_of, write_catalogue
from experiments.assessment.reporting import print_table
from experiments.common import DATA

_TWO_REGIONS = ("es", "pt")  # The corpus folds their European and American catalogues into one.
_PLANTS = 20  # Of each kind, in each project.


def checked(catalogues: dict[str, Pairs], flag: str) -> CheckSummary:
    with tempfile.TemporaryDirectory() as folder:
        for language, pairs in catalogues.items():
            write_catalogue(Path(folder, f"{language}.po"), language, pairs)
        return cnrc_sts.check_files(cnrc_sts.load(), folder, only=[flag], jobs=1)


def show(finding: PlacedFinding) -> None:
    print(finding["language"], *finding["texts"], finding.get("note"), sep=" | ")


def kind_of(finding: PlacedFinding) -> str:
    return "opposites" if "has the same translation" in finding["note"] else "two ways"


def repeated(pairs: Pairs) -> Pairs:
    """Those that share a side with another. No other can raise `consistency`."""
    counts = Counter((side, sentence_key(text)) for pair in pairs for side, text in enumerate(pair))
    return [
        pair for pair in pairs if any(counts[side, sentence_key(text)] > 1 for side, text in enumerate(pair))
    ]


def consistency() -> None:
    units, found = 0, Counter[str]()
    for project in projects():
        strings = {tag: pairs for tag, pairs in strings_of(project).items() if tag not in _TWO_REGIONS}
        units += sum(map(len, strings.values()))
        catalogues = {tag: own for tag, pairs in strings.items() if (own := repeated(pairs))}
        for finding in checked(catalogues, "consistency")["findings"] if catalogues else ():
            found[kind_of(finding)] += 1
            show(finding)
    print_table(["Kind", "Findings", "Units"], [[kind, count, units] for kind, count in found.items()])


def opposites_in(texts: list[str]) -> Iterator[tuple[str, str]]:
    alike = defaultdict(list)
    for text in texts:
        words = text.lower().split()
        for at in range(len(words)):
            alike[*words[:at], None, *words[at + 1 :]].append(text)
    for own in alike.values():
        pairs = permutations(own, 2) if len(own) < 60 else ()
        yield from (pair for pair in pairs if opposite_words(*map(prepare, pair), "en"))


def planted() -> None:
    """A text is given a second translation: that of its opposite, or that of any other."""
    chooser, counts = random.Random(1), defaultdict(lambda: [0, 0])
    for project in projects():
        strings = {tag: dict(pairs) for tag, pairs in strings_of(project).items()}
        texts = sorted(text for text in strings["de"] if len(text) < 40)
        opposites = sorted(set(opposites_in(texts)))
        chosen = {
            "its opposite's": chooser.sample(opposites, min(_PLANTS, len(opposites))),
            "any other's": [chooser.sample(texts, 2) for _ in range(_PLANTS)],
        }
        for kind, twos in chosen.items():
            catalogues = defaultdict(list)
            for text, other in dict(twos).items():
                tag = chooser.choice(
                    sorted(tag for tag, own in strings.items() if {text, other} <= own.keys())
                )
                catalogues[tag] += [(text, strings[tag][text]), (text, strings[tag][other])]
            wrong = {pair for pairs in catalogues.values() for pair in pairs[1::2]}
            findings = checked(catalogues, "consistency")["findings"] if catalogues else []
            counts[kind][0] += len(wrong)
            counts[kind][1] += len(wrong & {tuple(each["texts"]) for each in findings})
    print_table(["Second translation", "Planted", "Found"], [[kind, *own] for kind, own in counts.items()])


def scripts() -> None:
    """Chinese strings in their own catalogue, and in that of the other script."""
    strings = defaultdict(list)
    for project in projects():
        for tag, pairs in strings_of(project).items():
            strings[tag] += pairs
    rows = []
    for written, tag in [("zh", "zh_CN"), ("zh-Hant", "zh_TW"), ("zh", "zh_TW"), ("zh-Hant", "zh_CN")]:
        summary = checked({tag: strings[written]}, "language")
        rows.append([written, tag, summary["units"], sum("note" in each for each in summary["findings"])])
    print_table(["Strings", "Catalogue", "Units", "Wrong script"], rows)


def catalogues() -> None:
    """Whole projects as they are published."""
    folder, rows = DATA / "localisation", []
    for project in [*sorted(folder.glob("catalogues/*/*/")), folder / "symfony", folder / "python-docs-es"]:
        try:
            summary = cnrc_sts.check_files(cnrc_sts.load(), project, only=["consistency", "language"], jobs=1)
        except IncompleteCheckError as error:
            summary = error.summary
        findings = [each for each in summary["findings"] if "note" in each]
        for finding in findings:
            show(finding)
        flags = Counter(each["flag"] for each in findings)
        rows.append([project.name, summary["units"], flags["consistency"], flags["language"]])
    print_table(["Project", "Units", "consistency", "Wrong script"], rows)


PARTS = {"consistency": consistency, "planted": planted, "scripts": scripts, "catalogues": catalogues}

if __name__ == "__main__":
    warnings.simplefilter("ignore", cnrc_sts.StsWarning)
    for part in sys.argv[1:] or PARTS:
        PARTS[part]()
