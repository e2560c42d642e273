"""The pairs on which risks are fitted and thresholds set. None is report-only.

No network was tuned on the sets with errors or on the strings. The prose comes from corpora of which the
networks saw a few pairs in a hundred.
"""

import random
from functools import cache
from typing import NamedTuple

from cnrc_sts.formats.lines import read_lines
from experiments.common import DATA, ROOT
from experiments.comparer import corpora, development, marked
from experiments.comparer.held_out import has_no_reported_string, is_unreported
from experiments.cross_encoder.projects import Use, use_of
from experiments.languages import rule_sets
from experiments.languages.rule_sets import sampled

PUBLISHED = ("strings", "news", "other prose")  # Sets of translations that are taken to be sound.

_CORRECTIONS = DATA / "errors" / "corrections"
_OF_FORM = ("placeholder", "untranslated", "wrong-language")


class Case(NamedTuple):
    foreign: str
    english: str
    languages: str
    is_error: bool = False


def _cases(rows: list[rule_sets.Row], is_error: bool = False) -> list[Case]:
    usable = (row for row in rows if is_unreported(*row[1:3]) and has_no_reported_string(*row[1:3]))
    return [Case(row.foreign, row.english, f"{row.tag},en", is_error) for row in usable]


def published_strings(use: Use) -> list[Case]:
    """By companies and by volunteers, in about equal parts."""
    rows = [row for held in (False, True) for row in rule_sets.strings(held) if use_of(row.origin) == use]
    corrected = [
        rule_sets.Row(row["lang"], row["after"], row["english"], project)
        for path in sorted(_CORRECTIONS.glob("*.tsv.xz"))
        if use_of(project := path.name.removesuffix(".tsv.xz")) == use
        for row in corpora.read_table(path)
    ]
    return _cases(sampled(rows, 26) + sampled(corrected, 8))


def wrong_strings(use: Use) -> list[Case]:
    """Those that people later corrected, and in which a model found an error of meaning."""
    rows = [
        rule_sets.Row(row["lang"], row["before"], row["english"], row["project"])
        for row in corpora.read_table(_CORRECTIONS / "meaning.tsv")
        if use_of(row["project"]) == use and row["kind"] not in _OF_FORM
    ]
    return _cases(rows, is_error=True)


def _prose(corpus: str, languages: tuple[str, ...], size: int) -> list[Case]:
    rows = (
        rule_sets.Row(language, *pair, corpus)
        for language in languages
        for pair in corpora.read_parallel(corpus, language)
    )
    return _cases(sampled(rows, size))


def _labelled(rows: development.Labelled, language: str) -> list[Case]:
    return [Case(first, second, f"{language}+en", bool(label)) for first, second, label in rows]


def contrasts() -> list[list[str]]:
    """Model-labelled: a kind of error, a Spanish sentence, a faithful translation and a broken one."""
    lines = read_lines(ROOT / "experiments" / "contrasts" / "development.tsv")
    return [line.split("\t") for line in lines][1:]


@cache
def development_sets() -> dict[str, list[Case]]:
    """Where people marked the errors, each has a sound pair of about its length."""
    sets = development.error_sets()
    minimal = [row for row in contrasts() if row[0] not in ("untranslated", "language")]
    minimal = random.Random(0).sample(minimal, 200)
    biomedical = {"es": 400, "pt": 120, "it": 120, "de": 200, "ru": 200, "zh": 120}
    return {
        "strings": published_strings("development") + wrong_strings("development"),
        "news": _prose("newstest2008-2011", ("es",), 900),
        "other prose": [
            *_prose("ntrex", corpora.LANGUAGES, 50),
            *_prose("flores-devtest", corpora.LANGUAGES, 25),
            *_prose("tatoeba", corpora.LANGUAGES, 30),
        ],
        **{
            f"biomedical {each}": _labelled(
                development.matched(marked.biomedical(True, f"*{each}*"), size), each
            )
            for each, size in biomedical.items()
        },
        "general zh": _labelled(sets["general zh"][:200], "zh"),
        "hallucinations de": _labelled(sets["hallucinations de"], "de"),
        "assessed et": _labelled(sets["assessed et"], "et"),
        "reordered es": _labelled(sets["reordered es"], "es"),
        "minimal pairs": _labelled([(row[1], row[2 + at], at) for row in minimal for at in (0, 1)], "es"),
    }
