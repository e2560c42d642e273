"""Published translations and real errors to try the rules on, split by project and by language."""

import json
import random
from collections import defaultdict
from collections.abc import Iterable
from functools import cache
from typing import NamedTuple

from cnrc_sts.formats.lines import read_lines
from experiments.common import CORPORA, DATA
from experiments.comparer.corpora import is_development, read_parallel, read_table

# No rule was set on these, in strings or in corrections.
HELD_OUT_PROJECTS = (
    *("android-dialer", "android-email", "android-permission", "duckduckgo-ios", "frigate", "localsend"),
    *("mattermost-mobile", "rails-i18n", "sparkle", "winget", "zulip-mobile"),
)
HELD_OUT_LANGUAGES = ("bg", "da", "el", "he", "hi", "ro")
PROSE_LANGUAGES = ("ar", "ca", "de", "es", "fr", "it", "ja", "pt", "ro", "ru", "zh")

_DEVELOPMENT_PROSE = ("ntrex", "newstest", "newstest2008-2011", "tico19", "tatoeba")
_HELD_OUT_PROSE = ("flores-devtest", "pud")


class Row(NamedTuple):
    tag: str  # Of the foreign side's language.
    foreign: str
    english: str
    origin: str  # A project or a corpus.

    @property
    def is_held_out(self) -> bool:
        return self.origin in HELD_OUT_PROJECTS or self.tag in HELD_OUT_LANGUAGES


def sampled(rows: Iterable[Row], size: int) -> list[Row]:
    """At most so many for each language and origin, so that no project outweighs the rest."""
    groups = defaultdict(list)
    for row in rows:
        groups[row.tag, row.origin].append(row)
    chance = random.Random(0)
    return [row for own in groups.values() for row in chance.sample(own, min(size, len(own)))]


@cache
def _all_strings() -> list[Row]:
    paths = sorted((CORPORA / "interface").glob("*.tsv.xz"))
    return [
        Row(*line.split("\t")[:3], path.name.split(".")[0]) for path in paths for line in read_lines(path)
    ]


def strings(held_out: bool) -> list[Row]:
    return [row for row in _all_strings() if row.is_held_out == held_out]


def prose(held_out: bool) -> list[Row]:
    return [
        Row(language, *pair, corpus)
        for corpus in (_HELD_OUT_PROSE if held_out else _DEVELOPMENT_PROSE)
        for language in PROSE_LANGUAGES
        if held_out or language not in HELD_OUT_LANGUAGES
        for pair in read_parallel(corpus, language)
    ]


def corrections(held_out: bool) -> tuple[list[Row], list[Row]]:
    """Strings that said something else than their English, and the same as people corrected them."""
    table = read_table(DATA / "errors" / "corrections" / "meaning.tsv")
    before, after = (
        [Row(row["lang"], row[column], row["english"], row["project"]) for row in table]
        for column in ("before", "after")
    )
    return tuple([row for row in rows if row.is_held_out == held_out] for rows in (before, after))


def marked_errors(held_out: bool) -> list[Row]:
    """Medical abstracts' translations in which an expert marked a serious error, split by document."""
    rows = {}
    for path in sorted((DATA / "errors" / "bio-mqm").glob("*.en-*.jsonl.xz")):
        for each in map(json.loads, read_lines(path)):
            is_serious = any(error["severity"].lower() in ("major", "critical") for error in each["errors"])
            if is_serious and is_development(each["doc"]) != held_out:
                rows[Row(each["target_language"], each["translation"], each["source"], "bio-mqm")] = None
    return list(rows)
